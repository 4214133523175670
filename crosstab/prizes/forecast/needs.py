"""Before the end of the last round: who needs what, for a norm or for a prize."""

import sys
from dataclasses import dataclass, field, replace

from crosstab.base.findings import Code, Finding
from crosstab.base.options import MEASURES
from crosstab.base.results import Kind
from crosstab.base.words import Phrase, Text
from crosstab.figures import last_round, norm_needs, norms
from crosstab.figures.last_round import LastRound
from crosstab.figures.norm_needs import NormNeed
from crosstab.figures.section import Section, work_out
from crosstab.prizes.contest.field import Field, Interpretation
from crosstab.prizes.contest.merit import NO_FIGURE, Merits
from crosstab.prizes.forecast import races
from crosstab.prizes.forecast.races import Race
from crosstab.prizes.records import PrizeList
from crosstab.rules.norms import GAMES
from crosstab.rules.rating import LOWEST

_BY_OWN_GAMES = (*MEASURES, "percent")


@dataclass(frozen=True)
class Needs:
    round: int  # the last
    last: LastRound | None  # None before it is paired
    seeks_norms: bool
    norms: list[NormNeed]
    races: list[Race] = field(default_factory=list)
    undecidable: list[Text] = field(default_factory=list)  # prizes that hang on other games too


def before_last_round(section: Section, prizes: PrizeList) -> Needs | None:
    event = section.event
    if not event.unfinished:
        return None
    if all(game.kind is not Kind.UNFINISHED for game in event.games):
        return _before_pairing(section)
    if not (last := last_round.paired(section)):
        return None
    seeks_norms = norms.are_sought(event, section.rules)
    for_norms = norm_needs.once_paired(section, last) if seeks_norms else []
    return Needs(event.rounds, last, seeks_norms, for_norms, *_races(section, prizes, last))


def about_the_unrated(section: Section, found: Needs | None) -> list[Finding]:
    """How to fix their value, where the last round can still move it."""
    if not (found and found.last and found.last.may_move):
        return []
    text = Phrase(
        "What the unrated count as can still move in the last round, and their opponents' "
        "performances with it. To fix it beforehand, announce a value and give it, as in "
        "{@unrated:{value}}.",
        value=section.unrated if isinstance(section.unrated, int) else LOWEST,
    )
    return [Finding.note(Code.UNRATED_MAY_MOVE, text)]


def if_one_more_round(section: Section) -> Needs | None:
    """A table need not show the round to come. Norm events mostly have 9, 11 or 13."""
    event = section.event
    is_swiss = event.has_rounds and not event.meetings
    if event.unfinished or not is_swiss or event.rounds % 2 or event.rounds < GAMES - 1:
        return None
    longer = replace(event, facts=replace(event.facts, planned_rounds=event.rounds + 1))
    return _before_pairing(*work_out([longer], replace(section.rules, tie_breaks=())))


def _before_pairing(section: Section) -> Needs | None:
    """A performance depends on the opponent, so only norms can be foretold."""
    event = section.event
    if event.length != event.rounds + 1 or not norms.are_sought(event, section.rules):
        return None
    return Needs(event.rounds + 1, None, True, norm_needs.before_pairing(section))


def _races(section: Section, prizes: PrizeList, last: LastRound) -> tuple[list[Race], list[Text]]:
    # Final places hang on everyone's games, so nobody is barred here for finishing high.
    unplaced = [sys.maxsize] * section.event.size
    merits = {
        ending: Merits(Interpretation(Field([played]), standings=unplaced), list(prizes.excluded))
        for ending, played in last.endings.items()
    }
    found, undecidable = [], []
    for contest, outcome in zip(prizes.contests, prizes.outcomes, strict=True):
        if contest.by not in _BY_OWN_GAMES or not contest.is_held:
            continue
        if len(contest.sections) > 1 or last.behind.intersection(outcome.category):
            undecidable.append(contest.name)
            continue
        figures: dict[int, dict[int, float]] = {at: {} for at in outcome.category}
        for ending, each in merits.items():
            merit = each.for_contest(contest)
            for at, own in figures.items():
                own[ending] = NO_FIGURE if merit.obstacle(at) else merit.figures[at]
        prize = contest.prize
        race = races.run(
            contest.name, contest.by, prize.place_count, figures, last, section.players
        )
        others = [] if prize.stack else _also_in(race, prizes)
        by_opponents = contest.by not in ("w-we", "percent")
        may_move = by_opponents and not last.may_move.isdisjoint(outcome.category)
        found.append(
            race._replace(other_prizes=others, exclude_top=prize.exclude_top, may_move=may_move)
        )
    return [race for race in found if race.contenders], undecidable


def _also_in(race: Race, prizes: PrizeList) -> list[Text]:
    running = {player.at for player in race.sure_of_a_place + race.may_get_a_place}
    return [
        contest.name
        for contest, outcome in zip(prizes.contests, prizes.outcomes, strict=True)
        if contest.name is not race.prize
        and contest.is_held
        and not contest.prize.stack
        and not running.isdisjoint(outcome.category)
    ]
