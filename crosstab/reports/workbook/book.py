"""Workbooks with one look: typed cells, fitted widths, frozen headers and print set-up."""

import io
import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from crosstab.base.words import Text, say
from crosstab.reports.signature import MARK, WRITTEN

Sheet = Any  # XlsxWriter has no types
ACCENT = "#17614A"
MONEY, DATE, _GENERAL = "#,##0.00", "yyyy-mm-dd", "General"
LINE = 15  # points
_TALLEST = 400
_WIDEST = 90  # characters; longer text is wrapped
_WIDEST_OF_MANY, _MANY = 34, 7  # in a table of many columns
_NARROWEST, _OF_MONEY_OR_DATE = 7, 13
_LONGEST_NAME = 26  # of Excel's 31, so that an event's number fits behind it
_A4 = 9


class Formula(NamedTuple):
    """A cell's formula. It is stored with its value, so that a preview shows it."""

    text: str
    value: float | None


class Heading(NamedTuple):
    """A column's header, with the number format and the least width of its cells."""

    label: Text
    number_format: str = _GENERAL
    width: int = 0  # at least


Headings = list[Heading | str]
Row = list[object]


def stacked(
    headings: Headings, parts: Sequence[tuple[str, list[Row]]]
) -> tuple[Headings, list[Row]]:
    """One table for all events, which names the event if there are several."""
    if len(parts) == 1:
        return headings, parts[0][1]
    return [say("Event"), *headings], [[name, *row] for name, rows in parts for row in rows]


def sheet_name(name: str, suffix: str = "") -> str:
    """A sheet's name that Excel takes, whatever a translation made of it."""
    return re.sub(r"[][:*?/\\]", " ", name)[:_LONGEST_NAME].strip("' ") + suffix


def _length(cell: object) -> int:
    return len(cell) if isinstance(cell, str) else 0


def _lines(length: int, width: int) -> int:
    """The lines that a wrapped text takes. They break between words, so are not quite full."""
    return 1 if length <= width else -(-length // (width - 4))


def _fit_rows(
    sheet: Sheet, rows: Sequence[Sequence[object]], first: int, width: int, least_lines: int
) -> None:
    """Makes each row as high as its wrapped text, which not every program does by itself."""
    for row, cells in enumerate(rows, first):
        lines = max(least_lines, _lines(max(map(_length, cells)), width))
        sheet.set_row(row, min(LINE * lines, _TALLEST))


def or_text(text: str) -> str:
    """A number format that shows a text for 0."""
    return '0;;"{}"'.format(text.replace('"', ""))


class Book:
    """A workbook that is being written, in memory."""

    def __init__(self, title: str) -> None:
        self._file = io.BytesIO()
        self.book = Workbook(self._file, {"in_memory": True})
        self.book.set_properties({"title": title[:200], "comments": MARK, "created": WRITTEN})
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
        sheet = self.book.add_worksheet(sheet_name(name, suffix))
        sheet.set_paper(_A4)
        sheet.set_landscape()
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
        if isinstance(value, int | float | Decimal):
            sheet.write_number(row, column, value, style)
        elif isinstance(value, Formula):
            stored = "" if value.value is None else value.value
            sheet.write_formula(row, column, value.text, style, stored)
        elif isinstance(value, date):
            sheet.write_datetime(row, column, value, style)
        elif value:
            sheet.write_string(row, column, str(value), style)

    def table(
        self,
        sheet: Sheet,
        headings: Sequence[Heading | str],
        rows: Sequence[Sequence[object]],
        top: int = 0,
        least_lines: int = 1,
    ) -> Sheet:
        """Writes a table with fitted widths, a frozen header and filters, from the row `top`.

        Its texts must be strings and not phrases, since their lengths set the widths.
        """
        widest = _WIDEST if len(headings) < _MANY else _WIDEST_OF_MANY
        columns = [[row[at] for row in rows] for at in range(len(headings))]
        longest = [max(map(_length, set(cells)), default=0) for cells in columns]
        is_tall = least_lines > 1 or max(longest) > widest
        for at, (heading, cells) in enumerate(zip(headings, columns, strict=True)):
            own = Heading(heading) if isinstance(heading, str) else heading
            style = self._head(sheet, top, at, own, min(longest[at], widest), is_tall)
            if not longest[at] and not is_tall and own.number_format == _GENERAL:
                style = None  # a plain number needs none, and is written much faster without
            self._column(sheet, top + 1, at, cells, style)
        sheet.set_row(top, 2 * LINE)  # the filters' arrows go under the headers
        if is_tall:
            _fit_rows(sheet, rows, top + 1, widest, least_lines)
        sheet.freeze_panes(top + 1, 0)
        sheet.repeat_rows(top)
        sheet.autofilter(top, 0, top + len(rows), len(headings) - 1)
        return sheet

    def _column(self, sheet: Sheet, first: int, at: int, cells: list[object], style: Any) -> None:
        for row, cell in enumerate(cells, first):
            if cell is not None:
                self.write(sheet, row, at, cell, style)

    def _head(
        self, sheet: Sheet, top: int, at: int, heading: Heading, longest: int, is_tall: bool
    ) -> Any:
        """Writes a column's heading, sets its width, and gives the style of its cells."""
        label, is_text = str(heading.label), bool(longest or heading.width)
        least = _OF_MONEY_OR_DATE if heading.number_format in (MONEY, DATE) else _NARROWEST
        sheet.set_column(at, at, max(longest + 3, len(label) + 2, least, heading.width))
        align = {"align": "left", "indent": 1} if is_text else {"align": "right"}
        on_top = self.style(bold=True, font_color="white", bg_color=ACCENT, **align)
        sheet.write_string(top, at, label, on_top)
        valign = "top" if is_tall else "bottom"  # as cells without a style are
        return self.style(
            valign=valign, text_wrap=is_tall and is_text, num_format=heading.number_format, **align
        )

    def paragraph(
        self, sheet: Sheet, row: int, text: str, columns: int, bold: bool = False
    ) -> None:
        """Writes a wrapped text across so many columns."""
        style = self.style(text_wrap=True, bold=bold)
        sheet.merge_range(row, 0, row, columns - 1, "", style)
        sheet.write_string(row, 0, text, style)
        sheet.set_row(row, min(LINE * _lines(len(text), _WIDEST), _TALLEST))

    def close(self) -> bytes:
        """The finished file."""
        self.book.close()
        return self._file.getvalue()
