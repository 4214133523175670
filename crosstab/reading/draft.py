"""What a reader hands on: an event's players and the results that they claim, not yet checked."""

from datetime import date
from enum import Enum
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from crosstab.base.findings import Finding
from crosstab.base.options import TimeControl
from crosstab.base.place import Place
from crosstab.base.results import Result, Scale
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase, Text


class Claim(Struct, frozen=True, gc=False):
    """What one player's row says about one game. Players are rows, from 0."""

    player: int
    slot: int  # the round; without rounds, which meeting of the two players this is
    opponent: int | None
    result: Result
    text: str
    place: Place
    board: int | None = None  # in a team's match, if the file gives it
    order: int = 0  # of its game, where a file lists games one by one

    @property
    def position(self) -> tuple[int, Place]:
        """A key that sorts games as they stand in the file."""
        return self.order, self.place

    @property
    def is_pairing(self) -> bool:
        """Whether it names an opponent, be it one who has no row."""
        return self.opponent is not None or self.result.number is not None

    def but(self, **fields: object) -> "Claim":
        """A copy with these fields changed."""
        return replace(self, **fields)


class Column(Struct, eq=False):
    """A column beside the results, with a cell for each player."""

    header: str
    role: Role | None
    cells: list[str]
    places: list[Place]  # of the cells
    position: int | None = None  # in the file, from 1
    guessed: bool = False  # the role comes from the cells, not from the header
    after_results: bool = False

    @property
    def label(self) -> Text:
        """What a finding calls it."""
        return self.header or Phrase("column {number}", number=self.position)


class Shape(Enum):
    """How the file sets out its games."""

    SWISS = "a column for each round"
    GRID = "a column for each opponent"
    GAMES = "a row for each game"


class Facts(Struct):
    """What a file says about the event as a whole."""

    name: str = ""
    section: str = ""
    start: date | None = None
    end: date | None = None
    year: int | None = None  # known even where the day and the month may be either way round
    host: str | None = None
    arbiter: str = ""
    time_control: TimeControl | None = None
    clock: str = ""  # the rate of play, as printed
    minutes: float | None = None  # that each player has for 60 moves
    planned_rounds: int | None = None
    games_a_round: int = 1  # as the file counts rounds; in a draft, each game is a round
    scale: Scale | None = None
    absence: float = 0  # the points for a round that a player missed
    system: Literal["swiss", "round-robin"] | None = None  # of pairing, if the file states it
    omits_byes: bool = False  # its format has no way to show one
    teams: bool = False
    play_offs: tuple[str, ...] = ()  # the headers of columns whose games are not counted
    fillers: tuple[str, ...] = ()  # the names that were taken out, as being no players
    summed: bool = False  # cells add up several games, so single results are not known
    sections: list[tuple[str, str]] = []  # the file's names and sections
    order: int = 0  # this event's place among them
    entrants: int = 0  # in all of them
    table_left_out: bool = False  # one that looks like a crosstable, but could not be read


class Draft(Struct, eq=False):
    """One section as a file states it: players by row, the columns beside them, and claims."""

    shape: Shape
    layout: Text  # how it was read, in words
    names: list[str]
    numbers: list[int]
    columns: list[Column]
    claims: list[Claim]
    has_rounds: bool
    facts: Facts = field(default_factory=Facts)
    findings: list[Finding] = []
    repaired: set[int] = set()  # players, whose totals must then agree
    doubtful: set[int] = set()  # players, some of whose games are missing
    fillers: set[int] = set()  # players that only even out the field
    # Each player's place in their team's list, which may not be in board order; 0 if not listed.
    team_order: list[int] = []
    list_columns: list[Column] = []  # joined from a list of players
    listed: list[bool] = []  # whom that list names
    # The file's rankings of these players: where each is, and the points that it gives each name.
    rankings: list[tuple[Place, dict[str, str]]] = []

    def column(self, role: Role) -> Column | None:
        """The first column with this role, if there is one."""
        return next((column for column in self.columns if column.role is role), None)

    def all_columns(self, *roles: Role) -> list[Column]:
        """The table's columns with one of these roles, and then those of the list of players."""
        return [column for column in self.columns + self.list_columns if column.role in roles]

    def cells(self, *roles: Role) -> list[str]:
        """What the table says under these roles, and what the list of players adds to it."""
        columns = self.all_columns(*roles)
        found = columns[0].cells if columns else [""] * len(self.names)
        for column in columns[1:]:
            found = [own or other for own, other in zip(found, column.cells, strict=True)]
        return list(found)

    def rounds(self) -> int:
        """The last round with a pairing; without rounds, the most games that anyone was due."""
        if self.has_rounds:
            last = 0
            for claim in self.claims:
                if claim.slot > last and claim.is_pairing:
                    last = claim.slot
            return last
        due = [0] * len(self.names)
        for claim in self.claims:
            due[claim.player] += claim.is_pairing
        return max(due, default=0)

    def has_ratings(self) -> bool:
        """Whether a column of ratings holds any."""
        return any(cell.strip("0-") for cell in self.cells(*RATING_ROLES))

    def has_boards(self) -> bool:
        """Whether the file gives the board of any game."""
        return any(claim.board for claim in self.claims)

    def is_one_round(self) -> bool:
        """Whether nobody is paired twice."""
        players, slots = set(), set()
        for claim in self.claims:
            if claim.is_pairing:
                if claim.player in players:
                    return False
                players.add(claim.player)
                slots.add(claim.slot)
        return len(slots) == 1 if self.has_rounds else bool(players)
