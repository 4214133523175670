"""The layout with a row for each game: two names, a result, and what is said of each player."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.findings import Code, Finding
from crosstab.base.numbers import place, share
from crosstab.base.options import Hints
from crosstab.base.place import column_letters
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import has_letter
from crosstab.base.words import Phrase
from crosstab.reading.layouts.layout import (
    COLOURS,
    NO_COLOURS,
    Detail,
    DetailCell,
    ListLayout,
    NamedGame,
    Naming,
    Side,
    board_in,
)
from crosstab.reading.marks.meaning import GivenMarks
from crosstab.reading.score import Score, best
from crosstab.reading.tables import name_cells, roles
from crosstab.reading.tables.name_cells import NameCell
from crosstab.reading.tables.table import CAPTION_CELLS, Table
from crosstab.reading.vocabulary import cells, damage, dates, forfeits, headers, notations, sums

Twins = tuple[int | None, int | None]  # the first player's column, and the second's

Rivals = dict[tuple[int, ...], Score]  # columns that may hold the results

SAMPLE = 200  # rows
_WIDEST = 20  # columns among which a pair is sought
_TWO_NAMES = re.compile(r" (?:[-:]|vs?\.?) |[–—]")
_LAST_BRACKET = re.compile(r"(?<=\S) ?\([^()]*\)$")
_COLOUR = re.compile(r"(?<=\S) ?\(([^\W\d])\)$")
_SIDES = {Role.WHITE: 0, Role.BLACK: 1, Role.OPPONENT: 1}
_NO_DETAIL = {Role.OTHER, Role.PERFORMANCE, Role.TIE_BREAK}
_NO_RESULT_YET = "-–*?() "
_NO_RESULT = {Role.ROUND, Role.BOARD, Role.NUMBER, Role.OTHER, Role.RANK, *RATING_ROLES}
_BY_HEADER = (
    Role.FIRST_NAME,
    Role.TITLE,
    Role.FEDERATION,
    Role.FIDE_ID,
    Role.CLUB,
    Role.TEAM,
    Role.SEX,
    Role.BORN,
)
_LONGEST_MARK = 3  # characters of a dash, a colour or the link "PGN", which are no teams
_FEWEST_FLAGS = 6  # rows; in fewer, one player may well win with White whenever anyone does
_CAPTION_LINES = 5  # above a table; a date and a place may follow the round


def locate(table: Table, hints: Hints) -> "GameRows | None":
    """The table as a list of games, if it has two columns of players and a result."""
    table = _filled_down(table, hints)
    columns = identify(table, hints)
    return GameRows(table, columns) if columns else None


def _filled_down(table: Table, hints: Hints) -> Table:
    """A player, a match or a section that is written once beside its games, in each of their rows.

    What is filled only in those same rows, as the player's rating is, goes with it.
    """
    headings = [_heading(table, at, hints) for at in range(len(table.header))]
    once = {Role.TEAM, Role.SECTION}
    if any(Role.OPPONENT in headers.roles(header) for header in table.header):
        once.add(Role.NAME)
    for at, heading in enumerate(headings):
        if heading.side is not None or once.isdisjoint(heading.roles):
            continue
        firsts = [row for row, cell in enumerate(table.column(at)) if cell]
        if firsts[:1] != [0] or 2 * len(firsts) > len(table.rows):
            continue
        rest = [row for row in table.rows if not row[at]]
        shared = [c for c, own in enumerate(headings) if own.roles and not any(r[c] for r in rest)]
        shared = [c for c in shared if {Role.RESULT, Role.POINTS}.isdisjoint(headings[c].roles)]
        rows = [list(row) for row in table.rows]
        for above, row in pairwise(rows):
            if not row[at]:
                for column in shared:
                    row[column] = above[column]
        table = replace(table, rows=rows)
    return table


class GameColumns(Struct):
    """Which column of a list of games holds what."""

    players: tuple[int, int]
    naming: Naming
    result: tuple[int, ...]
    details: dict[Detail, Twins]
    round: int | None
    board: int | None
    section: int | None
    date: int | None
    notes: list[int]  # in which some cell speaks of a forfeit
    rivals: list[int]  # that hold results of single games too
    is_pairing: bool  # it has boards or running scores, as the pairings of a round do
    names_the_match: bool  # its teams are home and away, and not White's and Black's


class GameRows(ListLayout):
    """A list of games whose columns are known."""

    def __init__(self, table: Table, columns: GameColumns) -> None:
        super().__init__(table)
        self.columns, self.naming = columns, columns.naming
        self.has_two_scores = len(columns.result) > 1
        self.is_pairing = columns.is_pairing and not columns.names_the_match

    def games(self) -> list[NamedGame]:
        """A game for each row that names a player."""
        table, columns, found = self.table, self.columns, []
        colours = NO_COLOURS if self.naming is Naming.OPPONENT else COLOURS
        printed = list(dict.fromkeys(self.people()))
        shown = _colours_shown(printed)
        plain = [_COLOUR.sub("", cell) for cell in printed] if shown else printed
        bare = name_cells.without_numbers(_untold(plain))
        named = dict(zip(printed, name_cells.apart(bare, any_rating=True), strict=True))
        told = {cell: word[0] for cell in printed if (word := _told(cell))}
        first, second = columns.players
        for at, (row, round_) in enumerate(zip(table.rows, _rounds(table, columns), strict=True)):
            one, other = row[first], row[second]
            sides = _side(row, named[one], columns, 0), _side(row, named[other], columns, 1)
            note = told.get(one) or told.get(other, "") if told else ""
            for column in columns.notes:
                note = row[column] if forfeits.around(row[column]) else note
            if _is_no_game(sides):
                continue
            game = NamedGame(
                sides,
                table.result_text(at, columns.result, as_typed=True),
                table.place(at, columns.result[0]),
                round_,
                board=None if columns.board is None else board_in(row[columns.board]),
                colours=shown.get(one, colours),
                occasion=None if columns.date is None else row[columns.date],
                section="" if columns.section is None else row[columns.section],
                note=note,
                row=(table, at),
            )
            found.append(game)
        return with_own_teams(found) if columns.names_the_match else found

    def people(self) -> list[str]:
        """The cells of the two columns of players."""
        return [row[at] for row in self.table.rows for at in self.columns.players]

    def printed_names(self, game: NamedGame) -> tuple[str, str]:
        """The two cells as they stand, without a first name from another column."""
        row, (first, second) = self.table.rows[row_of(game)], self.columns.players
        return row[first], row[second]

    def results_stated(self) -> int:
        """The rows with anything in the result's column, but for a header cut as a game."""
        texts = ([row[at] for at in self.columns.result] for row in self.table.rows)
        return sum(any(own) and Role.RESULT not in headers.roles(own[0]) for own in texts)

    def left_out(self) -> list[Finding]:
        """An error for each further column of results, as of second games or another round."""
        table, found = self.table, []
        for at in self.columns.rivals:
            for row, cell in enumerate(table.column(at)):
                counted = notations.both_sides(table.result_text(row, self.columns.result))
                if cell and notations.both_sides(cell) != counted:
                    text = Phrase(
                        "This column has results too, such as {cell:quoted}, which were not "
                        "counted. Give each game a row of its own, or pass the column over with "
                        "{@columns:{column}=other}.",
                        cell=cell,
                        column=column_letters(table.column_origins[at][1]),
                    )
                    found.append(Finding.error(Code.UNUSED, text, table.place(row, at)))
                    break
        return found


def row_of(game: NamedGame) -> int:
    """The row of its table that a game stands in."""
    return game.row[1] if game.row else 0


def with_own_teams(games: list[NamedGame]) -> list[NamedGame]:
    """A player's team is the one that is in all their matches, or else not their opponent's."""
    possible: dict[str, set[str]] = {}
    for game in games:
        match = {side.text(Role.TEAM) for side in game.sides}
        for side in game.sides:
            possible[side.name] = possible.get(side.name, match) & match
    for game in games:
        for side, other in (game.sides, game.sides[::-1]):
            if len(possible[other.name]) == 1 and len(possible[side.name]) > 1:
                possible[side.name] = possible[side.name] - possible[other.name]

    def placed(side: Side) -> Side:
        team = min(possible[side.name]) if len(possible[side.name]) == 1 else ""
        said = (
            one._replace(text=team) if one.detail.role is Role.TEAM else one for one in side.said
        )
        return Side(side.name, tuple(said))

    return [game.but(sides=(placed(game.sides[0]), placed(game.sides[1]))) for game in games]


def _is_no_game(sides: tuple[Side, Side]) -> bool:
    """A row with nobody on one side, and no player on the other either."""
    named = [side.name for side in sides if not cells.is_nobody(side.name)]
    return len(named) < 2 and not any(map(is_player, named))


def _told(cell: str) -> re.Match[str] | None:
    """The brackets behind a name, if they speak of a forfeit: "Ada Voss (default)"."""
    found = _LAST_BRACKET.search(cell) if cell.endswith(")") else None
    return found if found and forfeits.without_the_word(found[0]) == "" else None


def _colours_shown(printed: list[str]) -> dict[str, tuple[str, str]]:
    """Where most names end in a colour, as "Ada Voss (B)": each one's, and their opponent's."""
    letters = {cell: found[1].lower() for cell in printed if (found := _COLOUR.search(cell))}
    meanings = notations.colours(letters.values())
    if not meanings or 2 * len(letters) <= len(printed):
        return {}
    both = {"white": COLOURS, "black": COLOURS[::-1]}
    return {cell: both[meanings[letter]] for cell, letter in letters.items()}


def _untold(printed: list[str]) -> list[str]:
    return [cell[: told.start()] if (told := _told(cell)) else cell for cell in printed]


def said_in(cell: NameCell, column: int) -> list[DetailCell]:
    """What a name's cell says of the player besides."""
    texts = {
        Role.RATING: cell.rating if cell.is_rated else "",
        Role.FEDERATION: cell.federation,
        Role.TITLE: cell.titles,
    }
    return [DetailCell(Detail.plain(role), text, column) for role, text in texts.items() if text]


def _side(row: list[str], cell: NameCell, columns: GameColumns, side: int) -> Side:
    column = columns.players[side]
    name, said = cell.name, []
    for detail, twins in columns.details.items():
        if (at := twins[side]) is None or not row[at]:
            continue
        if detail.role is Role.FIRST_NAME:
            name = f"{row[at]} {name}" if at < column else f"{name} {row[at]}"
        else:
            said.append(DetailCell(detail, row[at], at))
    if cell.rating or cell.federation or cell.titles:  # only to save time
        said += said_in(cell, column)
    return Side(name, tuple(said))


def _round_in(row: list[str]) -> str:
    return str(headers.round_in(" ".join(row)) or "")


def announced(row: list[str]) -> str:
    """The round that a line between the games names. Lined-up text may cut it into many cells."""
    filled = [cell for cell in row if cell]
    return _round_in(filled if len(filled) <= CAPTION_CELLS else filled[:2])


def _rounds(table: Table, columns: GameColumns) -> list[str]:
    """Each row's round: from its cell, or a caption, or else that of the row above."""
    grid = table.grid
    above = [[grid.sheet], grid.headings[-1:], *table.above[-_CAPTION_LINES:], table.header]
    round_ = next(filter(None, map(_round_in, reversed(above))), "")
    found = []
    for at, row in enumerate(table.rows):
        if at:
            for between in range(table.origins[at - 1][-1] + 1, table.origins[at][0]):
                round_ = announced(grid.rows[between]) or round_
        if columns.round is not None and row[columns.round]:
            round_ = re.sub(r"^\D+(?=\d)", "", row[columns.round])
        found.append(round_)
    if next(filter(None, found), "") == "2":  # the first caption is outside the table
        return [round_ or "1" for round_ in found]
    return found


# What a cell looks like.


@lru_cache(maxsize=4096)
def is_result(text: str) -> bool:
    """Whether a cell gives both players' scores, or did before a spreadsheet changed it."""
    found = damage.suspected(text)
    originals = found.originals if found and found.is_evident else ()
    return bool(text.strip(_NO_RESULT_YET)) and any(map(notations.both_sides, (text, *originals)))


@lru_cache(maxsize=65536)
def is_player(cell: str) -> bool:
    """Whether a cell may be a name: it has letters, and is no title or result."""
    return has_letter(cell) and not cells.title(cell) and not is_result(cell)


def rows_with_a_result(table: Table) -> int:
    """How many rows have a cell such as 1-0, whatever the columns are."""
    return sum(any(map(is_result, row)) for row in table.rows)


# What the headers and the top rows say of each column.


class Heading(NamedTuple):
    """A header in a list of games, such as "White Elo"."""

    side: int | None
    roles: tuple[Role, ...]
    rest: str  # the header without the side


def _heading(table: Table, column: int, hints: Hints) -> Heading:
    header = table.header[column]
    if given := roles.given(table, column, hints):
        return Heading(_SIDES.get(given), () if given in _SIDES else (given,), given)
    return heading_of(header)


@lru_cache(maxsize=4096)
def heading_of(header: str) -> Heading:
    """Which player a header speaks of, and what it says of them."""
    words = headers.words_of(header)
    sides = {word: _SIDES[r] for word in words for r in headers.roles(word) if r in _SIDES}
    rest = " ".join(word for word in words if word not in sides)
    held = headers.roles(rest if sides else header)
    held = held[:1] if _NO_DETAIL.intersection(held[:1]) else held  # "New Elo" is no rating
    return Heading(min(sides.values(), default=None), held, rest)


class Survey:
    """A table's headings, and the top of each column."""

    def __init__(self, table: Table, hints: Hints) -> None:
        self.table = table
        self.headings = [_heading(table, at, hints) for at in range(len(table.header))]
        self.cells = [list(column) for column in zip(*table.rows[:SAMPLE], strict=True)]

    def having(self, *wanted: Role) -> list[int]:
        """The columns whose header names one of these roles."""
        return [at for at, own in enumerate(self.headings) if not set(wanted).isdisjoint(own.roles)]

    def unheaded(self, taken: tuple[int, ...] = ()) -> list[int]:
        """The columns whose header names no role, but for those that are taken."""
        return [at for at, own in enumerate(self.headings) if not own.roles and at not in taken]

    def holds_names(self, at: int) -> bool:
        """Whether a column is mostly filled, and with names."""
        column = self.cells[at]
        fitting = share(column, lambda cell: cells.is_nobody(cell) or is_player(cell))
        is_filled = 2 * column.count("") <= len(column) and any(map(is_player, column))
        return is_filled and fitting > roles.WITHOUT_A_HEADER

    def holds_ratings(self, at: int) -> bool:
        """Whether a column's cells are ratings, whatever its header."""
        column = self.cells[at]
        are_high = 2 * sum((cells.rating_value(c) or 0) >= roles.LOWEST_ELO for c in column) > len(
            column
        )
        return are_high and share(column, cells.rating) > roles.WITHOUT_A_HEADER

    def is_of_ratings(self, at: int) -> bool:
        """Whether a column holds ratings. Under a word such as "Rank", its cells must show it."""
        _, held, rest = self.headings[at]
        is_sure = any(role in RATING_ROLES and not headers.only_hints(rest, role) for role in held)
        return is_sure or self.holds_ratings(at)

    def sharing_names(self, columns: list[int]) -> list[tuple[int, int]]:
        """Pairs that have a name in common, those with most names first."""
        names = {at: set(filter(is_player, self.cells[at])) for at in columns[:_WIDEST]}
        pairs = [(a, b) for a, b in combinations(names, 2) if names[a] & names[b]]
        return sorted(pairs, key=lambda pair: -len(names[pair[0]] | names[pair[1]]))

    def around_results(self, columns: list[int]) -> list[tuple[int, int]]:
        """The two columns of names on either side of the results, in a table without a header.

        In one round nobody is named twice, but "Ada Voss, 1-0, Bo Ek" is a game all the same.
        """
        if len(columns) != 2 or any(self.table.header):
            return []
        first, last = columns
        named = [cell for at in columns for cell in self.cells[at] if not cells.is_nobody(cell)]
        if len(set(named)) < len(named) or any(map(_TWO_NAMES.search, named)):
            return []
        between = [self.cells[at] for at in range(first + 1, last)]
        between += [list(map(" ".join, zip(*two, strict=True))) for two in pairwise(between)]
        are_games = any(
            any(own) and share(own, is_result) > roles.WITHOUT_A_HEADER for own in between
        )
        return [(first, last)] if are_games else []


# The columns of the players and of the result.


def identify(table: Table, hints: Hints) -> GameColumns | None:
    """The columns of a list of games; None without two of players and one of results."""
    survey = Survey(table, hints)
    if (found := _players(survey)) is None:
        return None
    players, naming = found
    if table.grid.is_pasted and not all(is_player(row[at]) for row in table.rows for at in players):
        return None  # two names have run together
    if not (result := _result(survey, players, naming, hints)):
        return None

    return _with_the_rest(survey, players, naming, result)


def _with_the_rest(
    survey: Survey, players: tuple[int, int], naming: Naming, result: tuple[int, ...]
) -> GameColumns:
    def one(*having: int) -> int | None:
        return next((at for at in having if at not in result), None)

    boards = [at for at in survey.having(Role.BOARD) if survey.headings[at].side is None]
    board = one(*reversed(boards))  # a match's table comes before its board
    scores = [at for at in survey.having(Role.POINTS) if at not in result]
    dated = (at for at, column in enumerate(survey.cells) if dates.first(column[0]))
    details = _detail_columns(survey, players, naming, (*players, *result))
    return GameColumns(
        players,
        naming,
        result,
        details,
        round=one(*survey.having(Role.ROUND) or _of_rounds(survey, players, naming, result)),
        board=board,
        section=one(*survey.having(Role.SECTION)),
        date=one(*dated),
        notes=_of_notes(survey.table, (*players, *result)),
        rivals=_of_more_results(survey, result),
        is_pairing=board is not None or len(scores) > 1,
        names_the_match=naming is Naming.COLOURS and _name_the_match(survey, details),
    )


def _of_rounds(
    survey: Survey, players: tuple[int, int], naming: Naming, result: tuple[int, ...]
) -> list[int]:
    """The columns that count the rounds without a header: 1, 1, 2, 2, each time with new pairs."""
    found = []
    for at in survey.unheaded((*players, *result)):
        rounds = [0]
        for cell in survey.cells[at]:
            rounds.append((place(cell) or headers.round_in(cell) or -1) if cell else rounds[-1])
        steps = {now - before for before, now in pairwise(rounds)}
        seats = [
            (round_, name)
            for column in players[: 1 if naming is Naming.OPPONENT else 2]
            for round_, name in zip(rounds[1:], survey.cells[column], strict=True)
            if not cells.is_nobody(name)
        ]
        if rounds[1] == 1 < rounds[-1] and steps == {0, 1} and len(set(seats)) == len(seats):
            found.append(at)
    return found


def _of_more_results(survey: Survey, result: tuple[int, ...]) -> list[int]:
    """The other columns that are mostly filled with 1-0, ½-½ and 0-1."""
    found = []
    for at, column in enumerate(survey.cells):
        if at in result or _NO_RESULT.intersection(survey.headings[at].roles):
            continue
        single = sum(is_result(cell) and sum(sums.both_scores(cell) or ()) == 1 for cell in column)
        if 2 * single > len(column):
            found.append(at)
    return found


def _of_notes(table: Table, taken: tuple[int, ...]) -> list[int]:
    """The other columns in which some cells have a word for a forfeit. If all do, it is a name."""
    said = ((at, headers.roles(header)) for at, header in enumerate(table.header))
    free = [at for at, held in said if at not in taken and set(held) <= {Role.OTHER, Role.RESULT}]
    told = {at: [forfeits.around(cell) for cell in set(table.column(at))] for at in free}
    return [at for at in free if any(told[at]) and not all(told[at])]


def _players(survey: Survey) -> tuple[tuple[int, int], Naming] | None:
    teams = survey.having(Role.TEAM)
    named = [at for at in survey.having(Role.NAME) if at not in teams and survey.holds_names(at)]
    worded = sorted([*named, *filter(survey.holds_names, survey.unheaded())])
    white, black = ([at for at in named + worded if survey.headings[at].side == s] for s in (0, 1))
    if white and black:
        return (white[0], black[0]), Naming.COLOURS
    if black and named and named[0] != black[0]:
        return (named[0], black[0]), Naming.OPPONENT
    pairs = _unsaid(survey, named, worded)
    return (pairs[0], Naming.UNSAID) if pairs else None


def _unsaid(survey: Survey, named: list[int], worded: list[int]) -> list[tuple[int, int]]:
    """With no header to say so, two columns are players if they share names."""
    if sharing := survey.sharing_names(named):
        return sharing
    if len(named) == 2:
        return [(named[0], named[1])]
    return survey.sharing_names(worded) or survey.around_results(worded)


def _result(
    survey: Survey, players: tuple[int, int], naming: Naming, hints: Hints
) -> tuple[int, ...]:
    """One column with both scores, two with one each, or one with a score or the winner."""
    free = [at for at, own in enumerate(survey.headings) if _NO_RESULT.isdisjoint(own.roles)]
    free = [at for at in free if at not in players and not _is_a_flag(survey, at, players)]
    results, points = survey.having(Role.RESULT), survey.having(Role.POINTS)
    # The points so far must not pass for results, be it in a round that is only paired.
    empty = [at for at in results if _are_open(survey.cells[at])]
    if len(points) > 1 and any(any(map(is_result, survey.cells[at])) for at in results):
        free = [at for at in free if at not in points]
    rivals = _with_both_scores(survey, players, free, hints, may_be_two=not empty)
    may_be_sums = naming is Naming.COLOURS and not empty and set(_best(rivals)) <= set(points)
    if may_be_sums and (summed := _of_sums(survey, free)):
        return summed
    alone = [at for at in empty or free if at in free and not any(at in own for own in rivals)]
    if chosen := _best(rivals | _with_verdicts(survey, alone, players, naming)):
        return chosen
    if naming is Naming.OPPONENT:
        return ()
    return tuple((_with_slips(survey) + empty if naming is Naming.COLOURS else empty)[:1])


def _best(rivals: Rivals) -> tuple[int, ...]:
    return best(rivals, rivals.__getitem__) if rivals else ()


def _score(survey: Survey, columns: tuple[int, ...], read: int) -> Score:
    """The score of columns in which so many rows give a result."""
    is_headed = set(columns) <= set(survey.having(Role.RESULT, Role.POINTS))
    return Score(stated=read, headed=read if is_headed else 0)


def _is_a_flag(survey: Survey, at: int, players: tuple[int, int]) -> bool:
    """Whether a column of 1 and 0 only says on which side one player sat, in a list of theirs."""
    column = survey.cells[at]
    if survey.headings[at].roles or set(column) != {"0", "1"} or len(column) < _FEWEST_FLAGS:
        return False
    rows = list(zip(column, *(survey.cells[side] for side in players), strict=True))
    for owner in rows[0][1:]:
        seen = {(flag, first == owner, second == owner) for flag, first, second in rows}
        if len(seen) == 2 and {one[1:] for one in seen} == {(True, False), (False, True)}:
            return True
    return False


def _with_verdicts(
    survey: Survey, free: list[int], players: tuple[int, int], naming: Naming
) -> Rivals:
    """The columns with the first player's score, or with the winner."""
    by_colour = naming is Naming.COLOURS
    are_so_far = by_colour and len(survey.having(Role.POINTS)) > 1  # each side's, before the round
    headed = survey.having(Role.RESULT) if are_so_far else survey.having(Role.RESULT, Role.POINTS)
    bare = [at for at in free if not survey.table.header[at] and _are_scores(survey.cells[at])]
    found: Rivals = {}
    for at in headed or (bare if len(bare) == 1 else []):
        if at in free and survey.headings[at].side != 1:
            rows = list(zip(*(survey.cells[column] for column in (at, *players)), strict=True))
            if notations.are_verdicts(rows, by_colour):
                games = (row for row in rows if not any(map(cells.is_nobody, row[1:])))
                read = sum(bool(notations.verdict(a, b, c, by_colour)) for a, b, c in games)
                found[at,] = _score(survey, (at,), read)
    return found


def _are_scores(column: list[str]) -> bool:
    """Whether a column has wins and losses, and hardly anything that is no result."""
    texts = list(map(notations.normalised, column))
    fitting = share(texts, lambda text: text in ("1", "0", "+", "-") or is_result(text))
    return {"1", "0"} <= set(texts) and fitting > roles.WITHOUT_A_HEADER


def _with_both_scores(
    survey: Survey, players: tuple[int, int], free: list[int], hints: Hints, may_be_two: bool
) -> Rivals:
    """The columns, and pairs of them, in which most rows give both results."""
    choices: list[tuple[int, ...]] = [(at,) for at in free]
    if may_be_two:
        for a, b in combinations(free[:_WIDEST], 2):
            choices.append((b, a) if survey.headings[a].side == 1 else (a, b))
    pairs = zip(*(survey.cells[at] for at in players), strict=True)
    byes = [any(map(cells.is_nobody, pair)) for pair in pairs]
    read = {choice: _readable(survey.table, choice, byes, hints) for choice in choices}
    return {choice: _score(survey, choice, times) for choice, times in read.items() if times}


def _are_open(texts: list[str]) -> bool:
    return not "".join(texts).strip(_NO_RESULT_YET + ":")


def _readable(table: Table, columns: tuple[int, ...], byes: list[bool], hints: Hints) -> int:
    """How many of a column's cells, or two columns', give both results. 0, unless most do."""
    texts = []
    for row, is_a_bye in enumerate(byes):
        text = table.result_text(row, columns)
        if not is_a_bye or is_result(text):  # a bye may have only its own score
            texts.append(text)
    given = GivenMarks(hints)
    scores = [notations.normalised(text) for text in texts if text not in given]
    if len(columns) == 1 and sum(score in ("1", "0") for score in scores) > 1:
        return 0  # one side's scores, whose bare draws must not pass for both sides' result
    filled = read = 0
    for text in texts:
        if text in given or text.strip(_NO_RESULT_YET):
            read += text in given or (is_result(text) and notations.normalised(text) != "0 0")
            filled += 1
    return read if read > notations.READABLE * filled else 0


def _of_sums(survey: Survey, free: list[int]) -> tuple[int, ...]:
    """The column, or the two, in which each row adds up several games."""
    headed = [at for at in survey.having(Role.RESULT, Role.POINTS) if at in free]
    pairs = combinations(headed, 2) if len(headed) == 2 else ()  # a third would be the result
    rows = range(min(len(survey.table.rows), SAMPLE))
    for choice in [*((at,) for at in headed), *pairs]:
        if _are_sums([survey.table.result_text(row, choice) for row in rows]):
            return choice[::-1] if survey.headings[choice[0]].side == 1 else choice
    return ()


def _are_sums(texts: list[str]) -> bool:
    """Points before a round add up alike too, but are level on most boards."""
    scored = [text for text in texts if sums.both_scores(text)]
    if 2 * len(scored) < len(texts) - texts.count("") or not sums.games_in_rows(scored):
        return False
    return len(set(scored)) == 1 or any(len(set(sums.sides(text))) > 1 for text in scored)


def _with_slips(survey: Survey) -> list[int]:
    """The columns headed Result in which few cells can be read, or all have unknown marks.

    Under White and Black, each such cell is better named or learnt than lost.
    """
    found = []
    for at in survey.having(Role.RESULT):
        filled = list(filter(None, survey.cells[at]))
        if any(map(is_result, filled)) or (filled and all(map(notations.two_marks, filled))):
            found.append(at)
    return found


# The columns that describe each player: a rating, a title, a team.


def _detail_columns(
    survey: Survey, players: tuple[int, int], naming: Naming, taken: tuple[int, ...]
) -> dict[Detail, Twins]:
    unheaded = survey.unheaded(taken)
    found = _ratings(survey, unheaded, naming)
    found |= {Detail.plain(role): survey.having(role) for role in _BY_HEADER}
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


def _ratings(survey: Survey, unheaded: list[int], naming: Naming) -> dict[Detail, list[int]]:
    """One for each player, or several kinds, each under its own header."""
    columns = list(filter(survey.is_of_ratings, survey.having(*RATING_ROLES)))
    if naming is Naming.COLOURS and len(columns) > 2:  # "Opp. rating" is then neither colour's
        columns = [at for at in columns if not _is_an_opponents(survey.table.header[at])]
    own = [at for at in columns if survey.headings[at].side != 1]
    if len(columns) < (1 if naming is Naming.OPPONENT else 2):
        columns = sorted([*columns, *filter(survey.holds_ratings, unheaded)])
    if len(columns) <= 2 and not (
        naming is Naming.OPPONENT and len(own) == 2 and _differ(survey, own)
    ):
        return {Detail.plain(Role.RATING): columns}
    kinds = defaultdict(list)
    for at in columns:
        _, held, rest = survey.headings[at]
        role = next((role for role in held if role in RATING_ROLES), Role.RATING)
        kinds[Detail(rest.upper(), role)].append(at)
    return kinds


def _is_an_opponents(header: str) -> bool:
    return any(Role.OPPONENT in headers.roles(word) for word in headers.words_of(header))


def _differ(survey: Survey, pair: list[int]) -> bool:
    return survey.headings[pair[0]].rest != survey.headings[pair[1]].rest


def _unheaded_titles(survey: Survey, unheaded: list[int], players: tuple[int, int]) -> list[int]:
    """The columns of titles just before the names. A side without titles may have none."""
    before = [at - 1 for at in sorted(players) if at - 1 in unheaded]
    return [
        at for at in before if roles.from_cells(survey.cells[at], beside_name=True) is Role.TITLE
    ]


def _unheaded_teams(survey: Survey, unheaded: list[int], players: tuple[int, int]) -> list[int]:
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
        is_kept = sum(n == 1 for n in teams_each.values()) > roles.WITHOUT_A_HEADER * len(
            teams_each
        )
        if is_kept and 2 * len({team for _, team in seats}) <= len(teams_each):
            return list(pair)
    return []


def _twins(
    survey: Survey, columns: list[int], players: tuple[int, int], naming: Naming
) -> Twins | None:
    """Each player's column: by the headers, or else in the order of the names."""
    sides = [survey.headings[at].side for at in columns]
    if len(columns) == 2:
        by_header = sides[0] == 1 or sides[1] == 0
        is_turned = players[0] > players[1] if sides == [None, None] else by_header
        return (columns[1], columns[0]) if is_turned else (columns[0], columns[1])
    if len(columns) != 1:
        return None
    if naming is Naming.OPPONENT:  # a column without a twin is the player's own
        return (None, columns[0]) if sides[0] == 1 else (columns[0], None)
    if not survey.headings[columns[0]].roles and columns[0] + 1 in players:  # one side's titles
        return (columns[0], None) if columns[0] + 1 == players[0] else (None, columns[0])
    return None


def _name_the_match(survey: Survey, details: dict[Detail, Twins]) -> bool:
    """Whether the two teams stand side by side, under headers that name no colour."""
    home, away = details.get(Detail.plain(Role.TEAM), (None, None))
    if home is None or away is None or abs(home - away) > 1:
        return False
    return survey.headings[home].side is None and _differ(survey, [home, away])
