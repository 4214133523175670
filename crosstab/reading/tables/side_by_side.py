"""Tables that stand beside each other, each cut out as a grid of its own."""

from itertools import groupby, pairwise

from crosstab.base import limits, numbers
from crosstab.base.roles import Role
from crosstab.reading.tables import header_rows
from crosstab.reading.vocabulary import headers
from crosstab.sources.grid import Grid, filled_cells

Rows = list[list[str]]

_CAPTION_CELLS = 3  # a row with no more than these, just above a header, goes with it
_TOP = 12  # rows, within which a neighbour begins
_FEWEST_COLUMNS = 3  # of a table
_SHORTEST_NAME = 4  # characters


def apart(grid: Grid, heads: set[int]) -> list[Grid] | None:
    """None if all its tables stand one above the other. `heads` are the rows that are headers."""
    tops = sorted({0, *(_with_captions(grid, at) for at in heads if at - 1 not in heads)})
    bands = [
        (range(top, end), _cuts(grid.rows[top:end]))
        for top, end in pairwise([*tops, len(grid.rows)])
    ]
    if not any(cuts for _, cuts in bands):
        return None
    parts = []
    for cuts, alike in groupby(bands, key=lambda band: band[1]):
        rows = [at for own, _ in alike for at in own]
        parts += [grid.between(rows, *edges) for edges in pairwise([0, *cuts, limits.COLUMNS])]
    return parts


def _with_captions(grid: Grid, at: int) -> int:
    while at and filled_cells(grid.rows[at - 1]) <= _CAPTION_CELLS:
        at -= 1
    return at


def _cuts(rows: Rows) -> list[int]:
    """The columns at which a header begins again; else the first gutter between two tables."""
    top = [row for row in rows if filled_cells(row) > _CAPTION_CELLS][:_TOP]
    if len(top) > 1 and _numbers_its_rounds_below(*top[:2]):
        top[:2] = [header_rows.in_one_row(top[:2])]
    if top and header_rows.is_header(top[0]) and (again := header_rows.second_tables(top[0])):
        return [column for column in again if not _goes_on(top, column)]
    for column in range(_FEWEST_COLUMNS, max(map(len, top), default=0) - _FEWEST_COLUMNS):
        if not any(row[column] for row in rows if column < len(row)):
            left, right = [row[:column] for row in top], [row[column:] for row in top]
            if _has_games(left) and _is_table(right) and not _goes_on(top, column):
                return [column]
    return []


def _numbers_its_rounds_below(upper: list[str], lower: list[str]) -> bool:
    """A header of two rows, as where "Round" stands over 1, 2 and 3."""
    has_rounds = [any(map(headers.is_round, row)) for row in (upper, lower)]
    return has_rounds == [False, True] and all(map(header_rows.is_header, (upper, lower)))


def _header_of(rows: Rows) -> list[str]:
    return next((row for row in rows if any(row) and header_rows.is_header(row)), [])


def _people(header: list[str]) -> set[Role]:
    said = {role for cell in header if len(cell) > 1 for role in headers.roles(cell)}
    return said & {Role.NAME, Role.WHITE, Role.BLACK}


def _has_games(rows: Rows) -> bool:
    """Or has no header to say so. One side of a list of games has not."""
    header = _header_of(rows)
    if not header:
        return _counts_names(rows)
    people = _people(header)
    return people >= {Role.WHITE, Role.BLACK} or (
        bool(people) and any(map(headers.is_round, header))
    )


def _is_table(rows: Rows) -> bool:
    return bool(_people(_header_of(rows))) or _counts_names(rows)


def _counts_names(rows: Rows) -> bool:
    """Whether its rows begin with places from 1 on, each before a name."""
    starts = [filled[:3] for row in rows if len(filled := list(filter(None, row))) > _CAPTION_CELLS]
    counted = [numbers.place(first) for first, *rest in starts if any(map(_is_name, rest))]
    return counted[:1] == [1] and len(counted) > 2 and all(counted) and len(set(counted)) > 2


def _is_name(cell: str) -> bool:
    return len(cell) >= _SHORTEST_NAME and not any(map(str.isdigit, cell))


def _goes_on(rows: Rows, column: int) -> bool:
    """A wide table may give its players' names again, but does not begin its rounds again."""
    labels = (headers.label(cell) for cell in rows[0][column:] if headers.is_round(cell))
    if any(label and label.number == 1 for label in labels):
        return False
    both = [row for row in rows if any(row[:column]) and any(row[column:])]
    again = sum(any(_is_name(c) and c in row[column:] for c in row[:column]) for row in both)
    return 2 * again > len(both)
