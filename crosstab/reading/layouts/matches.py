"""The layout of team matches: boards under a heading with both teams.

Chess-Results begins that heading with "Bo.". Elsewhere it is known by its score, which is the sum
of the boards below it.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from crosstab.base.options import Hints
from crosstab.base.roles import Role
from crosstab.base.text import has_letter
from crosstab.base.words import Phrase
from crosstab.reading.layouts import games
from crosstab.reading.layouts.games import GameColumns, GameRows, is_player, is_result
from crosstab.reading.layouts.layout import (
    NO_COLOURS,
    Detail,
    DetailCell,
    ListLayout,
    NamedGame,
    Side,
    board_in,
)
from crosstab.reading.tables import header_rows
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers, notations, sums
from crosstab.sources.grid import Grid, filled_cells

# Of a match: a bare sign before it is played, and perhaps made a time by a spreadsheet.
_SCORE = re.compile(r"[\d½.,]* ?[:–-] ?[\d½.,]*(?::00)?")
# Where the word for "Board" is not known: the teams' numbers, and a dash between the teams.
_NUMBERED = re.compile(r"\D{1,6}\t\d{1,3}\t\D.*\t[–-]\t\d{1,3}\t\D.*")
_FEWEST_CELLS = 4  # in a header: the board, two teams and the score
_NEAR = 3  # rows on each side of a table's first, among which a header is sought
_BOARDS_A_ROW = 2  # a match may leave boards out; higher numbers run on through the matches
_CHANGING_TEAMS = 0.3  # of the players; a few may help out in a club's other team
_MOST_BOARDS = 40
_OF_PLAYERS = {Role.NAME, Role.WHITE, Role.BLACK, Role.OPPONENT}


def locate(table: Table, hints: Hints) -> ListLayout | None:
    """The table as some of such matches. The search for tables may cut them anywhere."""
    first = table.origins[0][0] if table.origins else 0
    rows = table.grid.rows
    near = range(max(0, first - _NEAR), min(first + _NEAR, len(rows)))
    is_headed = any(_is_header(rows[at]) for at in near) and not _spells_out_boards(table)
    if not is_headed and not any(_sums_up_boards(rows, at) for at in near):
        return None
    return _SomeMatches(table, games.locate(table, hints))


class _SomeMatches(ListLayout):
    """Stands for all the matches of its sheet, until `whole` has read them."""

    is_of_matches = True

    def __init__(self, table: Table, rows: GameRows | None) -> None:
        super().__init__(table)
        self.rows = rows

    def games(self) -> list[NamedGame]:
        """Those of this table alone."""
        return self.rows.games() if self.rows else []

    def whole(self, hints: Hints) -> ListLayout | None:
        """All the boards of the sheet."""
        found = _as_table(self.table.grid, hints)
        return BoardPairings(*found) if found else None

    def people(self) -> list[str]:
        """The players of this table, if its columns are known."""
        return self.rows.people() if self.rows else []

    def results_stated(self) -> int:
        """The rows of this table that have a result."""
        return self.rows.results_stated() if self.rows else games.rows_with_a_result(self.table)


class BoardPairings(GameRows):
    """The boards of all the matches of a sheet, as one list."""

    description = Phrase("board pairings")
    is_of_matches = True

    def games(self) -> list[NamedGame]:
        """Each board's game, with the teams that its match's header names."""
        grid, found = self.table.grid, []
        seats: dict[int, tuple[list[str], int]] = {}  # by row: the match's header, and the board
        for match in _matches(grid)[1]:
            for row, board in zip(match.rows, _boards(grid, match), strict=True):
                seats[row] = match.header, board
        for game in super().games():
            row = self.table.origins[games.row_of(game)][0]
            found.append(_seated(game, grid, row, self.columns.players, *seats[row]))
        return games.with_own_teams(found) if _are_by_colour(found) else found


def _are_by_colour(boards: list[NamedGame]) -> bool:
    """Whether White stands first whatever the team, so that many players seem to change sides."""
    teams = defaultdict(set)
    for side in (side for game in boards for side in game.sides):
        teams[side.name].add(side.text(Role.TEAM))
    return sum(len(own - {""}) > 1 for own in teams.values()) > _CHANGING_TEAMS * len(teams)


class _Match(Struct):
    header: list[str]
    rows: list[int]  # in the grid


def _boards(grid: Grid, match: _Match) -> Sequence[int]:
    """As printed, if they rise; else counted, since a spreadsheet makes 1.1 of board 1.10."""
    printed = [board_in(next(filter(None, grid.rows[at]))) or 0 for at in match.rows]
    highest = _BOARDS_A_ROW * len(printed)
    is_rising = all(printed) and printed == sorted(set(printed)) and printed[-1] <= highest
    return printed if is_rising else range(1, len(printed) + 1)


def _is_header(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    if len(filled) < _FEWEST_CELLS or not has_letter(filled[0]):
        return False
    if Role.BOARD not in headers.roles(filled[0]) and not _NUMBERED.fullmatch("\t".join(filled)):
        return False
    words = [cell for cell in filled[1:] if has_letter(cell)]
    of_players = [cell for cell in words if _OF_PLAYERS.intersection(headers.roles(cell))]
    return len(words) > 1 and len(of_players) < 2 and any(map(_SCORE.fullmatch, filled))


def _sums_up_boards(rows: list[list[str]], at: int) -> bool:
    """Whether a row has two teams and a score of several games, with so many games below it."""
    for column, cell in enumerate(rows[at]):
        scores = sums.both_scores(cell) if _SCORE.fullmatch(cell) else None
        if not scores or not 1 < sum(scores) <= _MOST_BOARDS or sum(scores) % 1:
            continue
        below = rows[at + 1 : at + 1 + int(sum(scores))]
        results = ["".join(row[column : column + 1]) for row in below]
        are_single = all(
            is_result(one) and sum(sums.both_scores(one) or ()) <= 1 for one in results
        )
        teams = set(filter(is_player, rows[at]))
        if are_single and len(below) == sum(scores) and len(teams) > 1:
            # A game whose result was mistyped has players who have other games.
            return _only_head(teams, rows, column)
    return False


def _only_head(teams: set[str], rows: list[list[str]], column: int) -> bool:
    near = (row for row in rows[: games.SAMPLE] if column < len(row))
    single = (row for row in near if sum(sums.both_scores(row[column]) or ()) == 1)
    return len(teams.difference(*single)) > 1


def _spells_out_boards(table: Table) -> bool:
    """Where most rows begin as "Board 2" does, they are games, and head no matches."""
    firsts = (next(filter(None, row), "") for row in table.rows)
    spelt = sum(Role.BOARD in headers.roles(cell) and cell[-1].isdigit() for cell in firsts)
    return 2 * spelt > len(table.rows)


def _matches(grid: Grid) -> tuple[int, list[_Match]]:
    """The first header's row, and the matches."""
    start, found, is_closed = 0, list[_Match](), False
    are_summed = not any(map(_is_header, grid.rows))
    for at, row in enumerate(grid.rows):
        if _heads_a_match(grid.rows, at, found) if are_summed else _is_header(row):
            start, is_closed = start if found else at, False
            found.append(_Match(row, []))
        elif found and _is_caption(row):
            is_closed = bool(found[-1].rows)
        elif found and (_is_game(row) if are_summed else _is_board(row, found[-1].header)):
            # Below a caption stands the rest of a match from the page before, or another table.
            known = (grid.rows[own] for own in found[-1].rows)
            if not is_closed or _width(row) <= max(map(_width, known)):
                found[-1].rows.append(at)
    return start, [match for match in found if match.rows]


def _width(row: list[str]) -> int:
    return max(at for at, cell in enumerate(row) if cell)


def _heads_a_match(rows: list[list[str]], at: int, before: list[_Match]) -> bool:
    """After the first, its score need not add up: games may be open, or forfeited by both."""
    if not before:
        return _sums_up_boards(rows, at)
    pairs = zip(before[0].header, rows[at], strict=False)
    scores = (sums.both_scores(own) for first, own in pairs if _SCORE.fullmatch(first))
    return any(one and sum(one) > 1 for one in scores) and _is_game(rows[at])


def _is_game(row: list[str]) -> bool:
    return sum(map(is_player, row)) + any(map(is_result, row)) > 1 and not header_rows.is_header(
        row
    )


def _is_board(row: list[str], header: list[str]) -> bool:
    """It has its number, or what a spreadsheet made of that, under "Bo."."""
    at = next(at for at, cell in enumerate(header) if cell)
    return len(row) > at and any(map(str.isdigit, row[at])) and filled_cells(row) > 2


def _is_caption(row: list[str]) -> bool:
    return bool(games.announced(row)) and not any(map(is_result, row))


def _as_table(grid: Grid, hints: Hints) -> tuple[Table, GameColumns] | None:
    """All the boards as one list of games."""
    start, matches = _matches(grid)
    origins = [at for match in matches for at in match.rows]
    if not origins:
        return None
    width = max(len(grid.rows[at]) for at in (start, *origins))
    rows = [grid.rows[at] + [""] * (width - len(grid.rows[at])) for at in origins]
    first = grid.rows[start] + [""] * (width - len(grid.rows[start]))
    header = _usual_header(first, rows)
    places = [(0, at) for at in range(width)]
    span = grid.lines[start], grid.lines[origins[-1]]
    table = Table(grid, header, rows, [[at] for at in origins], places, grid.rows[:start], span)
    columns = games.identify(table, hints)
    if columns is None:
        return None
    columns.details.pop(Detail.plain(Role.TEAM), None)  # the headers say it better
    return table, columns


def _usual_header(first: list[str], rows: list[list[str]]) -> list[str]:
    """A match's header as that of a list of games: "Name" for each team, "Result" for the score."""
    width = len(first)
    names = [{row[at] for row in rows[: games.SAMPLE] if is_player(row[at])} for at in range(width)]
    under_words = [at for at in range(width) if has_letter(first[at]) and names[at]]
    players = sorted(under_words, key=lambda at: -len(names[at]))[:2]
    scores = [at for at, cell in enumerate(first) if _SCORE.fullmatch(cell)]
    header = [cell if has_letter(cell) else "" for cell in first]
    header[scores[-1]] = "Result"
    for at in players:
        header[at] = "Name"
    return header


def _seated(
    game: NamedGame, grid: Grid, row: int, players: tuple[int, int], header: list[str], board: int
) -> NamedGame:
    """The first player is the first team's, whatever their colour."""
    left, right = (
        _with_team(side, header, at) for side, at in zip(game.sides, players, strict=True)
    )
    styles = notations.data()["side-styles"]
    shown = [
        styles[name] for at in players for name in grid.styles.get((row, at), ()) if name in styles
    ]
    colours = (shown[0], shown[1]) if len(shown) == 2 else NO_COLOURS
    return game.but(sides=(left, right), board=board, colours=colours)


def _with_team(side: Side, header: list[str], column: int) -> Side:
    team = "".join(header[column : column + 1])
    if cells.is_nobody(team):
        return side
    return Side(side.name, (*side.said, DetailCell(Detail.plain(Role.TEAM), team, column)))
