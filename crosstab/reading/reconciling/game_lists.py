"""Tables of games that are one list: its pages, or its rounds."""

from typing import NamedTuple

from msgspec import Struct

from crosstab.base import names, sameness
from crosstab.base.findings import Finding
from crosstab.base.roles import Role
from crosstab.reading import vocabulary
from crosstab.reading.layouts.layout import (
    ListLayout,
    NamedGame,
    Naming,
    everyone_plays_once,
)
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers
from crosstab.sources.grid import as_line, filled, page_of

_LISTS_BACK = 8  # sections, whose rounds may take turns on one page


class GameTable(NamedTuple):
    """One table's games with their results, and what was found in reading them."""

    layout: ListLayout
    games: list[NamedGame]
    findings: list[Finding]

    @property
    def table(self) -> Table:
        """The table that the games stand in."""
        return self.layout.table


class _GameList(Struct, eq=False):
    """Tables that belong together."""

    tables: list[GameTable]
    players: set[names.Key]
    rounds: set[int]
    seats: set[tuple[str, str]]  # rounds and names
    ends_in_a_round: bool  # in its last table everyone plays once

    @classmethod
    def beginning_with(cls, one: GameTable) -> "_GameList":
        """A list of one table."""
        named = {side.name for game in one.games for side in game.sides}
        players = {names.key(name) for name in named if not cells.is_nobody(name)}
        rounds = {game.round_number for game in one.games} - {0}
        sides = 1 if one.layout.naming is Naming.OPPONENT else 2
        seats = {(game.round, side.name) for game in one.games for side in game.sides[:sides]}
        return cls([one], players, rounds, seats, everyone_plays_once(one.games))

    def take_in(self, other: "_GameList") -> None:
        """Go on with another list's tables."""
        self.tables += other.tables
        self.players |= other.players
        self.rounds |= other.rounds
        self.seats |= other.seats
        self.ends_in_a_round = other.ends_in_a_round


def as_lists(tables: list[GameTable]) -> list[list[GameTable]]:
    """The tables sorted into lists, each of which is one event or its sections."""
    order = {id(one): at for at, one in enumerate(tables)}
    lists: list[_GameList] = []
    for run in _runs([one for one in _without_copies(tables) if one.games]):
        for part in _connected(run):
            earlier = (one for one in reversed(lists[-_LISTS_BACK:]) if _goes_on(one, part))
            if found := next(earlier, None):
                found.take_in(part)
            else:
                lists.append(part)
    return [sorted(one.tables, key=lambda own: order[id(own)]) for one in lists]


def _without_copies(tables: list[GameTable]) -> list[GameTable]:
    """The tables but for one with no round, such as "Tonight", that repeats a numbered one."""
    numbered = [one for one in tables if any(game.round for game in one.games)]
    if len(numbered) in (0, len(tables)):  # only to save time
        return tables
    known = list(map(_listed, numbered))

    def is_a_copy(one: GameTable) -> bool:
        return len(one.games) > 1 and not any(g.round for g in one.games) and _listed(one) in known

    return [one for one in tables if not is_a_copy(one)]


def _runs(tables: list[GameTable]) -> list[list[GameTable]]:
    """Tables between which stands nothing but the same header again, or the next match's teams."""
    runs: list[list[GameTable]] = []
    for one in tables:
        if runs and _follows(runs[-1], one):
            runs[-1].append(one)
        else:
            runs.append([one])
    return runs


def _follows(run: list[GameTable], one: GameTable) -> bool:
    last = run[-1]
    if _is_of_two_teams(last) and _is_of_two_teams(one):
        return True
    if not _are_near(last.table, one.table):
        return False
    are_matches = _is_a_match(last) and _is_a_match(one)
    return are_matches or _is_page_break(run[0].table, last.table, one.table)


def _is_a_match(one: GameTable) -> bool:
    """Whether a table has one round under a caption such as "Northgate v Old Mill"."""
    caption = as_line(one.table.above[-1]) if one.table.above else ""
    return headers.names_a_match(caption) and everyone_plays_once(one.games)


def _is_of_two_teams(one: GameTable) -> bool:
    teams = {side.text(Role.TEAM) for game in one.games for side in game.sides}
    return one.layout.is_of_matches and len(teams) == 2 and everyone_plays_once(one.games)


def _are_near(before: Table, table: Table) -> bool:
    """Whether two tables have the same header, on one sheet or under the same headings."""
    grid = table.grid
    is_near = grid is before.grid or (not grid.sheet and grid.headings == before.grid.headings)
    return is_near and filled(table.header) == filled(before.header)


def _is_page_break(first: Table, before: Table, table: Table) -> bool:
    """Whether a new page parts two tables, or only a round, a page's number or the first title."""
    grid = table.grid
    if page_of(table.span[0], grid.pages) > page_of(before.span[1], grid.pages):
        return True
    titles = set(map(as_line, first.above))
    lines = set(map(as_line, table.above)) - titles
    return all(
        headers.round_in(line) or vocabulary.pattern("page").search(line.lower()) for line in lines
    )


def _connected(run: list[GameTable]) -> list[_GameList]:
    """A run's tables as lists. Those with a player in common are one, unless rounds begin again."""
    parts = list(map(_GameList.beginning_with, run))
    if everyone_plays_once(game for one in run for game in one.games):
        for part in parts[1:]:  # one round, on several pages
            parts[0].take_in(part)
        return parts[:1]
    found: list[_GameList] = []
    for part in parts:
        linked = [
            one for one in found if one.players & part.players and not _begins_again(one, part)
        ]
        if not linked:
            found.append(part)
            continue
        for other in [*linked[1:], part]:
            linked[0].take_in(other)
        found = [one for one in found if one not in linked[1:]]
    return found


def _begins_again(earlier: _GameList, later: _GameList) -> bool:
    """Whether most of the later players are down for rounds that they have played already."""
    is_taken = 2 * len(earlier.seats & later.seats) > len(later.seats)
    if not is_taken or len(later.rounds) <= 1:
        return False
    return _listed(later.tables[0]) != _listed(earlier.tables[-1])  # a copy begins nothing


def _listed(table: GameTable) -> sameness.Games:
    return sameness.Games(
        (one.sides[0].name, one.sides[1].name, one.results) for one in table.games
    )


def _goes_on(earlier: _GameList, later: _GameList) -> bool:
    """Whether a list under another caption has the same players' other round or rounds."""
    common = len(earlier.players & later.players)
    if not sameness.are_most(common, len(earlier.players), len(later.players)):
        return False
    if earlier.rounds and later.rounds and earlier.rounds.isdisjoint(later.rounds):
        return True
    return earlier.ends_in_a_round and later.ends_in_a_round and len(later.tables) == 1
