"""The one score by which ways to read a table are compared, and the one rule for a tie.

A crosstable states each game twice, and usually the totals too. So the right way to read it is the
one under which it agrees with itself. A list states each game once, and its score rests on less.

Rivals read the same lines, so a row that one leaves unexplained is missing from its counts.
"""

import operator
from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from crosstab.base import sameness
from crosstab.base.results import SCALES, WIN, Kind, Result
from crosstab.reading.draft import Claim

MOST = 0.55  # of the cells must agree: a wrong candidate can get half by its draws alone
# With fewer than these, anything may fit by chance. For games, see `sameness.BEYOND_CHANCE`.
ENOUGH_PLAYERS, ENOUGH_CELLS = 4, 6
# The share of a column's totals that must agree with the results, for it to be their totals.
HEADED_TOTALS, UNHEADED_TOTALS = 0.5, 0.8
_MOST_FOR_A_WIN = max(scale[WIN] for scale in SCALES)
_USUAL_GAMES = 5  # a table that shows fewer may be a part of its event

Rival = TypeVar("Rival")


class Score(Struct):
    """The evidence for one way to read a table, or a sample of it. The weightiest comes first."""

    given: int = 0  # marks that the user named, and that are met
    decided: int = 0  # confirmed cells with a result
    confirmed: int = 0  # cells that the opponent's cell agrees with
    played: int = 0  # those of games over the board, as signs may also be read as forfeits
    totals: int = 0  # players whose printed totals bear out the marks that were learnt
    stated: int = 0  # a list's results, which nothing can confirm
    headed: int = 0  # those of them under a header
    guesses: int = 0  # repaired cells and unknown marks
    faults: int = 0  # cells that cannot be read, or that the opponent's cell contradicts
    unexplained: int = 0  # cells with no opponent and an unknown mark, such as "A" for absent

    @classmethod
    def of(cls, claims: list[Claim], totals: int = 0) -> "Score":
        """The score of a table that has been read in full."""
        score = cls(totals=totals)
        results = {(claim.player, claim.opponent, claim.slot): claim.result for claim in claims}
        for (player, opponent, slot), result in results.items():
            reply = None if opponent is None else results.get((opponent, player, slot))
            if reply and result.agrees_with(reply):
                score.confirm(result)
        score.faults = [claim.result.kind for claim in claims].count(Kind.FAULTY)
        return score

    def confirm(self, result: Result, is_repaired: bool = False) -> None:
        """Count a result that the opponent's cell agrees with."""
        self.confirmed += 1
        if result.kind is Kind.PLAYED:
            self.played += 1
            self.decided += 1
        elif result.kind is not Kind.UNFINISHED:
            self.decided += 1
        self.guesses += is_repaired

    def __add__(self, other: "Score") -> "Score":
        return Score(*map(operator.add, astuple(self), astuple(other)))

    @property
    def rank(self) -> tuple[int, ...]:
        """What scores are compared by: the higher the better."""
        in_favour = self.given, self.decided, self.confirmed, self.played, self.totals
        against = -self.guesses, -self.faults - self.unexplained
        return *in_favour, self.stated, self.headed, *against

    @property
    def fits(self) -> bool:
        """Whether most cells are confirmed, so that the faults may be slips of the hand."""
        return self.confirmed >= max(2, MOST * (self.confirmed + self.faults))

    @property
    def is_beyond_doubt(self) -> bool:
        """Whether too many games agree for chance, and nothing speaks against it."""
        is_clean = not (self.faults or self.guesses or self.unexplained)
        return self.played >= sameness.BEYOND_CHANCE and is_clean


def best(rivals: Iterable[Rival], score_of: Callable[[Rival], Score]) -> Rival:
    """The rival with the highest score. Of equals the first, so propose the likeliest first."""
    return max(rivals, key=lambda rival: score_of(rival).rank)


def mostly(cases: Iterable[object]) -> bool:
    """Whether more than half of the cases are true. Of none, they are not."""
    truths = list(map(bool, cases))
    return 2 * sum(truths) > len(truths)


def are_own_points(printed: Iterable[float | None], games: int) -> bool:
    """Whether most totals are beyond any scoring of so many games, as Keizer points are."""
    most = _MOST_FOR_A_WIN * max(games, _USUAL_GAMES)
    return mostly(points > most or points % 0.5 for points in printed if points)
