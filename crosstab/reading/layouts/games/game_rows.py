"""The games in the rows of one table."""

import re
from dataclasses import dataclass, field

from crosstab.base.findings import Finding
from crosstab.base.options import Hints
from crosstab.base.results import Result
from crosstab.base.roles import Role
from crosstab.reading.layouts.games import game_results
from crosstab.reading.layouts.games.game_columns import GameColumns
from crosstab.reading.layouts.games.game_survey import Naming
from crosstab.reading.pairings.claims import marked
from crosstab.reading.pairings.game import (
    COLOURS,
    NO_COLOURS,
    Detail,
    DetailCell,
    NamedGame,
    Side,
    board_in,
)
from crosstab.reading.tables.name_cells import RATING_IN_BRACKETS
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, damage, headers, notations

_FORFEITS = {"+": "+/-", "-": "-/+"}
_CAPTION_LINES = 5  # above a table; a date and a place may follow the round
_CAPTION_CELLS = 3  # a fuller row may be a match's header, with a team called Round 2


@dataclass
class GameTable:
    table: Table
    columns: GameColumns
    games: list[NamedGame] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    is_of_matches: bool = False

    def section_of(self, game: NamedGame) -> str:
        at = self.columns.section
        return self.table.rows[game.row[1]][at] if game.row and at is not None else ""


def read(table: Table, columns: GameColumns, hints: Hints) -> GameTable:
    found = GameTable(table, columns)
    texts = [table.result_text(at, columns.result, as_typed=True) for at in range(len(table.rows))]
    rows = zip(
        table.rows, texts, _spelt_out(table, columns, texts), _rounds(table, columns), strict=True
    )
    colours = NO_COLOURS if columns.naming is Naming.OPPONENT else COLOURS
    for at, (row, text, spelt, round_) in enumerate(rows):
        sides = _side(row, columns, 0), _side(row, columns, 1)
        if _is_no_game(sides):
            continue
        results = marked(text, hints) or _results(found, at, text, spelt)
        place = table.place(at, columns.result[0])
        board = None if columns.board is None else board_in(row[columns.board])
        day = None if columns.date is None else row[columns.date]
        found.games.append(
            NamedGame(sides, results, text, place, round_, board, colours, day, (table, at))
        )
    if columns.names_the_match:
        found.games = _with_own_teams(found.games)
    return found


def _with_own_teams(games: list[NamedGame]) -> list[NamedGame]:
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

    return [game._replace(sides=(placed(game.sides[0]), placed(game.sides[1]))) for game in games]


def _is_no_game(sides: tuple[Side, Side]) -> bool:
    """A row with nobody on one side, and no player on the other either."""
    named = [side.name for side in sides if not cells.is_nobody(side.name)]
    return len(named) < 2 and not any(map(game_results.is_player, named))


def _spelt_out(table: Table, columns: GameColumns, texts: list[str]) -> list[str]:
    """With "1-0" for a cell that gives one side's score, or the winner."""
    by_colour, (first, second) = columns.naming is Naming.COLOURS, columns.players
    if len(columns.result) > 1:
        return texts
    if not game_results.are_verdicts(table.rows, columns.result[0], columns.players, by_colour):
        return texts
    # A dash is a game still to be played, unless a plus shows that signs are forfeits.
    signs = _FORFEITS if "+" in texts else {}
    return [
        game_results.verdict(text, row[first], row[second], by_colour) or signs.get(text, text)
        for row, text in zip(table.rows, texts, strict=True)
    ]


def _results(found: GameTable, row: int, text: str, spelt: str) -> tuple[Result, ...] | None:
    results, cause = game_results.meaning(spelt)
    if results and cause:
        where = found.table.place(row, found.columns.result[0])
        found.findings.append(damage.repaired(where, text, cause, results[:1]))
    return results or notations.both_sides(spelt.replace(" ", "-"))  # ½ and 0, in two cells


def _side(row: list[str], columns: GameColumns, side: int) -> Side:
    column = columns.players[side]
    name, said = row[column], []
    for detail, twins in columns.details.items():
        if (at := twins[side]) is None or not row[at]:
            continue
        if detail.role is Role.FIRST_NAME:
            name = f"{row[at]} {name}" if at < column else f"{name} {row[at]}"
        else:
            said.append(DetailCell(detail, row[at], at))
    if found := RATING_IN_BRACKETS.fullmatch(name):
        name = found[1]
        said.append(DetailCell(Detail.plain(Role.RATING), found[2], column))
    return Side(name, tuple(said))


def _round_in(row: list[str]) -> str:
    return str(headers.round_in(" ".join(row)) or "")


def announced(row: list[str]) -> str:
    """The round that a line between the games names. Lined-up text may cut it into many cells."""
    filled = [cell for cell in row if cell]
    return _round_in(filled if len(filled) <= _CAPTION_CELLS else filled[:2])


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
