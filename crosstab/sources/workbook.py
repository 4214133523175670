"""Excel workbooks, new and old."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from crosstab import limits
from crosstab.sources.grid import Grid

Rows = Iterable[Sequence[Any]]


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


def filled(sheet: str, rows: Rows) -> Grid:
    grid = Grid(sheet=sheet)
    last = 0
    for line, row in enumerate(rows, 1):
        if row and grid.add(line, map(cell_text, row)):
            last = line
        elif line - last > limits.EMPTY_ROWS:
            break
    return grid


def _check_sheets(archive: zipfile.ZipFile) -> None:
    """Count before parsing, which is a hundred times slower."""
    cells = 0
    for name in archive.namelist():
        if "worksheets/" in name and name.endswith(".xml"):
            xml = archive.read(name)
            cells += xml.count(b"<c ") + xml.count(b"<c>") + xml.count(b":c ") + xml.count(b"<row")
            limits.check(cells, limits.CELLS, "cells")
            limits.check(xml.count(b"<"), 8 * cells + limits.TEXTS, "tags")
            rows = sum(b"v>" in row or b"is>" in row for row in xml.split(b"row>"))
            limits.check(rows, limits.SHEET_ROWS, "rows on a sheet")
        elif "sharedStrings" in name:
            xml = archive.read(name)
            limits.check(xml.count(b"si>") // 2, limits.TEXTS, "different texts")
            limits.check(xml.count(b"<"), 5 * limits.TEXTS, "tags")
        elif re.search(r"\.(xml|rels)$", name):
            limits.check_size(archive.getinfo(name).file_size, 10 * limits.MB, f"its part {name}")


def _sheets(data: bytes, values: bool) -> Iterator[Grid]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)
    limits.check(len(book.worksheets), limits.TABLES, "sheets")
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()
            yield filled(sheet.title, sheet.iter_rows(values_only=True))


def xlsx(data: bytes, archive: zipfile.ZipFile) -> list[Grid]:
    _check_sheets(archive)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
        grids = list(_sheets(data, values=False))
        if any(_formulas(grid) for grid in grids):
            for grid, stored in zip(grids, _sheets(data, values=True), strict=True):
                _take_values(grid, stored)
    return grids


def _formulas(grid: Grid) -> list[tuple[int, int]]:
    return [
        (row, column)
        for row, cells in enumerate(grid.rows)
        for column, text in enumerate(cells)
        if text.startswith(("=", "<openpyxl"))
    ]


def _take_values(grid: Grid, stored: Grid) -> None:
    """Show what each formula gave, and keep what was typed beside it."""
    by_line = dict(zip(stored.lines, stored.rows, strict=True))
    calculated = any(
        "".join(by_line.get(grid.lines[row], [])[column : column + 1])
        not in ("", grid.rows[row][column])
        for row, column in _formulas(grid)
    )
    for row, column in _formulas(grid):
        typed = grid.rows[row][column]
        value = "".join(by_line.get(grid.lines[row], [])[column : column + 1])
        if value != typed:
            grid.formulas[row, column] = typed
            grid.rows[row][column] = value if calculated else typed


def _check_chains(data: bytes) -> None:
    """xlrd follows a short stream's sectors round a loop until memory runs out."""
    from xlrd.compdoc import CompDoc

    file = CompDoc(data, logfile=io.StringIO())
    shortest_long = int.from_bytes(data[56:60], "little")
    for stream in file.dirlist:
        if stream.name.lower() in ("workbook", "book") and stream.tot_size < shortest_long:
            sector, seen = stream.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise ValueError("the sectors form a loop")
                seen.add(sector)
                sector = file.SSAT[sector]


def xls(data: bytes) -> list[Grid]:
    import xlrd

    _check_chains(data)
    book = xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=io.StringIO())

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= float(cell.value) < 100_000:
            days = float(cell.value)
            return timedelta(days) if days < 60 else xlrd.xldate_as_datetime(days, book.datemode)
        return "#VALUE!" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    return [
        filled(sheet.name, ([value(cell) for cell in row] for row in sheet.get_rows()))
        for sheet in book.sheets()
        if not sheet.visibility
    ]
