"""Which columns may make up each round's cell. Text and spreadsheets often part "12 w 1"."""

import re
from collections.abc import Iterator
from itertools import pairwise, product

from crosstab.reading import evidence, headers
from crosstab.reading.tables import Table

Group = tuple[int, ...]
_WIDEST = 4
_NUMBER = re.compile(r"[0-9]{1,5}")


def groupings(table: Table, free: list[int], anchors: list[list[int]]) -> Iterator[list[Group]]:
    """The likeliest first, and none twice. `anchors` are columns of opponents."""
    seen = []
    for groups in _proposals(table, free, anchors):
        if (groups := [group for group in groups if group]) and groups not in seen:
            seen.append(groups)
            yield groups


def _proposals(table: Table, free: list[int], anchors: list[list[int]]) -> Iterator[list[Group]]:
    if any(line for line, _ in table.places):  # a player's two lines, one above the other
        places = dict.fromkeys(table.places[column][1] for column in free)
        yield [tuple(c for c in free if table.places[c][1] == place) for place in places]
    yield [(column,) for column in free]
    labelled = [column for column in free if headers.is_round(table.header[column])]
    if len(labelled) > 1 and 1 < (step := max(b - a for a, b in pairwise(labelled))) <= _WIDEST:
        starts, ends = [*labelled, labelled[-1] + step], [labelled[0] - step, *labelled]
        yield [tuple(c for c in range(a, b) if c in free) for a, b in pairwise(starts)]
        yield [tuple(c for c in range(a + 1, b + 1) if c in free) for a, b in pairwise(ends)]
    for columns in filter(None, anchors):
        yield from _around(columns, set(free))


def of_opponents(table: Table, free: list[int], numbers: list[int]) -> list[int]:
    """The columns whose numbers answer each other, whatever the notation."""
    row_of = {number: row for row, number in enumerate(numbers)}
    return [column for column in free if _answers_itself(table, column, numbers, row_of)]


def _answers_itself(table: Table, column: int, numbers: list[int], row_of: dict[int, int]) -> bool:
    def named(row: int) -> list[int]:
        return [int(run) for run in _NUMBER.findall(table.rows[row][column])]

    rows = [(row, own) for row in evidence.sample(len(numbers)) if (own := named(row))]
    answered = sum(
        any(row_of.get(n, row) != row and numbers[row] in named(row_of[n]) for n in own)
        for row, own in rows
    )
    return answered >= max(2, 0.55 * len(rows))


def _around(anchors: list[int], free: set[int]) -> Iterator[list[Group]]:
    """Each column of opponents, with what stands after it, before it, or on both sides."""
    gaps = [b - a - 1 for a, b in pairwise(anchors)]
    if gaps and not 0 < max(gaps) < 2 * _WIDEST:
        return
    widest = max([2, *gaps])
    for before, ends in product((0, 1, widest), range(widest + 2)):
        first, last = (ends, 0) if before == widest else (before, ends)
        starts = [anchor - min(before, gap) for anchor, gap in zip(anchors[1:], gaps, strict=True)]
        cuts = [anchors[0] - first, *starts, anchors[-1] + last + 1]
        yield [tuple(c for c in range(a, b) if c in free) for a, b in pairwise(cuts)]
