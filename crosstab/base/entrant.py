"""Whoever can win a prize, and what a prize may need to know about them."""

from collections.abc import Sequence
from datetime import date
from enum import Flag, auto
from typing import Any, Protocol

from msgspec import Struct

from crosstab.base.results import Kind


class Need(Flag):
    """What a key or a measure needs of the event. `prizes/checks.py` says when it is lacking."""

    NOTHING = 0
    RATINGS = auto()  # the players' own, for which no estimate can stand in
    BAND_RATINGS = auto()  # the same, unless the prize names another column with `rating`
    PERFORMANCES = auto()  # rated opponents, or an estimate for them
    BIRTHS = auto()
    GAMES = auto()  # each game or round by itself; a season has only sums
    ROUNDS = auto()  # which game was the last; a grid of opponents does not tell
    LINE_UPS = auto()  # teams, round by round
    ONE_SECTION = auto()  # it cannot be compared across sections


class Round(Protocol):
    """What happened to an entrant in one round, which may be no game at all."""

    @property
    def round(self) -> int: ...
    @property
    def opponent(self) -> int | None: ...
    @property
    def kind(self) -> Kind: ...
    @property
    def result(self) -> float | None: ...
    @property
    def played(self) -> bool: ...


class Entrant(Protocol):
    """Whoever can win: a player of an event, a standing of a season, or a `Team`.

    This is all that measures, conditions and prize lists know of them. Each attribute means what
    it does for a player (`event/model.py`), and is None where it does not apply.
    """

    # Who they are.
    @property
    def at(self) -> int: ...
    @property
    def number(self) -> int | None: ...
    @property
    def name(self) -> str: ...
    @property
    def title(self) -> str | None: ...
    @property
    def rating(self) -> int | None: ...
    @property
    def estimated(self) -> bool: ...
    @property
    def federation(self) -> str | None: ...
    @property
    def fide_id(self) -> str | None: ...
    @property
    def sex(self) -> str | None: ...
    @property
    def born(self) -> int | None: ...
    @property
    def birthday(self) -> date | None: ...
    @property
    def club(self) -> str | None: ...
    @property
    def team(self) -> str | None: ...
    @property
    def board(self) -> int | None: ...

    # How they did.
    @property
    def points(self) -> float: ...
    @property
    def standing(self) -> int: ...
    @property
    def games(self) -> int: ...
    @property
    def score(self) -> float: ...
    @property
    def withheld(self) -> bool: ...
    @property
    def counted_games(self) -> int: ...
    @property
    def performance(self) -> Any: ...  # a `Performance`, which is of a later layer
    @property
    def tpr(self) -> int | None: ...
    @property
    def notional(self) -> bool | None: ...
    @property
    def linear(self) -> float | None: ...
    @property
    def gain(self) -> int | None: ...

    # Only for what needs `Need.GAMES`.
    @property
    def w_we(self) -> float | None: ...
    @property
    def rounds(self) -> Sequence[Round]: ...


class Team(Struct, frozen=True, eq=False):
    """A club, a school or a family in one prize, as an `Entrant`. It has that prize's figure."""

    at: int
    name: str
    members: Sequence[Entrant]  # those who count, the best first
    figure: float | None

    # What only a person has.
    number = title = rating = federation = fide_id = sex = born = birthday = None
    club = team = board = performance = tpr = notional = linear = gain = w_we = None
    estimated = withheld = False
    points = score = 0.0
    standing = games = counted_games = 0
    rounds = ()
