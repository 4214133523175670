"""A prize's money and labels while they are handed out, and each player's share."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from crosstab.base.words import Joined, Money, Phrase, Text
from crosstab.prizes.contest.line import PrizeLine
from crosstab.prizes.regulations.prize import CENT

NOTHING = Fraction(0)
NAMED = 9  # the most players or amounts that a sum lists


@dataclass(eq=False, slots=True)
class Share:
    """One player's part of a prize."""

    line: PrizeLine
    who: int
    place: int
    amount: Fraction
    is_shared: bool
    has_money: bool  # or else the amount is unknown to the reports, and not 0
    working: tuple[Text, ...] = ()  # the sum, to be read out
    labels: Sequence[str] = ()  # one; or those for which the player is still level with others
    undecided: bool = False
    pool: Collection[int] = ()  # under 32B, all who share it


@dataclass(eq=False)
class Purse:
    """What is left of one prize."""

    line: PrizeLine
    amounts: list[Fraction]
    labels: Sequence[str]
    currency: str
    given: int = 0  # places
    shares: list[Share] = field(default_factory=list)
    passed_on: dict[int, Fraction] = field(default_factory=dict)  # by place from 0

    @property
    def left(self) -> list[Fraction]:
        return self.amounts[self.given :]

    def next(self, places: int) -> list[Fraction]:
        return self.amounts[self.given : self.given + places]

    def spend(self, places: int, rest: Fraction = NOTHING) -> None:
        """The rest goes to the next place, which it makes if there is none."""
        self.given += places
        if rest:
            self.amounts += [NOTHING] * (self.given + 1 - len(self.amounts))
            self.amounts[self.given] += rest
            self.passed_on[self.given] = self.passed_on.get(self.given, NOTHING) + rest

    def shown(self, amount: Fraction) -> Money:
        return Money(rounded(amount), self.currency)

    def added_up(self, amounts: Sequence[Fraction]) -> Text:
        parts = amounts if len(amounts) <= NAMED else [total(amounts)]
        return Joined([self.shown(part) for part in parts], " + ")

    def inherited(self) -> tuple[Text, ...]:
        if rest := self.passed_on.get(self.given):
            return (
                Phrase("includes {rest} over an unrated player's limit", rest=self.shown(rest)),
            )
        return ()

    def shared(self, amounts: Sequence[Fraction], players: int) -> Text:
        return Phrase("{sum} shared by {players}", sum=self.added_up(amounts), players=players)


def total(amounts: Sequence[Fraction]) -> Fraction:
    return sum(amounts[1:], amounts[0]) if amounts else NOTHING


def rounded(amount: Fraction, unit: Decimal = CENT) -> Decimal:
    above, below = unit.as_integer_ratio()
    return (amount.numerator * below // (amount.denominator * above) * unit).quantize(CENT)


def fill_up(money: Fraction, limits: Mapping[int, Fraction | None]) -> dict[int, Fraction]:
    """Equal shares, but nobody's above their limit. What is over goes to the others."""
    found: dict[int, Fraction] = {}
    limited = [(most, who) for who, most in limits.items() if most is not None]
    for most, who in sorted(limited, key=lambda pair: float(pair[0])):
        if most >= money / (len(limits) - len(found)):
            break
        found[who] = most
        money -= most
    rest = [who for who in limits if who not in found]
    return found | (dict.fromkeys(rest, money / len(rest)) if rest else {})
