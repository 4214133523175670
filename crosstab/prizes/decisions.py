"""One contest explained: its winners, who is next, and why each better player was passed over."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import filterfalse, takewhile

from crosstab.base.entrant import Need
from crosstab.base.measures import NO_FIGURE
from crosstab.base.words import Joined, Money, Phrase, Text
from crosstab.prizes import terms
from crosstab.prizes.allocation.rules import Allocation
from crosstab.prizes.allocation.shares import NOTHING, Order, Share, Stake, rounded
from crosstab.prizes.contests import Ranking
from crosstab.prizes.field import Field
from crosstab.prizes.prize import PrizeFile
from crosstab.prizes.prize_list import Award, Chance, Outcome, Passed

_REASONS_SHOWN = 4


def explained(
    rankings: Sequence[Ranking], allocations: Sequence[Allocation], field: Field, file: PrizeFile
) -> list["Decision"]:
    """The decision of each contest of a file."""
    numbers = {one.contest.stake: number for number, one in enumerate(rankings)}
    names: dict[Hashable, Text] = {one.contest.stake: one.contest.name for one in rankings}
    workings = terms.Workings(field, file.currency, names)
    pairs = zip(rankings, allocations, strict=True)
    return [Decision(*pair, file, numbers, workings) for pair in pairs]


class Decision:
    """One contest, once its places are handed out. It gives the reasons of a prize list."""

    def __init__(
        self,
        ranking: Ranking,
        allocation: Allocation,
        file: PrizeFile,
        numbers: dict[Stake, int],
        workings: terms.Workings,
    ) -> None:
        self.ranking, self.allocation, self.file = ranking, allocation, file
        self.contest, self.field, self.won = ranking.contest, ranking.field, allocation.shares
        self._numbers = numbers  # of all contests, in the file's order
        self._workings = workings
        self.awards = {share.entry: self._award(share) for share in self.won}

    def outcome(self, section: int) -> Outcome:
        """The contest as one section sees it."""
        contest, field = self.contest, self.field
        start, end = field.starts[section : section + 2]
        return Outcome(
            contest.name,
            contest.measure,
            terms.of_contest(contest, field, self.file.currency),
            [award for entry, award in self.awards.items() if start <= entry < end],
            [self._passed(entry, "") for entry in self._next_in_line() if start <= entry < end],
            _together([*self._won_elsewhere(section), *self._not_awarded()]),
            [entry - start for entry in contest.members if start <= entry < end],
            section,
            self,
        )

    def paid(self, share: Share) -> Decimal:
        """A share's amount, rounded down as the file says."""
        return rounded(share.amount, self.file.round_to)

    def _award(self, share: Share) -> Award:
        label: Text = "".join(share.labels)
        if share.labels and share.undecided:
            label = Phrase("{labels:or} (undecided)", labels=share.labels)
        working = self._workings.of(share)
        if (exact := rounded(share.amount)) != self.paid(share):
            working.append(Phrase("{exact} rounded down", exact=Money(exact, self.file.currency)))
        return Award(
            self.contest.name,
            share.place,
            self.field.entrants[share.entry],
            self.paid(share) if share.has_money or share.amount else None,
            label,
            self._figure(share.entry),
            share.is_shared,
            Joined(working) if working else "",
        )

    def _figure(self, entry: int) -> Text:
        if (figure := self.ranking.figures[entry]) == NO_FIGURE:
            return ""
        shown = self.contest.measure.shown(figure)
        if self.contest.measure.may_be_notional and self.field.entrants[entry].notional:
            return Phrase("{figure} (notional)", figure=shown)
        return shown

    def _passed(self, entry: int, reason: Text, outside: bool = False) -> Passed:
        return Passed(self.field.entrants[entry], self._figure(entry), reason, outside)

    def rank(self, entry: int) -> Order:
        """An entrant's order, as far as it bears on the money."""
        return (
            self.ranking.orders[entry]
            if self.contest.prize.is_hort
            else self.ranking.group_order(entry)
        )

    @cached_property
    def _richest_so_far(self) -> tuple[list[Order], list[Share]]:
        """From the last winner up."""
        richest: list[Share] = []
        for share in reversed(self.won):
            richest.append(richest[-1] if richest and richest[-1].amount > share.amount else share)
        return [self.rank(share.entry) for share in reversed(self.won)], richest

    def richest_behind(self, entry: int, or_level: bool = False) -> Share | None:
        """The best paid of the winners whom this player beat."""
        ranks, richest = self._richest_so_far
        behind = (bisect_right if or_level else bisect_left)(ranks, self.rank(entry))
        return richest[behind - 1] if behind else None

    def _next_in_line(self) -> list[int]:
        prize = self.contest.prize
        is_parted = prize.is_hort or (prize.labels and not prize.amounts)
        for group in self.ranking.groups() if self.won else ():
            if free := [
                entry for entry in group if entry not in self.awards and self._would_take(entry)
            ]:
                return self.ranking.inseparable(free)[0] if is_parted else sorted(free)
        return []

    def _would_take(self, entry: int) -> bool:
        """If the last place fell vacant. One who holds a smaller prize would give that up."""
        if not (held := self.allocation.holders.get(entry)):
            return True
        if self.rank(entry) >= self.rank(self.won[-1].entry):
            return False
        offer, theirs = float(self._amount_for(len(self.won))), self._numbers[held.stake]
        return (offer, -self._numbers[self.contest.stake]) > (float(held.amount), -theirs)

    def _amount_for(self, place: int) -> Fraction:
        amounts = self.contest.stake.amounts
        return amounts[place - 1] if place <= len(amounts) else NOTHING

    @cached_property
    def lowest_figure(self) -> float:
        """The last winner's figure. Without a winner, no figure reaches it."""
        return self.ranking.figures[self.won[-1].entry] if self.won else -NO_FIGURE

    def _members_passed_over(self) -> list[int]:
        figures, members = self.ranking.figures, self.contest.members
        # A game in doubt may yet make a winner.
        found = [w for w in members if figures[w] == NO_FIGURE and self.field.entrants[w].withheld]
        if self.contest.stake.is_held:
            lowest = NO_FIGURE if self.allocation.places_left else self.lowest_figure
            found += [entry for entry in members if NO_FIGURE < figures[entry] >= lowest]
        return found

    def passed_over(self, section: int, outsiders: bool) -> list[Passed]:
        """Those of a section whose figure would have done, perhaps with the plain outsiders."""
        start, end = self.field.starts[section : section + 2]
        figures, lowest = self.ranking.figures, self.lowest_figure
        ahead = [entry for entry in self.contest.concerned if figures[entry] >= lowest]
        shut_out = self.contest.outsiders(self.field, ahead)
        basis = self.ranking.basis
        plain = {entry for entry, one in shut_out.items() if one.is_plainly_outside(basis, entry)}
        chosen = [entry for entry in shut_out if outsiders or entry not in plain]
        chosen += self._members_passed_over()
        chosen = sorted(
            entry for entry in chosen if start <= entry < end and entry not in self.awards
        )
        found = []
        for entry in self.ranking.in_order(chosen):
            reason = (
                shut_out[entry].why_not(basis, entry) if entry in shut_out else self._reason(entry)
            )
            found.append(self._passed(entry, reason or "", entry in plain))
        return found

    def _reason(self, entry: int) -> Text:
        if reason := self.ranking.why_not(entry):
            return reason
        self.ranking.reach(entry)
        if share := self.allocation.holders.get(entry):
            return self._took_another(share)
        last = self.ranking.orders[self.won[-1].entry] if self.won else ()
        for tie, own, theirs in zip(
            self.ranking.tie_breaks, self.ranking.orders[entry][1:], last[1:], strict=False
        ):
            if own != theirs:
                return Phrase("loses the tie-break: {tie}", tie=tie.label)
        return Phrase("one prize a player")

    def _took_another(self, share: Share) -> Text:
        if rival := self.richest_behind(share.entry, or_level=True):
            here = rival.amount
        else:  # the place left over, or the last one, lost on a tie-break
            here = self._amount_for(min(len(self.won) + 1, len(self.contest.stake.amounts)))
        place, prize = share.place, self._workings.prize_names[share.stake]
        if rival and rival.entry in share.pool:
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
        eligible = list(filterfalse(self.ranking.why_not, self.ranking.by_figure))
        figures = [self.ranking.figures[entry] for entry in eligible]
        firsts = dict(zip(reversed(figures), range(len(figures), 0, -1), strict=True))
        return dict(zip(eligible, map(firsts.__getitem__, figures), strict=True))

    def places(self, section: int) -> dict[int, int]:
        """The place of each eligible entrant of a section, by the figure alone."""
        start, end = self.field.starts[section : section + 2]
        if len(self.field.rosters) == 1:
            return self._places
        return {
            entry - start: place for entry, place in self._places.items() if start <= entry < end
        }

    def chance(self, section: int, at: int) -> Chance:
        """Where one entrant of a section stands."""
        entry = self.field.starts[section] + at
        name, measure, among = self.contest.name, self.contest.measure, len(self._places)
        if reason := self.ranking.why_not(entry):
            return Chance(name, measure, None, among, None, reason, None)
        figure, place = self.ranking.figures[entry], self._places[entry]
        if entry in self.awards or not self.contest.stake.is_held:
            return Chance(name, measure, place, among, None, None, self.awards.get(entry))
        if self.allocation.places_left or figure >= self.lowest_figure:
            return Chance(name, measure, place, among, None, self._reason(entry), None)
        # In a prize by age, the gap would tell theirs.
        short_by = None if Need.BIRTHS in measure.needs else self.lowest_figure - figure
        return Chance(name, measure, place, among, short_by, None, None)

    def _won_elsewhere(self, section: int) -> Iterator[Text]:
        winners = [
            Phrase("{name} in {section}", name=award.player.name, section=own.name)
            for entry, award in self.awards.items()
            if (own := self.field.roster(entry)) is not self.field.rosters[section]
        ]
        if winners:
            yield Phrase("Won in other sections by {winners:and}.", winners=winners)

    def _not_awarded(self) -> Iterator[Text]:
        places, left = self.contest.prize.place_count, self.allocation.places_left
        if left and self.won:
            yield Phrase(
                "Only {given} of {places} places awarded: no other player is eligible and free.",
                given=places - left,
                places=places,
            )
        elif left:
            yield Phrase("Not awarded: {why}.", why=self._why_nobody())
        elif self.allocation.unspent:
            yield Phrase("Nobody is left to take what is over an unrated player's limit.")

    def _why_nobody(self) -> Text:
        contest = self.contest
        if not contest.members:
            return Phrase("nobody is in this category")
        if not contest.stake.is_held:
            return Phrase(
                "{n} entrant, {needed} needed",
                "{n} entrants, {needed} needed",
                n=len(contest.members),
                needed=contest.prize.min_entrants,
            )
        if self.ranking.group(0):
            return Phrase("everyone eligible takes another prize")
        reasons = {
            str(reason): reason for reason in map(self.ranking.why_not, self.ranking.by_figure)
        }
        shown = list(reasons.values())[:_REASONS_SHOWN]
        return Phrase("nobody is eligible ({reasons:parts})", reasons=shown)

    def contenders(self) -> Iterator[list[int]]:
        """The groups down to that of the last winner."""
        last = self.ranking.group_order(self.won[-1].entry) if self.won else (-NO_FIGURE,)
        return takewhile(
            lambda group: self.ranking.group_order(group[0]) >= last, self.ranking.groups()
        )


def _together(sentences: list[Text]) -> Text:
    return Joined(sentences, " ") if sentences else ""
