"""Tables with a row for each game, and which of them are one event."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from crosstab.base import names, numbers
from crosstab.base.options import Hints
from crosstab.base.results import Kind
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.draft import Draft
from crosstab.reading.layouts.games import (
    board_pairings,
    game_columns,
    game_results,
    game_rows,
    game_sums,
)
from crosstab.reading.layouts.games.game_columns import GameColumns
from crosstab.reading.layouts.games.game_rows import GameTable
from crosstab.reading.layouts.games.game_survey import Naming
from crosstab.reading.pairings.claims import draft_from
from crosstab.reading.pairings.game import NamedGame, everyone_plays_once
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers
from crosstab.sources.grid import page_of

_LISTS_BACK = 8  # sections, whose rounds may take turns on one page


class Layout(NamedTuple):
    columns: GameColumns | None
    is_of_matches: bool  # then the whole grid is read at once

    @property
    def players(self) -> tuple[int, ...]:
        return self.columns.players if self.columns else ()


def layout_of(table: Table, hints: Hints) -> Layout | None:
    layout = Layout(game_columns.identify(table, hints), board_pairings.is_part(table))
    return layout if any(layout) else None


def results_in(table: Table, layout: Layout | None = None) -> int:
    """How many of its rows give a result. One side's alone is known only by its column."""
    if layout and layout.columns:
        return sum(any(row[at] for at in layout.columns.result) for row in table.rows)
    return sum(any(map(game_results.is_result, row)) for row in table.rows)


@dataclass(eq=False)
class _GameList:
    """Tables that belong together."""

    tables: list[GameTable]
    players: set[names.Key]
    rounds: set[int]
    seats: set[tuple[str, str]]  # rounds and names
    ends_in_a_round: bool  # in its last table everyone plays once

    @classmethod
    def beginning_with(cls, one: GameTable) -> "_GameList":
        named = {side.name for game in one.games for side in game.sides}
        players = {names.key(name) for name in named if not cells.is_nobody(name)}
        rounds = {numbers.place(game.round.partition(".")[0]) or 0 for game in one.games} - {0}
        sides = 1 if one.columns.naming is Naming.OPPONENT else 2
        seats = {(game.round, side.name) for game in one.games for side in game.sides[:sides]}
        return cls([one], players, rounds, seats, everyone_plays_once(one.games))

    def take_in(self, other: "_GameList") -> None:
        self.tables += other.tables
        self.players |= other.players
        self.rounds |= other.rounds
        self.seats |= other.seats
        self.ends_in_a_round = other.ends_in_a_round


def drafts(found: list[tuple[Table, Layout]], hints: Hints) -> list[tuple[Table, Draft]]:
    """An event for each list, or for each section of one."""
    tables = _read(found, hints)
    made = []
    for own in _lists(tables):
        first = own[0]
        layout = Phrase("board pairings") if first.is_of_matches else Phrase("a row for each game")
        for section, games in _sections(own).items():
            if hints.one_event or _is_an_event(games, first.columns):
                may_answer = first.columns.naming is Naming.OPPONENT
                singles, each = game_sums.apart(games, hints)
                draft = draft_from(singles, layout, hints, may_answer)
                game_sums.say_so(draft, each)
                draft.facts.section = section
                draft.facts.teams = first.is_of_matches
                draft.findings += [finding for one in own for finding in one.findings]
                made.append((first.table, draft))
    return [(table, draft) for table, draft in made if draft.names]


def _read(found: list[tuple[Table, Layout]], hints: Hints) -> list[GameTable]:
    of_matches = {id(table.grid) for table, layout in found if layout.is_of_matches}
    unread = set(of_matches)
    tables: list[GameTable] = []
    for table, layout in found:
        if id(table.grid) in unread:
            unread.remove(id(table.grid))
            if whole := board_pairings.as_table(table.grid, hints):
                tables.append(board_pairings.read(*whole, hints))
        elif layout.columns and id(table.grid) not in of_matches:
            tables.append(game_rows.read(table, layout.columns, hints))
    return tables


def _sections(tables: list[GameTable]) -> dict[str, list[NamedGame]]:
    found = defaultdict(list)
    for one in tables:
        for game in one.games:
            found[one.section_of(game)].append(game)
    return found


def _is_an_event(games: list[NamedGame], columns: GameColumns) -> bool:
    """One round's pairings are mostly brought by mistake, but one round of matches is an event."""
    if all(game.results and game.results[0].kind is Kind.UNFINISHED for game in games):
        return False
    has_teams = any(side.text(Role.TEAM) for game in games for side in game.sides)
    return (
        has_teams
        or columns.names_the_match
        or not columns.is_pairing
        or not everyone_plays_once(games)
    )


def _lists(tables: list[GameTable]) -> list[list[GameTable]]:
    order = {id(one): at for at, one in enumerate(tables)}
    lists: list[_GameList] = []
    for run in _runs(tables):
        for part in _connected(run):
            earlier = (one for one in reversed(lists[-_LISTS_BACK:]) if _goes_on(one, part))
            if found := next(earlier, None):
                found.take_in(part)
            else:
                lists.append(part)
    return [sorted(one.tables, key=lambda own: order[id(own)]) for one in lists]


def _runs(tables: list[GameTable]) -> list[list[_GameList]]:
    """Tables between which stands nothing but the same header again."""
    runs: list[list[_GameList]] = []
    for one in (one for one in tables if one.games):
        if not runs or not _is_page_break(
            runs[-1][0].tables[0].table, runs[-1][-1].tables[0].table, one.table
        ):
            runs.append([])
        runs[-1].append(_GameList.beginning_with(one))
    return runs


def _is_page_break(first: Table, before: Table, table: Table) -> bool:
    grid = table.grid
    is_near = grid is before.grid or (not grid.sheet and grid.headings == before.grid.headings)
    if not is_near or list(filter(None, table.header)) != list(filter(None, before.header)):
        return False
    if page_of(table.span[0], grid.pages) > page_of(before.span[1], grid.pages):
        return True
    titles = {" ".join(filter(None, row)) for row in first.above}
    lines = {" ".join(filter(None, row)) for row in table.above} - titles
    return all(
        headers.round_in(line) or vocabulary.pattern("page").search(line.lower()) for line in lines
    )


def _connected(run: list[_GameList]) -> list[_GameList]:
    """Those with a player in common are one list, unless the rounds begin again."""
    found: list[_GameList] = []
    if all(part.ends_in_a_round for part in run) and everyone_plays_once(
        game for part in run for game in part.tables[0].games
    ):
        for part in run[1:]:  # one round, on several pages
            run[0].take_in(part)
        return run[:1]
    for part in run:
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
    own, last = later.tables[0].games, earlier.tables[-1].games
    is_copy = [(game.sides, game.results) for game in own] == [(g.sides, g.results) for g in last]
    is_taken = 2 * len(earlier.seats & later.seats) > len(later.seats)
    return is_taken and len(later.rounds) > 1 and not is_copy


def _goes_on(earlier: _GameList, later: _GameList) -> bool:
    """Under another caption, the same players' next round or rounds."""
    if 2 * len(earlier.players & later.players) <= min(len(earlier.players), len(later.players)):
        return False
    if earlier.rounds and later.rounds and min(later.rounds) > max(earlier.rounds):
        return True
    return earlier.ends_in_a_round and later.ends_in_a_round and len(later.tables) == 1
