"""Who takes which place of every prize of a file, under either rule of allocation."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from crosstab.prizes.allocation import largest_first, us_chess
from crosstab.prizes.allocation.shares import NOTHING, Purse, Ranked, Share, Stake, total

Contests = Mapping[Stake, Ranked]  # in the file's order, which decides between equal prizes


@dataclass(frozen=True)
class Allocation:
    """What became of one contest."""

    shares: list[Share]  # the best first
    unspent: Fraction
    places_left: int
    holders: dict[int, Share]  # by entry, the prizes that cannot be held beside this one


def allocate(contests: Contests, by_us_chess: bool) -> list[Allocation]:
    """What becomes of each contest, in their order."""
    if by_us_chess:
        return _by_us_chess(contests)
    purses = _purses(contests)
    largest_first.hand_out(_held(purses))
    holders = _holders(purses)
    return [_allocation(purse, holders) for purse in purses]


def _purses(contests: Contests) -> list[Purse]:
    return [Purse(stake, ranked, list(stake.amounts)) for stake, ranked in contests.items()]


def _held(purses: Iterable[Purse]) -> list[Purse]:
    return [purse for purse in purses if purse.stake.is_held]


def _holders(purses: Iterable[Purse]) -> dict[int, Share]:
    own = (purse for purse in purses if not purse.stake.stacks)
    return {share.entry: share for purse in own for share in purse.shares}


def _allocation(purse: Purse, holders: dict[int, Share]) -> Allocation:
    left = max(len(purse.stake.amounts) - purse.given, 0)
    return Allocation(purse.shares, total(purse.left), left, {} if purse.stake.stacks else holders)


def _by_us_chess(contests: Contests) -> list[Allocation]:
    """One cash prize a player; and beside it, one of the places and labels without cash."""
    cash = _cash({stake: ranked for stake, ranked in contests.items() if stake.paid_places})
    trophies = {}
    for stake, ranked in contests.items():
        if not stake.paid_places:
            trophies[stake] = Purse(stake, ranked, [NOTHING] * len(stake.amounts))
        elif stake.labels and stake.is_pooled:
            trophies[stake] = Purse(stake, ranked, [NOTHING] * len(stake.labels))
    largest_first.hand_out(_held(trophies.values()))
    paid, honoured = _holders(cash.values()), _holders(trophies.values())
    found = []
    for stake in contests:
        if stake in cash and stake in trophies:
            _add_trophies(cash[stake], trophies[stake])
        own, holders = (cash[stake], paid) if stake in cash else (trophies[stake], honoured)
        found.append(_allocation(own, holders))
    return found


def _cash(contests: Contests) -> dict[Stake, Purse]:
    """A prize that 32B cannot pool, such as one by TPR, goes to those whom it pays better."""
    pooled = {stake: ranked for stake, ranked in contests.items() if stake.is_pooled}
    apart = {stake: ranked for stake, ranked in contests.items() if not stake.is_pooled}
    purses = _by_points(pooled, set())
    by_points = {entry: share.amount for entry, share in _holders(purses).items() if share.amount}
    staying: set[int] = set()
    while True:
        others = _purses(apart)
        largest_first.hand_out(_held(others), staying)
        won = _holders(others)
        no_better = {one for one in won.keys() & by_points if won[one].amount <= by_points[one]}
        if not no_better:
            break
        staying |= no_better
    if won:
        purses = _by_points(pooled, set(won))
    return {purse.stake: purse for purse in [*purses, *others]}


def _by_points(contests: Contests, taken: set[int]) -> list[Purse]:
    purses = _purses(contests)
    for purse in purses:
        if purse.stake.labels:
            del purse.amounts[purse.stake.paid_places :]  # those are trophies alone
    for section in {stake.section for stake in contests}:
        us_chess.hand_out([one for one in _held(purses) if one.stake.section == section], taken)
    return purses


def _add_trophies(cash: Purse, trophies: Purse) -> None:
    paid = {share.entry: share for share in cash.shares}
    for trophy in trophies.shares:
        if share := paid.get(trophy.entry):
            share.labels, share.undecided = trophy.labels, trophy.undecided
        elif trophy.labels:
            cash.shares.append(trophy)
    cash.shares.sort(key=lambda share: cash.ranked.orders[share.entry], reverse=True)
    if not cash.left:
        cash.given = max(cash.given, trophies.given)
