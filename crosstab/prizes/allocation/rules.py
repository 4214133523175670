"""Who takes which place of every prize of a file, under either rule of allocation."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import partial

from msgspec import Struct

from crosstab.prizes.allocation import largest_first, us_chess
from crosstab.prizes.allocation.fairness import Shortchanged, fairly
from crosstab.prizes.allocation.shares import NOTHING, Purse, Ranked, Share, Stake, holders, total

Contests = Mapping[Stake, Ranked]  # in the file's order, which decides between equal prizes
Mend = Callable[[Callable[[Shortchanged], list[Purse]]], list[Purse]]  # as `fairly` does


class Allocation(Struct, frozen=True):
    """What became of one contest."""

    shares: list[Share]  # the best first
    unspent: Fraction
    places_left: int
    holders: dict[int, Share]  # by entry, the prizes that cannot be held beside this one


def allocate(contests: Contests, by_us_chess: bool, roughly: bool = False) -> list[Allocation]:
    """What becomes of each contest, in their order. `roughly` saves the work of making it fair."""
    mend: Mend = (lambda hand_out: hand_out(())) if roughly else fairly
    groups: dict[Hashable, dict[Stake, Ranked]] = defaultdict(dict)
    for stake, ranked in contests.items():
        groups[stake.group][stake] = ranked
    found: dict[Stake, Allocation] = {}
    for own in groups.values():
        found |= _by_us_chess(own, mend) if by_us_chess else _by_largest_first(own, mend)
    return [found[stake] for stake in contests]


def _by_largest_first(contests: Contests, mend: Mend) -> dict[Stake, Allocation]:
    def hand_out(shortchanged: Shortchanged) -> list[Purse]:
        purses = _purses(contests, shortchanged)
        largest_first.hand_out(_held(purses))
        return purses

    purses = mend(hand_out)
    held = holders(purses)
    return {purse.stake: _allocation(purse, held) for purse in purses}


def _purses(contests: Contests, shortchanged: Shortchanged) -> list[Purse]:
    entries = defaultdict(set)
    for stake, entry in shortchanged:
        entries[stake].add(entry)
    return [Purse(one, own, list(one.amounts), entries[one]) for one, own in contests.items()]


def _held(purses: Iterable[Purse]) -> list[Purse]:
    return [purse for purse in purses if purse.stake.is_held]


def _allocation(purse: Purse, held: dict[int, Share]) -> Allocation:
    stake, rivals = purse.stake, {} if purse.stake.stacks else held
    if stake.is_for_all:
        return Allocation(purse.shares, NOTHING, int(not purse.shares), rivals)
    left = max(len(stake.amounts) - purse.given, 0)
    return Allocation(purse.shares, total(purse.left), left, rivals)


def _by_us_chess(contests: Contests, mend: Mend) -> dict[Stake, Allocation]:
    """One cash prize a player; and beside it, one of the places and labels without cash."""
    paying = {stake: ranked for stake, ranked in contests.items() if stake.paid_places}
    cash = {purse.stake: purse for purse in mend(partial(_cash, paying))}
    trophies = {}
    for stake, ranked in contests.items():
        if not stake.paid_places:
            trophies[stake] = Purse(stake, ranked, [NOTHING] * len(stake.amounts))
        elif stake.labels and stake.is_pooled:
            trophies[stake] = Purse(stake, ranked, [NOTHING] * len(stake.labels))
    largest_first.hand_out(_held(trophies.values()))
    paid, honoured = holders(cash.values()), holders(trophies.values())
    found = {}
    for stake in contests:
        if stake in cash and stake in trophies:
            _add_trophies(cash[stake], trophies[stake])
        own, held = (cash[stake], paid) if stake in cash else (trophies[stake], honoured)
        found[stake] = _allocation(own, held)
    return found


def _cash(contests: Contests, shortchanged: Shortchanged) -> list[Purse]:
    """A prize that 32B cannot pool, such as one by TPR, goes to those whom it pays better."""
    pooled = {stake: ranked for stake, ranked in contests.items() if stake.is_pooled}
    apart = {stake: ranked for stake, ranked in contests.items() if not stake.is_pooled}
    purses = _by_points(_purses(pooled, shortchanged), set())
    staying: set[int] = set()
    while True:
        others = _purses(apart, shortchanged)
        largest_first.hand_out(_held(others), staying)
        won, by_points = holders(others), holders(purses)
        paid_both = (one for one in won.keys() & by_points if by_points[one].amount)
        if no_better := {one for one in paid_both if won[one].worth <= by_points[one].worth}:
            staying |= no_better
        else:
            break
    if won:
        purses = _by_points(_purses(pooled, shortchanged), set(won))
    return [*purses, *others]


def _by_points(purses: list[Purse], taken: set[int]) -> list[Purse]:
    for purse in purses:
        if purse.stake.labels:
            del purse.amounts[purse.stake.paid_places :]  # those are trophies alone
    for section in {purse.stake.section for purse in purses}:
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
