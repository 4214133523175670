"""The prize list: winners, money, and why each better player was passed over."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import floor
from typing import NamedTuple

from crosstab import words
from crosstab.figures import ranking
from crosstab.figures.records import Player
from crosstab.model import Finding
from crosstab.prizes import contests as contesting
from crosstab.prizes.allocation import Share, allocate
from crosstab.prizes.contests import Contest, Entry
from crosstab.prizes.prize import TIE_BREAKS

_NAMED = 9  # the most players or amounts that a note lists
_POOLED = ", who tied, so that nobody is worse off for a prize"


class Award(NamedTuple):
    prize: str
    place: int
    player: Player
    amount: Decimal | None
    label: str
    figure: str
    shared: bool
    note: str  # how the amount came about, where it is not simply the place's


class Passed(NamedTuple):
    player: Player
    figure: str
    reason: str
    outside: bool  # plainly not in the category


class Outcome(NamedTuple):
    name: str
    terms: str
    awards: list[Award]
    next_in_line: list[Passed]
    passed_over: list[Passed]
    not_awarded: str  # why the prize, or some place of it, goes to nobody
    category: list[int]  # who is in it, as places in the list of players


@dataclass
class PrizeList:
    outcomes: list[Outcome]
    currency: str
    fund: Decimal
    not_awarded: Decimal
    findings: list[Finding]

    @property
    def awards(self) -> list[Award]:
        return [award for outcome in self.outcomes for award in outcome.awards]

    @property
    def paid(self) -> Decimal:
        return sum((award.amount for award in self.awards if award.amount), Decimal(0))

    @property
    def left_by_rounding(self) -> Decimal:
        return self.fund - self.not_awarded - self.paid


def _cents(amount: Fraction) -> Decimal:
    return Decimal(floor(amount * 100)).scaleb(-2)


def decide(contests: Sequence[Contest], players: list[Player], currency: str) -> PrizeList:
    fields = [contesting.entries(contest, players) for contest in contests]
    shares = allocate(contests, fields)
    holders = {s.entry.player.at: s for s in shares if not contests[s.contest].prize.stack}
    prizes = PrizeList([], currency, Decimal(0), Decimal(0), [])
    by_contest: list[list[Share]] = [[] for _ in contests]
    for share in shares:
        by_contest[share.contest].append(share)
    for contest, entries, won in zip(contests, fields, by_contest, strict=True):
        verdict = _Verdict(contests, contest, entries, won, holders, currency)
        prizes.outcomes.append(verdict.outcome())
        prizes.findings += verdict.inversions()
        prizes.fund += sum(contest.prize.amounts)
        prizes.not_awarded += sum(contest.prize.amounts[len(won) :])
    return prizes


@dataclass
class _Verdict:
    contests: Sequence[Contest]
    contest: Contest
    entries: list[Entry]
    won: list[Share]
    holders: dict[int, Share]
    currency: str

    def figure(self, entry: Entry) -> str:
        if entry.figure is None:
            return ""
        found = entry.player.performance
        notional = self.contest.by in ("tpr", "gain") and found and found.notional
        return ranking.shown(entry.figure, self.contest.by) + (" (notional)" if notional else "")

    def elsewhere(self, entry: Entry) -> Share | None:
        return None if self.contest.prize.stack else self.holders.get(entry.player.at)

    @cached_property
    def _richest_so_far(self) -> list[Share]:
        """From the last winner up."""
        found: list[Share] = []
        for share in reversed(self.won):
            found.append(found[-1] if found and found[-1].amount > share.amount else share)
        return found

    def richest_behind(self, entry: Entry, or_level: bool = False) -> Share | None:
        """The best paid of the winners whom this entry beat."""
        search, won = bisect_right if or_level else bisect_left, self.won
        behind = search(range(len(won)), entry.order, key=lambda n: won[-1 - n].entry.order)
        return self._richest_so_far[behind - 1] if behind else None

    def outcome(self) -> Outcome:
        contest = self.contest
        winners = {share.entry.player.at for share in self.won}
        others = [entry for entry in self.entries if entry.player.at not in winners]
        free = [entry for entry in others if self.won and self.would_take_it(entry)]
        following = [entry for entry in free if entry.order == free[0].order]
        passed = [entry for entry in others if self.is_passed_over(entry)]
        return Outcome(
            contest.name,
            contest.prize.terms(contest.by, contest.needed),
            [self.award(share) for share in self.won],
            [Passed(entry.player, self.figure(entry), "", False) for entry in following],
            [self.passed(entry) for entry in passed],
            self.not_awarded(),
            [at for at in contest.field if at not in contest.outside],
        )

    def would_take_it(self, entry: Entry) -> bool:
        """If the last place fell vacant. One who holds a smaller prize would give that up."""
        if entry.obstacle or not (held := self.elsewhere(entry)):
            return not entry.obstacle
        last = self.won[-1]
        offer = sum(self.contest.prize.amounts[len(self.won) - 1 : len(self.won)])
        is_behind = entry.order < last.entry.order
        return is_behind and (Fraction(offer), -last.contest) > (held.amount, -held.contest)

    def is_passed_over(self, entry: Entry) -> bool:
        inside = entry.player.at not in self.contest.outside
        if entry.figure is None:  # a game in doubt may yet make a winner
            return inside and entry.player.withheld
        if self.contest.entrants < self.contest.prize.min_entrants:
            return False
        if len(self.won) < self.contest.prize.place_count and inside:
            return True
        return bool(self.won) and entry.figure >= self.won[-1].entry.order[0]

    def passed(self, entry: Entry) -> Passed:
        outside = self.contest.outside.get(entry.player.at)
        reason = entry.obstacle or self.took_another(entry) or self.lost_tie(entry)
        return Passed(entry.player, self.figure(entry), reason, bool(outside and outside.plainly))

    def took_another(self, entry: Entry) -> str | None:
        if not (share := self.elsewhere(entry)):
            return None
        place = f"takes {words.ordinal(share.place)} place in {self.contests[share.contest].name}"
        if rival := self.richest_behind(entry, or_level=True):
            here = rival.amount
        else:  # the place left over, or the last one, lost on a tie-break
            here = Fraction(self.contest.prize.purse[: len(self.won) + 1][-1] or 0)
        return f"{place}, worth more" if share.amount > here else f"{place}; one prize a player"

    def lost_tie(self, entry: Entry) -> str:
        last = self.won[-1].entry.order
        pairs = zip(self.contest.prize.ties, entry.order[1:], last[1:], strict=True)
        return f"loses the tie-break: {next(TIE_BREAKS[tie] for tie, a, b in pairs if a != b)}"

    def award(self, share: Share) -> Award:
        prize = self.contest.prize
        places = slice(share.place - 1, share.place - 1 + share.tied)
        money, note = prize.amounts[places], ""
        if len(share.pool) > _NAMED:
            note = f"pooled with {len(share.pool) - 1} others{_POOLED}"
        elif share.pool:
            pooled = words.listed([s.entry.player.name for s in share.pool if s is not share])
            note = f"pooled with {pooled}{_POOLED}"
        elif money and share.tied > 1:
            parts = money if len(money) <= _NAMED else [sum(money, Decimal(0))]
            shown = " + ".join(words.money(part, self.currency) for part in parts)
            note = f"{shown} shared by {share.tied}"
        label = " / ".join(dict.fromkeys(filter(None, prize.labels[places])))
        amount = _cents(share.amount) if money or share.amount else None
        figure = self.figure(share.entry)
        return Award(
            self.contest.name,
            share.place,
            share.entry.player,
            amount,
            label,
            figure,
            share.tied > 1,
            note,
        )

    def not_awarded(self) -> str:
        contest, places = self.contest, len(self.contest.prize.purse)
        if len(self.won) >= places:
            return ""
        if self.won:
            return (
                f"Only {len(self.won)} of {places} places awarded: no other player is eligible "
                "and free."
            )
        if not contest.entrants:
            why = "nobody is in this category"
        elif contest.entrants < contest.prize.min_entrants:
            why = f"{words.count(contest.entrants, 'entrant')}, {contest.prize.min_entrants} needed"
        elif any(not entry.obstacle for entry in self.entries):
            why = "everyone eligible takes another prize"
        else:
            reasons = [e.obstacle or "" for e in self.entries if e.player.at not in contest.outside]
            why = f"nobody is eligible ({'; '.join(list(dict.fromkeys(reasons))[:4])})"
        return f"Not awarded: {why}."

    def inversions(self) -> list[Finding]:
        """Players who get less than somebody whom they beat for this prize."""
        found = []
        own = {share.entry.player.at: share for share in self.won}
        for entry in self.entries:
            if not (beaten := self.richest_behind(entry)):
                break
            share = None if entry.obstacle else own.get(entry.player.at) or self.elsewhere(entry)
            if share and _cents(share.amount) < _cents(beaten.amount):
                less, more = (words.money(_cents(s.amount), self.currency) for s in (share, beaten))
                message = (
                    f"{entry.player.name} gets {less}, but is ahead of {beaten.entry.player.name} "
                    f"for {self.contest.name}, who gets {more}. Check what the regulations say."
                )
                found.append(Finding("warning", "prize-inversion", None, message))
        return found
