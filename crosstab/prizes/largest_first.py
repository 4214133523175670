"""The usual allocation: the largest sum goes first, and nobody is worse off for a prize."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from heapq import heappop, heappush

from crosstab.base.words import Phrase
from crosstab.prizes.shares import NAMED, Division, Purse, Share, divide, total


@dataclass(eq=False)
class _Queue:
    """A prize while its places are handed out."""

    purse: Purse
    group: int = 0  # of its line
    won: set[int] = field(default_factory=set)
    # Hort's sums differ within a tie, so one player may have taken theirs while others are free.
    accepted: set[int] = field(default_factory=set)
    division: Division | None = None  # None while it is out of date
    offer: Fraction | None = None

    @property
    def stacks(self) -> bool:
        return self.purse.line.contest.prize.stack

    @property
    def most(self) -> Fraction | None:
        """No offer can be larger. None if there is no place left."""
        if not (left := self.purse.left):
            return None
        return max(left) if self.purse.line.contest.prize.unrated_limit is None else total(left)


class _Handout:
    def __init__(self, purses: Sequence[Purse], taken: Collection[int]) -> None:
        self.queues = [_Queue(purse) for purse in purses]
        self.holders = set(taken)
        self.held: dict[int, Share] = {}
        self.offers: list[tuple[Fraction, int]] = []  # a heap: the largest, then the earlier prize
        self.offered_by: dict[int, set[int]] = defaultdict(set)  # by player
        self.ties: list[tuple[list[Share], list[int]]] = []  # who stayed in each, and who left

    def run(self) -> None:
        for number in range(len(self.queues)):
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
        for stayed, left in self.ties:
            _pool(
                stayed, [self.held[who] for who in left if who in self.held], self.queues[0].purse
            )

    def _post(self, number: int, division: Division | None) -> None:
        """Without a division, a prize waits with the most that it might offer, to save work."""
        queue = self.queues[number]
        queue.division, queue.offer = division, queue.most
        if division:
            queue.offer = max(s.amount for s in division.shares if s.who not in queue.accepted)
        if queue.offer is not None:
            heappush(self.offers, (-queue.offer, number))

    def _renew(self, number: int) -> None:
        queue = self.queues[number]
        while group := queue.purse.line.group(queue.group):
            taken = queue.won if queue.stacks else self.holders
            if level := [who for who in group if who in queue.accepted or who not in taken]:
                break
            queue.group += 1
        else:
            queue.offer = None
            return
        division = divide(queue.purse, level)
        if all(share.who in queue.accepted for share in division.shares):
            self._close(number, division)
            return
        for who in () if queue.stacks else level:
            self.offered_by[who].add(number)
        self._post(number, division)

    def _accept(self, number: int, division: Division) -> None:
        queue = self.queues[number]
        waiting = [share for share in division.shares if share.who not in queue.accepted]
        takers = [share.who for share in waiting if queue.stacks or share.amount == queue.offer]
        queue.accepted.update(takers)
        if len(takers) == len(waiting):
            self._close(number, division)
        else:
            self._post(number, division)
        if queue.stacks:
            return
        self.holders.update(takers)
        for other in {other for who in takers for other in self.offered_by.pop(who)} - {number}:
            if self.queues[other].division:
                self._post(other, None)

    def _close(self, number: int, division: Division) -> None:
        queue, shares = self.queues[number], division.shares
        stayed = {share.who for share in shares}
        if not queue.stacks:
            self.held |= {share.who: share for share in shares}
            group = queue.purse.line.group(queue.group)
            left = [who for who in sorted(group) if who in self.holders and who not in stayed]
            if left and not queue.purse.line.contest.prize.is_hort:
                self.ties.append((shares, left))
        queue.purse.shares += shares
        queue.purse.spend(len(shares), division.rest)
        queue.won |= stayed
        queue.accepted = set()
        self._post(number, None)


def hand_out(purses: Sequence[Purse], taken: Collection[int] = ()) -> None:
    """Fills each purse's shares. Those `taken` hold a prize already."""
    _Handout(purses, taken).run()


def _pool(stayed: list[Share], left: list[Share], purse: Purse) -> None:
    """Those who left a tie for a prize that is now worth less put it in with those who stayed."""
    contest = stayed[0].line.contest
    pool = [share for share in stayed if contest.limit(share.who) is None]
    size, money = len(pool), total([share.amount for share in pool])
    for share in sorted(left, key=lambda share: share.amount):
        has_limit = {contest.limit(share.who), share.line.contest.limit(share.who)} != {None}
        if not has_limit and share.amount * len(pool) < money:
            pool.append(share)
            money += share.amount
    if len(pool) == size:
        return
    parts, names = purse.added_up([share.amount for share in pool]), stayed[0].line.reading.field
    for member in pool:
        others: list[object] = [Phrase("{n} other", "{n} others", n=len(pool) - 1)]
        if len(pool) <= NAMED:
            others = [*names.names([share.who for share in pool if share is not member])]
        member.amount = money / len(pool)
        member.working.append(
            Phrase(
                "pooled with {others:and}, who tied, so that nobody is worse off for a prize: "
                "{sum} shared by {players}",
                others=others,
                sum=parts,
                players=len(pool),
            )
        )
