"""Which column of a list of games holds what: the players, the result, and the rest."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from crosstab.base.numbers import place, share
from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.reading.layouts.layout import Detail, Naming
from crosstab.reading.marks.meaning import GivenMarks
from crosstab.reading.score import ENOUGH_CELLS, Score, best, mostly
from crosstab.reading.tables import roles
from crosstab.reading.tables.roles import NEARLY_ALL
from crosstab.reading.tables.table import Group, Table
from crosstab.reading.vocabulary import cells, dates, forfeits, game_rows, headers, notations, sums
from crosstab.reading.vocabulary.game_rows import is_open, is_player, is_result

Twins = tuple[int | None, int | None]  # the first player's column, and the second's

_WIDEST = 20  # columns among which a pair is sought
_TWO_NAMES = re.compile(r" (?:[-:]|vs?\.?) |[–—]")
_SIDES = {Role.WHITE: 0, Role.BLACK: 1, Role.OPPONENT: 1}
_NO_DETAIL = {Role.OTHER, Role.PERFORMANCE, Role.TIE_BREAK}
_NO_RESULT = {Role.ROUND, Role.BOARD, Role.NUMBER, Role.OTHER, Role.RANK, *RATING_ROLES}
_BY_HEADER = (
    *(Role.FIRST_NAME, Role.TITLE, Role.FEDERATION, Role.FIDE_ID),
    *(Role.CLUB, Role.TEAM, Role.SEX, Role.BORN),
)
_LONGEST_MARK = 3  # characters of a dash, a colour or the link "PGN", which are no teams


class GameColumns(NamedTuple):
    """The columns of a list of games."""

    players: Group
    naming: Naming
    result: Group
    details: dict[Detail, Twins]
    round: int | None
    board: int | None
    section: int | None
    date: int | None
    notes: list[int]  # in which some cell speaks of a forfeit
    more_results: list[Group]  # of single games too
    is_pairing: bool  # it has boards or running scores, as the pairings of a round do
    names_the_match: bool  # its teams are home and away, and not White's and Black's


def identify(table: Table, hints: Hints) -> GameColumns | None:
    """The columns of a list of games; None without two of players and one of results."""
    survey = _Survey(table, hints)
    if not (players := survey.players):
        return None
    if table.grid.is_pasted and not all(is_player(row[at]) for row in table.rows for at in players):
        return None  # two names have run together
    if not (result := _result(survey)):
        return None

    def first(columns: list[int]) -> int | None:
        return next((at for at in columns if at not in result), None)

    taken = (*players, *result)
    boards = survey.of_side(None, survey.having(Role.BOARD))
    board = first(boards[::-1])  # a match's table comes before its board
    scores_so_far = set(survey.having(Role.POINTS)) - set(result)
    details = _details(survey, taken)
    return GameColumns(
        players,
        survey.naming,
        result,
        details,
        round=first(survey.having(Role.ROUND) or _unheaded_rounds(survey, taken)),
        board=board,
        section=first(survey.having(Role.SECTION)),
        date=first([at for at, cell in enumerate(table.rows[0]) if dates.first(cell)]),
        notes=_notes(table, taken),
        more_results=_more_results(survey, result),
        is_pairing=board is not None or len(scores_so_far) > 1,
        names_the_match=survey.by_colour and _name_the_match(survey, details),
    )


class Heading(NamedTuple):
    """A header in a list of games, such as "White Elo"."""

    side: int | None  # 0 for White; 1 for Black, or for the opponent
    roles: tuple[Role, ...]
    rest: str  # the header without the side


@lru_cache(maxsize=4096)
def heading_of(header: str) -> Heading:
    """Which player a header speaks of, and what it says of them."""
    words = headers.words_of(header)
    sides = {word: _SIDES[r] for word in words for r in headers.roles(word) if r in _SIDES}
    rest = " ".join(word for word in words if word not in sides)
    held = headers.roles(rest if sides else header)
    if not held and Role.RESULT in headers.roles_of_words(header):
        held = (Role.RESULT,)  # a form asks "What was the result?"
    held = held[:1] if _NO_DETAIL.intersection(held[:1]) else held  # "New Elo" is no rating
    return Heading(min(sides.values(), default=None), held, rest)


def headings(table: Table, hints: Hints) -> list[Heading]:
    """Each column's heading: by the user's word, else by its header."""
    found = []
    for at, header in enumerate(table.header):
        if given := roles.given(table, at, hints):
            found.append(Heading(_SIDES.get(given), () if given in _SIDES else (given,), given))
        else:
            found.append(heading_of(header))
    return found


class _Survey:
    """A table's headings, the top of each column, and the two columns of players, if it has any."""

    def __init__(self, table: Table, hints: Hints) -> None:
        self.table, self.headings, self.given = table, headings(table, hints), GivenMarks(hints)
        self.cells = table.top_columns()
        self.players, self.naming = _players(self)
        self.by_colour = self.naming is Naming.COLOURS

    def having(self, *wanted: Role) -> list[int]:
        """The columns whose header names one of these roles."""
        return [at for at, own in enumerate(self.headings) if not set(wanted).isdisjoint(own.roles)]

    def unheaded(self, taken: Group = ()) -> list[int]:
        """The columns whose header names no role, but for those that are taken."""
        return [at for at, own in enumerate(self.headings) if not own.roles and at not in taken]

    def of_side(self, side: int | None, columns: list[int]) -> list[int]:
        """Those whose header speaks of White (0), of Black or the opponent (1), or of neither."""
        return [at for at in columns if self.headings[at].side == side]

    def with_players(self, at: int) -> list[tuple[str, ...]]:
        """Each cell of a column, with the two names of its row."""
        return list(zip(*(self.cells[column] for column in (at, *self.players)), strict=True))

    def texts(self, group: Group) -> list[str]:
        """Each row's cells in these columns, as one result."""
        return [self.table.result_text(row, group) for row in range(len(self.cells[0]))]

    def in_order(self, left: int, right: int) -> tuple[int, int]:
        """Two columns, the first player's first: by their headers, or else as the names stand."""
        of_left, of_right = self.headings[left].side, self.headings[right].side
        if of_left is None and of_right is None:
            is_turned = self.players[0] > self.players[1]
        else:
            is_turned = of_left == 1 or of_right == 0
        return (right, left) if is_turned else (left, right)

    def holds_names(self, at: int) -> bool:
        """Whether a column is mostly filled, and with names."""
        column = self.cells[at]
        if mostly(not cell for cell in column) or not any(map(is_player, column)):
            return False
        return share(column, lambda c: is_player(c) or cells.is_nobody(c)) > NEARLY_ALL

    def holds_ratings(self, at: int) -> bool:
        """Whether a column's cells are ratings, whatever its header."""
        column = self.cells[at]
        are_high = mostly((cells.rating_value(cell) or 0) >= roles.LOWEST_ELO for cell in column)
        return are_high and share(column, cells.rating) > NEARLY_ALL


# The players.


def _players(survey: _Survey) -> tuple[Group, Naming]:
    """The two columns of players: by their headers, or else by the names that come in both."""
    teams = survey.having(Role.TEAM)
    named = [at for at in survey.having(Role.NAME) if at not in teams and survey.holds_names(at)]
    worded = sorted([*named, *filter(survey.holds_names, survey.unheaded())])
    white, black = survey.of_side(0, named + worded), survey.of_side(1, named + worded)
    if white and black:
        return (white[0], black[0]), Naming.COLOURS
    if black and named and named[0] != black[0]:
        return (named[0], black[0]), Naming.OPPONENT
    if len(named) == 2:
        return tuple(named), Naming.UNSAID
    pair = _sharing_names(survey, named) or _sharing_names(survey, worded)
    return pair or _of_one_round(survey, worded), Naming.UNSAID


def _sharing_names(survey: _Survey, columns: list[int]) -> Group:
    """Of the pairs of columns that have a name in common, the one with most names."""
    names = {at: set(filter(is_player, survey.table.column(at))) for at in columns[:_WIDEST]}
    pairs = [(a, b) for a, b in combinations(names, 2) if names[a] & names[b]]
    return max(pairs, key=lambda pair: len(names[pair[0]] | names[pair[1]]), default=())


def _of_one_round(survey: _Survey, columns: list[int]) -> Group:
    """The players' columns where nobody is named twice, as in "Ada Voss, 1-0, Bo Ek" of one round.

    Each row needs a result between the only two columns of names, or else under its header.
    """
    if len(columns) != 2 or any(survey.headings[at][:2] != (None, ()) for at in columns):
        return ()
    named = [cell for at in columns for cell in survey.cells[at] if not cells.is_nobody(cell)]
    if len(set(named)) < len(named) or any(map(_TWO_NAMES.search, named)):
        return ()
    between = [] if any(survey.table.header) else list(range(columns[0] + 1, columns[1]))
    for group in [*zip(between + survey.having(Role.RESULT)), *combinations(between[:_WIDEST], 2)]:
        texts = survey.texts(group)
        if any(texts) and share(texts, is_result) > NEARLY_ALL:
            return tuple(columns)
    return ()


# The result.


def _result(survey: _Survey) -> Group:
    """The result's columns: one with both scores, two with one each, or one with a verdict.

    A verdict is the first player's score alone, or the winner. Failing all those, it is a column
    that is headed Result and has slips or nothing in it.
    """
    free = _free(survey)
    # In a round that is only paired, nothing but the empty column may pass for the results.
    empty = [at for at in survey.having(Role.RESULT) if all(map(is_open, survey.cells[at]))]
    groups: list[Group] = [(at,) for at in free]
    if not empty:
        groups += [survey.in_order(*two) for two in combinations(free[:_WIDEST], 2)]
    stated = {group: rows for group in groups if (rows := _with_both_scores(survey, group))}
    may_be_so_far = set(_best(survey, stated)) <= set(survey.having(Role.POINTS))
    if survey.by_colour and may_be_so_far and not empty and (summed := _sums(survey, free)):
        return summed
    rest = set(empty or free).intersection(free).difference(*stated)
    for at in _of_verdicts(survey, sorted(rest)):
        stated[at,] = _with_verdicts(survey, at)
    if stated or survey.naming is Naming.OPPONENT:
        return _best(survey, stated)
    return tuple(_with_slips(survey) + empty)[:1]


def _free(survey: _Survey) -> list[int]:
    """The columns that may hold the results. Beside one headed Result, points are those so far."""
    barred = set(survey.players).union(survey.having(*_NO_RESULT))
    points = survey.having(Role.POINTS)
    if points[1:] and any(any(map(is_result, survey.cells[a])) for a in survey.having(Role.RESULT)):
        barred.update(points)
    return [at for at in range(len(survey.cells)) if not (at in barred or _is_a_flag(survey, at))]


def _best(survey: _Survey, stated: dict[Group, int]) -> Group:
    """The columns in which most rows give a result; of equals, those that are headed so."""
    headed = set(survey.having(Role.RESULT, Role.POINTS))

    def score(group: Group) -> Score:
        return Score(stated=stated[group], headed=stated[group] * headed.issuperset(group))

    return best(stated, score) if stated else ()


def _is_a_flag(survey: _Survey, at: int) -> bool:
    """Whether a column of 1 and 0 only says on which side one player sat, in a list of theirs."""
    column = survey.cells[at]
    if survey.headings[at].roles or set(column) != {"0", "1"} or len(column) < ENOUGH_CELLS:
        return False
    rows = survey.with_players(at)
    for owner in rows[0][1:]:
        seen = {(flag, first == owner, second == owner) for flag, first, second in rows}
        if len(seen) == 2 and {one[1:] for one in seen} == {(True, False), (False, True)}:
            return True
    return False


def _with_both_scores(survey: _Survey, group: Group) -> int:
    """How many rows give both players' results in these columns. 0, unless most do."""
    read, filled, lone_scores = 0, 0, 0
    for text, (_, *pair) in zip(survey.texts(group), survey.with_players(group[0]), strict=True):
        if text in survey.given or is_result(text):
            filled += 1
            read += text in survey.given or notations.normalised(text) != "0 0"
        elif not is_open(text) and not any(map(cells.is_nobody, pair)):  # a bye has one score
            filled += 1
            lone_scores += notations.normalised(text) in ("1", "0")
    if len(group) == 1 and lone_scores > 1:
        return 0  # one side's scores, whose bare draws must not pass for both sides' result
    return read if read > notations.READABLE * filled else 0


def _of_verdicts(survey: _Survey, free: list[int]) -> list[int]:
    """The columns with the first player's score, or with the winner."""
    are_so_far = survey.by_colour and len(survey.having(Role.POINTS)) > 1
    headed = survey.having(Role.RESULT) if are_so_far else survey.having(Role.RESULT, Role.POINTS)
    bare = [at for at in free if not survey.table.header[at] and _are_scores(survey.cells[at])]
    return [
        at
        for at in headed or (bare if len(bare) == 1 else [])
        if at in free and survey.headings[at].side != 1
        if notations.verdicts(survey.with_players(at), survey.by_colour)
    ]


def _with_verdicts(survey: _Survey, at: int) -> int:
    """How many games have a verdict in this column."""
    rows = survey.with_players(at)
    read = zip(notations.verdicts(rows, survey.by_colour), rows, strict=True)
    return sum(not any(map(cells.is_nobody, row[1:])) for verdict, row in read if verdict)


def _are_scores(column: list[str]) -> bool:
    """Whether a column has wins and losses, and hardly anything that is no result."""
    texts = list(map(notations.normalised, column))
    fitting = share(texts, lambda text: text in ("1", "0", "+", "-") or is_result(text))
    are_scores = {"1", "0"} <= set(texts) and fitting > NEARLY_ALL
    return are_scores or notations.are_as_in_the_pools(column)


def _sums(survey: _Survey, free: list[int]) -> Group:
    """The column, or the two, in which each row adds up several games."""
    headed = [at for at in survey.having(Role.RESULT, Role.POINTS) if at in free]
    pair = [survey.in_order(*headed)] if len(headed) == 2 else []  # a third would be the result
    return next((group for group in [*zip(headed), *pair] if _are_sums(survey.texts(group))), ())


def _are_sums(texts: list[str]) -> bool:
    """Whether most rows have two scores that add up to the same number of games.

    Points before a round add up alike too, but are level on most boards.
    """
    scored = [text for text in texts if sums.both_scores(text)]
    if 2 * len(scored) < len(texts) - texts.count("") or not sums.games_in_rows(scored):
        return False
    return len(set(scored)) == 1 or any(len(set(sums.sides(text))) > 1 for text in scored)


def _with_slips(survey: _Survey) -> list[int]:
    """The columns headed Result in which few cells can be read, or all have unknown marks.

    Under White and Black, each such cell is better named or learnt than lost.
    """
    found = []
    for at in survey.having(Role.RESULT) if survey.by_colour else ():
        filled = list(filter(None, survey.cells[at]))
        if any(map(is_result, filled)) or (filled and all(map(notations.two_marks, filled))):
            found.append(at)
    return found


def _more_results(survey: _Survey, result: Group) -> list[Group]:
    """The other columns in which most rows have the result of a game."""
    rows = survey.table.top
    times = Counter(group for row in rows for group in game_rows.results_in(row))
    barred = set(result).union(survey.having(*_NO_RESULT))
    return sorted(one for one, n in times.items() if 2 * n > len(rows) and barred.isdisjoint(one))


# What else is said of a game.


def _unheaded_rounds(survey: _Survey, taken: Group) -> list[int]:
    """The columns that count the rounds without a header: 1, 1, 2, 2, each time with new pairs."""
    found, sides = [], 1 if survey.naming is Naming.OPPONENT else 2
    for at in survey.unheaded(taken):
        round_, seats, rounds = 0, [], [0]
        for cell, *pair in survey.with_players(at):
            round_ = (place(cell) or headers.round_in(cell) or -1) if cell else round_
            if not any(map(cells.is_nobody, pair)):  # boards count on too, and a bye has none
                rounds.append(round_)
                seats += [(round_, name) for name in pair[:sides]]
        steps = {now - before for before, now in pairwise(rounds)}
        if steps == {0, 1} and rounds[1] == 1 < rounds[-1] and len(set(seats)) == len(seats):
            found.append(at)
    return found


def _notes(table: Table, taken: Group) -> list[int]:
    """The other columns in which some cells have a word for a forfeit. If all do, it is a name."""
    said = ((at, headers.roles(header)) for at, header in enumerate(table.header))
    free = [at for at, held in said if at not in taken and set(held) <= {Role.OTHER, Role.RESULT}]
    told = {at: [forfeits.around(cell) for cell in set(table.column(at))] for at in free}
    return [at for at in free if any(told[at]) and not all(told[at])]


# What is said of each player: a rating, a title, a team.


def _details(survey: _Survey, taken: Group) -> dict[Detail, Twins]:
    """What is said of each player, with the columns that say it of the first and the second."""
    unheaded = survey.unheaded(taken)
    found = _ratings(survey, unheaded)
    found |= {Detail.plain(role): survey.having(role) for role in _BY_HEADER}
    of_players = [at for at in survey.having(Role.BOARD) if survey.headings[at].side is not None]
    found[Detail.plain(Role.BOARD)] = of_players  # their places in their teams' lists
    titles, teams = Detail.plain(Role.TITLE), Detail.plain(Role.TEAM)
    found[titles] = found[titles] or _unheaded_titles(survey, unheaded)
    found[teams] = found[teams] or _unheaded_teams(survey, unheaded)
    return {
        detail: twins
        for detail, columns in found.items()
        if (twins := _twins(survey, [at for at in columns if at not in taken]))
    }


def _ratings(survey: _Survey, unheaded: list[int]) -> dict[Detail, list[int]]:
    """One rating for each player, or several kinds, each under its own header."""
    by_opponent = survey.naming is Naming.OPPONENT
    columns = [at for at in survey.having(*RATING_ROLES) if _is_of_ratings(survey, at)]
    if survey.by_colour and len(columns) > 2:  # "Opp. rating" is then neither colour's
        said = {at: headers.roles_of_words(survey.table.header[at]) for at in columns}
        columns = [at for at in columns if Role.OPPONENT not in said[at]]
    own = [survey.headings[at].rest for at in columns if survey.headings[at].side != 1]
    if len(columns) < (1 if by_opponent else 2):
        columns = sorted([*columns, *filter(survey.holds_ratings, unheaded)])
    if len(columns) <= 2 and not (by_opponent and len(set(own)) == 2):
        return {Detail.plain(Role.RATING): columns}
    kinds = defaultdict(list)
    for at in columns:
        _, held, rest = survey.headings[at]
        role = next((role for role in held if role in RATING_ROLES), Role.RATING)
        kinds[Detail(rest.upper(), role)].append(at)
    return kinds


def _is_of_ratings(survey: _Survey, at: int) -> bool:
    """Whether a column has ratings. Under a word such as "Rank", its cells must show it."""
    _, held, rest = survey.headings[at]
    is_sure = any(role in RATING_ROLES and not headers.only_hints(rest, role) for role in held)
    return is_sure or survey.holds_ratings(at)


def _unheaded_titles(survey: _Survey, unheaded: list[int]) -> list[int]:
    """The columns of titles just before the names. A side without titles may have none."""
    before = [at - 1 for at in sorted(survey.players) if at - 1 in unheaded]
    return [at for at in before if roles.from_cells(survey.cells[at], True) is Role.TITLE]


def _unheaded_teams(survey: _Survey, unheaded: list[int]) -> list[int]:
    """Beside boards, two columns such as Home and Away in which each player keeps one name."""
    worded = list(filter(survey.holds_names, unheaded)) if survey.having(Role.BOARD) else []
    worded = [at for at in worded if len(max(survey.cells[at], key=len)) > _LONGEST_MARK]
    for pair in combinations(worded[:_WIDEST], 2):
        seats = {
            seat
            for player, team in zip(sorted(survey.players), pair, strict=True)
            for seat in zip(survey.cells[player], survey.cells[team], strict=True)
        }
        teams_each = list(Counter(name for name, _ in seats if name).values())
        is_kept = teams_each.count(1) > NEARLY_ALL * len(teams_each)
        if is_kept and 2 * len({team for _, team in seats}) <= len(teams_each):
            return list(pair)
    return []


def _twins(survey: _Survey, columns: list[int]) -> Twins | None:
    """Which of the columns for one detail is the first player's, and which the second's."""
    players = survey.players
    if len(columns) == 2:
        return survey.in_order(*columns)
    if len(columns) != 1:
        return None
    if survey.naming is Naming.OPPONENT:  # a column without a twin is the player's own
        return (None, columns[0]) if survey.headings[columns[0]].side == 1 else (columns[0], None)
    if not survey.headings[columns[0]].roles and columns[0] + 1 in players:  # one side's titles
        return (columns[0], None) if columns[0] + 1 == players[0] else (None, columns[0])
    return None


def _name_the_match(survey: _Survey, details: dict[Detail, Twins]) -> bool:
    """Whether the two teams stand side by side, under headers that name no colour."""
    home, away = details.get(Detail.plain(Role.TEAM), (None, None))
    if home is None or away is None or abs(home - away) > 1:
        return False
    one, other = survey.headings[home], survey.headings[away]
    return one.side is None and one.rest != other.rest
