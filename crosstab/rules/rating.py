"""Rating changes and first ratings (B.02 8), and plain Elo."""

from typing import NamedTuple

from crosstab.base import words
from crosstab.base.words import Phrase, Text
from crosstab.rules import performance
from crosstab.rules.tables import expectation

LOWEST = 1400  # the lowest rating that FIDE publishes
WIDEST_GAP = 400
NO_GAP_LIMIT_FROM = 2650
_FAST_GAP, _FAST_ABOVE = 600, 2600
BLITZ_ABOVE = 3  # minutes for 60 moves; no faster game is rated
K_10_FROM, JUNIOR_UNDER, _JUNIOR_AGE = 2400, 2300, 18
MOST_K_TIMES_GAMES = 700
_FIRST_GAMES, _FIRST_AT_MOST, _IMAGINED_OPPONENT = 5, 2200, 1800


def is_rated(own: int, opponent: int, standard: bool = True) -> bool:
    """Whether a game is rated. In rapid and blitz, the 600-point rule (7.3.1) may bar it."""
    return standard or abs(own - opponent) < _FAST_GAP or max(own, opponent) <= _FAST_ABOVE


def minutes_needed(highest: int) -> int:
    """1.1: the least time for 60 moves at which a standard game of this rating is rated."""
    return 120 if highest >= 2400 else 90 if highest >= 1800 else 60


def expected(own: int, opponent: int, standard: bool = True) -> int:
    """The expected score in hundredths (8.3.1), under the 400-point rule.

    In standard chess that rule does not hold for the highest rated.
    """
    gap = own - opponent
    if abs(gap) > WIDEST_GAP and not (standard and own >= NO_GAP_LIMIT_FROM):
        gap = WIDEST_GAP if gap > 0 else -WIDEST_GAP
    return expectation(gap)


def plain_expected(own: float, opponent: float) -> float:
    """The expected score by Elo's formula, without FIDE's table and its limits."""
    return float(1 / (1 + 10 ** ((opponent - own) / 400)))


def estimated_k(rating: int, age: int | None) -> int:
    """K by 8.3.3, as far as a crosstable shows: it has no peak ratings or earlier games."""
    if rating >= K_10_FROM:
        return 10
    return 40 if age is not None and age <= _JUNIOR_AGE and rating < JUNIOR_UNDER else 20


def limited_k(k: float, games: int) -> float:
    """K, lowered so that K times the games does not pass 700 (8.3.3)."""
    return k if k * games <= MOST_K_TIMES_GAMES else MOST_K_TIMES_GAMES // games


class FirstRating(NamedTuple):
    """The rating that an unrated player would get from an event."""

    rating: int | None
    reason: Text  # why there is none, or else the working


def first_rating(games: int, halves: int, total: int) -> FirstRating:
    """A first rating (8.2) from the games against rated players, as if in a first event."""
    if games < _FIRST_GAMES:
        too_few = Phrase(
            "{n} game against rated players, {needed} needed",
            "{n} games against rated players, {needed} needed",
            n=games,
            needed=_FIRST_GAMES,
        )
        return FirstRating(None, too_few)
    if not halves:
        return FirstRating(None, Phrase("a zero score in a first event is discarded"))
    found = performance.from_sums(games + 2, halves + 2, total + 2 * _IMAGINED_OPPONENT)
    working = Phrase(
        "with two draws against {opponent} added, {score:score}/{games} gives {sum} = {rating}",
        opponent=_IMAGINED_OPPONENT,
        score=found.score,
        games=found.games,
        sum=words.plus(found.ra, found.dp),
        rating=found.tpr,
    )
    if found.tpr < LOWEST:
        low = Phrase("{working}, and none is published under {low}", working=working, low=LOWEST)
        return FirstRating(None, low)
    if found.tpr > _FIRST_AT_MOST:
        high = Phrase("{working}, and {most} is the most", working=working, most=_FIRST_AT_MOST)
        return FirstRating(_FIRST_AT_MOST, high)
    return FirstRating(found.tpr, working)
