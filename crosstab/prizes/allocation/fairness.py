"""Nobody gets less than an entrant whom they beat for a prize got from that prize.

A tie can bring that about: two who share 110 pass up a place of 100, which then goes to somebody
behind them. So the places are handed out again, and the tie brings that place in as well.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from crosstab.prizes.allocation import sums
from crosstab.prizes.allocation.shares import Purse, Share, Stake, added, holders, total

Shortchanged = Collection[tuple[Stake, int]]  # entries, each with a prize that paid them too little
_ONE_BY_ONE = 5  # changes; with more than this, all are tried at once
# Each try hands out every prize again. After so many prizes in all, what is left is pooled.
_MOST_HANDED_OUT = 4000


class Inversion(Struct, frozen=True):
    """Two winners, of whom the better has less."""

    better: Share
    beaten: Share
    on_tie_break: bool  # nothing else parts them


def fairly(hand_out: Callable[[Shortchanged], list[Purse]]) -> list[Purse]:
    """The purses as a rule hands them out, once it knows whom it would shortchange.

    Somebody who has too little is barred from the prize that they took, and all is handed out
    again. The change stands if they gain by it, and nobody who changed before is left with nothing.
    """
    shortchanged: list[tuple[Stake, int]] = []
    tried: set[tuple[Stake, int]] = set()
    purses = hand_out(shortchanged)
    found = inversions(purses)
    at_a_time = None if len(_next_changes(found, tried)) > _ONE_BY_ONE else 1
    changing: list[Share] = []
    for _ in range(_MOST_HANDED_OUT // max(len(purses), 1)):
        if not (changing := changing or _next_changes(found, tried)[:at_a_time]):
            break
        changes = [(share.stake, share.entry) for share in changing]
        tried.update(changes)
        held = holders(others := hand_out(shortchanged + changes))
        gaining = [one for one in changing if held.get(one.entry, one).amount > one.amount]
        if not all(entry in held for _, entry in shortchanged):
            changing = []
        elif gaining == changing:
            shortchanged, changing = shortchanged + changes, []
            purses, found = others, inversions(others)
        else:
            changing = gaining  # who are tried again without the others
    if found:
        _level(purses)
    return purses


def _next_changes(found: list[Inversion], tried: Collection[tuple[Stake, int]]) -> list[Share]:
    """The shares to give up next: one of each tie at most, and one for each prize in reach."""
    changing: list[Share] = []
    seen: set[object] = set()
    for one in found:
        own = {(one.better.stake, one.better.place), one.beaten.stake}
        if seen.isdisjoint(own) and _may_change(one, tried):
            changing.append(one.better)
            seen |= own
    return changing


def _may_change(inversion: Inversion, tried: Collection[tuple[Stake, int]]) -> bool:
    """Whether the better of the two might do well to go for the other's prize."""
    better, beaten = inversion.better, inversion.beaten
    is_open = better.stake.is_pooled or better.stake is not beaten.stake
    is_new = all((share.stake, better.entry) not in tried for share in (better, beaten))
    return is_open and is_new and not inversion.on_tie_break


def inversions(purses: Sequence[Purse]) -> list[Inversion]:
    """Those there are, from the largest prize down. Amounts that rise are the organizer's wish."""
    held = holders(purses)
    amounts = {entry: float(share.amount) for entry, share in held.items()}
    found: list[Inversion] = []
    for purse in purses:
        if purse.shares and not purse.stake.stacks and not purse.stake.rises:
            found += _in_one_prize(purse, held, amounts)
    return sorted(found, key=lambda one: (-amounts[one.beaten.entry], amounts[one.better.entry]))


def _in_one_prize(
    purse: Purse, held: dict[int, Share], amounts: dict[int, float]
) -> Iterator[Inversion]:
    """Walks down its ranking to the last winner, with those passed on the way who have less."""
    waiting = {share.entry: share for share in purse.shares}
    most = max(amounts[entry] for entry in waiting)
    ahead: list[Share] = []  # those who have less than some winner here
    for group in purse.ranked.groups():
        for equals in purse.ranked.inseparable(group) if purse.stake.is_hort else [group]:
            if not waiting.keys().isdisjoint(equals):
                winners = [waiting.pop(entry) for entry in equals if entry in waiting]
                for better, beaten in _underpaid(ahead, winners, amounts):
                    yield Inversion(better, beaten, better.entry in group)
            for entry in equals:
                if amounts.get(entry, most) < most:
                    ahead.append(held[entry])
        if not waiting:
            return


def _underpaid(
    ahead: list[Share], winners: list[Share], amounts: dict[int, float]
) -> Iterator[tuple[Share, Share]]:
    """Each of those `ahead` who is owed more than they have, with the winner whom they beat."""
    # Of those who tie and get the same, the first stands for all.
    for amount, (beaten, *_) in groupby(winners, lambda one: amounts[one.entry]):
        poorer = [one for one in ahead if amounts[one.entry] < amount]
        for better in reversed(poorer):  # of a tie, the last has no cup to lose
            if better.amount < beaten.owed_to(better.entry) and not _is_cut(better, beaten):
                yield better, beaten


def _is_cut(better: Share, beaten: Share) -> bool:
    """Whether the better has less only for the limit of the prize that they both won."""
    return better.stake is beaten.stake and better.stake.is_limited(better.entry)


def _level(purses: Sequence[Purse]) -> None:
    """Where no other place helps, the two pool what they have, each with those who share theirs."""
    held = holders(purses)
    pools: dict[int, list[Share]] = {}
    has_changed = True
    while has_changed:
        has_changed = False
        for better, beaten in ((one.better, one.beaten) for one in inversions(purses)):
            if better.amount >= beaten.owed_to(better.entry):  # an earlier pool has mended it
                continue
            lower, upper = (_sharers(share, held, pools) for share in (better, beaten))
            if not any(share.stake.is_limited(share.entry) for share in lower):
                pool = list(dict.fromkeys(upper + lower))
                pools |= dict.fromkeys((share.entry for share in pool), pool)
                even(pool, is_a_tie=False)
                has_changed = True


def _sharers(own: Share, held: dict[int, Share], pools: dict[int, list[Share]]) -> list[Share]:
    """Those who must keep the same amount as one winner."""
    if own.entry in pools:
        return pools[own.entry]
    if own.stake.is_limited(own.entry):
        return [own]
    return [
        share
        for entry, share in held.items()
        if entry in own.pool or (share.stake, share.place) == (own.stake, own.place)
        if share.amount == own.amount and entry not in pools and not share.stake.is_limited(entry)
    ]


def even(pool: Sequence[Share], is_a_tie: bool) -> None:
    """Adds up some shares, and divides the money equally."""
    by_prize = defaultdict(list)
    for share in pool:
        by_prize[share.stake].append(share.amount)
    entries, money = [share.entry for share in pool], added([*map(total, by_prize.values())])
    each, step = money.total / len(pool), sums.Evened(entries, money, is_a_tie)
    for share in pool:
        share.amount, share.pool = each, entries
        share.working += (step,)
