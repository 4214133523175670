"""What is at stake in a contest, and how entrants who tie for it divide its money and labels."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Protocol, Self

from msgspec import Struct

from crosstab.prizes.allocation import sums
from crosstab.prizes.allocation.sums import Split, Step, Sum

CENT = Decimal("0.01")
NOTHING = Fraction(0)

Order = tuple[float, ...]  # the figure, then each tie-break that was needed; higher is better
Worth = tuple[float, bool]  # the amount, and whether a label comes with it


class Ranked(Protocol):
    """The eligible entrants of a contest, in groups that share money."""

    orders: dict[int, Order]  # by entry, for the groups that have been asked for

    def group(self, number: int) -> list[int]:
        """The group at a position from 0. It is empty beyond the last."""

    def groups(self) -> Iterator[list[int]]:
        """All groups, from the best down."""

    def inseparable(self, entries: Sequence[int]) -> list[list[int]]:
        """Entrants of one group, in runs that nothing parts."""

    def goes_before(self, other: Self) -> bool:
        """Whether its first place goes before an equal prize of another contest."""


class Limit(Struct, frozen=True):
    """The most that some entrants can win of a prize."""

    entries: Collection[int]
    most: Fraction
    is_a_part: bool  # of what they would get otherwise; or else an amount


class Stake(Struct, frozen=True, eq=False, dict=True):
    """What one contest has to give, and on what rules."""

    amounts: Sequence[Fraction]  # one for each place
    paid_places: int  # those for which an amount is named, if only 0
    labels: Sequence[str]
    stacks: bool  # it comes on top of other prizes
    group: Hashable  # an entrant holds one prize in each
    is_for_all: bool  # there are as many places as entrants turn out to be eligible
    limit: Limit | None
    is_hort: bool
    hort_within_places: bool
    is_pooled: bool  # with other prizes by points, under rule 32B
    section: int  # in which it is pooled
    precedence: tuple[float, ...] = ()  # in a pool, the lowest first
    is_held: bool = True  # or else it goes to nobody

    @cached_property
    def rises(self) -> bool:
        """Whether a later place pays more than an earlier one."""
        return any(first < second for first, second in pairwise(self.amounts))

    def is_limited(self, entry: int) -> bool:
        """Whether its limit holds for an entrant."""
        return self.limit is not None and entry in self.limit.entries

    def within_limit(self, entry: int, amount: Fraction) -> Fraction:
        """As much of an amount as an entrant may take."""
        if not self.limit or entry not in self.limit.entries:
            return amount
        return amount * self.limit.most if self.limit.is_a_part else min(amount, self.limit.most)


class Share(Struct, eq=False):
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
    pool: Collection[int] = ()  # all who share it, if they pooled several prizes
    largest_place: Fraction | None = None  # of this prize, in a pool under 32B

    @property
    def worth(self) -> Worth:
        """What it is compared by. Equal fractions make equal floats, which are far quicker."""
        return float(self.amount), bool(self.labels)

    def owed_to(self, entry: int) -> Fraction:
        """The least that an entrant who beat its winner for this prize must get."""
        own = self.amount if self.largest_place is None else min(self.amount, self.largest_place)
        return self.stake.within_limit(entry, own)


class Purse(Struct, eq=False):
    """What is left of a stake while it is handed out."""

    stake: Stake
    ranked: Ranked
    amounts: list[Fraction]
    shortchanged: Collection[int] = ()  # entries whom it would pay less than one whom they beat
    given: int = 0  # places
    shares: list[Share] = []
    passed_on: dict[int, Fraction] = {}  # by place from 0

    @property
    def left(self) -> list[Fraction]:
        """The amounts of the places that are not given yet."""
        return self.amounts[self.given :]

    def next(self, places: int) -> list[Fraction]:
        """The amounts of the next so many places."""
        return self.amounts[self.given : self.given + places]

    @property
    def ceiling(self) -> Fraction:
        """The most to which a rest lifts anybody: the first prize, and what those ahead got."""
        free = (share for share in self.shares if not self.stake.is_limited(share.entry))
        return min([max(self.stake.amounts), *(share.amount for share in free if share.amount)])

    def spend(self, places: int, rest: Fraction = NOTHING) -> None:
        """Marks places as given. A rest tops up the next places, and makes more if need be."""
        self.given += places
        if not rest:
            return
        ceiling, place = self.ceiling or rest, self.given
        while rest:
            self.amounts += [NOTHING] * (place + 1 - len(self.amounts))
            more = min(rest, max(ceiling - self.amounts[place], NOTHING))
            self.amounts[place] += more
            self.passed_on[place] = self.passed_on.get(place, NOTHING) + more
            rest, place = rest - more, place + 1

    def inherited(self) -> tuple[Step, ...]:
        """The step for a rest that has come to the next place, if one has."""
        rest = self.passed_on.get(self.given)
        return (sums.FromLimitAbove(rest),) if rest else ()


def holders(purses: Iterable[Purse]) -> dict[int, Share]:
    """The one prize that each winner holds, by entry. Those that come on top are left out."""
    own = (purse for purse in purses if not purse.stake.stacks)
    return {share.entry: share for purse in own for share in purse.shares}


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


class Division(Struct, frozen=True):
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
    return Division(shares, _cut_to_limits(purse, shares) if stake.limit else NOTHING)


def _equally(purse: Purse, level: list[int]) -> list[Share]:
    stake, money, tied = purse.stake, purse.next(len(level)), len(level)
    # Of a prize that 32B pools, only the labels come this way.
    paid_places = 0 if stake.is_pooled else stake.paid_places - purse.given
    has_money, working = paid_places > 0 or any(money), purse.inherited()
    is_shared = tied > 1 and not stake.is_for_all
    if has_money and is_shared:
        working = (Split(added(money[: max(paid_places, 1)]), tied), *working)
    each, place = money[0] if tied == 1 else total(money) / tied, purse.given + 1
    listed = level if stake.labels or stake.is_for_all else sorted(level)
    return [Share(stake, entry, place, each, is_shared, has_money, working) for entry in listed]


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
    money, sharers = pool.money, pool.among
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


def _cut_to_limits(purse: Purse, shares: list[Share]) -> Fraction:
    """Gives what is over anybody's limit to the others in the tie, and returns what they cannot."""
    stake, ceiling = purse.stake, purse.ceiling
    rest, room = NOTHING, {}
    for share in shares:
        most = stake.within_limit(share.entry, share.amount)
        if most < share.amount:
            share.working += (sums.CutToLimit(share.amount, most),)
            rest, share.amount = rest + share.amount - most, most
        elif (more_room := stake.within_limit(share.entry, ceiling) - share.amount) > 0:
            room[share.entry] = more_room
    more = fill_up(rest, room) if rest else {}
    for share in shares:
        if share.entry in more:
            share.amount += more[share.entry]
            share.working += (sums.FromLimitInTie(more[share.entry]),)
    return rest - total(list(more.values()))
