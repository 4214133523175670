"""Performance over games played (C.07 10)."""

from collections.abc import Sequence
from math import sqrt

from msgspec import Struct

from crosstab.rules.tables import DP, half_up

LIKELY = 80  # percent of the time that the likely range is meant to hold the true strength
_Z = 1.2816  # the normal quantile for that
_DRAWN = 0.25  # the share of draws assumed; each draw takes away some of a score's variance


class Performance(Struct, frozen=True, gc=False):
    """A TPR with the sums that it comes from."""

    games: int
    halves: int
    total: int  # of the opponents' ratings
    ra: int
    percent: int
    dp: int
    tpr: int

    @property
    def score(self) -> float:
        """The points scored."""
        return self.halves / 2

    @property
    def notional(self) -> bool:
        """Whether the score is 0% or 100%, where no dp follows and FIDE sets ±800."""
        return self.percent in (0, 100)

    @property
    def margin(self) -> int:
        """Wins minus losses."""
        return self.halves - self.games

    @property
    def linear(self) -> float:
        """The linear estimate, to a tenth: the average + 400 × (wins − losses) ÷ games."""
        return half_up(10 * (self.total + 400 * self.margin), self.games) / 10


def from_sums(games: int, halves: int, total: int) -> Performance:
    """The performance from the games, the half points and the opponents' total (10.1, 10.2)."""
    ra, percent = half_up(total, games), half_up(50 * halves, games)
    return Performance(games, halves, total, ra, percent, DP[percent], ra + DP[percent])


def against(ratings: Sequence[int], halves: int) -> Performance:
    """The performance for so many half points against these ratings."""
    return from_sums(len(ratings), halves, sum(ratings))


def average(figures: Sequence[int]) -> int:
    """The rounded mean of the opponents' figures, for APRO and APPO (10.4, 10.5)."""
    return half_up(sum(figures), len(figures))


def likely_range(performance: Performance) -> tuple[int | None, int | None]:
    """Wilson's interval for the percentage, taken through the dp table. None is an open end."""
    games, share = performance.games, performance.halves / (2 * performance.games)
    spread = _Z * _Z * (1 - _DRAWN) / games
    middle = (share + spread / 2) / (1 + spread)
    reach = sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    low, high = (
        performance.ra + DP[int(100 * end + 0.5)] for end in (middle - reach, middle + reach)
    )
    return low if share > 0 else None, high if share < 1 else None
