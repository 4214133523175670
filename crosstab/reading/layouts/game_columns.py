"""Which columns of a list of games hold the players, the result and the round."""

from dataclasses import dataclass
from itertools import combinations

from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.reading.layouts import game_details, game_results
from crosstab.reading.layouts.game_details import Twins
from crosstab.reading.layouts.game_results import is_player
from crosstab.reading.layouts.game_survey import SAMPLE, WIDEST, Naming, Survey
from crosstab.reading.pairings.game import Detail
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import dates

_NO_RESULT = {Role.ROUND, Role.BOARD, Role.NUMBER, Role.OTHER, Role.RANK, *RATING_ROLES}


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
    names_the_match: bool  # its teams are home and away, and not White's and Black's


def found_in(table: Table, hints: Hints) -> GameColumns | None:
    if not table.rows:
        return None
    survey = Survey(table, hints)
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
    details = game_details.found_in(survey, players, naming, (*players, *result))
    return GameColumns(
        players,
        naming,
        result,
        details,
        round=one(*survey.having(Role.ROUND)),
        board=board,
        section=one(*survey.having(Role.SECTION)),
        date=one(*dated),
        is_pairing=board is not None or len(scores) > 1,
        names_the_match=naming is Naming.COLOURS and game_details.name_the_match(survey, details),
    )


def _players(survey: Survey) -> tuple[tuple[int, int], Naming] | None:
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
    survey: Survey, players: tuple[int, int], naming: Naming, hints: Hints
) -> tuple[int, ...]:
    """One column with both scores, two with one each, or one with a score or the winner."""
    headings, rows = survey.headings, survey.table.rows[:SAMPLE]
    free = [at for at, own in enumerate(headings) if _NO_RESULT.isdisjoint(own.roles)]
    free = [at for at in free if at not in players]
    # In a round that is only paired, the points so far must not pass for results.
    empty = [at for at in survey.having(Role.RESULT) if game_results.are_open(survey.cells[at])]
    choices: list[tuple[int, ...]] = [(at,) for at in free]
    for a, b in () if empty else combinations(free[:WIDEST], 2):
        choices.append((b, a) if headings[a].side == 1 else (a, b))
    read = {
        choice: game_results.readable(survey.table, choice, len(rows), hints) for choice in choices
    }
    if any(read.values()):
        return max(read, key=read.__getitem__)
    by_colour = naming is Naming.COLOURS
    for at in survey.having(Role.RESULT, Role.POINTS):
        is_own = at in free and headings[at].side != 1 and (not empty or at in empty)
        if is_own and game_results.are_verdicts(rows, at, players, by_colour):
            return (at,)
    # Under these headers, however many slips a short table has, each is better named than lost.
    headed = survey.having(Role.RESULT) if by_colour else []
    faulty = [at for at in headed if any(map(game_results.is_result, survey.cells[at]))]
    return tuple((faulty + empty)[:1]) if naming is not Naming.OPPONENT else ()
