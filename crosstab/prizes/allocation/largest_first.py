"""The usual allocation: the largest sum goes first, and nobody is worse off for a prize."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, filterfalse

from msgspec import Struct

from crosstab.prizes.allocation import fairness
from crosstab.prizes.allocation.shares import Division, Purse, Share, Worth, divide, total

_SLACK = 1 + 1e-9  # a sum of floats may fall just short of the exact one


class _Queue(Struct, eq=False):
    """A prize while its places are handed out.

    Exact shares are slow to work out, and most offers lapse before their turn. So a prize waits
    with the most that it might offer, and its `division` is made when that turn comes.
    """

    purse: Purse
    left: list[float]  # the amounts of the places that are not given yet
    behind: Iterator[list[int]]  # the groups of its ranking that it has not come to
    group: list[int] = []  # the one that it has come to
    level: list[int] = []  # those of that group who are free; empty if they are yet to be sought
    won: set[int] = set()
    # Hort's sums differ within a tie, so one player may have taken theirs while others are free.
    accepted: set[int] = set()
    division: Division | None = None
    offer: Worth | None = None  # None if it has no more to give

    @property
    def stacks(self) -> bool:
        """Whether it comes on top of other prizes."""
        return self.purse.stake.stacks

    @property
    def most(self) -> Worth | None:
        """The most that its next offer can be to one entrant, or None if no place is left."""
        stake, left, tied = self.purse.stake, self.left, len(self.level)
        if not left:
            return None
        if stake.limit:  # one player may get what others cannot
            amount = sum(left) * _SLACK
        elif tied > 1 and not stake.is_hort and not self.accepted:
            amount = sum(left[:tied]) / tied * _SLACK
        else:
            amount = max(left)
        return amount, any(stake.labels[self.purse.given :])

    @property
    def waiting(self) -> list[Share]:
        """The shares that it offers and that are not accepted yet."""
        shares = self.division.shares if self.division else ()
        return [share for share in shares if share.entry not in self.accepted]

    @property
    def takers(self) -> list[int]:
        """Those to whom it makes its best offer."""
        return [share.entry for share in self.waiting if self.stacks or share.worth == self.offer]


class _Handout:
    """Each prize offers its next place, and the largest offer of all is taken first."""

    def __init__(self, purses: Sequence[Purse], taken: Collection[int]) -> None:
        self.queues = [_Queue(one, [*map(float, one.left)], one.ranked.groups()) for one in purses]
        self.holders = set(taken)
        self.held: dict[int, Share] = {}
        # A heap: the largest, then those to be worked out, then the earlier prize.
        self.offers: list[tuple[float, bool, bool, int]] = []
        self.offered_by: dict[int, set[int]] = defaultdict(set)  # by player
        self.ties: list[tuple[Purse, list[Share], list[int]]] = []  # who stayed, and who left

    def run(self) -> None:
        """Hands out every place."""
        for number in range(len(self.queues)):
            self._post(number)
        while self.offers:
            key = heappop(self.offers)
            number = key[-1]
            if key != self._key(number):  # it has changed since
                continue
            if not self.queues[number].level:
                self._seek(number)
            elif not self.queues[number].division:
                self._divide(number)
            else:
                if (first := self._first_of_equals(number)) != number:
                    heappush(self.offers, key)
                self._accept(first)
        for purse, stayed, left in self.ties:
            _pool(purse, stayed, [self.held[entry] for entry in left if entry in self.held])

    def _key(self, number: int) -> tuple[float, bool, bool, int] | None:
        queue = self.queues[number]
        if queue.offer is None:
            return None
        amount, has_label = queue.offer
        return -amount, not has_label, queue.division is not None, number

    def _first_of_equals(self, number: int) -> int:
        """A first place that goes before this offer to the same entrant, or else this offer."""
        queue = self.queues[number]
        takers = set() if queue.stacks else set(queue.takers)
        for other in sorted({other for entry in takers for other in self.offered_by[entry]}):
            rival = self.queues[other]
            if other == number or rival.offer != queue.offer or rival.purse.given:
                continue
            is_wider = rival.purse.ranked.goes_before(queue.purse.ranked)
            if is_wider and takers.intersection(rival.takers):
                return self._first_of_equals(other)
        return number

    def _post(self, number: int, division: Division | None = None) -> None:
        queue = self.queues[number]
        queue.division = division
        queue.offer = max(share.worth for share in queue.waiting) if division else queue.most
        if key := self._key(number):
            heappush(self.offers, key)

    def _seek(self, number: int) -> None:
        """Finds the best entrants who are free to take a prize's next place."""
        queue = self.queues[number]
        taken, barred = queue.won if queue.stacks else self.holders, queue.purse.shortchanged
        for group in filterfalse(taken.issuperset, chain([queue.group], queue.behind)):
            if free := [one for one in group if one not in taken and one not in barred]:
                queue.group, queue.level = group, free
                for entry in () if queue.stacks else free:
                    self.offered_by[entry].add(number)
                self._post(number)
                return
        queue.offer = None

    def _divide(self, number: int) -> None:
        queue = self.queues[number]
        division = divide(queue.purse, queue.level)
        if all(share.entry in queue.accepted for share in division.shares):
            self._close(number, division)
        else:
            self._post(number, division)

    def _accept(self, number: int) -> None:
        queue = self.queues[number]
        division, waiting, takers = queue.division, queue.waiting, set(queue.takers)
        assert division
        queue.accepted.update(takers)
        if len(takers) == len(waiting):
            self._close(number, division)
        else:
            self._post(number, division)
        if queue.stacks:
            return
        self.holders.update(takers)
        for other in {other for entry in takers for other in self.offered_by.pop(entry)} - {number}:
            if (rival := self.queues[other]).level:
                rival.level = [one for one in rival.level if one not in takers]
                self._post(other)

    def _close(self, number: int, division: Division) -> None:
        queue, shares = self.queues[number], division.shares
        stayed = {share.entry for share in shares}
        if not queue.stacks:
            self.held |= {share.entry: share for share in shares}
            group = queue.group
            if len(group) > len(stayed) and not queue.purse.stake.is_hort:
                gone = (self.holders.intersection(group) - stayed).union(queue.purse.shortchanged)
                self.ties.append((queue.purse, shares, [one for one in group if one in gone]))
        queue.purse.shares += shares
        queue.purse.spend(len(shares), division.rest)
        queue.won |= stayed
        queue.left, queue.level, queue.accepted = list(map(float, queue.purse.left)), [], set()
        self._post(number)


def hand_out(purses: Sequence[Purse], taken: Collection[int] = ()) -> None:
    """Fills each purse's shares. Those `taken` hold a prize already."""
    _Handout(purses, taken).run()


def _pool(purse: Purse, stayed: list[Share], left: list[Share]) -> None:
    """Those who left a tie for a prize that is now worth less put it in with those who stayed."""
    stake = purse.stake
    pool = [share for share in stayed if not stake.is_limited(share.entry)]
    most = max((float(share.amount) for share in pool), default=0)
    if not (poorer := [share for share in left if float(share.amount) < most]):
        return
    size, money = len(pool), total([share.amount for share in pool])
    for share in sorted(poorer, key=lambda share: float(share.amount)):
        if share.amount * len(pool) >= money:
            break
        if not stake.is_limited(share.entry) and not share.stake.is_limited(share.entry):
            pool.append(share)
            money += share.amount
    if len(pool) > size:
        fairness.even(pool, is_a_tie=True)
