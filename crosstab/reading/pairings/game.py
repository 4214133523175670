"""A game that names its two players, as lists of games and PGN files have it."""

from collections.abc import Iterable
from typing import NamedTuple

from crosstab.base import names
from crosstab.base.place import Place
from crosstab.base.results import Result
from crosstab.base.roles import Role
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells

COLOURS, NO_COLOURS = ("white", "black"), ("", "")
_HEADERS = {Role.FIDE_ID: "FIDE ID"}


class Detail(NamedTuple):
    """Something that is said of each player, and becomes a column of the draft."""

    header: str
    role: Role | None

    @classmethod
    def plain(cls, role: Role) -> "Detail":
        return cls(_HEADERS.get(role, role.replace("-", " ").capitalize()), role)


class DetailCell(NamedTuple):
    detail: Detail
    text: str
    column: int = 0


class Side(NamedTuple):
    """A player as one game names them."""

    name: str
    said: tuple[DetailCell, ...] = ()

    def text(self, *roles: Role) -> str:
        return next((one.text for one in self.said if one.detail.role in roles), "")


class NamedGame(NamedTuple):
    sides: tuple[Side, Side]
    results: tuple[Result, ...] | None  # of the two sides; None if unreadable
    text: str
    place: Place  # of the result
    round: str = ""  # as printed: "3", or "3.1"
    board: int | None = None
    colours: tuple[str, str] = COLOURS
    occasion: object = None  # the date or the moves, which tell a second game from a copy
    row: tuple[Table, int] | None = None  # that it stands in, unless it is of a PGN file

    def place_of(self, column: int) -> Place:
        """The address of another cell in its row."""
        return self.row[0].place(self.row[1], column) if self.row else self.place


def board_in(text: str) -> int | None:
    """From "2", or from "3.2", the second board of the third match."""
    last = text.replace(",", ".").rstrip(".").removesuffix(".0").rpartition(".")[2]
    return int(last) or None if last.isdecimal() and len(last) < 5 else None


def everyone_plays_once(games: Iterable[NamedGame]) -> bool:
    seen = set()
    for game in games:
        for side in game.sides:
            if not cells.is_nobody(side.name):
                who = names.key(side.name), side.text(Role.TEAM)
                if who in seen:
                    return False
                seen.add(who)
    return True
