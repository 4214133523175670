"""OpenDocument spreadsheets, streamed.

The libraries either drop a formula's text or lay out every repeated empty cell in memory.
"""

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from msgspec import Struct

from crosstab.base import limits
from crosstab.base.words import Phrase
from crosstab.sources.grid import Grid, Merge, cell_text

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_SPACES = {_TEXT + "s", _TEXT + "tab", _TEXT + "line-break"}
_TAGS_A_CELL = 8  # more than any spreadsheet writes


def sheets(archive: zipfile.ZipFile) -> list[Grid]:
    """A grid for each sheet."""
    xml = archive.read("content.xml")
    cells = xml.count(b"<table:table-cell")
    limits.check(cells, limits.CELLS, Phrase("cells"))
    limits.check(xml.count(b"</table:table-row>"), limits.SHEET_ROWS, Phrase("rows"))
    limits.check(xml.count(b"<"), _TAGS_A_CELL * cells + limits.TEXTS, Phrase("tags"))
    grids: list[Grid] = []
    hiding: set[str | None] = set()  # the styles of hidden sheets
    sheet = _Sheet(Grid())
    for event, node in iterparse(archive.open("content.xml"), ("start", "end")):
        if event == "start":
            if node.tag == _TABLE + "table":
                is_hidden = node.get(_TABLE + "style-name") in hiding
                sheet = _Sheet(Grid(node.get(_TABLE + "name") or "Sheet", is_hidden=is_hidden))
        elif node.tag == _TABLE + "table-row":
            sheet.add_rows(node)
            node.clear()
        elif node.tag == _TABLE + "table-column":
            sheet.add_columns(node)
        elif node.tag == _TABLE + "table":
            sheet.grid.cover(sheet.merges)
            grids.append(sheet.grid)
        elif node.tag == _STYLE + "style" and node.find(f"*[@{_TABLE}display='false']") is not None:
            hiding.add(node.get(_STYLE + "name"))
    return grids


class _Sheet(Struct):
    """A sheet, as far as it has been read."""

    grid: Grid
    lines: int = 0
    columns: int = 0
    merges: list[Merge] = []

    def add_columns(self, node: Element) -> None:
        """Note the next columns, if they are hidden."""
        first = self.columns
        self.columns += int(node.get(_TABLE + "number-columns-repeated", 1))
        if _is_hidden(node):
            self.grid.hidden_columns.update(range(first, min(self.columns, limits.COLUMNS)))

    def add_rows(self, node: Element) -> None:
        """Add the next row, as often as it is repeated."""
        line, before = self.lines + 1, len(self.grid.lines)
        repeats = int(node.get(_TABLE + "number-rows-repeated", 1))
        self.lines += repeats
        if self.grid.is_hidden:
            return
        _add(self.grid, line, list(self._cells(node, line)), repeats)
        if _is_hidden(node):
            self.grid.hidden_lines.update(self.grid.lines[before:])

    def _cells(self, row: Element, line: int) -> Iterator[tuple[int, str, str]]:
        """The column, text and formula of each filled cell that no other covers."""
        column = 0
        for cell in row:
            repeats = int(cell.get(_TABLE + "number-columns-repeated", 1))
            typed = re.sub(r"^\w+:|\[\.|\]", "", cell.get(_TABLE + "formula", ""))
            if cell.tag == _TABLE + "table-cell" and ((text := _text(cell)) or typed):
                if height := cell.get(_TABLE + "number-rows-spanned"):
                    self.merges.append(Merge(line, line + int(height) - 1, column))
                for at in range(column, min(column + repeats, limits.COLUMNS)):
                    yield at, text or ("" if cell.get(_OFFICE + "value-type") else typed), typed
            column += repeats


def _is_hidden(node: Element) -> bool:
    return node.get(_TABLE + "visibility", "visible") != "visible"


def _add(grid: Grid, line: int, cells: list[tuple[int, str, str]], repeats: int) -> None:
    row = [""] * (cells[-1][0] + 1 if cells else 0)
    for column, text, _ in cells:
        row[column] = text
    for again in range(repeats):
        if not grid.add(line + again, row):
            return
        limits.check(len(grid.rows), limits.SHEET_ROWS, Phrase("rows on a sheet"))
        grid.formulas |= {(len(grid.rows) - 1, at): typed for at, _, typed in cells if typed}


def _text(cell: Element) -> str:
    if day := cell.get(_OFFICE + "date-value"):
        return day[:10]
    if clock := re.match(r"PT(\d+)H(\d+)M", cell.get(_OFFICE + "time-value", "")):
        return f"{clock[1]:0>2}:{clock[2]:0>2}:00"
    if number := cell.get(_OFFICE + "value"):
        return cell_text(float(number))
    for part in cell.iter():
        if part.tag in _SPACES:
            part.text = " "
    return " ".join("".join(line.itertext()) for line in cell.findall(_TEXT + "p"))
