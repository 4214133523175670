"""The tables that crosstab wrote to be corrected, known by their content in any language."""

import re
from string import digits

from crosstab.base.findings import Code, Finding
from crosstab.base.place import Place
from crosstab.base.words import Phrase
from crosstab.sources.grid import Grid, Part

SIGNED = "crosstab: "  # begins a line above each of them
# The first file's errors that the cells cannot show. Each is kept as a line with this beginning.
CARRIED = {
    "crosstab (!): ": Finding.error(
        Code.TABLE_LEFT_OUT,
        Phrase(
            "A table of the first file could not be read, and is not here. If it is not needed, "
            "delete this line."
        ),
    ),
    "crosstab (?): ": Finding.error(
        Code.OPEN_QUESTION,
        Phrase(
            "The first file left a question open, and this table is only the likeliest answer. "
            "Once it is right, delete this line."
        ),
    ),
}
_LINES_ABOVE = 20
_MADE_WITH = re.compile(r"crosstab \d+\.\d+\S*")  # ends a row of a report's method


def is_own(grid: Grid) -> bool:
    """Whether a sheet is such a table."""
    return any(row[0].startswith(SIGNED) for row in grid.rows[:_LINES_ABOVE])


def carried(parts: list[Part]) -> list[Finding]:
    """The errors that such tables were written with, unless the user has deleted their lines."""
    found = {}
    for grid in (part for part in parts if isinstance(part, Grid)):
        for line, (first, *_) in zip(grid.lines[:_LINES_ABOVE], grid.rows, strict=False):
            for start, error in CARRIED.items():
                if first.startswith(start):
                    place = Place(sheet=grid.sheet, row=line, column=1)
                    found[start] = Finding.error(error.code, error.text, place)
    return list(found.values())


def of_a_report(parts: list[Part], is_report: bool) -> list[Part]:
    """Of a report's workbook, its crosstables; of any other file, all its parts.

    The other sheets still hold what was corrected. A workbook that was saved in another format has
    lost its mark, and is known by its method.
    """
    grids = [part for part in parts if isinstance(part, Grid)]
    # One of several may have lost its notes, and is still named as the others are.
    names = {grid.sheet.rstrip(digits) for grid in grids if is_own(grid)}
    ends = (row[-1] for grid in grids for row in grid.rows if row)
    if is_report or (names and any(map(_MADE_WITH.fullmatch, ends))):
        return [grid for grid in grids if grid.sheet.rstrip(digits) in names]
    return parts
