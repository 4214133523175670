"""When a column of printed totals is evidence, for the readers and for the checks of an event."""

from collections.abc import Iterable

from crosstab.base.results import SCALES, WIN

# The share of the totals that must agree with the results.
UNDER_THEIR_HEADER = 0.5
WITHOUT_A_HEADER = 0.8
_MOST_FOR_A_WIN = max(scale[WIN] for scale in SCALES)
_USUAL_GAMES = 5  # a table that shows fewer may be a part of its event


def are_own_points(printed: Iterable[float | None], games: int) -> bool:
    """Whether most totals are beyond any scoring of so many games, as Keizer points are."""
    most = _MOST_FOR_A_WIN * max(games, _USUAL_GAMES)
    are_beyond = [points > most or bool(points % 0.5) for points in printed if points]
    return 2 * sum(are_beyond) > len(are_beyond)
