"""The layout of team matches, as Chess-Results has it: boards under a header with both teams."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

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
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers, notations
from crosstab.sources.grid import Grid, filled_cells

# Of a match: a bare sign before it is played, and perhaps made a time by a spreadsheet.
_SCORE = re.compile(r"[\d½.,]* ?[:–-] ?[\d½.,]*(?::00)?")
# Where the word for "Board" is not known: the teams' numbers, and a dash between the teams.
_NUMBERED = re.compile(r"\D{1,6}\t\d{1,3}\t\D.*\t[–-]\t\d{1,3}\t\D.*")
_FEWEST_CELLS = 4  # in a header: the board, two teams and the score
_NEAR = 3  # rows on each side of a table's first, among which a header is sought
_BOARDS_A_ROW = 2  # a match may leave boards out; higher numbers run on through the matches
_OF_PLAYERS = {Role.NAME, Role.WHITE, Role.BLACK, Role.OPPONENT}


def locate(table: Table, hints: Hints) -> ListLayout | None:
    """The table as some of such matches. The search for tables may cut them anywhere."""
    first = table.origins[0][0] if table.origins else 0
    near = table.grid.rows[max(0, first - _NEAR) : first + _NEAR]
    if not any(map(_is_header, near)) or _spells_out_boards(table):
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
        return found


@dataclass
class _Match:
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


def _spells_out_boards(table: Table) -> bool:
    """Where most rows begin as "Board 2" does, they are games, and head no matches."""
    firsts = (next(filter(None, row), "") for row in table.rows)
    spelt = sum(Role.BOARD in headers.roles(cell) and cell[-1].isdigit() for cell in firsts)
    return 2 * spelt > len(table.rows)


def _matches(grid: Grid) -> tuple[int, list[_Match]]:
    """The first header's row, and the matches."""
    start, found = 0, list[_Match]()
    for at, row in enumerate(grid.rows):
        if _is_header(row):
            start = start if found else at
            found.append(_Match(row, []))
        elif found and _is_board(row, found[-1].header):
            found[-1].rows.append(at)
    return start, [match for match in found if match.rows]


def _is_board(row: list[str], header: list[str]) -> bool:
    """It has its number, or what a spreadsheet made of that, under "Bo."."""
    at = next(at for at, cell in enumerate(header) if cell)
    is_numbered = len(row) > at and any(map(str.isdigit, row[at]))
    return is_numbered and filled_cells(row) > 2 and not _is_caption(row)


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
