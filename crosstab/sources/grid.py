"""Cells of text that remember where they stood, and lines that are not yet cut into cells."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import limits
from crosstab.base.place import Place
from crosstab.base.text import clean, has_letter, unscrambled
from crosstab.base.words import Phrase

Spot = tuple[int, int]  # the indexes of a grid's row and column
NumberedRow = tuple[int, Iterable[str]]  # a line's number, and its cells

_LOOKALIKES = {
    **dict.fromkeys("\0\xa0\u2002\u2003\u2007\u2009\u200a\u202f", " "),
    **dict.fromkeys("\u2010\u2011\u2212", "-"),
    **dict.fromkeys("\xad\u200b\u200e\u200f\u202a\u202c\u2060\u2068\u2069\ufeff", ""),
}
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")
_LINES_A_RECORD = 3  # at the most
_THROUGHOUT = 0.8  # of the rows; a header and a footer may be left


class Merge(NamedTuple):
    """A cell that is merged with those below it."""

    first: int  # line
    last: int
    column: int


def page_of(line: int, pages: Sequence[int]) -> int:
    """The number of the page that a line is on; 0 in a text without pages."""
    return bisect_right(pages, line)


def cell_at(row: list[str], column: int) -> str:
    """A cell of a grid's row, which ends with its last filled one."""
    return row[column] if column < len(row) else ""


def filled(row: Iterable[str]) -> list[str]:
    """The cells that hold something."""
    return list(filter(None, row))


def filled_cells(row: list[str]) -> int:
    """How many of a row's cells hold something."""
    return len(row) - row.count("")


def first_filled(row: list[str]) -> str:
    """The first cell that holds something; else nothing."""
    return next(filter(None, row), "")


def as_line(row: Iterable[str]) -> str:
    """A row's cells as one text, with a space between them."""
    return " ".join(filter(None, row))


def padded(row: list[str], width: int) -> list[str]:
    """A copy of a row with just so many cells."""
    return (row + [""] * width)[:width]


class Grid(Struct):
    """The rows that hold something. Spots are (index in `rows`, column)."""

    sheet: str = ""
    table: int = 0  # its number on a page
    headings: list[str] = []
    title: str = ""  # the page's
    rows: list[list[str]] = []
    lines: list[int] = []  # each row's number as the user sees it
    starts: list[int] = []  # in lined-up text, each column's offset
    is_separated: bool = False  # a separator parted its cells, and so left no doubt
    is_pasted: bool = False  # only spaces parted its cells, so an empty one may be misplaced
    pages: Sequence[int] = ()  # as in `Lines`
    is_hidden: bool = False  # such a sheet is left empty
    hidden_lines: set[int] = set()
    hidden_columns: set[int] = set()
    formulas: dict[Spot, str] = {}  # as typed, where the cell shows the value
    styles: dict[Spot, list[str]] = {}  # on a page, the class names of the tags in a cell
    scrambled: dict[Spot, str] = {}  # as saved, where a wrong encoding was set right
    # What each corrected cell said, by its line and column, which hold in any part of the grid.
    corrected: dict[tuple[int, int], str] = {}
    _cleaned: dict[str, str] = {}
    _cells: int = 0

    def add(self, line: int, cells: Iterable[str]) -> bool:
        """Add a row unless it is empty, and say whether it was added."""
        raw = list(cells)
        self._cells += len(raw)
        limits.check(self._cells, limits.CELLS, Phrase("cells"))
        if len(raw) > limits.COLUMNS:  # a stray cell far to the right is no part of a table
            limits.check(filled_cells(raw), limits.COLUMNS, Phrase("cells in a row"))
            del raw[limits.COLUMNS :]
        known = self._cleaned
        row = [text and (known.get(text) or self._clean(text, at)) for at, text in enumerate(raw)]
        while row and not row[-1]:
            row.pop()
        if row:
            self.rows.append(row)
            self.lines.append(line)
        return bool(row)

    def _clean(self, text: str, column: int) -> str:
        """A cell's text as it is kept. Most come again, and are then looked up in `_cleaned`."""
        mended = text if text.isascii() else unscrambled(text)
        if mended == text:
            self._cleaned[text] = clean(text)
            return self._cleaned[text]
        self.scrambled[len(self.rows), column] = clean(text)
        return clean(mended)

    def cover(self, merges: Iterable[Merge]) -> None:
        """Give a merged cell's text to each row that it covers, as a round is its boards'.

        A title or a header says its text once, and so does a record that takes several lines.
        A cell that is merged across stands in its first column alone.
        """
        index = {line: at for at, line in enumerate(self.lines)}
        tall: dict[tuple[int, int], dict[int, str]] = defaultdict(dict)
        for first, last, column in merges:
            row = self.rows[index[first]] if first < last and first in index else []
            if text := cell_at(row, column):
                tall[index[first], bisect_right(self.lines, last)][column] = text
        if _are_records(tall, len(self.rows)):
            return
        for (first, end), texts in tall.items():
            if not first or all(map(has_letter, filter(None, self.rows[first]))):
                continue
            self._cells += (end - first) * len(texts)
            limits.check(self._cells, limits.CELLS, Phrase("cells"))
            for row in self.rows[first + 1 : end]:
                row += [""] * (max(texts) + 1 - len(row))
                for column, text in texts.items():
                    row[column] = text

    def as_shown(self) -> "Grid":
        """The grid without its hidden rows."""
        shown = (at for at, line in enumerate(self.lines) if line not in self.hidden_lines)
        return self.between(shown, 0, limits.COLUMNS)

    def between(self, rows: Iterable[int], left: int, right: int) -> "Grid":
        """Some of its rows and columns, each cell at its old address."""
        kept = [at for at in rows if any(self.rows[at][left:right])]
        moved = {old: new for new, old in enumerate(kept)}
        return replace(
            self,
            rows=[[""] * left + self.rows[at][left:right] for at in kept],
            lines=[self.lines[at] for at in kept],
            formulas={(moved[r], c): v for (r, c), v in self.formulas.items() if r in moved},
            styles={(moved[r], c): v for (r, c), v in self.styles.items() if r in moved},
            scrambled={
                (moved[r], c): v
                for (r, c), v in self.scrambled.items()
                if r in moved and left <= c < right
            },
        )

    def place(self, row: int, column: int) -> Place:
        """The address of the cell at these indexes."""
        return self.places([row], column)[0]

    def places(self, rows: Iterable[int], column: int) -> list[Place]:
        """The addresses of one column's cells in these rows."""
        character = self.starts[column] + 1 if column < len(self.starts) else 0
        found = []
        for row in rows:
            line, page = self.lines[row], 0
            if self.pages:
                page = page_of(line, self.pages)
                line -= self.pages[page - 1]
            found.append(Place("", self.sheet, self.table, page, line, column + 1, character))
        return found


def _are_records(tall: dict[tuple[int, int], dict[int, str]], rows: int) -> bool:
    """Whether cells are merged because each player or game takes two or three lines.

    `tall` has the merged cells' texts by column, for each first row and end of such a cell.
    """
    short = named = 0
    for (first, end), texts in tall.items():
        if 1 < end - first <= _LINES_A_RECORD:
            short += end - first
            if len(texts) > 1 and any(map(has_letter, texts.values())):
                named += end - first
    return short >= _THROUGHOUT * rows or 2 * named > rows


class Word(NamedTuple):
    """Text at a place on its line."""

    start: int
    end: int
    text: str
    gap: int  # spaces since the word before; 2 stands for any more


class Line(NamedTuple):
    """A line of text with its number."""

    number: int
    text: str
    words: Sequence[Word] | None = None  # where they stand, if the text's own spaces do not say
    is_running_head: bool = False  # it stands at the top of other pages too


def _as_it_looks(line: str) -> str:
    """A line with plain spaces and hyphens, and without the signs that cannot be seen.

    Pages and chats are full of others. In a scrambled line they may be parts of letters.
    """
    if not _LOOKALIKE.search(line) or unscrambled(line) != line:
        return line
    return _LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], line)


class Lines(Struct):
    """Lines that may hold tables, split in a way still to be found."""

    lines: list[Line]
    headings: list[str] = []
    # In a PDF file, lines are numbered right through, and these numbers stand before each page.
    pages: Sequence[int] = ()

    @classmethod
    def numbered(cls, texts: Iterable[str], headings: Sequence[str] = ()) -> "Lines":
        """These texts as lines, from 1."""
        lines = [Line(number, _as_it_looks(text)) for number, text in enumerate(texts, 1)]
        return cls(lines, list(headings))

    def drop(self, spans: Iterable[tuple[int, int]]) -> None:
        """Take out the lines from each first number to each last."""
        for first, last in spans:
            start = bisect_left(self.lines, first, key=attrgetter("number"))
            end = bisect_right(self.lines, last, key=attrgetter("number"))
            self.lines = self.lines[:start] + self.lines[end:]

    def cut_into(self, rows: Iterable[NumberedRow] = ()) -> Grid:
        """The grid that one way to cut these lines gives. More rows may be added to it."""
        grid = Grid(headings=self.headings, pages=self.pages)
        for number, cells in rows:
            grid.add(number, cells)
        return grid


Part = Grid | Lines


def cell_text(value: object) -> str:
    """A stored value as text. Dates and times are written so that a reader can tell them."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float):
        return f"{value:.10g}" if value % 1 else f"{value:z.0f}"
    if isinstance(value, datetime):
        value = value.time() if value.year < 1900 else value.date()
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, timedelta):
        return "{:02}:{:02}:00".format(*divmod(round(value.total_seconds() / 60), 60))
    return value.isoformat() if isinstance(value, date) else str(value)


def from_values(sheet: str, rows: Iterable[Sequence[object]]) -> Grid:
    """A sheet's grid, from its rows of stored values."""
    grid = Grid(sheet=sheet)
    last = 0
    for line, row in enumerate(rows, 1):
        if row and grid.add(line, map(cell_text, row)):
            last = line
        elif line - last > limits.EMPTY_ROWS:
            break
    return grid
