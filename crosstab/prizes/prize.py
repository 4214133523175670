"""A prize as the regulations word it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from math import inf
from typing import Literal

from crosstab import words
from crosstab.figures.ranking import LABELS
from crosstab.options import Measure

BY_RATING = ("gain", "w-we", "upset")  # these need a rating of one's own
REQUIREMENTS = {"last-round": "last round played", "no-forfeit-loss": "no game forfeited"}
TIE_BREAKS = {
    "more-games": "more games",
    "lower-rating": "lower rating",
    "tpr": "TPR",
    "standing": "final place",
}


@dataclass(frozen=True)
class Prize:
    """Its fields are the keys of the prize file."""

    name: str
    by: str | None = None  # None: whatever the ranking goes by
    amounts: Sequence[Decimal] = ()
    places: int = 0
    labels: Sequence[str] = ()
    section: str | None = None
    rating_from: int | None = None
    rating_under: int | None = None
    unrated_players: bool | Literal["only"] | None = None
    where: Mapping[str, Sequence[str]] = field(default_factory=dict)
    born_from: int | None = None
    born_until: int | None = None
    per: str | None = None
    min_games: str | None = None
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
    def purse(self) -> list[Decimal | None]:
        """The money for each place."""
        return [*self.amounts, *[None] * (self.place_count - len(self.amounts))]

    @property
    def has_band(self) -> bool:
        return self.rating_from is not None or self.rating_under is not None

    def in_band(self, rating: int | None) -> bool:
        return bool(rating and (self.rating_from or 0) <= rating < (self.rating_under or inf))

    def terms(self, by: str, needed: int) -> str:
        """The conditions in a line, to be checked against the entry form."""
        ties = words.listed([TIE_BREAKS[tie] for tie in self.ties], last="then")
        unrated = {True: "or unrated", False: "rated players only", "only": "unrated players only"}
        parts = [
            f"by {LABELS[by]}",
            self.min_gap and f"gap of {self.min_gap} or more",
            self.draws and "a draw counts half",
            self.has_band and f"rated {band_name(self.rating_from, self.rating_under).lower()}",
            self.unrated_players is not None and unrated[self.unrated_players],
            *(f"{key} {words.listed(cells, last='or')}" for key, cells in self.where.items()),
            self.born_from and f"born in {self.born_from} or later",
            self.born_until and f"born in {self.born_until} or earlier",
            needed and f"at least {words.count(needed, 'game')}",
            *(REQUIREMENTS[requirement] for requirement in self.require),
            self.exclude_top and f"not the first {self.exclude_top} of the standings",
            ties and f"ties by {ties}",
            self.stack and "on top of other prizes",
        ]
        return words.sentence("; ".join(str(part) for part in parts if part))


@dataclass(frozen=True)
class PrizeFile:
    source: str = ""
    prizes: Sequence[Prize] = ()
    currency: str = ""
    unrated: object = None
    cap: object = None
    min_games: object = None


def default(by: Measure | None) -> Prize:
    return Prize("Best performance", by)


def band_name(low: int | None, high: int | None) -> str:
    if low and high:
        return f"{low} to {high - 1}"
    return f"Under {high}" if high else f"{low} and over"


def for_bands(limits: Sequence[int]) -> list[Prize]:
    """A prize for each band, from the highest down."""
    edges = pairwise([None, *reversed(limits), None]) if limits else ()
    return [Prize(band_name(low, high), rating_from=low, rating_under=high) for high, low in edges]
