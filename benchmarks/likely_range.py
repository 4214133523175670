"""How often the likely range holds a player's true strength: python -m benchmarks.likely_range"""

from random import Random
from typing import NamedTuple

from crosstab.rules import performance
from crosstab.rules.tables import expectation

_STRENGTH = 2000
_RATING_ERROR = 50  # opponents are a little stronger or weaker than their ratings


class Field(NamedTuple):
    name: str
    lead: int  # the standard deviation of a player's lead over their opponents' mean
    spread: int  # that of the opponents about their mean
    drawn: float  # the share of draws between equals


FIELDS = (
    Field("Club open", 120, 200, 0.15),
    Field("Strong open", 100, 170, 0.35),
    Field("Master round robin", 70, 60, 0.55),
    Field("Junior rapid", 180, 250, 0.05),
)


def coverage(field: Field, games: int, trials: int, seed: int = 0) -> tuple[float, int]:
    """The percentage of ranges that hold the strength, and the median width of the closed ones."""
    random, held, widths = Random(f"{field.name} {games} {seed}"), 0, []
    for _ in range(trials):
        mean = random.gauss(_STRENGTH, field.lead)
        ratings = [round(random.gauss(mean, field.spread)) for _ in range(games)]
        halves = sum(_game(rating, field.drawn, random) for rating in ratings)
        low, high = performance.likely_range(performance.against(ratings, halves))
        held += (low is None or low <= _STRENGTH) and (high is None or high >= _STRENGTH)
        if low is not None and high is not None:
            widths.append(high - low)
    return 100 * held / trials, sorted(widths)[len(widths) // 2]


def _game(rating: int, drawn: float, random: Random) -> int:
    expected = expectation(round(_STRENGTH - random.gauss(rating, _RATING_ERROR))) / 100
    half_draw, luck = drawn * min(expected, 1 - expected), random.random()
    return (luck < expected - half_draw) + (luck < expected + half_draw)


def main() -> None:
    print("| Field | Draws between equals | 5 games | 9 games |\n|---|---|---|---|")
    for field in FIELDS:
        found = (coverage(field, games, 20_000) for games in (5, 9))
        cells = " | ".join(f"{held:.0f}%, {width} wide" for held, width in found)
        print(f"| {field.name} | {field.drawn:.0%} | {cells} |")


if __name__ == "__main__":
    main()
