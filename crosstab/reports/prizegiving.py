"""The prizes of an event or a season as they are presented: captions, sums and certificates."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.entrant import Entrant, Team
from crosstab.base.measures import STANDING
from crosstab.base.words import Money, say
from crosstab.prizes.field import national_ids
from crosstab.prizes.prize import UNDATED_JUNIOR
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
    def prizes(self) -> list[tuple[str, str]]:
        """Each prize's name, and under it the place, the cup or medal, and the figure."""
        found = []
        for award, outcome in self.awards:
            name = str(award.prize).replace(str(UNDATED_JUNIOR), say("Best junior"))
            # Beside the place in the prize, a second place would only puzzle.
            figure = (
                words.points(self.player.points) if outcome.measure is STANDING else award.figure
            )
            parts = [view.place(award), str(award.label), str(figure)]
            found.append((name, " · ".join(filter(None, parts))))
        return found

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
    last_day: date | None
    provisional: str  # why
    prizes: PrizeList
    has_ratings: bool = True
    is_on_own_scale: bool = False
    is_over: bool = True  # no game is still to be played
    national_ids: Sequence[str] = ()  # one for each player, if the file has them

    @property
    def has_winners(self) -> bool:
        """Whether anybody is to be called."""
        return any(outcome.listed for outcome in self.prizes.outcomes)

    @property
    def ceremony(self) -> list[tuple[Outcome, list[Award]]]:
        """The prizes and their winners in the order in which they are called: the best last."""
        found = []
        for contest, outcome in zip(self.prizes.contests, self.prizes.outcomes, strict=True):
            found.append((outcome, _best_first(outcome.listed, contest.stake.labels)[::-1]))
        return found[::-1]

    def national_id(self, winner: Entrant) -> str:
        """A winner's number in their own federation, if the file has it. A team has none."""
        is_known = self.national_ids and not isinstance(winner, Team)
        return self.national_ids[winner.at] if is_known else ""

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
        """The line under a winner's name: "2nd · 7 points · rated 2492"."""
        player = award.player
        # The only winner here may have come third, in a contest across sections.
        is_alone = len(outcome.listed) == 1 and award.place == 1 and not award.shared
        rating = str(award.band_rating) or (view.rated(player) if self.has_ratings else "")
        parts = [
            "" if is_alone else view.place(award),
            view.figure(award, outcome),
            view.members(award) or player.team or rating,
            self._standing(award, outcome),
            "" if award.amount is None else str(award.label),  # else it stands beside the name
            say("paid under {prize}", prize=award.paid_under.prize) if award.paid_under else "",
        ]
        return " · ".join(filter(None, parts))

    def _standing(self, award: Award, outcome: Outcome) -> str:
        """Where the best performer of an event without prizes stands in the tournament."""
        is_the_one = self.prizes.is_default and len(self.prizes.awards) == 1
        if not is_the_one or award.player.team or outcome.measure is STANDING:
            return ""
        if self.is_over:
            return say("finished {place:ordinal}", place=award.player.standing)
        return say("so far in {place:ordinal} place", place=award.player.standing)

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


def _best_first(awards: Sequence[Award], labels: Sequence[str]) -> list[Award]:
    """By place, and among those who share one, by their cup or medal."""

    def order(award: Award) -> tuple[int, int]:
        label = str(award.label)
        return award.place, labels.index(label) if label and label in labels else len(labels)

    return sorted(awards, key=order)


def of_event(analysis: Analysis) -> Prizegiving:
    """The prizegiving of one event or section."""
    event = analysis.event
    return Prizegiving(
        event.name,
        event.facts.end or event.facts.start,
        analysis.provisional,
        analysis.prizes,
        event.has_ratings,
        analysis.is_on_own_scale,
        is_over=not event.unfinished,
        national_ids=national_ids(event),
    )


def of_season(season: Season) -> list[Prizegiving]:
    """The prizegiving of a season, or none if it has no prizes."""
    if not season.prizes:
        return []
    title, ids = season_view.title(season), [one.national_id for one in season.standings]
    return [
        Prizegiving(
            title,
            season.last_day,
            season.provisional,
            season.prizes,
            national_ids=ids if any(ids) else (),
        )
    ]
