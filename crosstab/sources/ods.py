"""OpenDocument spreadsheets, streamed.

The libraries either drop a formula's text or lay out every repeated empty cell in memory.
"""

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from crosstab.base import limits
from crosstab.base.words import Phrase
from crosstab.sources.grid import Grid, cell_text

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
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
    grid, line = Grid(), 0
    for event, node in iterparse(archive.open("content.xml"), ("start", "end")):
        if event == "start" and node.tag == _TABLE + "table":
            grid, line = Grid(sheet=node.get(_TABLE + "name") or "Sheet"), 0
            grid.is_hidden = node.get(_TABLE + "style-name") in hiding
            grids.append(grid)
        elif event == "end" and node.tag == _STYLE + "style":
            if any(part.get(_TABLE + "display") == "false" for part in node):
                hiding.add(node.get(_STYLE + "name"))
        elif event == "end" and node.tag == _TABLE + "table-row":
            repeats = int(node.get(_TABLE + "number-rows-repeated", 1))
            if not grid.is_hidden:
                _add(grid, line + 1, list(_cells(node)), repeats)
            line += repeats
            node.clear()
    return grids


def _add(grid: Grid, line: int, cells: list[tuple[int, str, str]], repeats: int) -> None:
    row = [""] * (cells[-1][0] + 1 if cells else 0)
    for column, text, _ in cells:
        row[column] = text
    for again in range(repeats):
        if not grid.add(line + again, row):
            return
        limits.check(len(grid.rows), limits.SHEET_ROWS, Phrase("rows on a sheet"))
        grid.formulas |= {(len(grid.rows) - 1, at): typed for at, _, typed in cells if typed}


def _cells(row: Element) -> Iterator[tuple[int, str, str]]:
    """The column, text and formula of each filled cell."""
    column = 0
    for cell in row:
        repeats = int(cell.get(_TABLE + "number-columns-repeated", 1))
        typed = re.sub(r"^\w+:|\[\.|\]", "", cell.get(_TABLE + "formula", ""))
        if (text := _text(cell)) or typed:
            for at in range(column, min(column + repeats, limits.COLUMNS)):
                yield at, text or ("" if cell.get(_OFFICE + "value-type") else typed), typed
        column += repeats


def _text(cell: Element) -> str:
    if day := cell.get(_OFFICE + "date-value"):
        return day[:10]
    if clock := re.match(r"PT(\d+)H(\d+)M", cell.get(_OFFICE + "time-value", "")):
        return f"{clock[1]:0>2}:{clock[2]:0>2}:00"
    if number := cell.get(_OFFICE + "value"):
        return cell_text(float(number))
    for space in cell.iter(_TEXT + "s"):
        space.text = " "
    return " ".join("".join(line.itertext()) for line in cell.findall(_TEXT + "p"))
