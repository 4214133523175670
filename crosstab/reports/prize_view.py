"""What reports say of prizes: each award, the totals, and the prizegiving with its certificates."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.entrant import Entrant, Team
from crosstab.base.measures import STANDING
from crosstab.base.words import Money, Text, say
from crosstab.event.model import Player
from crosstab.event.people import national_ids
from crosstab.prizes.prize import UNDATED_JUNIOR
from crosstab.prizes.prize_list import Award, Outcome, Passed, PrizeList, TeamRow
from crosstab.reports import arithmetic, player_view
from crosstab.reports.analysis import Analysis

_PASSED_IN_ALL = 1000  # named on the cards of one list; each of the rest has it in their entry
_PASSED_AT_LEAST = 5  # on each card


def place(award: Award) -> str:
    """The place of an award: "2nd", or "2nd (tied)". A prize for all has none."""
    if not award.is_ranked:
        return ""
    if award.shared:
        return say("{place:ordinal} (tied)", place=award.place)
    return say("{place:ordinal}", place=award.place)


def _prize_and_place(award: Award) -> str:
    """An award by name: "Main, 2nd"."""
    return ", ".join(filter(None, (str(award.prize), place(award))))


def prizes_and_places(won: Sequence[Award]) -> str:
    """Several awards by name: "Main, 2nd; Juniors, 1st"."""
    return words.parts(map(_prize_and_place, won))


def figure(award: Award, outcome: Outcome) -> str:
    """What stands beside the place. Where the place is the figure, the points say more."""
    if outcome.measure is not STANDING:
        return str(award.figure)
    points, standing = words.points(award.player.points), award.player.standing
    if standing == award.place:
        return str(points)
    return say("{points}, {place:ordinal} overall", points=points, place=standing)


def members(award: Award) -> str:
    """The names of those who counted for a team; empty for a player."""
    return words.parts(member.name for member in award.members)


def counted(row: TeamRow) -> str:
    """Those who counted for a team, each with their figure."""
    return words.parts(f"{member.name} ({figure})" for member, figure in row.counted)


def reward(award: Award, currency: str) -> str:
    """What a winner is handed: the money, and any cup or medal."""
    if own := award.paid_under:
        return say("{reward} (paid under {prize})", reward=reward(own, currency), prize=own.prize)
    money = "" if award.amount is None else Money(award.amount, currency)
    return words.listed(filter(None, (money, award.label)))


def handed(award: Award, currency: str) -> str:
    """An award as the treasurer's list has it: "Main, 2nd: €50"."""
    return str(words.labelled(_prize_and_place(award), reward(award, currency)))


def winning(award: Award, currency: str) -> str:
    """The sentence on one award: the prize, the place and what is handed over."""
    what = ", ".join(filter(None, (place(award), reward(award, currency))))
    return str(words.labelled(award.prize, f"{what} ({award.note})." if award.note else f"{what}."))


def of_player(player: Player, analysis: Analysis) -> list[str]:
    """What they won, and where they stand in each other prize that they could have won."""
    listed = analysis.prizes
    found = [winning(award, listed.currency) for award in listed.awards if award.player is player]
    missed = [chance for chance in listed.chances(player) if not chance.award]
    return found + [str(words.labelled(chance.prize, f"{chance.text}.")) for chance in missed]


def by_winner(awards: Iterable[Award]) -> dict[int, list[Award]]:
    """Each player's own awards, by their place in the list of players; none for the others."""
    won = defaultdict(list)
    for award in awards:
        if not award.members:
            won[award.player.at].append(award)
    return won


def first_winners(analysis: Analysis) -> list[Award]:
    """The first place of the first prize that was awarded; several if it is shared."""
    outcome = next((outcome for outcome in analysis.prizes.outcomes if outcome.awards), None)
    return [award for award in outcome.awards if award.place == 1] if outcome else []


def amount_of(won: Sequence[Award]) -> Decimal | None:
    """The money of several awards; None if none of them has any."""
    amounts = [award.amount for award in won if award.amount is not None]
    return sum(amounts, Decimal(0)) if amounts else None


def provisionally(what: Text, why: str) -> str:
    """A name, with "(provisional)" behind it if there is a reason."""
    return say("{what} (provisional)", what=what) if why else str(what)


def treasurer(prizes: PrizeList) -> str:
    """The sentence on how much of the fund is paid; empty without a fund."""
    if not prizes.fund:
        return ""
    paid, fund = Money(prizes.paid, prizes.currency), Money(prizes.fund, prizes.currency)
    parts = [say("{paid} of a fund of {fund}", paid=paid, fund=fund)]
    if prizes.not_awarded:
        parts.append(say("{rest} not awarded", rest=Money(prizes.not_awarded, prizes.currency)))
    if left := prizes.left_by_rounding:
        parts.append(say("{rest} left over by rounding", rest=Money(left, prizes.currency)))
    return say("Total to pay: {sums:parts}.", sums=parts)


def grand_total(paid: Sequence[Decimal], currency: str) -> str:
    """The sentence on what several events pay together; empty for one."""
    if len(paid) < 2 or not any(paid):
        return ""
    total = Money(sum(paid, Decimal(0)), currency)
    return say("Total to pay in all {events} events: {total}.", events=len(paid), total=total)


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
            is_by_place = outcome.measure is STANDING
            achieved = words.points(self.player.points) if is_by_place else award.figure
            parts = [place(award), str(award.label), str(achieved)]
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
        rating = str(award.band_rating) or (player_view.rated(player) if self.has_ratings else "")
        parts = [
            "" if is_alone else place(award),
            figure(award, outcome),
            members(award) or player.team or rating,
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


def prizegiving(analysis: Analysis) -> Prizegiving:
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
