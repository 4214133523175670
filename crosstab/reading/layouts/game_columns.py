"""Which columns of a list of games hold the players, the result and the rest."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from crosstab.base.numbers import share
from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.reading.layouts import game_results
from crosstab.reading.layouts.game_results import is_player
from crosstab.reading.pairings.game import Detail
from crosstab.reading.tables import roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, dates, headers

Twins = tuple[int | None, int | None]  # the first player's column, and the second's

SAMPLE = 200  # rows
_FITTING = 0.9  # of a column's cells; the rest may be slips
_SIDES = {Role.WHITE: 0, Role.BLACK: 1, Role.OPPONENT: 1}
_DETAILS = (Role.TITLE, Role.FEDERATION, Role.FIDE_ID, Role.CLUB, Role.TEAM, Role.SEX, Role.BORN)
_NO_DETAIL = {Role.OTHER, Role.PERFORMANCE, Role.TIE_BREAK}
_NO_RESULT = {Role.ROUND, Role.BOARD, Role.NUMBER, Role.OTHER, Role.RANK, *RATING_ROLES}
_LONGEST_MARK = 3  # characters of a dash, a colour or the link "PGN", which are no teams
_WIDEST = 20  # columns among which two scores are sought


class Naming(Enum):
    """What the header calls the two players."""

    COLOURS = auto()
    OPPONENT = auto()
    UNSAID = auto()


@dataclass
class GameColumns:
    players: tuple[int, int]
    naming: Naming
    result: tuple[int, ...]
    details: dict[Detail, Twins]
    round: int | None
    board: int | None
    section: int | None
    date: int | None
    is_pairing: bool  # it has boards or running scores, as the pairings of a round do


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


class _Survey:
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
        return is_filled and fitting > _FITTING

    def holds_ratings(self, at: int) -> bool:
        column = self.cells[at]
        are_long = 2 * sum(len(cell) > 2 for cell in column) > len(column)
        return are_long and share(column, cells.rating) > _FITTING

    def is_of_ratings(self, at: int) -> bool:
        """Under a word such as "Rank", only if the cells say so too."""
        _, held, rest = self.headings[at]
        is_sure = any(role in RATING_ROLES and not headers.only_hints(rest, role) for role in held)
        return is_sure or self.holds_ratings(at)

    def sharing_names(self, columns: list[int]) -> list[tuple[int, int]]:
        """Pairs that have a name in common, those with most names first."""
        names = {at: set(filter(is_player, self.cells[at])) for at in columns[:_WIDEST]}
        pairs = [(a, b) for a, b in combinations(names, 2) if names[a] & names[b]]
        return sorted(pairs, key=lambda pair: -len(names[pair[0]] | names[pair[1]]))


def found_in(table: Table, hints: Hints) -> GameColumns | None:
    if not table.rows:
        return None
    survey = _Survey(table, hints)
    if (found := _players(survey)) is None:
        return None
    players, naming = found
    if table.grid.is_pasted and not all(is_player(row[at]) for row in table.rows for at in players):
        return None  # two names have run together
    if not (result := _result(survey, players, naming, hints)):
        return None

    def one(*having: int) -> int | None:
        return next((at for at in having if at not in result), None)

    boards = [at for at in survey.having(Role.BOARD) if survey.headings[at].side is None]
    board = one(*reversed(boards))  # a match's table comes before its board
    scores = [at for at in survey.having(Role.POINTS) if at not in result]
    dated = (at for at, column in enumerate(survey.cells) if dates.first(column[0]))
    return GameColumns(
        players,
        naming,
        result,
        _details(survey, players, naming, (*players, *result)),
        round=one(*survey.having(Role.ROUND)),
        board=board,
        section=one(*survey.having(Role.SECTION)),
        date=one(*dated),
        is_pairing=board is not None or len(scores) > 1,
    )


def _players(survey: _Survey) -> tuple[tuple[int, int], Naming] | None:
    teams = survey.having(Role.TEAM)
    named = [at for at in survey.having(Role.NAME) if at not in teams and survey.holds_names(at)]
    worded = sorted([*named, *filter(survey.holds_names, survey.unheaded())])
    white, black = ([at for at in named + worded if survey.headings[at].side == s] for s in (0, 1))
    if white and black:
        return (white[0], black[0]), Naming.COLOURS
    if black and named and named[0] != black[0]:
        return (named[0], black[0]), Naming.OPPONENT
    # With no header to say so, two columns are players if they share names.
    sharing = survey.sharing_names(named) or ([(named[0], named[1])] if len(named) == 2 else [])
    pairs = sharing or survey.sharing_names(worded)
    return (pairs[0], Naming.UNSAID) if pairs else None


def _result(
    survey: _Survey, players: tuple[int, int], naming: Naming, hints: Hints
) -> tuple[int, ...]:
    """One column with both scores, two with one each, or one with a score or the winner."""
    table, headings = survey.table, survey.headings
    free = [at for at, own in enumerate(headings) if _NO_RESULT.isdisjoint(own.roles)]
    free = [at for at in free if at not in players]
    choices: list[tuple[int, ...]] = [(at,) for at in free]
    choices += [
        (b, a) if headings[a].side == 1 else (a, b) for a, b in combinations(free[:_WIDEST], 2)
    ]
    rows = range(min(len(table.rows), SAMPLE))
    read = {
        choice: game_results.readable(
            [table.result_text(row, choice) for row in rows], len(choice), hints
        )
        for choice in choices
    }
    if any(read.values()):
        return max(read, key=read.__getitem__)
    for at in survey.having(Role.RESULT, Role.POINTS):
        is_own = at in free and headings[at].side != 1
        if is_own and game_results.are_verdicts(
            table.rows[:SAMPLE], at, players, naming is Naming.COLOURS
        ):
            return (at,)
    # A round that is paired and not yet played.
    waiting = (
        at for at in survey.having(Role.RESULT) if not "".join(survey.cells[at]).strip("-*: ")
    )
    return tuple(waiting)[:1] if naming is not Naming.OPPONENT else ()


def _details(
    survey: _Survey, players: tuple[int, int], naming: Naming, taken: tuple[int, ...]
) -> dict[Detail, Twins]:
    unheaded = survey.unheaded(taken)
    found = _ratings(survey, unheaded, naming)
    found |= {Detail.plain(role): survey.having(role) for role in _DETAILS}
    of_players = [at for at in survey.having(Role.BOARD) if survey.headings[at].side is not None]
    found[Detail.plain(Role.BOARD)] = of_players  # their places in their teams' lists
    titles, teams = Detail.plain(Role.TITLE), Detail.plain(Role.TEAM)
    found[titles] = found[titles] or _unheaded_titles(survey, unheaded, players)
    found[teams] = found[teams] or _unheaded_teams(survey, unheaded, players)
    twins = {
        detail: _twins(survey, [at for at in columns if at not in taken], players, naming)
        for detail, columns in found.items()
    }
    return {detail: pair for detail, pair in twins.items() if pair}


def _ratings(survey: _Survey, unheaded: list[int], naming: Naming) -> dict[Detail, list[int]]:
    """One for each player, or several kinds, each under its own header."""
    columns = list(filter(survey.is_of_ratings, survey.having(*RATING_ROLES)))
    if len(columns) < (1 if naming is Naming.OPPONENT else 2):
        columns = sorted([*columns, *filter(survey.holds_ratings, unheaded)])
    kinds = defaultdict(list)
    for at in columns:
        _, held, rest = survey.headings[at]
        role = next((role for role in held if role in RATING_ROLES), Role.RATING)
        kinds[Detail(rest.upper() if len(rest) < len("elo i") else rest.capitalize(), role)].append(
            at
        )
    is_one_kind = len(columns) <= 2 and (
        naming is not Naming.OPPONENT
        or len(kinds) < 2
        or any(survey.headings[at].side for at in columns)
    )
    return {Detail.plain(Role.RATING): columns} if is_one_kind else dict(kinds)


def _unheaded_titles(survey: _Survey, unheaded: list[int], players: tuple[int, int]) -> list[int]:
    """Just before the names. Where one side has none, its column may be gone."""
    before = [at - 1 for at in sorted(players) if at - 1 in unheaded]
    return [
        at for at in before if roles.from_cells(survey.cells[at], beside_name=True) is Role.TITLE
    ]


def _unheaded_teams(survey: _Survey, unheaded: list[int], players: tuple[int, int]) -> list[int]:
    """Beside boards, two columns such as Home and Away in which each player keeps one name."""
    worded = list(filter(survey.holds_names, unheaded)) if survey.having(Role.BOARD) else []
    worded = [at for at in worded if len(max(survey.cells[at], key=len)) > _LONGEST_MARK]
    for pair in combinations(worded[:_WIDEST], 2):
        seats = {
            seat
            for player, team in zip(sorted(players), pair, strict=True)
            for seat in zip(survey.cells[player], survey.cells[team], strict=True)
        }
        teams_each = Counter(name for name, _ in seats if name)
        is_kept = sum(n == 1 for n in teams_each.values()) > _FITTING * len(teams_each)
        if is_kept and 2 * len({team for _, team in seats}) <= len(teams_each):
            return list(pair)
    return []


def _twins(
    survey: _Survey, columns: list[int], players: tuple[int, int], naming: Naming
) -> Twins | None:
    """Each player's column: by the headers, or else in the order of the names."""
    sides = [survey.headings[at].side for at in columns]
    if len(columns) == 2:
        is_turned = (
            players[0] > players[1] if sides == [None, None] else sides[0] == 1 or sides[1] == 0
        )
        return (columns[1], columns[0]) if is_turned else (columns[0], columns[1])
    if len(columns) != 1:
        return None
    if naming is Naming.OPPONENT:  # a column without a twin is the player's own
        return (None, columns[0]) if sides[0] == 1 else (columns[0], None)
    if not survey.headings[columns[0]].roles and columns[0] + 1 in players:  # one side's titles
        return (columns[0], None) if columns[0] + 1 == players[0] else (None, columns[0])
    return None
