"""The prizes of an event or a season as they are presented: captions, sums and certificates."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.entrant import Entrant, Team
from crosstab.base.measures import STANDING
from crosstab.base.words import Money, say
from crosstab.prizes.prize_list import Award, Outcome, Passed, PrizeList
from crosstab.reports import arithmetic, season_view, view
from crosstab.reports.analysis import Analysis
from crosstab.seasons.standings import Season

_PASSED_IN_ALL = 1000  # named on the cards of one list; each of the rest has it in their entry
_PASSED_AT_LEAST = 5  # on each card


class Certificate(NamedTuple):
    """One winner's certificate, with all that they won."""

    player: Entrant
    awards: list[tuple[Award, Outcome]]
    is_on_own_scale: bool

    @property
    def performance(self) -> str:
        """The sentence on the winner's TPR and score, if they have one; or on a team's players."""
        player = self.player
        if isinstance(player, Team):
            names = [member.name for member in player.members]
            return say("Won by {names}.", names=words.listed(names, len(names)))
        if not (found := player.performance):
            return ""
        tpr = arithmetic.tpr(found)
        if self.is_on_own_scale:
            tpr = say("{figure} on the event's own scale", figure=tpr)
        return say(
            "A performance rating of {tpr}, with a score of {score}.",
            tpr=tpr,
            score=arithmetic.out_of(found.score, found.games),
        )


class Prizegiving(NamedTuple):
    """The prizes of an event or a season, with what a page or a workbook says around them."""

    title: str
    day: date | None
    provisional: str  # why
    prizes: PrizeList
    has_ratings: bool = True
    is_on_own_scale: bool = False

    @property
    def has_a_main_prize(self) -> bool:
        """Whether the first prize stands out. It does not in a series, such as board prizes."""
        first = [contest.prize for contest in self.prizes.contests[:2]]
        return len(first) < 2 or first[0] is not first[1]

    def money(self, award: Award) -> str:
        """An award's amount with the currency, if it has one."""
        amount = (award.paid_under or award).amount
        return "" if amount is None else str(Money(amount, self.prizes.currency))

    def caption(self, award: Award, outcome: Outcome) -> str:
        """The line under a winner's name."""
        player, figure = award.player, view.figure(award, outcome)
        # The only winner here may have come third, in a contest across sections.
        is_alone = len(outcome.listed) == 1 and award.place == 1 and not award.shared
        parts = [] if is_alone else [view.place(award)]
        rating = str(award.band_rating) or (view.rated(player) if self.has_ratings else "")
        parts += [figure, view.members(award) or player.team or rating]
        if (
            self.prizes.is_default
            and len(self.prizes.awards) == 1
            and not player.team
            and outcome.measure is not STANDING
        ):
            parts.append(say("finished {place:ordinal}", place=player.standing))
        if award.amount is not None:
            parts.append(str(award.label))
        if award.paid_under:
            parts.append(say("paid under {prize}", prize=award.paid_under.prize))
        return " · ".join(filter(None, parts))

    def sums(self, outcome: Outcome) -> dict[str, list[str]]:
        """Each sum behind an amount, with the winners whose it is."""
        found = defaultdict(list)
        for award in outcome.listed:
            if award.note:
                found[str(award.note)].append(award.player.name)
        return found

    def passed_over(self, outcome: Outcome) -> tuple[list[Passed], int]:
        """The players passed over whom a prize's card names, and how many more there are."""
        most = max(_PASSED_AT_LEAST, _PASSED_IN_ALL // len(self.prizes.outcomes))
        return outcome.passed_inside[:most], len(outcome.passed_inside[most:])

    @property
    def certificates(self) -> list[Certificate]:
        """One for each winner, with all that they won."""
        won = defaultdict(list)
        for outcome in self.prizes.outcomes:
            for award in outcome.listed:
                won[award.player].append((award, outcome))
        return [Certificate(player, awards, self.is_on_own_scale) for player, awards in won.items()]


def of_event(analysis: Analysis) -> Prizegiving:
    """The prizegiving of one event or section."""
    event = analysis.event
    return Prizegiving(
        event.name,
        event.facts.start,
        analysis.provisional,
        analysis.prizes,
        event.has_ratings,
        analysis.is_on_own_scale,
    )


def of_season(season: Season) -> list[Prizegiving]:
    """The prizegiving of a season, or none if it has no prizes."""
    if not season.prizes:
        return []
    return [Prizegiving(season_view.title(season), None, season.provisional, season.prizes)]
