"""Rating changes and first ratings (B.02 8), and plain Elo."""

from collections.abc import Sequence
from typing import NamedTuple

from crosstab import words
from crosstab.rules import performance
from crosstab.rules.tables import pd

LOWEST = 1400  # the lowest rating that FIDE publishes
WIDEST_GAP = 400
NO_GAP_LIMIT_FROM = 2650
_MOST_K_TIMES_GAMES = 700
_FIRST_GAMES, _FIRST_AT_MOST, _IMAGINED_OPPONENT = 5, 2200, 1800


def expected(own: int, opponent: int, standard: bool = True) -> int:
    """8.3.1, in hundredths. In rapid and blitz the 400-point rule has no exception."""
    gap = own - opponent
    if abs(gap) > WIDEST_GAP and not (standard and own >= NO_GAP_LIMIT_FROM):
        gap = WIDEST_GAP if gap > 0 else -WIDEST_GAP
    return pd(gap)


def plain_expected(own: float, opponent: float) -> float:
    return float(1 / (1 + 10 ** ((opponent - own) / 400)))


def estimated_k(rating: int, age: int | None) -> int:
    """8.3.3, as far as a crosstable shows: it has neither peak ratings nor games so far."""
    if rating >= 2400:
        return 10
    return 40 if age is not None and age <= 18 and rating < 2300 else 20


def limited_k(k: float, games: int) -> float:
    """8.3.3: K times the games may not pass 700."""
    return k if k * games <= _MOST_K_TIMES_GAMES else _MOST_K_TIMES_GAMES // games


class FirstRating(NamedTuple):
    rating: int | None
    reason: str  # why there is none, or else the working


def first_rating(opponents: Sequence[int], halves: int) -> FirstRating:
    """8.2, from the games against rated players, as if this were the player's first event."""
    if len(opponents) < _FIRST_GAMES:
        games = words.count(len(opponents), "game")
        return FirstRating(None, f"{games} against rated players, {_FIRST_GAMES} needed")
    if not halves:
        return FirstRating(None, "a zero score in a first event is discarded")
    found = performance.of([*opponents, _IMAGINED_OPPONENT, _IMAGINED_OPPONENT], halves + 2)
    working = (
        f"with two draws against {_IMAGINED_OPPONENT} added, {words.score(found.score)}/"
        f"{found.games} gives {words.plus(found.ra, found.dp)} = {found.tpr}"
    )
    if found.tpr < LOWEST:
        return FirstRating(None, f"{working}, and none is published under {LOWEST}")
    if found.tpr > _FIRST_AT_MOST:
        return FirstRating(_FIRST_AT_MOST, f"{working}, and {_FIRST_AT_MOST} is the most")
    return FirstRating(found.tpr, working)
