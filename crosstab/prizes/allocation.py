"""Who takes which place: the largest offer first, and nobody worse off for a prize."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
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
    pool: "list[Share]" = field(default_factory=list)


@dataclass
class _Queue:
    """A contest while its places are handed out."""

    number: int
    stack: bool
    purse: list[Fraction]
    ties: list[list[Entry]]  # the eligible players in groups of equals, the best last
    given: int = 0

    def offer(self, holders: dict[int, Share]) -> tuple[Fraction, list[Entry]] | None:
        while self.ties and self.given < len(self.purse):
            if free := [e for e in self.ties[-1] if self.stack or e.player.at not in holders]:
                return Fraction(
                    sum(self.purse[self.given : self.given + len(free)]), len(free)
                ), free
            self.ties.pop()
        return None


def allocate(contests: Sequence[Contest], fields: Sequence[list[Entry]]) -> list[Share]:
    queues = [
        _Queue(
            number,
            contest.prize.stack,
            [Fraction(a or 0) for a in contest.prize.purse],
            _ties(entries),
        )
        for number, (contest, entries) in enumerate(zip(contests, fields, strict=True))
        if contest.entrants >= contest.prize.min_entrants
    ]
    shares: list[Share] = []
    holders: dict[int, Share] = {}
    left_ties: list[tuple[list[Share], list[Share]]] = []
    while offers := [(*offer, queue) for queue in queues if (offer := queue.offer(holders))]:
        amount, takers, queue = max(offers, key=lambda offer: offer[0])  # the first of equals
        taken = [Share(queue.number, queue.given + 1, e, amount, len(takers)) for e in takers]
        tie = queue.ties.pop()
        queue.given += len(takers)
        shares += taken
        if not queue.stack:
            left_ties.append((taken, [holders[e.player.at] for e in tie if e.player.at in holders]))
            holders |= {share.entry.player.at: share for share in taken}
    for stayed, left in left_ties:
        _pool(stayed, left)
    return shares


def _ties(entries: list[Entry]) -> list[list[Entry]]:
    eligible = (entry for entry in entries if not entry.obstacle)
    return [list(equals) for _, equals in groupby(eligible, key=lambda entry: entry.order)][::-1]


def _pool(stayed: list[Share], left: list[Share]) -> None:
    """Those who left a tie for a prize that is now worth less put it in with those who stayed."""
    pool = stayed
    for share in sorted(left, key=lambda share: share.amount):
        if share.amount < pool[0].amount:
            pool = pool + (share.pool or [share])
            equal = Fraction(sum(member.amount for member in pool), len(pool))
            for member in pool:
                member.amount, member.pool = equal, pool
