"""How an event was paired, and how long it is."""

from bisect import bisect_left
from collections import Counter
from statistics import median_high

from crosstab.base.results import Kind
from crosstab.event.event import Event
from crosstab.reading.draft import Shape


def length(event: Event) -> int:
    """Its rounds, with those still to come."""
    return max(event.rounds, event.facts.planned_rounds or 0)


def rows(event: Event, player: int) -> range:
    """Where a player's rounds are in the event's games."""
    whose = event.games["player"]
    return range(bisect_left(whose, player), bisect_left(whose, player + 1))


def has_games_to_come(event: Event, player: int) -> bool:
    kinds = [event.games["kind"][row] for row in rows(event, player)]
    return Kind.UNFINISHED in kinds or (event.has_rounds and length(event) > event.rounds)


def meetings(event: Event) -> int:
    """How often everyone meets everyone else; 0 in a Swiss."""
    others = event.size - 1
    rests = event.size % 2 if event.has_rounds else 0
    is_grid = event.shape is Shape.GRID
    if not is_grid and length(event) < others + rests:
        return 0
    if not is_grid and (Kind.BYE, 0.5) in zip(
        event.games["kind"], event.games["result"], strict=True
    ):
        return 0  # only in a Swiss can one ask for a round off
    pairs = zip(event.games["player"], event.games["opponent"], strict=True)
    times = Counter(pair for pair in pairs if pair[1] is not None)
    # A game may be missing, or a play-off added: go by what most pairs did.
    most_met = 2 * len(times) > event.size * others
    return median_high(times.values() or [1]) if is_grid or most_met else 0
