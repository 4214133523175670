"""The layout of team matches: boards under a heading with both teams.

A heading is known by a word such as "Board", by a score that is the sum of its boards, or by two
teams alone above board 1.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.roles import Role
from crosstab.base.text import has_letter
from crosstab.base.words import Phrase
from crosstab.reading.layouts import game_columns, games
from crosstab.reading.layouts.games import GameRows
from crosstab.reading.layouts.layout import (
    NO_COLOURS,
    OF_PLAYERS,
    Detail,
    DetailCell,
    ListLayout,
    NamedGame,
    Side,
    board_in,
    colour_shown,
)
from crosstab.reading.score import mostly
from crosstab.reading.tables import header_rows
from crosstab.reading.tables.roles import MOST_BOARDS
from crosstab.reading.tables.table import SAMPLE, Group, Table
from crosstab.reading.vocabulary import cells, headers, sums
from crosstab.reading.vocabulary.game_rows import is_player, is_result, results_in
from crosstab.sources.grid import Grid, cell_at, filled, filled_cells, first_filled, padded

# Of a match: a bare sign before it is played, and perhaps made a time by a spreadsheet.
_SCORE = re.compile(r"[\d½.,]* ?[:–-] ?[\d½.,]*(?::00)?")
# Where the word for "Board" is not known: the teams' numbers, and a dash between the teams.
_NUMBERED = re.compile(r"\D{1,6}\t\d{1,3}\t\D.*\t[–-]\t\d{1,3}\t\D.*")
_BETWEEN = re.compile(r"(?i)vs?\.?|[-–:]?")  # two teams
_FEWEST_CELLS = 4  # in a header: the board, two teams and the score
_NEAR = 3  # rows on each side of a table's first, among which a header is sought
_BOARDS_A_ROW = 2  # a match may leave boards out; higher numbers run on through the matches
_CHANGING_TEAMS = 0.3  # of the players; a few may help out in a club's other team


def locate(table: Table, hints: Hints) -> ListLayout | None:
    """The table as some of such matches. The search for tables may cut them anywhere."""
    first = table.origins[0][0] if table.origins else 0
    rows = table.grid.rows
    near = range(max(0, first - _NEAR), min(first + _NEAR, len(rows)))
    is_headed = any(_heads_a_match(rows, at) for at in near) and not _spells_out_boards(table)
    has_points = Role.POINTS in headers.roles_in(table.header)  # those so far add up by chance
    if not is_headed and (has_points or not any(_sums_up_boards(rows, at) for at in near)):
        return None
    return _SomeMatches(table, games.locate(table, hints))


class _SomeMatches(ListLayout):
    """Stands for all the matches of its sheet, until `joined` has read them."""

    def __init__(self, table: Table, rows: GameRows | None) -> None:
        super().__init__(table)
        self.rows = rows

    def games(self) -> list[NamedGame]:
        """Those of this table alone."""
        return self.rows.games() if self.rows else []

    def results_stated(self) -> int:
        """The rows of this table that have a result."""
        if self.rows:
            return self.rows.results_stated()
        return sum(bool(results_in(row)) for row in self.table.rows)


def joined(layouts: list[ListLayout], hints: Hints) -> list[ListLayout]:
    """The same lists, with one for each sheet of matches in place of all that sheet's tables."""
    of_matches = {id(one.table.grid) for one in layouts if isinstance(one, _SomeMatches)}
    found: dict[int, ListLayout | None] = {}
    for one in layouts:
        if (sheet := id(one.table.grid)) not in of_matches:
            found[id(one)] = one
        elif sheet not in found:
            found[sheet] = _all_boards(one.table.grid, hints)
    return list(filter(None, found.values()))


class BoardPairings(GameRows):
    """The boards of all the matches of a sheet, as one list."""

    description = Phrase("board pairings")
    is_of_matches = True

    def games(self) -> list[NamedGame]:
        """Each board's game, with the teams that its match's header names."""
        grid, found = self.table.grid, []
        seats = [
            (row, grid.rows[match.heading], board)
            for match in _matches(grid)
            for row, board in zip(match.rows, _boards(grid, match), strict=True)
        ]
        for game in super().games():
            row, heading, board = seats[game.row[1] if game.row else 0]
            # The first player is the first team's, whatever their colour.
            sides = tuple(map(partial(_with_team, heading), game.sides, self.columns.players))
            shown = tuple(colour_shown(grid, (row, at)) for at in self.columns.players)
            colours = shown if all(shown) else NO_COLOURS
            found.append(game.but(sides=sides, board=board, colours=colours))
        return games.with_own_teams(found) if _are_by_colour(found) else found

    def left_out(self) -> list[Finding]:
        """An error too if a row like its boards stands above the first heading."""
        grid, result, found = self.table.grid, self.columns.result, super().left_out()
        for at, row in enumerate(self.table.above):
            is_alike = all(is_player(cell_at(row, own)) for own in self.columns.players)
            if is_alike and result in results_in(row) and not _heads_a_match(grid.rows, at):
                text = Phrase(
                    "This game stands under no heading of a match, and was not counted. Put a row "
                    "with both teams above it, like that of the next match."
                )
                return [*found, Finding.error(Code.UNUSED, text, grid.place(at, 0))]
        return found


def _are_by_colour(boards: list[NamedGame]) -> bool:
    """Whether White stands first whatever the team, so that many players seem to change sides."""
    teams = defaultdict(set)
    for side in (side for game in boards for side in game.sides):
        teams[side.name].add(side.text(Role.TEAM))
    return sum(len(own - {""}) > 1 for own in teams.values()) > _CHANGING_TEAMS * len(teams)


class _Match(Struct):
    heading: int  # its row in the grid
    rows: list[int]


def _boards(grid: Grid, match: _Match) -> Sequence[int]:
    """A match's boards: as printed if they rise, else counted. A spreadsheet makes 1.1 of 1.10."""
    printed = [board_in(first_filled(grid.rows[at])) or 0 for at in match.rows]
    highest = _BOARDS_A_ROW * len(printed)
    is_rising = all(printed) and printed == sorted(set(printed)) and printed[-1] <= highest
    return printed if is_rising else range(1, len(printed) + 1)


def _heads_a_match(rows: list[list[str]], at: int) -> bool:
    """Whether a row heads a match by its words: a score need not add up, and may be missing."""
    said = _beside_the_board(rows[at]) or _above_board_one(rows, at)
    words = [cell for cell in said if has_letter(cell) and not _BETWEEN.fullmatch(cell)]
    of_players = sum(any(role in OF_PLAYERS for role in headers.roles(cell)) for cell in words)
    if any(map(_SCORE.fullmatch, said)):
        return len(words) > 1 and of_players < 2
    if of_players or sum(not headers.roles(word) for word in words) != 2:
        return False
    # A plain list would have a word above its results.
    return any(_BETWEEN.fullmatch(_text(rows[at], group)) for group in _results_below(rows, at))


def _beside_the_board(row: list[str]) -> list[str]:
    """A row's other cells, if it begins with a word for "Board"."""
    words = filled(row)
    if len(words) < _FEWEST_CELLS or not has_letter(words[0]):
        return []
    is_so = Role.BOARD in headers.roles(words[0]) or _NUMBERED.fullmatch("\t".join(words))
    return words[1:] if is_so else []


def _above_board_one(rows: list[list[str]], at: int) -> list[str]:
    """A row's cells, if it has only two, and they stand above the players of board 1."""
    row, below = rows[at], next(iter(rows[at + 1 : at + 2]), [])
    if filled_cells(row) != 2 or first_filled(below) != "1":
        return []
    return [cell for column, cell in enumerate(row) if cell and is_player(cell_at(below, column))]


def _results_below(rows: list[list[str]], at: int) -> list[Group]:
    """The columns of the results on a match's first boards."""
    return list(dict.fromkeys(one for row in rows[at + 1 : at + _NEAR] for one in results_in(row)))


def _text(row: list[str], group: Group) -> str:
    return ":".join(cell_at(row, at) for at in group)


def _games_in(row: list[str], group: Group) -> float:
    """What the two scores in these columns add up to; 0 if they are no scores."""
    text = _text(row, group)
    return sum(sums.both_scores(text) or ()) if _SCORE.fullmatch(text) else 0


def _sums_up_boards(rows: list[list[str]], at: int) -> Group:
    """The columns in which a row of two teams has a score, with so many games below it.

    "Northgate 2½ - 1½ Old Mill" needs four. Nothing, if the row is no such heading.
    """
    for group in _results_below(rows, at):
        if not 1 < (boards := _games_in(rows[at], group)) <= MOST_BOARDS or boards % 1:
            continue
        below = rows[at + 1 : at + 1 + int(boards)]
        games_ = [row for row in below if is_result(_text(row, group))]
        if len(games_) == boards and all(_games_in(row, group) <= 1 for row in games_):
            # A game whose result was mistyped has players who have other games.
            single = (row for row in rows[:SAMPLE] if _games_in(row, group) == 1)
            teams = set(filter(is_player, rows[at])).difference(*single)
            return group if len(teams) > 1 else ()
    return ()


def _spells_out_boards(table: Table) -> bool:
    """Whether most rows begin as "Board 2" does. Then they are games, and head no matches."""
    firsts = map(first_filled, table.rows)
    return mostly(Role.BOARD in headers.roles(cell) and cell[-1].isdigit() for cell in firsts)


def _matches(grid: Grid) -> list[_Match]:
    """Each heading that has boards, with those."""
    rows = grid.rows
    headings = {at for at in range(len(rows)) if _heads_a_match(rows, at)}
    is_by_words = bool(headings)
    headings = headings or _headings_by_score(rows)
    found: list[_Match] = []
    is_below_a_caption = False
    for at in range(min(headings, default=len(rows)), len(rows)):
        row = rows[at]
        if at in headings:
            found.append(_Match(at, []))
            is_below_a_caption = False
            continue
        heading, boards = rows[found[-1].heading], found[-1].rows
        if _is_caption(row):
            is_below_a_caption = bool(boards)
        elif _is_board(row, heading) if is_by_words else _is_game(row):
            # Below a caption stands the rest of a match from the page before, or a wider table.
            is_another = is_below_a_caption and all(_width(row) > _width(rows[n]) for n in boards)
            if not is_another:
                boards.append(at)
    return [match for match in found if match.rows]


def _headings_by_score(rows: list[list[str]]) -> set[int]:
    """The first row whose score is the sum of its boards, and all below it with such a score.

    Theirs need not add up: games may be open, or forfeited by both.
    """
    for first in range(len(rows)):
        if score := _sums_up_boards(rows, first):
            below = range(first, len(rows))
            return {at for at in below if _games_in(rows[at], score) > 1 and _is_game(rows[at])}
    return set()


def _width(row: list[str]) -> int:
    return max(at for at, cell in enumerate(row) if cell)


def _is_game(row: list[str]) -> bool:
    parts = sum(map(is_player, row)) + any(map(is_result, row))
    return parts > 1 and not header_rows.is_header(row)


def _is_board(row: list[str], heading: list[str]) -> bool:
    """Whether a row has a board's number, under "Bo." or before the teams of its heading."""
    start = next(at for at, cell in enumerate(heading) if cell)
    number = "".join(row[:start]) if filled_cells(heading) == 2 else cell_at(row, start)
    return any(map(str.isdigit, number)) and filled_cells(row) > 2


def _is_caption(row: list[str]) -> bool:
    return bool(games.announced(row)) and not any(map(is_result, row))


def _all_boards(grid: Grid, hints: Hints) -> BoardPairings | None:
    """The boards of all a sheet's matches, as one list of games."""
    if not (matches := _matches(grid)):
        return None
    start, boards = matches[0].heading, [at for match in matches for at in match.rows]
    width = max(len(grid.rows[at]) for at in (start, *boards))
    table = Table.of_rows(grid, padded(grid.rows[start], width), boards)
    table.header = _usual_header(table.header, table.top)
    table.above, table.span = grid.rows[:start], (grid.lines[start], table.span[1])
    if (columns := game_columns.identify(table, hints)) is None:
        return None
    columns.details.pop(Detail.plain(Role.TEAM), None)  # the headings say it better
    return BoardPairings(table, columns)


def _usual_header(heading: list[str], boards: list[list[str]]) -> list[str]:
    """A match's heading as the header of a list: "Name" for each team, "Result" for the score."""
    header = [cell if has_letter(cell) else "" for cell in heading]
    scores = [at for at, cell in enumerate(heading) if _SCORE.fullmatch(cell)]
    results = Counter(group for row in boards for group in results_in(row))
    usual = max(results, key=results.__getitem__, default=())
    for at in usual if len(usual) == 2 or not scores else scores[-1:]:
        header[at] = "Result"
    for at in _under_the_teams(heading, boards):
        header[at] = "Name"
    return header


def _under_the_teams(heading: list[str], boards: list[list[str]]) -> list[int]:
    """The two columns with most names, of those under a word that is no header such as "Rtg"."""
    names = {
        at: len({row[at] for row in boards if is_player(row[at])})
        for at, cell in enumerate(heading)
        if has_letter(cell)
    }
    named = sorted(filter(names.get, names), key=lambda at: -names[at])
    under_teams = [at for at in named if not headers.roles(heading[at])]
    return (under_teams if len(under_teams) > 1 else named)[:2]


def _with_team(heading: list[str], side: Side, column: int) -> Side:
    team = cell_at(heading, column)
    if cells.is_nobody(team):
        return side
    return Side(side.name, (*side.said, DetailCell(Detail.plain(Role.TEAM), team, column)))
