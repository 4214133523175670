"""A lined-up list of games, which runs from its header to the next header.

A crosstable ends where its numbering starts again. A list's boards do so in every round.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from crosstab.base import limits
from crosstab.base.roles import Role
from crosstab.reading import vocabulary
from crosstab.reading.tables import header_rows
from crosstab.reading.vocabulary import headers, notations
from crosstab.sources import aligned
from crosstab.sources.grid import Grid, Line, Lines
from crosstab.sources.passages import WORD, Passage, is_tabular, worded_lines

_WIDE_GAP = re.compile("  +")
_FEWEST_CELLS = 3  # two names and a result


def from_lines(text: Lines) -> list[Grid]:
    codes = vocabulary.known("codes")
    return [aligned.cut(passage, text.new_grid(), codes) for passage in _lists(text)]


def _lists(text: Lines) -> Iterator[Passage]:
    lines = worded_lines(text)
    heads = [at for at, line in enumerate(lines) if header_rows.is_header(WORD.findall(line.text))]
    limits.check(len(heads), limits.TABLES, "tables")
    start = 0
    for head, end in pairwise([*heads, len(lines)]):
        if not (rows := [at for at in range(head + 1, end) if _is_a_row(lines[at])]):
            continue
        if _heads_games(lines[head]):
            body = {lines[at].number for at in rows}
            yield Passage(lines[start : rows[-1] + 1], body, lines[head])
        start = rows[-1] + 1


def _heads_games(line: Line) -> bool:
    said = {role for word in WORD.findall(line.text) for role in headers.roles(word)}
    return {Role.WHITE, Role.BLACK} <= said or {Role.OPPONENT, Role.RESULT} <= said


def _is_a_row(line: Line) -> bool:
    cells = _WIDE_GAP.split(line.text.strip())
    is_a_caption = headers.round_in(cells[0]) and not any(map(notations.both_sides, cells))
    if is_a_caption or line.is_running_head:
        return False
    return len(cells) >= _FEWEST_CELLS or is_tabular(line.text)  # the widest may have no wide gap
