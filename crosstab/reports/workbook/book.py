"""Workbooks with one look: typed cells, fitted widths, frozen headers and print set-up."""

import io
import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from crosstab.base.words import Text, say
from crosstab.reports.signature import MARK, WRITTEN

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
_NARROWEST, _OF_MONEY_OR_DATE = 6, 12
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


def stacked(
    headings: Headings, parts: Sequence[tuple[str, list[Row]]]
) -> tuple[Headings, list[Row]]:
    """One table for all events, which names the event if there are several."""
    if len(parts) == 1:
        return headings, parts[0][1]
    return [say("Event"), *headings], [[name, *row] for name, rows in parts for row in rows]


def filled(headings: Sequence[Heading | str], rows: Rows) -> tuple[Headings, Rows]:
    """A table without its empty columns."""
    kept = []
    for at, heading in enumerate(headings):
        has_room = isinstance(heading, Heading) and (heading.width or heading.is_kept)
        if has_room or not rows or any(row[at] not in (None, "") for row in rows):
            kept.append(at)
    if len(kept) < len(headings):
        rows = [[row[at] for at in kept] for row in rows]
    return [headings[at] for at in kept], rows


def fit_to_paper(sheet: Sheet, width: int, names: int = 1) -> None:
    """Turns the paper for a table of so many characters, and spreads it where it would be tiny.

    The columns up to that of the `names` are then on every page.
    """
    if width <= _UPRIGHT:
        sheet.set_portrait()
    elif width > _SIDEWAYS:
        sheet.fit_to_pages(-(-width // _SIDEWAYS), 0)
        sheet.repeat_columns(0, names)


def sheet_name(name: str, suffix: str = "") -> str:
    """A sheet's name that Excel takes, whatever a translation made of it."""
    return re.sub(r"[][:*?/\\]", " ", name)[:_LONGEST_NAME].strip("' ") + suffix


def _length(cell: object) -> int:
    return len(cell) if isinstance(cell, str) else 0


def _lines(length: int, width: int) -> int:
    """The lines that a wrapped text takes. They break between words, so are not quite full."""
    return 1 if length <= width else -(-length // (width - 4))


def _fit_rows(sheet: Sheet, rows: Rows, first: int, widths: list[int], least_lines: int) -> None:
    """Makes each row as high as its wrapped text, which not every program does by itself."""
    for row, cells in enumerate(rows, first):
        lines = max(least_lines, *map(_lines, map(_length, cells), widths))
        if lines > 1:
            sheet.set_row(row, min(LINE * lines, _TALLEST))


def _aligned(is_text: object) -> dict[str, object]:
    return {"align": "left", "indent": 1} if is_text else {"align": "right"}


def or_text(text: str) -> str:
    """A number format that shows a text for 0."""
    return '0;;"{}"'.format(text.replace('"', ""))


class _Worksheet(Worksheet):  # type: ignore[misc]
    """A sheet whose formulas have no function that is newer than Excel 2007."""

    def _prepare_formula(self, formula: str, *_: object, **__: object) -> str:
        # XlsxWriter would search each for functions to rename, in a quarter of the whole time.
        return formula.removeprefix("=")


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
        sheet = self.book.add_worksheet(sheet_name(name, suffix), _Worksheet)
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

    def table(
        self,
        sheet: Sheet,
        headings: Sequence[Heading | str],
        rows: Rows,
        top: int = 0,
        least_lines: int = 1,
    ) -> Sheet:
        """Writes a table with fitted widths, a frozen header and filters, from the row `top`.

        Empty columns are left out. Its texts must be strings and not phrases, since their lengths
        set the widths.
        """
        room = _WIDEST if len(headings) < _MANY else _WIDEST_OF_MANY
        headings, rows = filled(headings, rows)
        heads = [Heading(one) if isinstance(one, str) else one for one in headings]
        columns = [[row[at] for row in rows] for at in range(len(heads))]
        longest = [max(map(_length, cells), default=0) for cells in columns]
        widths = [min(own, head.widest or room) for head, own in zip(heads, longest, strict=True)]
        is_tall = least_lines > 1 or widths != longest
        printed = []
        for at, (head, cells) in enumerate(zip(heads, columns, strict=True)):
            width = self._head(sheet, top, at, head, widths[at])
            self._column(sheet, top + 1, at, cells, self._look(head, bool(longest[at]), is_tall))
            printed += [width] if head.is_printed else []
        sheet.set_row(top, 2 * LINE)  # the filters' arrows go under the headers
        if is_tall:
            _fit_rows(sheet, rows, top + 1, widths, least_lines)
        sheet.freeze_panes(top + 1, 0)
        sheet.autofilter(top, 0, top + len(rows), len(headings) - 1)
        sheet.repeat_rows(top)
        fit_to_paper(sheet, sum(printed))
        if len(printed) < len(headings):
            sheet.print_area(0, 0, top + len(rows), len(printed) - 1)
        return sheet

    def _column(self, sheet: Sheet, first: int, at: int, cells: list[object], style: Any) -> None:
        for row, cell in enumerate(cells, first):
            if cell is not None:
                self.write(sheet, row, at, cell, style)

    def _head(self, sheet: Sheet, top: int, at: int, heading: Heading, longest: int) -> int:
        """Writes a column's heading, and sets and gives its width."""
        label = str(heading.label)
        least = _OF_MONEY_OR_DATE if heading.number_format in (MONEY, DATE) else _NARROWEST
        width = max(longest + 3, len(label) + 2, least, heading.width)
        sheet.set_column(at, at, width)
        colour, align = GREY if heading.is_apart else ACCENT, _aligned(longest or heading.width)
        on_top = self.style(bold=True, font_color="white", bg_color=colour, **align)
        sheet.write_string(top, at, label, on_top)
        return width

    def _look(self, heading: Heading, has_text: bool, is_tall: bool) -> Any:
        """The style of a column's cells. A plain number needs none, and is much faster without."""
        is_text = has_text or bool(heading.width)
        if not (is_text or is_tall or heading.is_entry) and heading.number_format == _GENERAL:
            return None
        return self.style(
            valign="top" if is_tall else "bottom",  # as cells without a style are
            text_wrap=is_tall and is_text,
            num_format=heading.number_format,
            **_aligned(is_text),
            **(ENTRY if heading.is_entry else {}),
        )

    def paragraph(
        self,
        sheet: Sheet,
        row: int,
        text: str,
        columns: int,
        bold: bool = False,
        width: int = _WIDEST,
    ) -> None:
        """Writes a wrapped text across so many columns, which hold `width` characters."""
        style = self.style(text_wrap=True, bold=bold)
        sheet.merge_range(row, 0, row, columns - 1, "", style)
        sheet.write_string(row, 0, text, style)
        sheet.set_row(row, min(LINE * _lines(len(text), width), _TALLEST))

    def close(self) -> bytes:
        """The finished file."""
        self.book.close()
        return self._file.getvalue()
