"""The means by which two tables, files or events are found to hold the same games.

How much must be alike, and what follows from it, is the policy of whoever asks.
"""

from collections import Counter
from collections.abc import Hashable, Sequence, Set

BEYOND_CHANCE = 12  # six games, from both sides; fewer may well agree by chance


class Games(Counter[tuple[Hashable, Hashable, Hashable]]):
    """Games, whatever their order or layout: a player, an opponent and an outcome for each side.

    As a `Counter`, it is equal to the same games, and at most any that include them.
    """

    def overlap(self, other: "Games") -> float:
        """The share of the fewer games that both have; 0 if either has none."""
        fewer = min(self.total(), other.total())
        return (self & other).total() / fewer if fewer else 0


def are_most(common: int, one: int, other: int) -> bool:
    """Whether so many players in common are most of the smaller of two fields."""
    return 2 * common > min(one, other)


def are_sections(fields: Sequence[Set[Hashable]]) -> bool:
    """Whether there are several fields of players, and nobody is in two."""
    return len(fields) > 1 and sum(map(len, fields)) == len(set[Hashable]().union(*fields))
