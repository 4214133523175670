"""Workbooks with one look: typed cells, fitted widths, frozen headers and print set-up."""

import io
import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from itertools import accumulate
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from crosstab.base.version import MARK
from crosstab.base.words import Text, say
from crosstab.reports.signature import WRITTEN

Sheet = Any  # XlsxWriter has no types
ACCENT, GREY = "#17614A", "#5F6B66"
FAULTY = {"bg_color": "#FFC7CE", "bold": True}
ENTRY = {"font_color": "#0B45C8"}
MONEY, DATE, _GENERAL = "#,##0.00", "yyyy-mm-dd", "General"
_NUMBER = (int, float, Decimal)
LINE = 15  # points
_TALLEST = 400
_WIDEST = 90  # characters; longer text is wrapped
_WIDEST_OF_MANY, _MANY = 28, 7  # in a table of many columns
_NARROWEST, _USUAL, _OF_MONEY_OR_DATE = 6, 9, 12
_LONGEST_NAME = 26  # of Excel's 31, so that an event's number fits behind it
_A4, _MARGIN = 9, 0.4  # inches
# The characters across a page, in type of about 10 points if upright, and of 7 if on its side.
_UPRIGHT, _SIDEWAYS = 100, 215


class Formula(NamedTuple):
    """A cell's formula. It is stored with its value, so that a preview shows it."""

    text: str
    value: float | str | None


class Heading(NamedTuple):
    """A column's header, with the number format and the least width of its cells."""

    label: Text
    number_format: str = _GENERAL
    width: int = 0  # at least; such a column is for text, and stays even if it is empty
    widest: int = 0  # beyond this its text is wrapped; by default, as the table has room
    is_printed: bool = True  # the columns that are not come last
    is_apart: bool = False  # rarely used, and so headed in grey
    is_kept: bool = False  # even if it is empty, since cells are written by its place
    is_entry: bool = False  # the user may change it


Headings = list[Heading | str]
Row = list[object]
Rows = Sequence[Sequence[object]]


def money_in(currency: str, label: str) -> Heading:
    """The heading of a column of money: "Amount (€)"."""
    return Heading(f"{label} ({currency})" if currency else label, MONEY)


def stacked(
    headings: Headings, parts: Sequence[tuple[str, list[Row]]]
) -> tuple[Headings, list[Row]]:
    """One table for all events, which names the event if there are several."""
    if len(parts) == 1:
        return headings, parts[0][1]
    return [say("Event"), *headings], [[name, *row] for name, rows in parts for row in rows]


def fit_to_paper(sheet: Sheet, width: int, names: int = 1) -> None:
    """Turns the paper for a table of so many characters, and spreads it where it would be tiny.

    The columns up to that of the `names` are then on every page.
    """
    if width <= _UPRIGHT:
        sheet.set_portrait()
    elif width > _SIDEWAYS:
        sheet.fit_to_pages(-(-width // _SIDEWAYS), 0)
        sheet.repeat_columns(0, names)


def _sheet_name(name: str, suffix: str = "") -> str:
    """A sheet's name that Excel takes, whatever a translation made of it."""
    return re.sub(r"[][:*?/\\]", " ", name)[:_LONGEST_NAME].strip("' ") + suffix


def _lines(length: int, width: int) -> int:
    """The lines that a wrapped text takes. They break between words, so are not quite full."""
    return 1 if length <= width else -(-length // (width - 4))


def or_text(text: str) -> str:
    """A number format that shows a text for 0."""
    return '0;;"{}"'.format(text.replace('"', ""))


class Column:
    """A column of a table, measured in characters."""

    def __init__(self, heading: Heading, cells: list[object], room: int) -> None:
        self.heading, self.cells = heading, cells
        self.lengths = [len(cell) if isinstance(cell, str) else 0 for cell in cells]
        longest = max(self.lengths, default=0)
        self.room = min(longest, heading.widest or room)  # for text; a longer one is wrapped
        self.wraps = longest > self.room
        self.is_text = bool(longest or heading.width)
        self.alignment = {"align": "left", "indent": 1} if self.is_text else {"align": "right"}
        least = _OF_MONEY_OR_DATE if heading.number_format in (MONEY, DATE) else _NARROWEST
        self.width = max(self.room + 3, len(str(heading.label)) + 2, least, heading.width)

    @property
    def is_shown(self) -> bool:
        """Whether it holds something, or has to stay all the same."""
        is_kept = self.heading.is_kept or bool(self.heading.width)
        return is_kept or any(cell not in (None, "") for cell in self.cells)


def _fit_rows(sheet: Sheet, top: int, columns: Sequence[Column], least_lines: int) -> bool:
    """Fits a table's rows to their wrapped texts, and tells whether any takes several lines.

    Not every spreadsheet does that by itself.
    """
    sheet.set_row(top, 2 * LINE)  # the filters' arrows go under the headers
    wrapped, is_tall = [column for column in columns if column.wraps], False
    for at in range(len(columns[0].cells)):
        lines = max([least_lines, *(_lines(one.lengths[at], one.room) for one in wrapped)])
        if lines > 1:
            sheet.set_row(top + 1 + at, min(LINE * lines, _TALLEST))
            is_tall = True
    return is_tall


def _set_up_printing(sheet: Sheet, top: int, columns: Sequence[Column]) -> None:
    """Puts a table's header on every page, and leaves off the columns that are for the screen."""
    sheet.repeat_rows(top)
    printed = [column.width for column in columns if column.heading.is_printed]
    fit_to_paper(sheet, sum(printed))
    if len(printed) < len(columns):
        sheet.print_area(0, 0, top + len(columns[0].cells), len(printed) - 1)


class Book:
    """A workbook that is being written, in memory."""

    def __init__(self, title: str, is_report: bool = True) -> None:
        self._file = io.BytesIO()
        self.book = Workbook(self._file, {"in_memory": True})
        mark = MARK if is_report else ""
        self.book.set_properties({"title": title[:200], "comments": mark, "created": WRITTEN})
        self._title = title
        self._styles: dict[tuple[tuple[str, object], ...], Any] = {}

    def style(self, **properties: object) -> Any:
        """The cell format with these properties of XlsxWriter's, made once."""
        key = tuple(properties.items())
        if key not in self._styles:
            self._styles[key] = self.book.add_format({"valign": "top", **properties})
        return self._styles[key]

    def sheet(self, name: str, title: str = "", suffix: str = "") -> Sheet:
        """Adds a sheet, set up to print on A4 with a header and page numbers."""
        sheet = self.book.add_worksheet(_sheet_name(name, suffix))
        sheet.set_paper(_A4)
        sheet.set_landscape()
        sheet.set_margins(left=_MARGIN, right=_MARGIN)
        sheet.fit_to_pages(1, 0)
        sheet.set_header("&L" + (title or self._title)[:100].replace("&", "&&") + "&R&A")
        sheet.set_footer("&C" + say("Page {page} of {pages}", page="&P", pages="&N"))
        return sheet

    def name_cells(self, name: str, sheet: Sheet, cells: str) -> None:
        """Names a range for formulas to go by. The name is the same in every language."""
        quoted = sheet.name.replace("'", "''")
        self.book.define_name(name, f"='{quoted}'!{cells}")

    def write(self, sheet: Sheet, row: int, column: int, value: object, style: Any = None) -> None:
        """Writes a cell by its type. Text is always text, whatever it begins with."""
        if isinstance(value, _NUMBER):
            sheet.write_number(row, column, value, style)
        elif isinstance(value, Formula):
            stored = "" if value.value is None else value.value
            sheet.write_formula(row, column, value.text, style, stored)
        elif isinstance(value, date):
            sheet.write_datetime(row, column, value, style)
        elif value:
            sheet.write_string(row, column, str(value), style)

    def list_sheet(self, name: str, headings: Headings, rows: Rows) -> None:
        """Adds a sheet that is one table, unless it would be empty."""
        if rows:
            self.table(self.sheet(name), headings, rows)

    def table(
        self,
        sheet: Sheet,
        headings: Sequence[Heading | str],
        rows: Rows,
        top: int = 0,
        least_lines: int = 1,
    ) -> list[Column]:
        """Writes a table with fitted widths, a frozen header and filters, from the row `top`.

        Empty columns are left out, so it gives those that are shown. Texts must be strings
        and not phrases, since their lengths set the widths.
        """
        heads = [Heading(one) if isinstance(one, str) else one for one in headings]
        room = _WIDEST if len(heads) < _MANY else _WIDEST_OF_MANY
        every = [Column(head, [row[at] for row in rows], room) for at, head in enumerate(heads)]
        columns = [column for column in every if column.is_shown or not rows]
        is_tall = _fit_rows(sheet, top, columns, least_lines)
        for at, column in enumerate(columns):
            self._write_column(sheet, top, at, column, is_tall)
        sheet.freeze_panes(top + 1, 0)
        sheet.autofilter(top, 0, top + len(rows), len(columns) - 1)
        _set_up_printing(sheet, top, columns)
        return columns

    def _write_column(self, sheet: Sheet, top: int, at: int, column: Column, is_tall: bool) -> None:
        colour = GREY if column.heading.is_apart else ACCENT
        head = self.style(bold=True, font_color="white", bg_color=colour, **column.alignment)
        sheet.write_string(top, at, str(column.heading.label), head)
        sheet.set_column(at, at, column.width)
        style = self._look(column, is_tall)
        for row, cell in enumerate(column.cells, top + 1):
            if cell is not None:
                self.write(sheet, row, at, cell, style)

    def _look(self, column: Column, is_tall: bool) -> Any:
        """The style of a column's cells. A plain number needs none, and is much faster without."""
        heading = column.heading
        is_plain = heading.number_format == _GENERAL and not heading.is_entry
        if is_plain and not column.is_text and not is_tall:
            return None
        return self.style(
            valign="top" if is_tall else "bottom",  # as cells without a style are
            text_wrap=is_tall and column.is_text,
            num_format=heading.number_format,
            **column.alignment,
            **(ENTRY if heading.is_entry else {}),
        )

    def paragraph(
        self, sheet: Sheet, row: int, text: str, widths: Sequence[int], bold: bool = False
    ) -> None:
        """Writes a wrapped text across as many columns, of these widths, as make a good line."""
        edges = accumulate([*widths, *[_USUAL] * (_WIDEST // _USUAL)])
        last, width = next((at, edge) for at, edge in enumerate(edges) if at and edge >= _WIDEST)
        style = self.style(text_wrap=True, bold=bold)
        sheet.merge_range(row, 0, row, last, "", style)
        sheet.write_string(row, 0, text, style)
        sheet.set_row(row, min(LINE * _lines(len(text), width), _TALLEST))

    def close(self) -> bytes:
        """The finished file."""
        self.book.close()
        return self._file.getvalue()
