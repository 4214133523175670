"""How players who tie for one prize divide its money and labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import NamedTuple

from crosstab.base.words import Money, Phrase, Text
from crosstab.prizes.line import Line
from crosstab.prizes.prize import CENT
from crosstab.prizes.terms import Joined

NOTHING = Fraction(0)
NAMED = 9  # the most players or amounts that a sum lists


@dataclass(eq=False)
class Share:
    """One player's part of a prize."""

    line: Line
    who: int
    place: int
    amount: Fraction
    is_shared: bool
    has_money: bool  # or else the amount is unknown to the reports, and not 0
    labels: Sequence[str] = ()  # one; or those for which the player is still level with others
    undecided: bool = False
    working: list[Text] = field(default_factory=list)


@dataclass(eq=False)
class Purse:
    """What is left of one prize."""

    line: Line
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

    def inherited(self, places: int) -> list[Text]:
        if places and (rest := self.passed_on.get(self.given)):
            return [Phrase("includes {rest} over an unrated player's limit", rest=self.shown(rest))]
        return []


class Division(NamedTuple):
    shares: list[Share]
    rest: Fraction  # that nobody among them may take


def total(amounts: Sequence[Fraction]) -> Fraction:
    return sum(amounts, NOTHING)


def rounded(amount: Fraction, unit: Decimal = CENT) -> Decimal:
    return (floor(amount / Fraction(unit)) * unit).quantize(CENT)


def fill_up(money: Fraction, limits: Mapping[int, Fraction | None]) -> dict[int, Fraction]:
    """Equal shares, but nobody's above their limit. What is over goes to the others."""
    found: dict[int, Fraction] = {}
    for most, who in sorted((most, who) for who, most in limits.items() if most is not None):
        if most >= money / (len(limits) - len(found)):
            break
        found[who] = most
        money -= most
    rest = [who for who in limits if who not in found]
    return found | (dict.fromkeys(rest, money / len(rest)) if rest else {})


def divide(purse: Purse, level: list[int]) -> Division:
    """The next places, for players of one group. Some of them may have to wait for a later one."""
    prize, money = purse.line.contest.prize, purse.next(len(level))
    if not any(money) and any(purse.labels[purse.given : purse.given + len(level)]):
        level = purse.line.inseparable(level)[0]  # there is nothing to share
    shares = _by_hort(purse, level) if prize.is_hort and any(money) else _equally(purse, level)
    _add_labels(purse, shares)
    for share in shares:
        share.working += purse.inherited(len(shares))
    return Division(shares, NOTHING if prize.unrated_limit is None else _limit(purse, shares))


def _equally(purse: Purse, level: list[int]) -> list[Share]:
    money, tied = purse.next(len(level)), len(level)
    has_money = purse.given < len(purse.line.contest.prize.amounts) or any(money)
    has_money &= not purse.line.contest.by_us_chess  # there, only its labels come this way
    working: list[Text] = []
    if has_money and tied > 1:
        paid = money[: max(len(purse.line.contest.prize.amounts) - purse.given, 1)]
        working.append(Phrase("{sum} shared by {players}", sum=purse.added_up(paid), players=tied))
    each, place = total(money) / tied, purse.given + 1
    listed = level if purse.labels else sorted(level)
    return [
        Share(purse.line, who, place, each, tied > 1, has_money, working=[*working])
        for who in listed
    ]


def _by_hort(purse: Purse, level: list[int]) -> list[Share]:
    line, money = purse.line, purse.next(len(level))
    paid = [amount for amount in money if amount]
    sharers = len(level)
    if line.contest.prize.sharing == "hort-places":
        sharers = max(place for place, amount in enumerate(money, 1) if amount)
    pooled = total(money) / 2 / sharers
    shares: list[Share] = []
    for equals in line.inseparable(level):
        start, tied = len(shares), len(equals)
        if start >= sharers:
            break
        own, place = money[start : start + tied], purse.given + start + 1
        kept = total(own) / 2 / tied
        # Where the order is open across the last paid place, its share is divided too.
        from_pool = pooled * min(tied, sharers - start) / tied
        working = _hort_working(purse, own, tied, paid, sharers, kept, from_pool)
        for who in equals:
            shares.append(Share(line, who, place, kept + from_pool, tied > 1, True))
            shares[-1].working = [*working]
    return shares


def _hort_working(
    purse: Purse,
    own: list[Fraction],
    tied: int,
    paid: list[Fraction],
    sharers: int,
    kept: Fraction,
    from_pool: Fraction,
) -> list[Text]:
    if sharers == tied == 1:
        return []
    if sharers <= tied and (kept + from_pool) * tied == total(paid):
        return [Phrase("{sum} shared by {players}", sum=purse.added_up(paid), players=tied)]
    pool = Phrase(
        "{amount} from the pool, which is half of {sum} shared by {players}",
        amount=purse.shown(from_pool),
        sum=purse.added_up(paid),
        players=sharers,
    )
    if not kept:
        return [pool]
    whole: Text = purse.added_up(own)
    if tied > 1:
        whole = Phrase("{sum} shared by {players}", sum=whole, players=tied)
    return [
        Phrase(
            "{amount} kept, which is half of {whole}, plus {pool}",
            amount=purse.shown(kept),
            whole=whole,
            pool=pool,
        )
    ]


def _add_labels(purse: Purse, shares: list[Share]) -> None:
    if not any(purse.labels[purse.given :]):
        return
    own, start = {share.who: share for share in shares}, purse.given
    for equals in purse.line.inseparable(list(own)):
        labels = list(purse.labels[start : start + len(equals)])
        different = dict.fromkeys(labels if len(labels) == len(equals) else [*labels, ""])
        for who in equals:
            own[who].labels, own[who].undecided = [*filter(None, different)], len(different) > 1
        start += len(equals)


def _limit(purse: Purse, shares: list[Share]) -> Fraction:
    """Cuts the unrated to their limit, for the others in the tie. Gives what they cannot take."""
    limits = {share.who: purse.line.contest.limit(share.who) for share in shares}
    rest = NOTHING
    for share in shares:
        if (most := limits[share.who]) is not None and share.amount > most:
            share.working.append(limited(purse.shown(share.amount), purse.shown(most)))
            rest += share.amount - most
            share.amount = most
    others = {share.who: share for share in shares if share.amount != limits[share.who]}
    room = {who: (most := limits[who]) and most - share.amount for who, share in others.items()}
    for who, more in fill_up(rest, room).items() if rest else ():
        others[who].amount += more
        others[who].working.append(
            Phrase("plus {rest} over an unrated player's limit", rest=purse.shown(more))
        )
        rest -= more
    return rest


def limited(whole: Money, most: Money) -> Text:
    return Phrase("{whole} cut to {most}, the limit for an unrated player", whole=whole, most=most)
