"""Each player's season: the pooled performance, the best results, the points and the improvers."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import numbers, words
from crosstab.base.findings import Code, Failure, Finding
from crosstab.base.measures import NO_RATED_OPPONENT, POINTS, too_few_games
from crosstab.base.options import Hints, Rules, SeasonRules
from crosstab.base.words import Phrase, Text
from crosstab.prizes.prize import PrizeFile
from crosstab.prizes.prize_list import PrizeList
from crosstab.rules import performance
from crosstab.rules.performance import Performance
from crosstab.seasons import calendar, circuit, people
from crosstab.seasons.entries import Entry, Stage
from crosstab.seasons.matches import Matches

GAMES_IN_A_HALF = 5
_BEST_TPRS = 3  # unless the user says how many
Results = list[tuple[Stage, Entry]]


class Improvement(Struct, frozen=True):
    """A player's pooled performance in the earlier and in the later half of their events."""

    earlier: Performance
    later: Performance
    earlier_events: list[Stage]
    later_events: list[Stage]

    @property
    def gain(self) -> int:
        """How far the later TPR lies above the earlier."""
        return self.later.tpr - self.earlier.tpr


class Standing(Struct, frozen=True, eq=False):
    """One player's line in the season's table."""

    results: Results
    pooled: Performance | None
    best: int | None  # the mean of their best TPRs
    improvement: Improvement | None
    points: float | None = None  # only in a season that goes by points
    figure: float | None = None  # the one that ranks
    reason: Text | None = None  # why they have no rank
    rank: int | None = None
    dropped: Collection[int] = ()  # the places in `results` of those that are not among the best

    def latest(self, column: str) -> Any:
        """Their last known value in a field of `Entry`."""
        for _, entry in reversed(self.results):
            if value := getattr(entry, column):
                return value
        return None

    @property
    def name(self) -> str:
        """As their last event spells it."""
        return self.results[-1][1].name

    @property
    def fide_id(self) -> str | None:
        """The last FIDE ID that an event gave."""
        return self.latest("fide_id")  # type: ignore[no-any-return]

    @property
    def federation(self) -> str | None:
        """The last federation that an event gave."""
        return self.latest("federation")  # type: ignore[no-any-return]

    @property
    def national_id(self) -> str:
        """The last national ID that an event gave, or else empty."""
        ids = (stage.national_ids[e.at] for stage, e in self.results[::-1] if stage.national_ids)
        return next(filter(None, ids), "")

    @property
    def rating(self) -> int | None:
        """The last rating that an event gave."""
        return self.latest("rating")  # type: ignore[no-any-return]

    @property
    def first_rating(self) -> int | None:
        """The first rating that an event gave."""
        return _first_rating(self.results)

    @property
    def games(self) -> int:
        """The games that they played in all events."""
        return sum(entry.games for _, entry in self.results)


class Season(Struct, frozen=True, dict=True):
    """The events of a season, and the standings over them."""

    stages: list[Stage]
    rules: Rules
    season_rules: SeasonRules
    needed: int  # events, to be ranked
    standings: list[Standing]
    doubts: list[people.Doubt]
    findings: list[Finding]
    failures: Sequence[Failure]
    prizes: PrizeList | None = None
    title: str | None = None
    pages: Sequence[str] = ()  # the address of each event's page, where those are written too

    @cached_property
    def places(self) -> Mapping[Stage, int]:
        """Each event's place in the season, from 0."""
        return {stage: at for at, stage in enumerate(self.stages)}

    @property
    def best(self) -> int:
        """How many of a player's TPRs are averaged."""
        return _best(self.season_rules)

    @property
    def last_day(self) -> date | None:
        """The day on which it ended, unless its last event has no date."""
        if not self.stages or not self.stages[-1].start:
            return None
        return max(filter(None, (stage.end or stage.start for stage in self.stages)))

    @property
    def order_is_guessed(self) -> bool:
        """Whether an event has no date, so that its place in the season is uncertain."""
        return any(finding.code is Code.UNDATED for finding in self.findings)

    @property
    def improvers(self) -> list[tuple[Standing, Improvement]]:
        """Those whose performance rose enough, the largest rise first."""
        found = [(s, s.improvement) for s in self.standings if s.improvement]
        return sorted(found, key=lambda improver: -improver[1].gain)

    @property
    def provisional(self) -> str:
        """Why the season is provisional, in a sentence; empty if it is not."""
        reasons = []
        if failed := len(self.failures):
            reasons.append(
                words.say("{n} file could not be read", "{n} files could not be read", n=failed)
            )
        if unsettled := [stage.name for stage in self.stages if stage.provisional]:
            events = words.listed(unsettled, most=4)
            reasons.append(words.say("results are missing or in doubt in {events}", events=events))
        if any(found.answers and found.severity == "error" for found in self.findings):
            reasons.append(words.say("a winner hangs on an open question"))
        return words.sentence(words.listed(reasons)) if reasons else ""


def build(
    given: Sequence[Stage],
    rules: Rules,
    season_rules: SeasonRules,
    matches: Matches,
    hints: Hints,
    prizes: PrizeFile,
    failures: Sequence[Failure] = (),
) -> Season:
    """The season of some events, with each player found across them and ranked."""
    weighted = circuit.weighted(given, season_rules.weights, failures)
    stages, findings = calendar.in_order(weighted, hints)
    if POINTS.name in (season_rules.season_by, *(prize.by for prize in prizes.prizes)):
        stages, about_points = circuit.scored(stages, season_rules, hints)
        findings += about_points
    register = people.identify(stages, matches)
    # Points reward turning up by themselves, so a circuit needs no minimum.
    usual = 1 if season_rules.season_by == "points" else len(stages) // 2 + 1
    needed = season_rules.min_events or usual
    standings = []
    for person in register.people:
        results = [(stages[at], entry) for at, entry in sorted(person.entries.items())]
        standings.append(_standing(results, season_rules, needed))
    standings = _ranked(standings)
    findings += _about_the_top(standings, season_rules, needed)
    return Season(
        stages, rules, season_rules, needed, standings, people.doubts(register), findings, failures
    )


def _ranked(standings: list[Standing]) -> list[Standing]:
    """The standings in order, with their ranks. The unranked follow, by their figures too."""
    eligible = [standing for standing in standings if not standing.reason]
    ranks = numbers.shared_places([standing.figure or 0 for standing in eligible])
    ranked = [replace(standing, rank=rank) for standing, rank in zip(eligible, ranks, strict=True)]
    ranked += [standing for standing in standings if standing.reason]
    return sorted(ranked, key=lambda s: (not s.rank, s.figure is None, -(s.figure or 0), s.name))


def _about_the_top(
    standings: list[Standing], season_rules: SeasonRules, needed: int
) -> list[Finding]:
    """The warnings that nobody is ranked, or that a leader's figure is notional."""
    most = max((_events_played(standing.results) for standing in standings), default=0)
    if most < needed:
        text = Phrase(
            "Nobody is ranked: it takes {n:whole} event, and nobody has more than {most}. "
            "Each section counts as an event. Lower it with {@min_events}.",
            "Nobody is ranked: it takes {n:whole} events, and nobody has more than "
            "{most}. Each section counts as an event. Lower it with {@min_events}.",
            n=needed,
            most=most,
        )
        return [Finding.warning(Code.NOBODY_RANKED, text)]
    if season_rules.season_by == "points":
        return []
    findings = []
    for standing in standings:
        if standing.rank == 1 and standing.pooled and standing.pooled.notional:
            text = Phrase(
                "{name} leads with a notional figure, from {n:whole} game.",
                "{name} leads with a notional figure, from {n:whole} games.",
                name=standing.name,
                n=standing.pooled.games,
            )
            findings.append(Finding.warning(Code.NOTIONAL_LEADER, text))
    return findings


def _events_played(results: Results) -> int:
    return sum(entry.games > 0 for _, entry in results)


def _pooled(found: Sequence[Performance]) -> Performance:
    return performance.from_sums(
        sum(each.games for each in found),
        sum(each.halves for each in found),
        sum(each.total for each in found),
    )


def _standing(results: Results, season_rules: SeasonRules, needed: int) -> Standing:
    """A player's figures over the season, as yet without a rank."""
    counted = []
    full_tprs = {}  # from the events with enough games, by their place in `results`
    if not any(entry.withheld for _, entry in results):
        for at, (stage, entry) in enumerate(results):
            if found := entry.performance:
                counted.append((stage, found))
                if found.games >= stage.needed:
                    full_tprs[at] = found.tpr
    pooled = _pooled([found for _, found in counted]) if counted else None
    best_of = _best(season_rules)
    best_tprs = sorted(full_tprs.values())[-best_of:]
    best = performance.average(best_tprs) if len(best_tprs) == best_of else None
    improvement = _improvement(counted, _first_rating(results), season_rules)
    standing = Standing(results, pooled, best, improvement)

    if season_rules.season_by == "points":
        return _by_points(standing, season_rules.best, needed)
    reason = _why_unranked(results, pooled, needed)
    if season_rules.season_by == "best":
        reason = reason or _too_few_full(len(full_tprs), best_of)
        dropped = _dropped(results, full_tprs, best_of)
        return replace(standing, figure=best, reason=reason, dropped=dropped)
    return replace(standing, figure=pooled.tpr if pooled else None, reason=reason)


def _best(season_rules: SeasonRules) -> int:
    return season_rules.best or _BEST_TPRS


def _dropped(results: Results, figures: Mapping[int, float], best: int | None) -> tuple[int, ...]:
    """The places of the results that are not among the best. Of equals, the earlier counts."""
    kept = set(sorted(figures, key=lambda at: -figures[at])[:best])
    return tuple(at for at in range(len(results)) if at not in kept)


def _by_points(standing: Standing, best: int | None, needed: int) -> Standing:
    """A standing with the sum of its best points, as a circuit ranks it."""
    entries = [entry for _, entry in standing.results]
    scores = {at: entry.season_points for at, entry in enumerate(entries)}
    dropped = _dropped(standing.results, scores, best)
    # Shared places give thirds, and totals that look equal are a tie.
    points = round(float(sum(score for at, score in scores.items() if at not in dropped)), 2)
    reason = _too_few(sum(entry.games > 0 or entry.points > 0 for entry in entries), needed)
    return replace(standing, points=points, figure=points, reason=reason, dropped=dropped)


def _too_few_full(events: int, needed: int) -> Text | None:
    if events >= needed:
        return None
    return Phrase(
        "{n} event with enough games, {needed} needed",
        "{n} events with enough games, {needed} needed",
        n=events,
        needed=needed,
    )


def _too_few(events: int, needed: int) -> Text | None:
    if events >= needed:
        return None
    return Phrase(
        "{n} event, {needed} needed", "{n} events, {needed} needed", n=events, needed=needed
    )


def _why_unranked(results: Results, pooled: Performance | None, needed: int) -> Text | None:
    """What keeps a player out of a ranking by performance, if anything."""
    if in_doubt := [stage.name for stage, entry in results if entry.withheld]:
        return Phrase("a game is in doubt in {events:and}", events=in_doubt)
    if reason := _too_few(_events_played(results), needed):
        return reason
    if not pooled:
        return NO_RATED_OPPONENT
    for_one_event = min(stage.needed for stage, _ in results)
    return too_few_games(pooled.games, pooled.games, for_one_event)


def _first_rating(results: Results) -> int | None:
    return next((entry.rating for _, entry in results if entry.rating), None)


def _improvement(
    counted: list[tuple[Stage, Performance]], first_rating: int | None, season_rules: SeasonRules
) -> Improvement | None:
    """The two halves of an improver's season. Of an odd number, the middle event is in neither.

    Somebody who began badly and stays below their rating has recovered, and not improved.
    """
    if len(counted) < season_rules.improver_events:
        return None
    half = len(counted) // 2
    stages, found = [stage for stage, _ in counted], [each for _, each in counted]
    earlier, later = _pooled(found[:half]), _pooled(found[-half:])
    is_sound = all(one.games >= GAMES_IN_A_HALF and not one.notional for one in (earlier, later))
    rise = Improvement(earlier, later, stages[:half], stages[-half:])
    has_risen = rise.gain >= season_rules.improver_gain and later.tpr > (first_rating or 0)
    return rise if is_sound and has_risen else None
