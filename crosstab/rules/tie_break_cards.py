"""The players' cards as the tie-breaks read them, with unplayed rounds (C.07 15 and 16)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from crosstab.base.results import Kind

_IN_FORCE_2026 = date(2026, 3, 1)


def edition_on(day: date) -> str:
    return "2024" if day < _IN_FORCE_2026 else "2026"


class CardLine(NamedTuple):
    round: int
    opponent: int | None  # a place in the list of cards
    kind: Kind
    points: Fraction  # on the event's scale
    black: bool = False
    rating: int | None = None  # the opponent's, as it counts in the performance


class Card(NamedTuple):
    lines: Sequence[CardLine]  # one for every round, where the rounds are known
    number: int
    rating: int | None
    performances: Mapping[str, int | None]  # TPR, PTP, APRO and APPO

    @property
    def score(self) -> Fraction:
        return sum((line.points for line in self.lines), Fraction())

    @property
    def played(self) -> list[CardLine]:
        return [line for line in self.lines if line.kind is Kind.PLAYED]


@dataclass(frozen=True)
class Cards:
    """Everyone's. A game without a result yet is a pairing that has brought no points."""

    cards: Sequence[Card]
    rounds: int
    round_robin: bool
    edition: str
    win: Fraction = Fraction(1)
    draw: Fraction = Fraction(1, 2)
    _adjusted: dict[tuple[int, bool], Fraction] = field(default_factory=dict, init=False)

    def __getitem__(self, player: int) -> Card:
        return self.cards[player]

    def is_elective(self, line: CardLine) -> bool:
        """16.1.2: a requested bye, a round after withdrawal, or a loss by forfeit."""
        return line.kind in (Kind.BYE, Kind.UNPAIRED, Kind.FORFEIT) and line.points < self.win

    def lines(self, player: int, fore: bool = False) -> Sequence[CardLine]:
        """8.3: for Fore Buchholz, every pairing of the last round is a draw."""
        lines = self[player].lines
        if fore and lines and lines[-1].opponent is not None:
            return [*lines[:-1], lines[-1]._replace(kind=Kind.PLAYED, points=self.draw)]
        return lines

    def adjusted_score(self, player: int, fore: bool = False) -> Fraction:
        """16.3: for opponents, a requested bye with only absences after it is a draw."""
        if (player, fore) not in self._adjusted:
            score, has_left = Fraction(), not self.round_robin
            for line in reversed(self.lines(player, fore)):
                has_left = has_left and self.is_elective(line)
                score += self.draw if has_left and line.opponent is None else line.points
            self._adjusted[player, fore] = score
        return self._adjusted[player, fore]

    def opposition(self, player: int, fore: bool = False) -> list[tuple[CardLine, Fraction]]:
        """Each round with its opponent's score. In a round robin a forfeit is a game (15.2)."""
        found = []
        for line in self.lines(player, fore):
            if line.opponent is not None and (self.round_robin or line.kind is not Kind.FORFEIT):
                found.append((line, self.adjusted_score(line.opponent, fore)))
            elif not self.round_robin:
                found.append((line, self._dummy_score(player, line, fore)))
        return found

    def _dummy_score(self, player: int, line: CardLine, fore: bool) -> Fraction:
        """16.4: an unplayed round is against a dummy with one's own score, since 2026 limited."""
        own = sum((each.points for each in self.lines(player, fore)), Fraction())
        if self.edition == "2024":
            return own
        if line.opponent is None:
            return min(own, self.rounds * self.draw)
        return min(own, self.adjusted_score(line.opponent, fore))
