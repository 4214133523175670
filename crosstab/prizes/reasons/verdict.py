"""One contest explained: its winners, who is next, and why each better player was passed over."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import filterfalse, takewhile

from crosstab.base.words import Joined, Money, Phrase, Text
from crosstab.prizes.contest.contests import Contest, games_needed
from crosstab.prizes.contest.line import Order
from crosstab.prizes.contest.merit import NO_FIGURE
from crosstab.prizes.money.allocation import Allotted
from crosstab.prizes.money.shares import NOTHING, Share, rounded
from crosstab.prizes.reasons import terms
from crosstab.prizes.records import Award, Chance, Outcome, Passed
from crosstab.prizes.regulations.prize import BY_AGE, PrizeFile

_REASONS_SHOWN = 4


class Verdict:
    def __init__(self, allotted: Allotted, file: PrizeFile, numbers: dict[Contest, int]) -> None:
        self.allotted, self.file, self.numbers = allotted, file, numbers  # in the file's order
        self.line, self.won = allotted.line, allotted.shares
        self.contest, self.merit = self.line.contest, self.line.merit
        self.field = self.line.reading.field
        self.awards = {share.who: self._award(share) for share in self.won}

    def outcome(self, section: int) -> Outcome:
        contest, field = self.contest, self.field
        own = [field.sections[at] for at in contest.sections]
        needed = [games_needed(contest.prize.min_games, contest.prize.by, one) for one in own]
        start, end = field.starts[section : section + 2]
        return Outcome(
            contest.name,
            contest.by,
            terms.conditions(contest.prize, contest.by, needed, self.file.currency),
            [award for who, award in self.awards.items() if start <= who < end],
            [self._passed(who, "") for who in self._next_in_line() if start <= who < end],
            _together([*self._won_elsewhere(section), *self._not_awarded()]),
            [who - start for who in contest.members if start <= who < end],
            section,
            self,
        )

    def paid(self, share: Share) -> Decimal:
        return rounded(share.amount, self.file.round_to)

    def _award(self, share: Share) -> Award:
        label: Text = "".join(share.labels)
        if share.labels and share.undecided:
            label = Phrase("{labels:or} (undecided)", labels=share.labels)
        working = share.working
        if (exact := rounded(share.amount)) != self.paid(share):
            working += (Phrase("{exact} rounded down", exact=Money(exact, self.file.currency)),)
        return Award(
            self.contest.name,
            share.place,
            self.field.players[share.who],
            self.paid(share) if share.has_money or share.amount else None,
            label,
            self._figure(share.who),
            share.is_shared,
            Joined(working) if working else "",
        )

    def _figure(self, who: int) -> Text:
        if (figure := self.merit.figures[who]) == NO_FIGURE:
            return ""
        shown = terms.shown(figure, self.contest.by)
        if self.contest.by in ("tpr", "gain") and self.field.players[who].notional:
            return Phrase("{figure} (notional)", figure=shown)
        return shown

    def _passed(self, who: int, reason: Text, outside: bool = False) -> Passed:
        return Passed(self.field.players[who], self._figure(who), reason, outside)

    def rank(self, who: int) -> Order:
        """As far as the order bears on the money."""
        return self.line.orders[who] if self.contest.prize.is_hort else self.line.group_order(who)

    @cached_property
    def _richest_so_far(self) -> tuple[list[Order], list[Share]]:
        """From the last winner up."""
        richest: list[Share] = []
        for share in reversed(self.won):
            richest.append(richest[-1] if richest and richest[-1].amount > share.amount else share)
        return [self.rank(share.who) for share in reversed(self.won)], richest

    def richest_behind(self, who: int, or_level: bool = False) -> Share | None:
        """The best paid of the winners whom this player beat."""
        ranks, richest = self._richest_so_far
        behind = (bisect_right if or_level else bisect_left)(ranks, self.rank(who))
        return richest[behind - 1] if behind else None

    def _next_in_line(self) -> list[int]:
        if self.won:
            for group in self.line.groups():
                if free := [
                    who for who in group if who not in self.awards and self._would_take(who)
                ]:
                    prize = self.contest.prize
                    is_parted = prize.is_hort or (prize.labels and not prize.amounts)
                    return self.line.inseparable(free)[0] if is_parted else sorted(free)
        return []

    def _would_take(self, who: int) -> bool:
        """If the last place fell vacant. One who holds a smaller prize would give that up."""
        if not (held := self.allotted.holders.get(who)):
            return True
        if self.rank(who) >= self.rank(self.won[-1].who):
            return False
        offer, theirs = float(self._amount_for(len(self.won))), self.numbers[held.line.contest]
        return (offer, -self.numbers[self.contest]) > (float(held.amount), -theirs)

    def _amount_for(self, place: int) -> Fraction:
        return self.contest.purse[place - 1] if place <= len(self.contest.purse) else NOTHING

    @cached_property
    def lowest_figure(self) -> float:
        return self.merit.figures[self.won[-1].who] if self.won else -NO_FIGURE

    def _members_passed_over(self) -> list[int]:
        figures, members = self.merit.figures, self.contest.members
        # A game in doubt may yet make a winner.
        found = [w for w in members if figures[w] == NO_FIGURE and self.field.players[w].withheld]
        if self.contest.is_held:
            lowest = NO_FIGURE if self.allotted.places_left else self.lowest_figure
            found += [who for who in members if NO_FIGURE < figures[who] >= lowest]
        return found

    def passed_over(self, section: int, outsiders: bool) -> list[Passed]:
        start, end = self.field.starts[section : section + 2]
        figures, lowest = self.merit.figures, self.lowest_figure
        ahead = [who for who in self.contest.field if figures[who] >= lowest]
        shut_out = self.contest.category.outsiders(ahead)
        if not outsiders:
            shut_out = {who: one for who, one in shut_out.items() if not one.is_plain(who)}
        chosen = [*shut_out, *self._members_passed_over()]
        chosen = sorted(who for who in chosen if start <= who < end and who not in self.awards)
        found = []
        for who in self.line.in_order(chosen):
            if condition := shut_out.get(who):
                found.append(self._passed(who, condition.why_not(who), condition.is_plain(who)))
            else:
                found.append(self._passed(who, self._reason(who)))
        return found

    def _reason(self, who: int) -> Text:
        if obstacle := self.merit.obstacle(who):
            return obstacle
        self.line.reach(who)
        if share := self.allotted.holders.get(who):
            return self._took_another(share)
        last = self.line.orders[self.won[-1].who] if self.won else ()
        for step, own, theirs in zip(
            self.line.steps, self.line.orders[who][1:], last[1:], strict=False
        ):
            if own != theirs:
                return Phrase("loses the tie-break: {tie}", tie=terms.tie_name(step))
        return Phrase("one prize a player")

    def _took_another(self, share: Share) -> Text:
        if rival := self.richest_behind(share.who, or_level=True):
            here = rival.amount
        else:  # the place left over, or the last one, lost on a tie-break
            here = self._amount_for(min(len(self.won) + 1, len(self.contest.purse)))
        place, prize = share.place, share.line.contest.name
        if rival and rival.who in share.pool:
            return Phrase("shares the same pool, listed under {prize}", prize=prize)
        if share.amount > here:
            return Phrase(
                "takes {place:ordinal} place in {prize}, worth more", place=place, prize=prize
            )
        return Phrase(
            "takes {place:ordinal} place in {prize}; one prize a player", place=place, prize=prize
        )

    @cached_property
    def _places(self) -> dict[int, int]:
        """Of the eligible, by the figure alone."""
        eligible = list(filterfalse(self.merit.obstacle, self.line.ranked))
        figures = [self.merit.figures[who] for who in eligible]
        firsts = dict(zip(reversed(figures), range(len(figures), 0, -1), strict=True))
        return dict(zip(eligible, map(firsts.__getitem__, figures), strict=True))

    def places(self, section: int) -> dict[int, int]:
        start, end = self.field.starts[section : section + 2]
        if len(self.field.sections) == 1:
            return self._places
        return {who - start: place for who, place in self._places.items() if start <= who < end}

    def chance(self, section: int, at: int) -> Chance:
        who = self.field.starts[section] + at
        name, by, among = self.contest.name, self.contest.by, len(self._places)
        if obstacle := self.merit.obstacle(who):
            return Chance(name, by, None, among, None, obstacle, None)
        figure, place = self.merit.figures[who], self._places[who]
        if who in self.awards or not self.contest.is_held:
            return Chance(name, by, place, among, None, None, self.awards.get(who))
        if self.allotted.places_left or figure >= self.lowest_figure:
            return Chance(name, by, place, among, None, self._reason(who), None)
        short_by = None if by in BY_AGE else self.lowest_figure - figure  # it would tell their age
        return Chance(name, by, place, among, short_by, None, None)

    def _won_elsewhere(self, section: int) -> Iterator[Text]:
        winners = [
            Phrase("{name} in {section}", name=award.player.name, section=own.event.name)
            for who, award in self.awards.items()
            if (own := self.field.section(who)) is not self.field.sections[section]
        ]
        if winners:
            yield Phrase("Won in other sections by {winners:and}.", winners=winners)

    def _not_awarded(self) -> Iterator[Text]:
        places, left = self.contest.prize.place_count, self.allotted.places_left
        if left and self.won:
            yield Phrase(
                "Only {given} of {places} places awarded: no other player is eligible and free.",
                given=places - left,
                places=places,
            )
        elif left:
            yield Phrase("Not awarded: {why}.", why=self._why_nobody())
        elif self.allotted.unspent:
            yield Phrase("Nobody is left to take what is over an unrated player's limit.")

    def _why_nobody(self) -> Text:
        contest = self.contest
        if not contest.members:
            return Phrase("nobody is in this category")
        if not contest.is_held:
            return Phrase(
                "{n} entrant, {needed} needed",
                "{n} entrants, {needed} needed",
                n=len(contest.members),
                needed=contest.prize.min_entrants,
            )
        if self.line.group(0):
            return Phrase("everyone eligible takes another prize")
        reasons = {str(reason): reason for reason in map(self.merit.obstacle, self.line.ranked)}
        shown = list(reasons.values())[:_REASONS_SHOWN]
        return Phrase("nobody is eligible ({reasons:parts})", reasons=shown)

    def contenders(self) -> Iterator[list[int]]:
        """The groups down to that of the last winner."""
        last = self.line.group_order(self.won[-1].who) if self.won else (-NO_FIGURE,)
        return takewhile(lambda group: self.line.group_order(group[0]) >= last, self.line.groups())


def _together(sentences: list[Text]) -> Text:
    return Joined(sentences, " ") if sentences else ""
