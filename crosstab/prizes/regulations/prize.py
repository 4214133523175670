"""A prize as the regulations word it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any, Literal

from crosstab.base import limits
from crosstab.base.findings import Finding
from crosstab.base.words import Phrase, Text

BY_RATING = ("gain", "w-we", "upset")  # these need a rating of one's own
BY_AGE = ("youngest", "oldest")
SHARINGS = ("equal", "hort", "hort-places")
US_CHESS = "uschess"
CENT = Decimal("0.01")


@dataclass(frozen=True)
class Prize:
    """Its fields are the keys of the prize file."""

    name: Text
    by: str | None = None  # None: whatever the ranking goes by
    amounts: Sequence[Decimal] = ()
    places: int = 0
    labels: Sequence[str] = ()
    sharing: str = "equal"
    section: str | None = None
    rating: str | None = None
    rating_from: int | None = None
    rating_under: int | None = None
    unrated_players: bool | Literal["only"] | None = None
    unrated_limit: Decimal | None = None
    where: Mapping[str, Sequence[str]] = field(default_factory=dict)
    where_not: Mapping[str, Sequence[str]] = field(default_factory=dict)
    only: Sequence[str] = ()
    born_from: int | date | None = None
    born_until: int | date | None = None
    per: Sequence[str] = ()
    min_games: str | None = None
    reserve_min_games: str | None = None
    min_points: float = 0
    require: Sequence[str] = ()
    ties: Sequence[str] = ()
    stack: bool = False
    exclude: Sequence[str] = ()
    exclude_top: int = 0
    min_entrants: int = 0
    min_gap: int = 0
    draws: bool = False
    settled: bool = False  # the regulations leave no room for another reading

    @property
    def place_count(self) -> int:
        return max(self.places, len(self.amounts), len(self.labels), 1)

    @property
    def is_hort(self) -> bool:
        return self.sharing != "equal"

    @property
    def has_band(self) -> bool:
        return self.rating_from is not None or self.rating_under is not None

    @property
    def band(self) -> range:
        return range(self.rating_from or 0, self.rating_under or limits.RATING + 1)

    def in_band(self, rating: int | None) -> bool:
        return rating is not None and rating in self.band

    @property
    def columns(self) -> list[str]:
        return [*self.where, *self.where_not, *self.per]

    @property
    def has_ages(self) -> bool:
        return bool(self.born_from or self.born_until)

    @property
    def birthdays(self) -> tuple[date, date]:
        """The earliest and the latest that it admits."""
        first, last = self.born_from or date.min, self.born_until or date.max
        return (
            first if isinstance(first, date) else date(first, 1, 1),
            last if isinstance(last, date) else date(last, 12, 31),
        )


@dataclass(frozen=True)
class PrizeFile:
    source: str = ""
    prizes: Sequence[Prize] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # checked, and as they would be given
    currency: str = ""
    allocation: str | None = None
    exclude: Sequence[str] = ()
    based_on: int = 0
    guaranteed: Fraction = Fraction(0)
    round_to: Decimal = CENT
    findings: Sequence[Finding] = ()

    def part_paid(self, entrants: int) -> Fraction:
        """Of every amount, with so many players."""
        if entrants >= self.based_on:
            return Fraction(1)
        return max(Fraction(entrants, self.based_on), self.guaranteed)


BEST_PERFORMANCE = Prize(Phrase("Best performance"))
# On top, so that the best of all is still named on their own board.
BEST_ON_BOARD = Prize(Phrase("Best on board"), per=["board"], stack=True, settled=True)


def band_name(low: int | None, high: int | None) -> Text:
    if low and high:
        return Phrase("{low} to {high}", low=low, high=high - 1)
    return Phrase("Under {high}", high=high) if high else Phrase("{low} and over", low=low)


def for_bands(meeting_at: Sequence[int]) -> list[Prize]:
    """A prize for each band, from the highest down."""
    edges = pairwise([None, *reversed(meeting_at), None]) if meeting_at else ()
    return [Prize(band_name(low, high), rating_from=low, rating_under=high) for high, low in edges]
