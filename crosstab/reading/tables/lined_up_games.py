"""A lined-up list of games, which runs from its header to the next header.

A crosstable ends where its numbering starts again. A list's boards do so in every round.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from crosstab.base import limits
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.tables import header_rows
from crosstab.reading.vocabulary import headers, notations
from crosstab.sources import aligned
from crosstab.sources.grid import Grid, Line, Lines
from crosstab.sources.passages import WORD, Passage, worded_lines

_WIDE_GAP = re.compile("  +")
_FEWEST_CELLS = 3  # two names and a result


def from_lines(text: Lines) -> list[Grid]:
    codes = vocabulary.known("codes")
    return [aligned.cut(passage, text.new_grid(), codes) for passage in _lists(text)]


def _lists(text: Lines) -> Iterator[Passage]:
    lines = worded_lines(text)
    heads = [at for at, line in enumerate(lines) if header_rows.is_header(WORD.findall(line.text))]
    limits.check(len(heads), limits.TABLES, Phrase("tables"))
    start = 0
    for head, end in pairwise([*heads, len(lines)]):
        if not (rows := _rows(lines, range(head + 1, end))):
            continue
        if _heads_games(lines[head]):
            body = {lines[at].number for at in rows}
            yield Passage(lines[start : rows[-1] + 1], body, lines[head])
        start = rows[-1] + 1


def _heads_games(line: Line) -> bool:
    said = {role for word in WORD.findall(line.text) for role in headers.roles(word)}
    return {Role.WHITE, Role.BLACK} <= said or {Role.OPPONENT, Role.RESULT} <= said


def _rows(lines: list[Line], below: range) -> list[int]:
    """Up to the last line that keeps to the columns: a game yet to be played does, a footer not."""
    cells = {at: _edges(lines[at]) for at in below if not _is_a_caption(lines[at])}
    decided = {at for at in cells if _has_a_result(lines[at])}
    full = [at for at in cells if at in decided or len(cells[at]) >= _FEWEST_CELLS]
    edges = Counter(edge for at in full for cell in cells[at] for edge in cell)
    usual = {edge for edge, times in edges.items() if 2 * times > len(full)}
    in_line = [
        at
        for at, own in cells.items()
        if sum(not usual.isdisjoint(cell) for cell in own) > max(1, len(own) / 2)
    ]
    # The widest rows may have no wide gap, and so show no columns.
    last = max([*in_line, *decided], default=-1)
    return sorted({*in_line, *(at for at in full if at <= last)})


def _edges(line: Line) -> list[tuple[int, int]]:
    """Of each cell, since a column is flush left or flush right. The right one is negative."""
    found: list[tuple[int, int]] = []
    for word in aligned.words_of(line):
        left = found.pop()[0] if found and word.gap < 2 else word.start
        found.append((left, -word.end))
    return found


def _has_a_result(line: Line) -> bool:
    """A lone figure, a dash or a word is none here, since it may stand in any sentence."""
    texts = [*line.text.split(), *_WIDE_GAP.split(line.text.strip())]
    return any(notations.both_sides(text) for text in texts if len(text) > 1 and not text.isalpha())


def _is_a_caption(line: Line) -> bool:
    names_a_round = headers.round_in(_WIDE_GAP.split(line.text.strip())[0])
    return line.is_running_head or bool(names_a_round and not _has_a_result(line))
