"""The usual allocation: the largest sum goes first, and nobody is worse off for a prize."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import groupby

from crosstab.prizes.allocation import sums
from crosstab.prizes.allocation.shares import Division, Purse, Share, added, divide, total


@dataclass(eq=False)
class _Queue:
    """A prize while its places are handed out."""

    purse: Purse
    group: int = 0  # of its ranked entrants
    won: set[int] = field(default_factory=set)
    # Hort's sums differ within a tie, so one player may have taken theirs while others are free.
    accepted: set[int] = field(default_factory=set)
    division: Division | None = None  # None while it is out of date
    # Equal fractions make equal floats, which are far quicker to put in order.
    offer: float | None = None
    most: float | None = None  # that any offer can be; None if there is no place left

    @property
    def stacks(self) -> bool:
        """Whether it comes on top of other prizes."""
        return self.purse.stake.stacks

    def take_stock(self) -> None:
        """Works out the most that it can still offer to one entrant."""
        left = self.purse.left
        if left and self.purse.stake.limits is not None:
            left = [total(left)]  # one player may get what others cannot
        self.most = max(map(float, left), default=None)


class _Handout:
    """Each prize offers its next place, and the largest offer of all is taken first."""

    def __init__(self, purses: Sequence[Purse], taken: Collection[int]) -> None:
        self.queues = [_Queue(purse) for purse in purses]
        self.holders = set(taken)
        self.held: dict[int, Share] = {}
        self.offers: list[tuple[float, int]] = []  # a heap: the largest, then the earlier prize
        self.offered_by: dict[int, set[int]] = defaultdict(set)  # by player
        self.ties: list[tuple[Purse, list[Share], list[int]]] = []  # who stayed, and who left

    def run(self) -> None:
        """Hands out every place."""
        for number, queue in enumerate(self.queues):
            queue.take_stock()
            self._post(number, None)
        while self.offers:
            negated, number = heappop(self.offers)
            queue = self.queues[number]
            if queue.offer != -negated:  # it has changed since
                continue
            if queue.division:
                self._accept(number, queue.division)
            else:
                self._renew(number)
        for purse, stayed, left in self.ties:
            _pool(purse, stayed, [self.held[entry] for entry in left if entry in self.held])

    def _post(self, number: int, division: Division | None) -> None:
        """Without a division, a prize waits with the most that it might offer, to save work."""
        queue = self.queues[number]
        queue.division, queue.offer = division, queue.most
        if division:
            waiting = (share for share in division.shares if share.entry not in queue.accepted)
            queue.offer = max(float(amount) for amount, _ in groupby(s.amount for s in waiting))
        if queue.offer is not None:
            heappush(self.offers, (-queue.offer, number))

    def _renew(self, number: int) -> None:
        queue = self.queues[number]
        taken, ranked = queue.won if queue.stacks else self.holders, queue.purse.ranked
        while group := ranked.group(queue.group):
            if level := [entry for entry in group if entry in queue.accepted or entry not in taken]:
                break
            queue.group += 1
        else:
            queue.offer = None
            return
        division = divide(queue.purse, level)
        if all(share.entry in queue.accepted for share in division.shares):
            self._close(number, division)
            return
        for entry in () if queue.stacks else level:
            self.offered_by[entry].add(number)
        self._post(number, division)

    def _accept(self, number: int, division: Division) -> None:
        queue = self.queues[number]
        waiting = [share for share in division.shares if share.entry not in queue.accepted]
        takers = [
            share.entry for share in waiting if queue.stacks or float(share.amount) == queue.offer
        ]
        queue.accepted.update(takers)
        if len(takers) == len(waiting):
            self._close(number, division)
        else:
            self._post(number, division)
        if queue.stacks:
            return
        self.holders.update(takers)
        for other in {other for entry in takers for other in self.offered_by.pop(entry)} - {number}:
            if self.queues[other].division:
                self._post(other, None)

    def _close(self, number: int, division: Division) -> None:
        queue, shares = self.queues[number], division.shares
        stayed = {share.entry for share in shares}
        if not queue.stacks:
            self.held |= {share.entry: share for share in shares}
            group = queue.purse.ranked.group(queue.group)
            left = [
                entry for entry in sorted(group) if entry in self.holders and entry not in stayed
            ]
            if left and not queue.purse.stake.is_hort:
                self.ties.append((queue.purse, shares, left))
        queue.purse.shares += shares
        queue.purse.spend(len(shares), division.rest)
        queue.won |= stayed
        queue.accepted = set()
        queue.take_stock()
        self._post(number, None)


def hand_out(purses: Sequence[Purse], taken: Collection[int] = ()) -> None:
    """Fills each purse's shares. Those `taken` hold a prize already."""
    _Handout(purses, taken).run()


def _pool(purse: Purse, stayed: list[Share], left: list[Share]) -> None:
    """Those who left a tie for a prize that is now worth less put it in with those who stayed."""
    stake = purse.stake
    pool = [share for share in stayed if stake.limit(share.entry) is None]
    size, money = len(pool), total([share.amount for share in pool])
    for share in sorted(left, key=lambda share: float(share.amount)):
        if share.amount * len(pool) >= money:
            break
        if stake.limit(share.entry) is None and share.stake.limit(share.entry) is None:
            pool.append(share)
            money += share.amount
    if len(pool) == size:
        return
    step = sums.Evened([share.entry for share in pool], added([share.amount for share in pool]))
    for member in pool:
        member.amount = money / len(pool)
        member.working += (step,)
