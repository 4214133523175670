"""Excel's workbooks, with what was typed into each formula."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence

from crosstab.base import limits
from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase
from crosstab.sources.grid import Grid, Spot, from_values

_TAGS_A_CELL, _TAGS_A_TEXT = 8, 5  # more than any spreadsheet writes
_OTHER_PART_BYTES = 10 * limits.MB
# openpyxl finds no sheet in a Strict Open XML workbook, which differs in these names alone.
_STRICT_NAMES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}


def sheets(data: bytes, archive: zipfile.ZipFile) -> list[Grid]:
    """A grid for each sheet."""
    _check_size(archive)
    if b"purl.oclc.org" in archive.read("_rels/.rels") + _book_part(archive):
        data = _with_usual_names(archive)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
        grids = list(_grids(data, values=False))
        if any(map(_formulas, grids)):  # reading it again doubles the time
            for grid, stored in zip(grids, _grids(data, values=True), strict=True):
                _take_values(grid, stored)
    return grids


def _book_part(archive: zipfile.ZipFile) -> bytes:
    return archive.read(next(name for name in archive.namelist() if name.endswith("workbook.xml")))


def _with_usual_names(archive: zipfile.ZipFile) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            for strict, usual in _STRICT_NAMES.items():
                part = part.replace(strict, usual)
            copy.writestr(name, part)
    return file.getvalue()


def _check_size(archive: zipfile.ZipFile) -> None:
    """Count before parsing, which is a hundred times slower."""
    cells = 0
    for name in archive.namelist():
        if "worksheets/" in name and name.endswith(".xml"):
            xml = archive.read(name)
            cells += xml.count(b"<c ") + xml.count(b"<c>") + xml.count(b":c ") + xml.count(b"<row")
            limits.check(cells, limits.CELLS, Phrase("cells"))
            limits.check(xml.count(b"<"), _TAGS_A_CELL * cells + limits.TEXTS, Phrase("tags"))
            rows = sum(b"v>" in row or b"is>" in row for row in xml.split(b"row>"))
            limits.check(rows, limits.SHEET_ROWS, Phrase("rows on a sheet"))
        elif "sharedStrings" in name:
            xml = archive.read(name)
            limits.check(xml.count(b"si>") // 2, limits.TEXTS, Phrase("different texts"))
            limits.check(xml.count(b"<"), _TAGS_A_TEXT * limits.TEXTS, Phrase("tags"))
        elif (
            re.search(r"\.(xml|rels)$", name)
            and archive.getinfo(name).file_size > _OTHER_PART_BYTES
        ):
            raise Refusal(
                Code.LIMIT,
                Phrase(
                    "a part of it is larger than {limit:whole} MB, which is the limit. Save "
                    "each event's crosstable in a file of its own.",
                    limit=_OTHER_PART_BYTES // limits.MB,
                ),
            )


def _grids(data: bytes, values: bool) -> Iterator[Grid]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    def unescaped(row: Sequence[object]) -> list[object]:
        """A line break in a cell is stored as _x000D_."""
        return [unescape(cell) if isinstance(cell, str) else cell for cell in row]

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)
    limits.check(len(book.worksheets), limits.TABLES, Phrase("sheets"))
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()
            yield from_values(sheet.title, map(unescaped, sheet.iter_rows(values_only=True)))
        else:
            yield Grid(sheet=sheet.title, is_hidden=True)


def _formulas(grid: Grid) -> list[Spot]:
    return [
        (row, column)
        for row, cells in enumerate(grid.rows)
        for column, text in enumerate(cells)
        if text.startswith(("=", "<openpyxl"))
    ]


def _take_values(grid: Grid, stored: Grid) -> None:
    """Show what each formula gave, and keep what was typed beside it."""
    by_line = dict(zip(stored.lines, stored.rows, strict=True))
    changed = {}
    for row, column in _formulas(grid):
        value = "".join(by_line.get(grid.lines[row], [])[column : column + 1])
        if value != grid.rows[row][column]:
            changed[row, column] = value
    was_calculated = any(changed.values())
    for (row, column), value in changed.items():
        grid.formulas[row, column] = grid.rows[row][column]
        if was_calculated:
            grid.rows[row][column] = value
