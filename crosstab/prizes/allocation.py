"""Who takes which place: the largest offer first, and nobody worse off for a prize."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from heapq import heappop, heappush
from itertools import groupby

from crosstab.prizes.contests import Contest, Entry


@dataclass(eq=False)
class Share:
    """One player's part of a prize."""

    contest: int
    place: int
    entry: Entry
    amount: Fraction
    tied: int  # how many share the place, this player included
    pool: "list[Share]" = field(default_factory=list)  # the last that it went into


@dataclass
class _Queue:
    """A contest while its places are handed out."""

    stack: bool
    purse: list[Decimal | int]
    ties: list[list[Entry]]  # the eligible players in groups of equals, the best last
    given: int = 0
    offer: Fraction | None = None  # to each of `takers`
    takers: list[Entry] = field(default_factory=list)

    def renew(self, holders: dict[int, Share]) -> None:
        self.offer, self.takers = None, []
        while self.ties and self.given < len(self.purse):
            if free := [e for e in self.ties[-1] if self.stack or e.player.at not in holders]:
                money = sum(self.purse[self.given : self.given + len(free)])
                self.offer, self.takers = Fraction(money) / len(free), free
                return
            self.ties.pop()


def allocate(contests: Sequence[Contest], fields: Sequence[list[Entry]]) -> list[Share]:
    queues = {
        number: _Queue(contest.prize.stack, [a or 0 for a in contest.prize.purse], _ties(entries))
        for number, (contest, entries) in enumerate(zip(contests, fields, strict=True))
        if contest.entrants >= contest.prize.min_entrants
    }
    shares: list[Share] = []
    holders: dict[int, Share] = {}
    left_ties: list[tuple[list[Share], list[Share]]] = []
    offers: list[tuple[Fraction, int]] = []  # a heap: the largest first, then the earlier prize
    courted: dict[int, set[int]] = defaultdict(set)  # by player, the queues that made an offer

    def renew(numbers: set[int]) -> None:
        for number in numbers:
            (queue := queues[number]).renew(holders)
            if queue.offer is not None:
                heappush(offers, (-queue.offer, number))
            for entry in queue.takers:
                courted[entry.player.at].add(number)

    renew(set(queues))
    while offers:
        negated, number = heappop(offers)
        queue = queues[number]
        if queue.offer != -negated:  # it has changed since
            continue
        tie, tied = queue.ties.pop(), len(queue.takers)
        taken = [Share(number, queue.given + 1, entry, -negated, tied) for entry in queue.takers]
        queue.given += tied
        shares += taken
        if queue.stack:
            renew({number})
            continue
        left_ties.append((taken, [holders[e.player.at] for e in tie if e.player.at in holders]))
        holders |= {share.entry.player.at: share for share in taken}
        renew({other for share in taken for other in courted[share.entry.player.at]})
    for stayed, left in left_ties:
        _pool(stayed, left)
    return shares


def _ties(entries: list[Entry]) -> list[list[Entry]]:
    eligible = (entry for entry in entries if not entry.obstacle)
    return [list(equals) for _, equals in groupby(eligible, key=lambda entry: entry.order)][::-1]


def _pool(stayed: list[Share], left: list[Share]) -> None:
    """Those who left a tie for a prize that is now worth less put it in with those who stayed."""
    pool, equal = [*stayed], stayed[0].amount
    for share in sorted(left, key=lambda share: share.amount):
        if share.amount < equal:
            equal = (equal * len(pool) + share.amount) / (len(pool) + 1)
            pool.append(share)
    for member in pool if len(pool) > len(stayed) else ():
        member.amount, member.pool = equal, pool
