"""The usual allocation: the largest sum goes first, and nobody is worse off for a prize."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from heapq import heappop, heappush

from msgspec import Struct

from crosstab.prizes.allocation import fairness
from crosstab.prizes.allocation.shares import Division, Purse, Share, Worth, divide, total


class _Queue(Struct, eq=False):
    """A prize while its places are handed out."""

    purse: Purse
    group: int = 0  # of its ranked entrants
    won: set[int] = set()
    # Hort's sums differ within a tie, so one player may have taken theirs while others are free.
    accepted: set[int] = set()
    division: Division | None = None  # None while it is out of date
    offer: Worth | None = None
    most: Worth | None = None  # that any offer can be; None if there is no place left

    @property
    def stacks(self) -> bool:
        """Whether it comes on top of other prizes."""
        return self.purse.stake.stacks

    def take_stock(self) -> None:
        """Works out the most that it can still offer to one entrant."""
        left, stake = self.purse.left, self.purse.stake
        if left and stake.limit:
            left = [total(left)]  # one player may get what others cannot
        has_labels = any(stake.labels[self.purse.given :])
        self.most = (max(map(float, left)), has_labels) if left else None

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
        self.queues = [_Queue(purse) for purse in purses]
        self.holders = set(taken)
        self.held: dict[int, Share] = {}
        # A heap: the largest, then those to be worked out, then the earlier prize.
        self.offers: list[tuple[float, bool, bool, int]] = []
        self.offered_by: dict[int, set[int]] = defaultdict(set)  # by player
        self.ties: list[tuple[Purse, list[Share], list[int]]] = []  # who stayed, and who left

    def run(self) -> None:
        """Hands out every place."""
        for number, queue in enumerate(self.queues):
            queue.take_stock()
            self._post(number, None)
        while self.offers:
            key = heappop(self.offers)
            number = key[-1]
            if key != self._key(number):  # it has changed since
                continue
            if not self.queues[number].division:
                self._renew(number)
                continue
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

    def _post(self, number: int, division: Division | None) -> None:
        """Without a division, a prize waits with the most that it might offer, to save work."""
        queue = self.queues[number]
        queue.division, queue.offer = division, queue.most
        if division:
            queue.offer = max(share.worth for share in queue.waiting)
        if key := self._key(number):
            heappush(self.offers, key)

    def _renew(self, number: int) -> None:
        queue = self.queues[number]
        taken, ranked = queue.won if queue.stacks else self.holders, queue.purse.ranked
        while group := ranked.group(queue.group):
            free = (entry for entry in group if entry in queue.accepted or entry not in taken)
            if level := [entry for entry in free if entry not in queue.purse.shortchanged]:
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

    def _accept(self, number: int) -> None:
        queue = self.queues[number]
        division, waiting, takers = queue.division, queue.waiting, queue.takers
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
            if self.queues[other].division:
                self._post(other, None)

    def _close(self, number: int, division: Division) -> None:
        queue, shares = self.queues[number], division.shares
        stayed = {share.entry for share in shares}
        if not queue.stacks:
            self.held |= {share.entry: share for share in shares}
            group = queue.purse.ranked.group(queue.group)
            gone = (self.holders.intersection(group) - stayed).union(queue.purse.shortchanged)
            left = [entry for entry in group if entry in gone]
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
    pool = [share for share in stayed if not stake.is_limited(share.entry)]
    size, money = len(pool), total([share.amount for share in pool])
    for share in sorted(left, key=lambda share: float(share.amount)):
        if share.amount * len(pool) >= money:
            break
        if not stake.is_limited(share.entry) and not share.stake.is_limited(share.entry):
            pool.append(share)
            money += share.amount
    if len(pool) > size:
        fairness.even(pool, is_a_tie=True)
