"""What is at stake in a contest, and how entrants who tie for it divide its money and labels."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, Protocol

from crosstab.prizes.allocation import sums
from crosstab.prizes.allocation.sums import Split, Step, Sum

CENT = Decimal("0.01")
NOTHING = Fraction(0)

Order = tuple[float, ...]  # the figure, then each tie-break that was needed; higher is better


class Ranked(Protocol):
    """The eligible entrants of a contest, in groups that share money."""

    orders: dict[int, Order]  # by entry, for the groups that have been asked for

    def group(self, number: int) -> list[int]:
        """The group at a position from 0. It is empty beyond the last."""

    def inseparable(self, entries: Sequence[int]) -> list[list[int]]:
        """Entrants of one group, in runs that nothing parts."""


@dataclass(frozen=True, eq=False)
class Stake:
    """What one contest has to give, and on what rules."""

    amounts: Sequence[Fraction]  # one for each place
    paid_places: int  # those for which an amount is named, if only 0
    labels: Sequence[str]
    is_held: bool  # or else it goes to nobody
    stacks: bool  # it comes on top of other prizes
    limits: Mapping[int, Fraction] | None  # the most that some entries can win, if it sets a limit
    is_hort: bool
    hort_within_places: bool
    is_pooled: bool  # with other prizes by points, under rule 32B
    section: int  # in which it is pooled
    precedence: tuple[float, ...]  # in a pool, the lowest first

    def limit(self, entry: int) -> Fraction | None:
        """The most that an entrant can win here, if there is a most."""
        return self.limits.get(entry) if self.limits else None


@dataclass(eq=False, slots=True)
class Share:
    """One entrant's part of a prize."""

    stake: Stake
    entry: int
    place: int
    amount: Fraction
    is_shared: bool
    has_money: bool  # or else the amount is unknown to the reports, and not 0
    working: tuple[Step, ...] = ()  # the sum behind the amount
    labels: Sequence[str] = ()  # one; or those for which the entrant is still level with others
    undecided: bool = False
    pool: Collection[int] = ()  # under 32B, all who share it


@dataclass(eq=False)
class Purse:
    """What is left of a stake while it is handed out."""

    stake: Stake
    ranked: Ranked
    amounts: list[Fraction]
    given: int = 0  # places
    shares: list[Share] = field(default_factory=list)
    passed_on: dict[int, Fraction] = field(default_factory=dict)  # by place from 0

    @property
    def left(self) -> list[Fraction]:
        """The amounts of the places that are not given yet."""
        return self.amounts[self.given :]

    def next(self, places: int) -> list[Fraction]:
        """The amounts of the next so many places."""
        return self.amounts[self.given : self.given + places]

    def spend(self, places: int, rest: Fraction = NOTHING) -> None:
        """Marks places as given. A rest goes to the next place, which it makes if there is none."""
        self.given += places
        if rest:
            self.amounts += [NOTHING] * (self.given + 1 - len(self.amounts))
            self.amounts[self.given] += rest
            self.passed_on[self.given] = self.passed_on.get(self.given, NOTHING) + rest

    def inherited(self) -> tuple[Step, ...]:
        """The step for a rest that has come to the next place, if one has."""
        rest = self.passed_on.get(self.given)
        return (sums.FromLimitAbove(rest),) if rest else ()


def total(amounts: Sequence[Fraction]) -> Fraction:
    """The exact sum."""
    return sum(amounts[1:], amounts[0]) if amounts else NOTHING


def added(amounts: Sequence[Fraction]) -> Sum:
    """The amounts with their total."""
    return Sum(amounts, total(amounts))


def rounded(amount: Fraction, unit: Decimal = CENT) -> Decimal:
    """An amount rounded down to a multiple of a unit."""
    above, below = unit.as_integer_ratio()
    return (amount.numerator * below // (amount.denominator * above) * unit).quantize(CENT)


def fill_up(money: Fraction, limits: Mapping[int, Fraction | None]) -> dict[int, Fraction]:
    """Equal shares, but nobody's above their limit. What is over goes to the others."""
    found: dict[int, Fraction] = {}
    limited = [(most, entry) for entry, most in limits.items() if most is not None]
    for most, entry in sorted(limited, key=lambda pair: float(pair[0])):
        if most >= money / (len(limits) - len(found)):
            break
        found[entry] = most
        money -= most
    rest = [entry for entry in limits if entry not in found]
    return found | (dict.fromkeys(rest, money / len(rest)) if rest else {})


class Division(NamedTuple):
    """The shares of one tie."""

    shares: list[Share]
    rest: Fraction  # that nobody among them may take


def divide(purse: Purse, level: list[int]) -> Division:
    """The next places, for entrants of one group. Some of them may have to wait for a later one."""
    stake, has_money = purse.stake, any(purse.next(len(level)))
    labels_left = stake.labels[purse.given :]
    if not has_money and any(labels_left[: len(level)]):
        level = purse.ranked.inseparable(level)[0]  # there is nothing to share
    shares = _by_hort(purse, level) if stake.is_hort and has_money else _equally(purse, level)
    if any(labels_left):
        _add_labels(purse, shares)
    return Division(shares, NOTHING if stake.limits is None else _cut_to_limits(stake, shares))


def _equally(purse: Purse, level: list[int]) -> list[Share]:
    stake, money, tied = purse.stake, purse.next(len(level)), len(level)
    # Of a prize that 32B pools, only the labels come this way.
    paid_places = 0 if stake.is_pooled else stake.paid_places - purse.given
    has_money, working = paid_places > 0 or any(money), purse.inherited()
    if has_money and tied > 1:
        working = (Split(added(money[: max(paid_places, 1)]), tied), *working)
    each, place = money[0] if tied == 1 else total(money) / tied, purse.given + 1
    listed = level if stake.labels else sorted(level)
    return [Share(stake, entry, place, each, tied > 1, has_money, working) for entry in listed]


def _by_hort(purse: Purse, level: list[int]) -> list[Share]:
    stake = purse.stake
    money = [amount for amount in purse.next(len(level)) if amount]  # the amounts never rise
    pool = Split(added(money), len(money) if stake.hort_within_places else len(level))
    unplaced = _hort_share(pool, len(money), 1)
    shares: list[Share] = []
    for equals in purse.ranked.inseparable(level):
        start, tied = len(shares), len(equals)
        if start >= pool.among:
            break
        amount, working = _hort_share(pool, start, tied) if start < len(money) else unplaced
        place, working = purse.given + start + 1, working + purse.inherited()
        shares += [Share(stake, entry, place, amount, tied > 1, True, working) for entry in equals]
    return shares


def _hort_share(pool: Split, start: int, tied: int) -> tuple[Fraction, tuple[Step, ...]]:
    """The amount and its sum, for each of those who stand together from a place of the group."""
    money, sharers = pool
    if not start and tied >= sharers:
        return money.total / tied, (Split(money, tied),) if tied > 1 else ()
    own = added(money.parts[start : start + tied])
    kept = own.total / (2 * tied)
    # Where the order is open across the last paid place, that place's part of the pool is divided.
    parts = min(tied, sharers - start)
    from_pool = money.total * parts / (2 * sharers * tied)
    step = sums.HortShare(kept, Split(own, tied), from_pool, pool, parts < tied)
    return kept + from_pool, (step,)


def _add_labels(purse: Purse, shares: list[Share]) -> None:
    own, start = {share.entry: share for share in shares}, purse.given
    for equals in purse.ranked.inseparable(list(own)):
        labels = list(purse.stake.labels[start : start + len(equals)])
        different = dict.fromkeys(labels if len(labels) == len(equals) else [*labels, ""])
        for entry in equals:
            own[entry].labels = [*filter(None, different)]
            own[entry].undecided = len(different) > 1
        start += len(equals)


def _cut_to_limits(stake: Stake, shares: list[Share]) -> Fraction:
    """Gives what is over anybody's limit to the others in the tie, and returns what they cannot."""
    rest, room = NOTHING, {}
    for share in shares:
        most = stake.limit(share.entry)
        if most is None or share.amount < most:
            room[share.entry] = None if most is None else most - share.amount
        elif share.amount > most:
            share.working += (sums.CutToLimit(share.amount, most),)
            rest, share.amount = rest + share.amount - most, most
    more = fill_up(rest, room) if rest else {}
    for share in shares:
        if share.entry in more:
            share.amount += more[share.entry]
            share.working += (sums.FromLimitInTie(more[share.entry]),)
    return rest - total(list(more.values()))
