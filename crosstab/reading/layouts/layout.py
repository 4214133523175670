"""What a layout gives: the cells that hold results, and whose each one is.

Where a table has a row for each player, a `Layout` yields a `Cell` for each side of a game. Where
it names both players in every game, a `ListLayout` yields a `NamedGame` for the two.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, Protocol

from msgspec import Struct, structs

from crosstab.base import names, numbers
from crosstab.base.findings import Finding
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading.draft import Draft, Shape
from crosstab.reading.score import Score
from crosstab.reading.tables.name_cells import NameCell
from crosstab.reading.tables.players import Numbering, PlayerTable
from crosstab.reading.tables.table import Group, Table
from crosstab.reading.vocabulary import cells, notations
from crosstab.reading.vocabulary.notations import Games
from crosstab.sources.grid import Grid, Spot

COLOURS, NO_COLOURS = ("white", "black"), ("", "")
STARTING_WITH = {"white": COLOURS, "black": COLOURS[::-1]}  # both sides', by the first one's
OF_PLAYERS = (Role.WHITE, Role.BLACK, Role.OPPONENT, Role.NAME)  # columns that hold names
_HEADERS = {Role.FIDE_ID: "FIDE ID"}


class Cell(Struct, frozen=True, gc=False):
    """What a player's row says about one round, or about one opponent."""

    player: int  # the row, from 0
    round: int  # 0 if the table does not say
    opponent: int | None  # their row, if the cell's position gives it
    text: str
    place: Place
    typed: str = ""  # the result that a spreadsheet took for a formula


class Judge(Protocol):
    """What a layout may ask of a `Legend`, where only the marks tell which columns count."""

    hints: Hints

    def read(self, text: str) -> Games | None:
        """The games that a cell's text stands for; None if it cannot be read."""

    def score(self, sample: Iterable[Cell]) -> Score:
        """How well these cells agree with the opponents'."""


class Layout(ABC):
    """One way in which a table of players may hold results. Only `cells` must be written."""

    shape = Shape.SWISS
    has_rounds = True
    has_numbers = False  # a cell's text gives the opponent's number, as in "12w1"
    left_out: Sequence[int] = ()  # columns that name opponents, and are not among its own

    def __init__(self, players: PlayerTable, columns: set[int], numbering: Numbering | None = None):
        self.players, self.table, self.columns = players, players.table, columns
        self.numbering = numbering or Numbering.by_row(self.table)

    @abstractmethod
    def cells(self) -> Iterable[Cell]:
        """Every cell that may hold a result."""

    def cell(self, row: int, columns: Group, round_: int, opponent: int | None) -> Cell:
        """The cell that these columns make up, with its text and its place."""
        table = self.table
        text, place = table.result_text(row, columns), table.place(row, columns[0])
        return Cell(row, round_, opponent, text, place, table.typed(row, columns[0]))

    def sample(self) -> Iterable[Cell]:
        """Enough cells to tell notations apart. A layout of large tables gives fewer than all."""
        return self.cells()

    def reply(self, cell: Cell, opponent: int) -> Cell | None:
        """The opponent's cell for the same game."""
        return self._by_game.get((opponent, cell.round, None if self.has_numbers else cell.player))

    @cached_property
    def _by_game(self) -> dict[tuple[int, int, int | None], Cell]:
        return {(cell.player, cell.round, cell.opponent): cell for cell in self.cells()}

    @cached_property
    def meetings(self) -> list[tuple[str, str]]:
        """Both players' texts for the games of the sample, where positions give the opponents."""
        found = []
        for cell in self.sample():
            if cell.opponent is not None and cell.player < cell.opponent:
                reply = self.reply(cell, cell.opponent)
                found.append((cell.text, reply.text if reply else ""))
        return found

    @property
    def rounds(self) -> int:
        """The last round; without rounds, the opponents that each player has."""
        if not self.has_rounds:
            return len(self.table.rows) - 1
        return max((cell.round for cell in self.cells()), default=0)

    @property
    def is_stated_once(self) -> bool:
        """Whether each game is written in only one of its players' rows."""
        return False

    @property
    def expects_every_game(self) -> bool:
        """Whether a cell with fewer games than the others has games to come."""
        return True

    @property
    def may_be_unplayed(self) -> bool:
        """Whether it is credible with nothing but pairings in its cells."""
        return True

    @property
    def shows_pairings(self) -> bool:
        """Whether there is a sign of games in it, even if no known notation reads them."""
        return True

    def fitted(self, judge: Judge) -> "tuple[Layout, Score] | None":
        """The layout as a notation sees it, with its score; None if that sees nothing in it."""
        return self, judge.score(self.sample())

    def described(self, like: str) -> Phrase:
        """How it was read, in words. `like` is an example of its cells."""
        return Phrase("cells like {like}", like=like)

    def check(self, draft: Draft, judge: Judge) -> None:  # noqa: B027
        """Add findings on what looks like results in the table, and is not among its cells."""


class Detail(NamedTuple):
    """Something that is said of each player, and becomes a column of the draft."""

    header: str
    role: Role | None

    @classmethod
    def plain(cls, role: Role) -> "Detail":
        """The detail with this role, under its usual header."""
        return cls(_HEADERS.get(role, role.replace("-", " ").capitalize()), role)


class DetailCell(NamedTuple):
    """What one game says of a player's detail, and in which column of its table."""

    detail: Detail
    text: str
    column: int = 0


def said_in(cell: NameCell, column: int) -> list[DetailCell]:
    """What a name's cell says of the player besides."""
    texts = {
        Role.RATING: cell.rating if cell.is_rated else "",
        Role.FEDERATION: cell.federation,
        Role.TITLE: cell.titles,
    }
    return [DetailCell(Detail.plain(role), text, column) for role, text in texts.items() if text]


class Side(NamedTuple):
    """A player as one game names them."""

    name: str
    said: tuple[DetailCell, ...] = ()

    def text(self, *roles: Role) -> str:
        """What is said of the player under the first of these roles; else nothing."""
        return next((one.text for one in self.said if one.detail.role in roles), "")

    @property
    def who(self) -> tuple[names.Key, str]:
        """What is the same in all of a player's games. Two teams may field namesakes."""
        return names.key(self.name), self.text(Role.TEAM)


class NamedGame(Struct, frozen=True):
    """A result between two players who are named beside it, as in a list or a PGN file."""

    sides: tuple[Side, Side]
    text: str  # of the result
    place: Place
    round: str = ""  # as printed: "3", or "3.1"
    board: int | None = None
    colours: tuple[str, str] = COLOURS
    occasion: object = None  # the date or the moves, which tell a second game from a copy
    section: str = ""
    note: str = ""  # beside it, if that speaks of a forfeit
    row: tuple[Table, int] | None = None  # that it stands in, unless it is of a PGN file
    results: Games | None = None  # of the two sides, once `marks` has read them

    def but(self, **fields: object) -> "NamedGame":
        """A copy with these fields changed."""
        return structs.replace(self, **fields)

    @property
    def is_a_bye(self) -> bool:
        """Whether one side is blank, or has a name such as "Bye"."""
        return any(cells.is_nobody(side.name) for side in self.sides)

    @property
    def round_number(self) -> int:
        """3 for round "3" or "3.1"; 0 if it has none."""
        return numbers.place(self.round.partition(".")[0]) or 0

    def place_of(self, column: int) -> Place:
        """The address of another cell in its row."""
        return self.row[0].place(self.row[1], column) if self.row else self.place


class Naming(Enum):
    """What the header calls the two players."""

    COLOURS = auto()  # White and Black
    OPPONENT = auto()  # Name and Opponent; the opponent may have a row for the same game
    UNSAID = auto()


class ListLayout(ABC):
    """A table that lists games one by one. Only `games` must be written."""

    description = Phrase("a row for each game")
    naming = Naming.UNSAID
    has_two_scores = False  # a column for each player's
    is_pairing = False  # it has boards or running scores, as the pairings of a round do
    is_of_matches = False  # between teams

    def __init__(self, table: Table) -> None:
        self.table = table

    @abstractmethod
    def games(self) -> list[NamedGame]:
        """Every game, in the order of the rows."""

    def left_out(self) -> list[Finding]:
        """Findings on what looks like results in the table, and is not among its games."""
        return []

    def results_stated(self) -> int:
        """How many of its rows give a result."""
        return sum(bool(game.text) for game in self.games())


def colour_shown(grid: Grid, spot: Spot) -> str:
    """The colour that a page shows by a picture in a name's cell, if any."""
    colours = notations.data()["side-styles"]
    return next((colours[style] for style in grid.styles.get(spot, ()) if style in colours), "")


def board_in(text: str) -> int | None:
    """The board that a cell names: "2", or "3.2", the second board of the third match."""
    last = text.replace(",", ".").rstrip(".").removesuffix(".0").rpartition(".")[2]
    return int(last) or None if last.isdecimal() and len(last) < 5 else None


def everyone_plays_once(games: Iterable[NamedGame]) -> bool:
    """Whether no player has two of these games, as in one round."""
    seen = set()
    for game in games:
        for side in game.sides:
            if not cells.is_nobody(side.name):
                if (who := side.who) in seen:
                    return False
                seen.add(who)
    return True
