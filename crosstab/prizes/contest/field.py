"""The players of all of a file's sections in one list, since a prize may cross the sections.

Throughout this folder, `who` is a place in that list.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate

from crosstab.base.results import PAIRINGS
from crosstab.base.words import Text
from crosstab.event.model import Player
from crosstab.figures import performances
from crosstab.figures.section import Section
from crosstab.rules.performance import Performance


class Field:
    def __init__(
        self, sections: Sequence[Section], barred: Mapping[Player, Text] | None = None
    ) -> None:
        self.sections = sections
        self.barred = barred or {}  # from every prize, with the reason
        self.players = [player for section in sections for player in section.players]
        self.starts = [0, *accumulate(len(section.players) for section in sections)]
        self.homes = [number for number, own in enumerate(sections) for _ in own.players]
        self.source = sections[0].event.source
        self._match_sizes: dict[int, int] = {}

    def within(self, sections: Sequence[int]) -> list[int]:
        return [who for at in sections for who in range(self.starts[at], self.starts[at + 1])]

    def section(self, who: int) -> Section:
        return self.sections[self.homes[who]]

    def names(self, players: Sequence[int]) -> list[str]:
        return [self.players[who].name for who in players]

    @property
    def is_whole(self) -> bool:
        """Whether every section of the file is here."""
        return len(self.sections) >= len(self.sections[0].event.facts.sections)

    @property
    def entrants(self) -> int:
        return len(self.players) if self.is_whole else self.sections[0].event.facts.entrants

    def match_size(self, section: int) -> int:
        """The boards in a match: how many players a team most often has in a round."""
        if section not in self._match_sizes:
            seated = Counter(
                (player.team, game.round)
                for player in self.sections[section].players
                for game in player.rounds
                if player.team and game.kind in PAIRINGS
            )
            sizes = Counter(seated.values())
            self._match_sizes[section] = max(sizes, key=lambda n: (sizes[n], n), default=0)
        return self._match_sizes[section]

    def is_reserve(self, who: int) -> bool:
        return 0 < self.match_size(self.homes[who]) < (self.players[who].board or 0)


class Interpretation:
    """The figures as one reading of the regulations has them. By default, the players' own."""

    def __init__(
        self,
        field: Field,
        changed: Mapping[int, Performance | None] | None = None,
        standings: Sequence[int] | None = None,
    ) -> None:
        self.field = field
        self.changed = changed or {}
        self.standings = standings or [player.standing for player in field.players]

    def player(self, who: int) -> Player:
        own = self.field.players[who]
        if who not in self.changed:
            return own
        return own.but(**performances.as_columns(self.changed[who], own.rating))
