"""The prize list of one section, as the reports take it. Every `Text` needs `str()`."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from itertools import filterfalse
from math import inf
from typing import NamedTuple, Protocol

from msgspec import Struct

from crosstab.base.entrant import Entrant, Team
from crosstab.base.findings import Finding
from crosstab.base.measures import Measure
from crosstab.base.text import fold
from crosstab.base.words import Joined, Phrase, Text
from crosstab.prizes.contests import Contest


class Award(Struct, frozen=True):
    """One entrant's place in one prize, with what it brings."""

    prize: Text
    place: int
    player: Entrant
    amount: Decimal | None
    label: Text
    figure: Text
    shared: bool
    note: Text  # the sum behind the amount, where it is not simply the place's
    is_ranked: bool = True  # or else everyone who is eligible gets the prize
    band_rating: Text = ""  # where the prize goes by another rating than the player's own
    paid_under: "Award | None" = None  # for a joint winner who brought another prize into the pool

    @property
    def members(self) -> Sequence[Entrant]:
        """Those who counted, if the winner is a team."""
        return self.player.members if isinstance(self.player, Team) else ()


class TeamRow(Struct, frozen=True):
    """A team's line in the table of one prize."""

    place: int | None  # None if it is not eligible
    team: Entrant
    figure: Text
    counted: list[tuple[Entrant, Text]]  # its members who count, each with their figure
    reason: Text  # why it is not eligible


class Passed(Struct, frozen=True, gc=False):
    """An entrant who did not get a prize, and why."""

    player: Entrant
    figure: Text
    reason: Text
    outside: bool  # plainly not in the category


class Chance(Struct, frozen=True):
    """Where a player stands in a prize whose category they are in."""

    prize: Text
    measure: Measure
    place: int | None  # among the eligible, by the figure alone; None if not eligible
    among: int  # how many are eligible
    short_by: float | None  # of the last winner's figure; None unless behind
    reason: Text | None  # why not eligible, or why passed over
    award: Award | None

    @property
    def text(self) -> Text:
        """The chance in a few words."""
        if self.place is None:
            return Phrase("not eligible: {reason}", reason=self.reason)
        stands = Phrase("{place:ordinal} of {among}", place=self.place, among=self.among)
        if self.short_by:
            return Joined([stands, self.measure.short_by(self.short_by)], ", ")
        return Joined([stands, self.reason]) if self.reason else stands


class Reasons(Protocol):
    """Why entrants did not win. Worked out when asked for: there may be one for each of them."""

    def passed_over(self, section: int, outsiders: bool) -> list[Passed]:
        """Those of a section whose figure would have done, perhaps with the plain outsiders."""

    def places(self, section: int) -> dict[int, int]:
        """The place of each eligible entrant of a section, by the figure alone."""

    def chance(self, section: int, at: int) -> Chance:
        """Where one entrant of a section stands."""


class Outcome(Struct, frozen=True, eq=False, dict=True):
    """What became of one contest, as one section sees it."""

    name: Text
    measure: Measure
    terms: Text
    awards: list[Award]
    next_in_line: list[Passed]
    not_awarded: Text  # why the prize, or some place of it, goes to nobody in this section
    category: list[int]  # who is in it, as places in the list of players
    section: int
    reasons: Reasons
    listed: list[Award]  # to be read out: the awards, and joint winners who are paid elsewhere
    teams: Sequence[TeamRow] = ()  # the table, if teams compete

    @cached_property
    def passed_over(self) -> list[Passed]:
        """Everyone whose figure would have done. In a large open, most are outside."""
        return self.reasons.passed_over(self.section, outsiders=True)

    @cached_property
    def passed_inside(self) -> list[Passed]:
        """Those of `passed_over` who are not plainly outside, at far less cost."""
        return self.reasons.passed_over(self.section, outsiders=False)


class Payee(NamedTuple):
    """An entrant with all that they are handed."""

    player: Entrant
    awards: list[Award]
    total: Decimal

    @property
    def is_a_team(self) -> bool:
        """Whether it is a team, for which somebody has to sign."""
        return isinstance(self.player, Team)


class PrizeList(Struct, frozen=True, dict=True):
    """The prizes of one section or of a season, with their winners and the fund."""

    outcomes: list[Outcome]
    currency: str
    fund: Decimal
    not_awarded: Decimal
    findings: list[Finding]
    contests: Sequence[Contest]  # one for each outcome
    rule: Text  # how the prizes were allocated, in whole sentences
    is_default: bool  # the organizer set no prize

    @cached_property
    def awards(self) -> list[Award]:
        """Those of all prizes, in order."""
        return [award for outcome in self.outcomes for award in outcome.awards]

    @property
    def paid(self) -> Decimal:
        """The money that is handed out."""
        return _total(self.awards)

    @property
    def left_by_rounding(self) -> Decimal:
        """The money that was awarded, but rounded away."""
        return self.fund - self.not_awarded - self.paid

    @property
    def bands(self) -> list[int]:
        """Where the prizes' rating bands meet."""
        bands = [contest.prize.band for contest in self.contests]
        return sorted({edge for b in bands for edge in (b.rating_from, b.rating_under) if edge})

    @cached_property
    def payees(self) -> list[Payee]:
        """The treasurer's list: all who are handed money or a label, by name, and teams last."""
        won: dict[Entrant | str, list[Award]] = defaultdict(list)
        for award in self.awards:
            if award.amount or award.label:  # a team has other members in each prize
                won[award.player.name if award.members else award.player].append(award)
        found = [Payee(own[0].player, own, _total(own)) for own in won.values()]
        return sorted(found, key=lambda payee: (payee.is_a_team, fold(payee.player.name)))

    @cached_property
    def _entered(self) -> dict[int, dict[int, float]]:
        """By player, their place in each outcome whose category they are in, by its number."""
        found: dict[int, dict[int, float]] = defaultdict(dict)
        for number, outcome in enumerate(self.outcomes):
            places = outcome.reasons.places(outcome.section)
            for at in outcome.category:
                found[at][number] = places.get(at, inf)
        return found

    def chances(self, player: Entrant) -> list[Chance]:
        """Where a player stands in each prize that they could have won, or did."""
        return [self._chance(player, number) for number in self._entered.get(player.at, ())]

    def nearest(self, player: Entrant, most: int) -> tuple[list[Chance], int]:
        """The best of the chances that came to nothing, and how many more there are."""
        places = self._entered.get(player.at, {})
        missed = list(filterfalse(self._won[player].__contains__, places))
        if len(missed) > most:
            missed.sort(key=places.__getitem__)
        return [self._chance(player, number) for number in missed[:most]], len(missed[most:])

    @cached_property
    def _won(self) -> dict[Entrant, set[int]]:
        found = defaultdict(set)
        for number, outcome in enumerate(self.outcomes):
            for award in outcome.awards:
                found[award.player].add(number)
        return found

    def _chance(self, player: Entrant, number: int) -> Chance:
        outcome = self.outcomes[number]
        return outcome.reasons.chance(outcome.section, player.at)


def _total(awards: list[Award]) -> Decimal:
    return sum((award.amount for award in awards if award.amount), Decimal(0))
