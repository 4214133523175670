"""Workbooks with one look: typed cells, fitted widths, frozen headers and print set-up."""

import io
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from crosstab.sources.own_output import MARK, WRITTEN

Sheet = Any  # XlsxWriter has no types
ACCENT = "#17614A"
_WIDEST = 90  # characters; longer text is wrapped
_LINE, _TALLEST = 15, 400  # points
_A4 = 9
_NUMBERS, _LONG = (int, float, Decimal), (date, Decimal)


class Formula(NamedTuple):
    """Stored with its value, so that a preview shows it."""

    text: str
    value: float | None


class Book:
    def __init__(self, title: str) -> None:
        self._file = io.BytesIO()
        self.book = Workbook(self._file, {"in_memory": True})
        self.book.set_properties({"title": title[:200], "comments": MARK, "created": WRITTEN})
        self._title = title
        self._styles: dict[tuple[tuple[str, object], ...], Any] = {}

    def style(self, **properties: object) -> Any:
        key = tuple(properties.items())
        if key not in self._styles:
            self._styles[key] = self.book.add_format({"valign": "top", **properties})
        return self._styles[key]

    def sheet(self, name: str, title: str = "") -> Sheet:
        sheet = self.book.add_worksheet(name)
        sheet.set_paper(_A4)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_header("&L" + (title or self._title)[:100].replace("&", "&&") + "&R&A")
        sheet.set_footer("&CPage &P of &N")
        return sheet

    def write(self, sheet: Sheet, row: int, column: int, value: object, style: Any = None) -> None:
        """Text is always text, whatever it begins with."""
        if isinstance(value, Formula):
            sheet.write_formula(
                row, column, value.text, style, "" if value.value is None else value.value
            )
        elif isinstance(value, _NUMBERS):
            sheet.write_number(row, column, value, style)
        elif isinstance(value, date):
            sheet.write_datetime(row, column, value, style)
        elif value:
            sheet.write_string(row, column, str(value), style)

    def table(
        self, sheet: Sheet | str, headers: Sequence[str], rows: Iterable[Sequence[object]],
        formats: Mapping[str, str] | None = None, top: int = 0,
    ) -> Sheet:  # fmt: skip
        sheet, body = self.sheet(sheet) if isinstance(sheet, str) else sheet, list(rows)
        heights = {top: 2}  # in lines; the filters' arrows go under the headers
        for at, header in enumerate(headers):
            cells = [row[at] for row in body]
            lengths = [len(cell) if isinstance(cell, str) else 0 for cell in cells]
            longest = max(lengths, default=0)
            widest = _WIDEST if len(headers) <= 6 else _WIDEST // 3 + 4
            align = {"align": "left", "indent": 1} if longest else {"align": "right"}
            is_long = any(isinstance(cell, _LONG) for cell in cells)
            width = max(min(longest, widest) + 3, len(header) + 2, 13 if is_long else 7)
            sheet.set_column(at, at, width)
            heading = self.style(bold=True, font_color="white", bg_color=ACCENT, **align)
            sheet.write_string(top, at, header, heading)
            number_format = (formats or {}).get(header, "General")
            style = self.style(text_wrap=longest > widest, num_format=number_format, **align)
            for row, cell in enumerate(cells, top + 1):
                self.write(sheet, row, at, cell, style)
            for row, length in enumerate(lengths if longest > widest else (), top + 1):
                heights[row] = max(heights.get(row, 1), -(-length // (widest - 4)))
        for row, lines in heights.items():  # not every program fits a row to wrapped text
            sheet.set_row(row, min(_LINE * lines, _TALLEST))
        sheet.freeze_panes(top + 1, 0)
        sheet.repeat_rows(top)
        sheet.autofilter(top, 0, top + len(body), len(headers) - 1)
        return sheet

    def close(self) -> bytes:
        self.book.close()
        return self._file.getvalue()
