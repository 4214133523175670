"""One contest explained: its winners, who is next, and why each better player was passed over."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import filterfalse, takewhile

from msgspec.structs import replace

from crosstab.base.entrant import Need
from crosstab.base.measures import NO_FIGURE
from crosstab.base.words import Joined, Money, Phrase, Text
from crosstab.prizes import eligibility, terms
from crosstab.prizes.allocation.rules import Allocation
from crosstab.prizes.allocation.shares import NOTHING, Order, Share, Stake, rounded
from crosstab.prizes.contests import Ranking, TeamRanking
from crosstab.prizes.field import HIGHEST
from crosstab.prizes.prize import PrizeFile
from crosstab.prizes.prize_list import Award, Chance, Outcome, Passed, TeamRow

_REASONS_SHOWN = 4


def explained(
    rankings: Sequence[Ranking], allocations: Sequence[Allocation], file: PrizeFile
) -> list["Decision"]:
    """The decision of each contest of a file."""
    names: dict[Hashable, Text] = {one.contest.stake: one.contest.name for one in rankings}
    order = {one.contest.stake: number for number, one in enumerate(rankings)}
    awarded: dict[Stake, dict[int, Award]] = {}
    decisions = []
    for ranking, allocation in zip(rankings, allocations, strict=True):
        workings = terms.Workings(ranking.field, file.currency, names)
        decisions.append(Decision(ranking, allocation, file, order, awarded, workings))
        awarded[ranking.contest.stake] = decisions[-1].awards
    return decisions


class Decision:
    """One contest, once its places are handed out. It gives the reasons of a prize list."""

    def __init__(
        self,
        ranking: Ranking,
        allocation: Allocation,
        file: PrizeFile,
        order: dict[Stake, int],
        awarded: dict[Stake, dict[int, Award]],
        workings: terms.Workings,
    ) -> None:
        self.ranking, self.allocation, self.file = ranking, allocation, file
        self.contest, self.field, self.won = ranking.contest, ranking.field, allocation.shares
        self._order, self._awarded = order, awarded  # of all the file's contests
        self._workings = workings
        self._joint = self._joint_winners()
        self.awards = {share.entry: self._award(share) for share in self.won}

    def outcome(self, section: int) -> Outcome:
        """The contest as one section sees it."""
        contest, field, ranking = self.contest, self.field, self.ranking
        here = field.entries(section)
        category = [one - here.start for one in contest.members if one in here]
        if isinstance(ranking, TeamRanking):  # the terms speak of its players, and none competes
            field, category = ranking.players.field, []
        return Outcome(
            contest.name,
            contest.measure,
            terms.of_contest(ranking.as_set, field, self.file.currency),
            [award for entry, award in self.awards.items() if entry in here],
            [self._passed(entry, "") for entry in self._next_in_line() if entry in here],
            _together([*self._won_elsewhere(section), *self._not_awarded()]),
            category,
            section,
            self,
            [award for entry, award in self._listed() if entry in here],
            self._team_table() if section == contest.rosters[0] else (),
        )

    def _joint_winners(self) -> dict[int, Share]:
        """Those who tie with a winner and share their pool, but brought in a class prize."""
        found, winners = {}, {share.entry for share in self.won}
        pools = {id(share.pool): share for share in reversed(self.won) if share.pool}
        for share in pools.values():  # the first winner in each
            level = next(group for group in self.ranking.groups() if share.entry in group)
            for entry in (one for one in level if one in share.pool and one not in winners):
                held = self.allocation.holders.get(entry)
                if held and held.stake.precedence >= share.stake.precedence:
                    found[entry] = share
        return found

    def _place(self, share: Share) -> int:
        """Behind three joint winners the next is fourth, though they used up only two places."""
        if not self._joint:
            return share.place
        everyone = [*(one.entry for one in self.won), *self._joint]
        ahead = sum(self.rank(entry) > self.rank(share.entry) for entry in everyone)
        return max(share.place, ahead + 1)

    def _listed(self) -> list[tuple[int, Award]]:
        """The winners in order, with the joint winners among them."""
        found = dict(self.awards)
        for entry, beside in self._joint.items():
            paid = self._awarded[self.allocation.holders[entry].stake][entry]
            found[entry] = replace(
                self.awards[beside.entry],
                player=self.field.entrants[entry],
                amount=None,
                label="",
                note=paid.note,
                band_rating=self._band_rating(entry),
                paid_under=paid,
            )
        listed = list(found.items())
        return sorted(listed, key=lambda pair: pair[1].place) if self._joint else listed

    def _team_table(self) -> list[TeamRow]:
        if not isinstance(ranking := self.ranking, TeamRanking):
            return []
        places: dict[int, int] = {}
        for group in ranking.groups():
            places |= dict.fromkeys(group, len(places) + 1)
        players, rows = ranking.players, []
        for entry in [*places, *filter(ranking.why_not, ranking.by_figure)]:
            counted = [
                (players.field.entrants[one], players.contest.measure.shown(players.figures[one]))
                for one in ranking.teams.counted[entry]
            ]
            team, reason = self.field.entrants[entry], ranking.why_not(entry) or ""
            rows.append(TeamRow(places.get(entry), team, self._figure(entry), counted, reason))
        return rows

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
            self._place(share),
            self.field.entrants[share.entry],
            self.paid(share) if share.has_money or share.amount else None,
            label,
            self._figure(share.entry),
            share.is_shared or any(share.place == one.place for one in self._joint.values()),
            Joined(working) if working else "",
            not share.stake.is_for_all,
            self._band_rating(share.entry),
        )

    def _band_rating(self, entry: int) -> Text:
        column = self.contest.prize.band.rating
        if not column or self.contest.prize.team:
            return ""
        if not (rating := self.field.band_ratings(column)[entry]):
            return ""
        if column == HIGHEST:
            return Phrase("rated {rating}", rating=rating)
        return Phrase("rated {rating} ({column})", rating=rating, column=column)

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
        ranking = self.ranking
        return ranking.orders[entry] if self.contest.prize.is_hort else ranking.group_order(entry)

    @cached_property
    def _richest_so_far(self) -> tuple[list[Order], list[Share]]:
        """From the last winner up: the rank of each, and the best paid share up to them."""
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
        offer = float(self._amount_for(len(self.won))), -self._order[self.contest.stake]
        return offer > (float(held.amount), -self._order[held.stake])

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
        here = self.field.entries(section)
        figures, lowest = self.ranking.figures, self.lowest_figure
        ahead = [entry for entry in self.contest.concerned if figures[entry] >= lowest]
        basis = self.ranking.basis
        shut_out = eligibility.outsiders(self.contest.category, basis, ahead)
        plain = {entry for entry, one in shut_out.items() if one.is_plainly_outside(basis, entry)}
        chosen = [entry for entry in shut_out if outsiders or entry not in plain]
        chosen += self._members_passed_over()
        others = set(chosen).difference(self.awards, self._joint)
        found = []
        for entry in self.ranking.in_order(sorted(one for one in others if one in here)):
            if entry in shut_out:
                reason = shut_out[entry].why_not(basis, entry) or ""
                found.append(self._passed(entry, reason, entry in plain))
            else:
                found.append(self._passed(entry, self._reason(entry)))
        return found

    def _reason(self, entry: int) -> Text:
        if reason := self.ranking.why_not(entry):
            return reason
        self.ranking.reach(entry)
        share = self.allocation.holders.get(entry)
        if share and not self._has_lost_a_tie_for_more(share):
            return self._took_another(share)
        last = self.ranking.orders[self.won[-1].entry] if self.won else ()
        for tie, own, theirs in zip(
            self.ranking.tie_breaks, self.ranking.orders[entry][1:], last[1:], strict=False
        ):
            if own != theirs:
                return Phrase("loses the tie-break: {tie}", tie=tie.label)
        return Phrase("one prize a player")

    def _has_lost_a_tie_for_more(self, share: Share) -> bool:
        """Whether somebody holds another prize only because a tie-break here went against them."""
        if self.allocation.places_left or not self.won:
            return False
        last = self.won[-1]
        return self.rank(share.entry) < self.rank(last.entry) and share.worth < last.worth

    def _took_another(self, share: Share) -> Text:
        rival = self.richest_behind(share.entry, or_level=True)
        taken = self._awarded[share.stake][share.entry]
        place, prize = taken.place, taken.prize
        if not rival:  # the place left over, or the last one, lost on a tie-break
            here = [self._amount_for(min(len(self.won) + 1, len(self.contest.stake.amounts)))]
        elif rival.entry in share.pool:
            return Phrase("shares the same pool, listed under {prize}", prize=prize)
        elif self.rank(share.entry) > self.rank(rival.entry):  # and so would not have to share
            here = [rival.amount, self._amount_for(rival.place)]
        else:
            here = [rival.amount]
        if float(share.amount) > max(map(float, here)):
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
        here = self.field.entries(section)
        if len(self.field.rosters) == 1:
            return self._places
        return {entry - here.start: place for entry, place in self._places.items() if entry in here}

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
        if self.contest.prize.team and winners:
            first = self.field.rosters[self.contest.rosters[0]].name
            names = self.field.names(list(self.awards))
            yield Phrase("Won by {names:and}; see {section}.", names=names, section=first)
        elif winners:
            yield Phrase("Won in other sections by {winners:and}.", winners=winners)

    def _not_awarded(self) -> Iterator[Text]:
        places, left = self.contest.prize.place_count, self.allocation.places_left
        if left and self.won and self.contest.prize.team:
            yield Phrase(
                "Only {given} of {places} places awarded: no other team is eligible and free.",
                given=places - left,
                places=places,
            )
        elif left and self.won:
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
                n=len(self.field.present(contest.members)),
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
