"""What every layer speaks of: results, findings, errors, and the draft that a reader hands on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Literal, NamedTuple


class CrosstabError(Exception):
    """Nothing can be produced. The message says what was found, where, and what to do."""


class Kind(StrEnum):
    """What happened to a player in a round."""

    PLAYED = "played"
    FORFEIT = "forfeit"
    BYE = "bye"
    ALLOCATED_BYE = "allocated bye"  # given by the pairing, which matters for norms
    UNPAIRED = "not paired"
    UNFINISHED = "unfinished"
    FAULTY = "faulty"


BYES = (Kind.BYE, Kind.ALLOCATED_BYE)
LOSS, DRAW, WIN = 0, 1, 2


class Result(NamedTuple):
    """The meaning of one cell. Scores are in half points, so that sums are exact."""

    kind: Kind
    halves: int | None = None
    number: int | None = None  # the opponent's, as written
    colour: str = ""

    def agrees_with(self, other: "Result") -> bool:
        """Whether two opponents can both be right."""
        if self.kind is not other.kind or self.kind is Kind.FAULTY:
            return False
        total = (self.halves or 0) + (other.halves or 0)
        return total == WIN if self.kind is Kind.PLAYED else total <= WIN

    def mirrored(self) -> "Result":
        return Result(self.kind, None if self.halves is None else WIN - self.halves)


UNREADABLE = Result(Kind.FAULTY)


class Claim(NamedTuple):
    """What one player's row says about one game."""

    player: int
    slot: int  # the round; without rounds, which meeting of the two players this is
    opponent: int | None
    result: Result
    text: str
    spot: tuple[int, int]  # for Draft.locate


Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Finding:
    """Something that the arbiter should know. An error means that the report cannot be signed."""

    severity: Severity
    code: str
    where: str | None
    message: str


class Role(StrEnum):
    """What a column holds."""

    NUMBER = "number"
    RANK = "rank"
    NAME = "name"
    FIRST_NAME = "first-name"
    TITLE = "title"
    FIDE_RATING = "fide-rating"
    RATING = "rating"
    NATIONAL_RATING = "national-rating"
    FEDERATION = "federation"
    FIDE_ID = "fide-id"
    SEX = "sex"
    BORN = "born"
    CLUB = "club"
    K = "k"
    POINTS = "points"
    PERFORMANCE = "performance"
    ROUND = "round"
    WHITE = "white"
    BLACK = "black"
    OPPONENT = "opponent"
    RESULT = "result"
    BOARD = "board"
    SECTION = "section"
    OTHER = "other"


RATING_ROLES = (Role.FIDE_RATING, Role.RATING, Role.NATIONAL_RATING)


@dataclass
class Column:
    """A column beside the results, with a cell for each player."""

    header: str
    role: Role | None
    cells: list[str]
    locate: Callable[[int], str]
    position: int | None = None  # in the file, from 1
    guessed: bool = False  # the role comes from the cells, not from the header

    @property
    def label(self) -> str:
        return self.header or f"column {self.position}"


class Shape(StrEnum):
    SWISS = "Swiss table"
    GRID = "round-robin grid"
    GAMES = "list of games"


TimeControl = Literal["standard", "rapid", "blitz"]


@dataclass
class Facts:
    """What a file says about the event as a whole."""

    name: str = ""
    section: str = ""
    start: date | None = None
    host: str | None = None
    time_control: TimeControl | None = None
    planned_rounds: int | None = None
    teams: bool = False
    sections: list[tuple[str, str]] = field(default_factory=list)  # the file's names and sections
    order: int = 0  # this event's place among them
    table_left_out: bool = False  # one that looks like a crosstable, but could not be read


@dataclass
class Draft:
    """The players of one event and the results that they claim, not yet checked."""

    shape: Shape
    layout: str
    names: list[str]
    numbers: list[int]
    columns: list[Column]
    claims: list[Claim]
    locate: Callable[[tuple[int, int]], str]
    has_rounds: bool
    facts: Facts = field(default_factory=Facts)
    findings: list[Finding] = field(default_factory=list)
    repaired: set[int] = field(default_factory=set)  # players, whose totals must then agree
    list_columns: list[Column] = field(default_factory=list)  # joined from a list of players
    listed: list[bool] = field(default_factory=list)  # whom that list names

    def column(self, role: Role) -> Column | None:
        return next((column for column in self.columns if column.role is role), None)
