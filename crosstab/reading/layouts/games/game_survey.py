"""What the headers and the top rows of a possible list of games say of each column."""

import re
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from crosstab.base.numbers import share
from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.reading.layouts.games.game_results import is_player, is_result
from crosstab.reading.tables import roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers

SAMPLE = 200  # rows
FITTING = 0.9  # of a column's cells; the rest may be slips
WIDEST = 20  # columns among which a pair is sought
_TWO_NAMES = re.compile(r" (?:[-:]|vs?\.?) |[–—]")
_SIDES = {Role.WHITE: 0, Role.BLACK: 1, Role.OPPONENT: 1}
_NO_DETAIL = {Role.OTHER, Role.PERFORMANCE, Role.TIE_BREAK}


class Naming(Enum):
    """What the header calls the two players."""

    COLOURS = auto()
    OPPONENT = auto()
    UNSAID = auto()


class _Heading(NamedTuple):
    side: int | None
    roles: tuple[Role, ...]
    rest: str  # the header without the side


def _heading(table: Table, column: int, hints: Hints) -> _Heading:
    header = table.header[column]
    if given := roles.given(table, column, hints):
        return _Heading(_SIDES.get(given), () if given in _SIDES else (given,), given)
    words = headers.words_of(header)
    sides = {word: _SIDES[r] for word in words for r in headers.roles(word) if r in _SIDES}
    rest = " ".join(word for word in words if word not in sides)
    held = headers.roles(rest if sides else header)
    held = held[:1] if _NO_DETAIL.intersection(held[:1]) else held  # "New Elo" is no rating
    return _Heading(min(sides.values(), default=None), held, rest)


class Survey:
    """A table's headings, and the top of each column."""

    def __init__(self, table: Table, hints: Hints) -> None:
        self.table = table
        self.headings = [_heading(table, at, hints) for at in range(len(table.header))]
        self.cells = [list(column) for column in zip(*table.rows[:SAMPLE], strict=True)]

    def having(self, *wanted: Role) -> list[int]:
        return [at for at, own in enumerate(self.headings) if not set(wanted).isdisjoint(own.roles)]

    def unheaded(self, taken: tuple[int, ...] = ()) -> list[int]:
        return [at for at, own in enumerate(self.headings) if not own.roles and at not in taken]

    def holds_names(self, at: int) -> bool:
        column = self.cells[at]
        fitting = share(column, lambda cell: cells.is_nobody(cell) or is_player(cell))
        is_filled = 2 * column.count("") <= len(column) and any(map(is_player, column))
        return is_filled and fitting > FITTING

    def holds_ratings(self, at: int) -> bool:
        column = self.cells[at]
        are_high = 2 * sum((cells.rating_value(c) or 0) >= roles.LOWEST_ELO for c in column) > len(
            column
        )
        return are_high and share(column, cells.rating) > FITTING

    def is_of_ratings(self, at: int) -> bool:
        """Under a word such as "Rank", only if the cells say so too."""
        _, held, rest = self.headings[at]
        is_sure = any(role in RATING_ROLES and not headers.only_hints(rest, role) for role in held)
        return is_sure or self.holds_ratings(at)

    def sharing_names(self, columns: list[int]) -> list[tuple[int, int]]:
        """Pairs that have a name in common, those with most names first."""
        names = {at: set(filter(is_player, self.cells[at])) for at in columns[:WIDEST]}
        pairs = [(a, b) for a, b in combinations(names, 2) if names[a] & names[b]]
        return sorted(pairs, key=lambda pair: -len(names[pair[0]] | names[pair[1]]))

    def around_results(self, columns: list[int]) -> list[tuple[int, int]]:
        """In one round nobody is named twice, but "Ada Voss, 1-0, Bo Ek" needs no header."""
        if len(columns) != 2 or any(self.table.header):
            return []
        first, last = columns
        named = [cell for at in columns for cell in self.cells[at] if not cells.is_nobody(cell)]
        if len(set(named)) < len(named) or any(map(_TWO_NAMES.search, named)):
            return []
        between = (self.cells[at] for at in range(first + 1, last))
        are_games = any(any(own) and share(own, is_result) > FITTING for own in between)
        return [(first, last)] if are_games else []
