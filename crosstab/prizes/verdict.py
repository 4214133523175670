"""One contest explained: its winners, who is next, and why each better player was passed over."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import takewhile

from crosstab.base.words import Phrase, Text
from crosstab.prizes import terms
from crosstab.prizes.allocation import Allotted
from crosstab.prizes.contests import Contest, games_needed
from crosstab.prizes.line import Order
from crosstab.prizes.merit import NO_FIGURE
from crosstab.prizes.prize import PrizeFile
from crosstab.prizes.records import Award, Chance, Outcome, Passed
from crosstab.prizes.shares import NOTHING, Share, rounded
from crosstab.prizes.terms import Joined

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
        needed = [games_needed(contest.prize.min_games, contest.by, one) for one in own]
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
        return Award(
            self.contest.name,
            share.place,
            self.field.players[share.who],
            self.paid(share) if share.has_money or share.amount else None,
            label,
            self._figure(share.who),
            share.is_shared,
            Joined(share.working) if share.working else "",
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
        for group in self.line.groups() if self.won else ():
            if free := [who for who in group if who not in self.awards and self._would_take(who)]:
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
        offer, theirs = self._amount_for(len(self.won)), self.numbers[held.line.contest]
        return (offer, -self.numbers[self.contest]) > (held.amount, -theirs)

    def _amount_for(self, place: int) -> Fraction:
        return self.contest.purse[place - 1] if place <= len(self.contest.purse) else NOTHING

    @cached_property
    def lowest_figure(self) -> float:
        return self.merit.figures[self.won[-1].who] if self.won else -NO_FIGURE

    def _is_passed_over(self, who: int) -> bool:
        inside, figure = who in self.contest.inside, self.merit.figures[who]
        if figure == NO_FIGURE:  # a game in doubt may yet make a winner
            return inside and self.field.players[who].withheld
        has_room = inside and self.allotted.places_left > 0
        return self.contest.is_held and (has_room or figure >= self.lowest_figure)

    def passed_over(self, section: int, outsiders: bool) -> list[Passed]:
        start, end = self.field.starts[section : section + 2]
        figures, everyone = self.merit.figures, self.contest.field
        ahead = [who for who in everyone if figures[who] >= self.lowest_figure]
        shut_out = self.contest.category.outsiders(ahead)
        if not outsiders:
            shut_out = {who: one for who, one in shut_out.items() if not one.is_plain(who)}
        chosen = [*shut_out, *filter(self._is_passed_over, self.contest.members)]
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
        if share.amount > here:
            return Phrase(
                "takes {place:ordinal} place in {prize}, worth more", place=place, prize=prize
            )
        return Phrase(
            "takes {place:ordinal} place in {prize}; one prize a player", place=place, prize=prize
        )

    @cached_property
    def _eligible_figures(self) -> list[float]:
        """Rising."""
        merit = self.merit
        return [merit.figures[who] for who in reversed(self.line.ranked) if not merit.obstacle(who)]

    def chance(self, section: int, at: int) -> Chance:
        who, figures = self.field.starts[section] + at, self._eligible_figures
        name, by, among = self.contest.name, self.contest.by, len(figures)
        if obstacle := self.merit.obstacle(who):
            return Chance(name, by, None, among, None, obstacle, None)
        figure = self.merit.figures[who]
        place = among - bisect_right(figures, figure) + 1
        if who in self.awards or not self.contest.is_held:
            return Chance(name, by, place, among, None, None, self.awards.get(who))
        if self.allotted.places_left or figure >= self.lowest_figure:
            return Chance(name, by, place, among, None, self._reason(who), None)
        return Chance(name, by, place, among, self.lowest_figure - figure, None, None)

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
