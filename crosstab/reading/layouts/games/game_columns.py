"""Which columns of a list of games hold the players, the result and the round."""

from dataclasses import dataclass
from itertools import combinations

from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.reading.layouts.games import game_details, game_results, game_sums
from crosstab.reading.layouts.games.game_details import Twins
from crosstab.reading.layouts.games.game_results import is_player
from crosstab.reading.layouts.games.game_survey import SAMPLE, WIDEST, Naming, Survey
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


def identify(table: Table, hints: Hints) -> GameColumns | None:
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
    details = game_details.detail_columns(survey, players, naming, (*players, *result))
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
    pairs = sharing or survey.sharing_names(worded) or survey.around_results(worded)
    return (pairs[0], Naming.UNSAID) if pairs else None


def _result(
    survey: Survey, players: tuple[int, int], naming: Naming, hints: Hints
) -> tuple[int, ...]:
    """One column with both scores, two with one each, or one with a score or the winner."""
    free = [at for at, own in enumerate(survey.headings) if _NO_RESULT.isdisjoint(own.roles)]
    free = [at for at in free if at not in players]
    # In a round that is only paired, the points so far must not pass for results.
    empty = [at for at in survey.having(Role.RESULT) if game_results.are_open(survey.cells[at])]
    by_colour, rows = naming is Naming.COLOURS, survey.table.rows[:SAMPLE]
    scores = _both_scores(survey, free, hints, may_be_two=not empty)
    if by_colour and not empty and set(scores) <= set(survey.having(Role.POINTS)):
        scores = game_sums.columns(survey, free) or scores
    if scores:
        return scores
    are_so_far = by_colour and len(survey.having(Role.POINTS)) > 1  # each side's, before the round
    for at in survey.having(Role.RESULT) if are_so_far else survey.having(Role.RESULT, Role.POINTS):
        is_own = at in free and survey.headings[at].side != 1 and (not empty or at in empty)
        if is_own and game_results.are_verdicts(rows, at, players, by_colour):
            return (at,)
    if naming is Naming.OPPONENT:
        return ()
    return tuple((_with_slips(survey) + empty if by_colour else empty)[:1])


def _both_scores(
    survey: Survey, free: list[int], hints: Hints, may_be_two: bool
) -> tuple[int, ...]:
    """The column, or the two, in which most rows can be read."""
    choices: list[tuple[int, ...]] = [(at,) for at in free]
    if may_be_two:
        for a, b in combinations(free[:WIDEST], 2):
            choices.append((b, a) if survey.headings[a].side == 1 else (a, b))
    rows = min(len(survey.table.rows), SAMPLE)
    read = {choice: game_results.readable(survey.table, choice, rows, hints) for choice in choices}
    return max(read, key=read.__getitem__) if any(read.values()) else ()


def _with_slips(survey: Survey) -> list[int]:
    """Under White, Black and Result, each slip of a short table is better named than lost."""
    headed = survey.having(Role.RESULT)
    return [at for at in headed if any(map(game_results.is_result, survey.cells[at]))]
