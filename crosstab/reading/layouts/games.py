"""The layout with a row for each game: two names, a result, and what is said of each player."""

import re

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading.layouts import game_columns, shorthand
from crosstab.reading.layouts.game_columns import GameColumns
from crosstab.reading.layouts.layout import (
    COLOURS,
    NO_COLOURS,
    STARTING_WITH,
    DetailCell,
    ListLayout,
    NamedGame,
    Naming,
    Side,
    board_in,
    said_in,
)
from crosstab.reading.tables import name_cells
from crosstab.reading.tables.name_cells import NameCell
from crosstab.reading.tables.table import CAPTION_CELLS, Table
from crosstab.reading.vocabulary import cells, forfeits, game_rows, headers, notations
from crosstab.sources.grid import filled

_LAST_BRACKET = re.compile(r"(?<=\S) ?\([^()]*\)$")
_COLOUR = re.compile(r"(?<=\S) ?\(([^\W\d])\)$")
_CAPTION_LINES = 5  # above a table; a date and a place may follow the round


def locate(table: Table, hints: Hints) -> "GameRows | None":
    """The table as a list of games, if it has two columns of players and a result."""
    table = shorthand.written_out(table, hints)
    columns = game_columns.identify(table, hints)
    return GameRows(table, columns) if columns else None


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
        printed = list(dict.fromkeys(row[at] for row in table.rows for at in columns.players))
        shown = _colours_shown(printed)
        named = _taken_apart(printed, has_colours=bool(shown))
        noted = {cell: word[0] for cell in printed if (word := _forfeit_behind(cell))}
        first, second = columns.players
        for at, (row, round_) in enumerate(zip(table.rows, _rounds(table, columns), strict=True)):
            one, other = row[first], row[second]
            sides = _side(row, named[one], columns, 0), _side(row, named[other], columns, 1)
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
                note=_note(row, columns) or noted.get(one) or noted.get(other, ""),
                row=(table, at),
            )
            found.append(game)
        return with_own_teams(found) if columns.names_the_match else found

    def results_stated(self) -> int:
        """The rows with anything in the result's column, but for a header cut as a game."""
        texts = ([row[at] for at in self.columns.result] for row in self.table.rows)
        return sum(any(own) and Role.RESULT not in headers.roles(own[0]) for own in texts)

    def left_out(self) -> list[Finding]:
        """An error for each further column of results, as of second games or another round."""
        table, found = self.table, []
        for group in self.columns.more_results:
            for row in range(len(table.rows)):
                own, counted = (table.result_text(row, at) for at in (group, self.columns.result))
                if own and notations.both_sides(own) != notations.both_sides(counted):
                    text = Phrase(
                        "This column has results too, such as {cell:quoted}, which were not "
                        "counted. Give each game a row of its own, or pass the column over with "
                        "{@columns:{column}=other}.",
                        cell=own,
                        column=table.letter(group[0]),
                    )
                    found.append(Finding.error(Code.UNUSED, text, table.place(row, group[0])))
                    break
        return found


def with_own_teams(games: list[NamedGame]) -> list[NamedGame]:
    """The games with each player's own team, where a row names only the two of the match."""
    teams = _teams(games)

    def placed(side: Side) -> Side:
        team = teams[side.name]
        said = (
            one._replace(text=team) if one.detail.role is Role.TEAM else one for one in side.said
        )
        return Side(side.name, tuple(said))

    return [game.but(sides=(placed(game.sides[0]), placed(game.sides[1]))) for game in games]


def _teams(games: list[NamedGame]) -> dict[str, str]:
    """Each player's team: the one that is in all their matches, or else not their opponent's.

    It is empty where that leaves two.
    """
    possible: dict[str, set[str]] = {}
    for game in games:
        match = {side.text(Role.TEAM) for side in game.sides}
        for side in game.sides:
            possible[side.name] = possible.get(side.name, match) & match
    for game in games:
        for side, other in (game.sides, game.sides[::-1]):
            if len(possible[other.name]) == 1 and len(possible[side.name]) > 1:
                possible[side.name] = possible[side.name] - possible[other.name]
    return {name: min(teams) if len(teams) == 1 else "" for name, teams in possible.items()}


def _is_no_game(sides: tuple[Side, Side]) -> bool:
    """Whether a row has nobody on one side, and no player on the other either."""
    named = [side.name for side in sides if not cells.is_nobody(side.name)]
    return len(named) < 2 and not any(map(game_rows.is_player, named))


def _taken_apart(printed: list[str], has_colours: bool) -> dict[str, NameCell]:
    """What each name's cell holds, but for a colour and a word for a forfeit."""
    plain = [_COLOUR.sub("", cell) for cell in printed] if has_colours else printed
    plain = [cell[: word.start()] if (word := _forfeit_behind(cell)) else cell for cell in plain]
    bare = name_cells.without_numbers(plain)
    return dict(zip(printed, name_cells.apart(bare, any_rating=True), strict=True))


def _note(row: list[str], columns: GameColumns) -> str:
    """The last of a row's notes that speaks of a forfeit."""
    for column in reversed(columns.notes):
        if forfeits.around(row[column]):
            return row[column]
    return ""


def _forfeit_behind(cell: str) -> re.Match[str] | None:
    """The brackets behind a name, if they speak of a forfeit: "Ada Voss (default)"."""
    found = _LAST_BRACKET.search(cell) if cell.endswith(")") else None
    return found if found and forfeits.without_the_word(found[0]) == "" else None


def _colours_shown(printed: list[str]) -> dict[str, tuple[str, str]]:
    """Where most names end in a colour, as "Ada Voss (B)": each one's, and their opponent's."""
    letters = {cell: found[1].lower() for cell in printed if (found := _COLOUR.search(cell))}
    meanings = notations.colours(letters.values())
    if not meanings or 2 * len(letters) <= len(printed):
        return {}
    return {cell: STARTING_WITH[meanings[letter]] for cell, letter in letters.items()}


def _side(row: list[str], cell: NameCell, columns: GameColumns, side: int) -> Side:
    """One of a row's two players, with what the row says of them. `cell` is their name's."""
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
    words = filled(row)
    return _round_in(words if len(words) <= CAPTION_CELLS else words[:2])


def _announced_before(table: Table, row: int) -> str:
    """The round that the nearest caption names, of those since the row before."""
    grid = table.grid
    if not row:
        above = [[grid.sheet], grid.headings[-1:], *table.above[-_CAPTION_LINES:], table.header]
        return next(filter(None, map(_round_in, reversed(above))), "")
    between = grid.rows[table.origins[row - 1][-1] + 1 : table.origins[row][0]]
    return next(filter(None, map(announced, reversed(between))), "")


def _rounds(table: Table, columns: GameColumns) -> list[str]:
    """Each row's round: from its cell, or a caption, or else that of the row above."""
    round_, found = "", []
    for at, row in enumerate(table.rows):
        round_ = _announced_before(table, at) or round_
        if columns.round is not None and row[columns.round]:
            round_ = re.sub(r"^\D+(?=\d)", "", row[columns.round])
        found.append(round_)
    if next(filter(None, found), "") == "2":  # the first caption is outside the table
        return [round_ or "1" for round_ in found]
    return found
