"""Excel's old workbooks."""

import io
from datetime import timedelta

from crosstab.sources.grid import Grid, Merge, from_values

_FIRST_DAY, _LAST_DAY = 60, 100_000  # under the first, a date's number is a time of day or a span


def sheets(data: bytes) -> list[Grid]:
    """A grid for each sheet."""
    import xlrd

    _check_chains(data)
    book = xlrd.open_workbook(
        file_contents=data, ragged_rows=True, formatting_info=True, logfile=io.StringIO()
    )

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= (days := float(cell.value)) < _LAST_DAY:
            is_time = days < _FIRST_DAY
            return timedelta(days) if is_time else xlrd.xldate_as_datetime(days, book.datemode)
        return "#VALUE!" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    def grid(sheet: xlrd.sheet.Sheet) -> Grid:
        if sheet.visibility:
            return Grid(sheet=sheet.name, is_hidden=True)
        own = from_values(sheet.name, ([value(cell) for cell in row] for row in sheet.get_rows()))
        own.cover(Merge(top + 1, end, left) for top, end, left, _ in sheet.merged_cells)
        own.hidden_lines = {at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden}
        own.hidden_columns = {at for at, column in sheet.colinfo_map.items() if column.hidden}
        return own

    return [grid(sheet) for sheet in book.sheets()]


def _check_chains(data: bytes) -> None:
    """Raise if a short stream's sectors form a loop, which xlrd follows until memory runs out."""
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
