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
from crosstab.seasons import calendar, circuit, doubts, people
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
    best: int | None
    improvement: Improvement | None
    points: float | None = None  # only in a season that goes by points
    figure: float | None = None  # the one that ranks
    reason: Text | None = None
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
        """The last that an event gave."""
        return self.latest("fide_id")  # type: ignore[no-any-return]

    @property
    def federation(self) -> str | None:
        """The last that an event gave."""
        return self.latest("federation")  # type: ignore[no-any-return]

    @property
    def national_id(self) -> str:
        """The last that an event gave, or else empty."""
        ids = (stage.national_ids[e.at] for stage, e in self.results[::-1] if stage.national_ids)
        return next(filter(None, ids), "")

    @property
    def rating(self) -> int | None:
        """The last that an event gave."""
        return self.latest("rating")  # type: ignore[no-any-return]

    @property
    def first_rating(self) -> int | None:
        """The first that an event gave."""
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
    doubts: list[doubts.Doubt]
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
    own: SeasonRules,
    matches: Matches,
    hints: Hints,
    prizes: PrizeFile,
    failures: Sequence[Failure] = (),
) -> Season:
    """The season of some events, with each player found across them and ranked."""
    stages, findings = calendar.in_order(circuit.weighted(given, own.weights, failures), hints)
    if POINTS.name in (own.season_by, *(prize.by for prize in prizes.prizes)):
        stages, about_points = circuit.scored(stages, own, hints)
        findings += about_points
    register = people.identify(stages, matches)
    # Points reward turning up by themselves, so a circuit needs no minimum.
    needed = own.min_events or (1 if own.season_by == "points" else len(stages) // 2 + 1)
    standings = []
    for person in register.people:
        results = [(stages[at], entry) for at, entry in sorted(person.entries.items())]
        standings.append(_standing(results, own, needed))
    standings = _ranked(standings)
    findings += _about_the_top(standings, own, needed)
    return Season(
        stages, rules, own, needed, standings, doubts.found_in(register), findings, failures
    )


def _ranked(standings: list[Standing]) -> list[Standing]:
    eligible = [standing for standing in standings if not standing.reason]
    ranks = numbers.shared_places([standing.figure or 0 for standing in eligible])
    ranked = [replace(standing, rank=rank) for standing, rank in zip(eligible, ranks, strict=True)]
    ranked += [standing for standing in standings if standing.reason]
    return sorted(ranked, key=lambda s: (not s.rank, s.figure is None, -(s.figure or 0), s.name))


def _about_the_top(standings: list[Standing], own: SeasonRules, needed: int) -> list[Finding]:
    most = max((_events_played(standing.results) for standing in standings), default=0)
    if most < needed:
        return [
            Finding.warning(
                Code.NOBODY_RANKED,
                Phrase(
                    "Nobody is ranked: it takes {n:whole} event, and nobody has more than {most}. "
                    "Each section counts as an event. Lower it with {@min_events}.",
                    "Nobody is ranked: it takes {n:whole} events, and nobody has more than "
                    "{most}. Each section counts as an event. Lower it with {@min_events}.",
                    n=needed,
                    most=most,
                ),
            )
        ]
    leaders = [s for s in standings if s.rank == 1 and own.season_by != "points"]
    return [
        Finding.warning(
            Code.NOTIONAL_LEADER,
            Phrase(
                "{name} leads with a notional figure, from {n:whole} game.",
                "{name} leads with a notional figure, from {n:whole} games.",
                name=leader.name,
                n=leader.pooled.games,
            ),
        )
        for leader in leaders
        if leader.pooled and leader.pooled.notional
    ]


def _events_played(results: Results) -> int:
    return sum(entry.games > 0 for _, entry in results)


def _pooled(found: Sequence[Performance]) -> Performance:
    return performance.from_sums(
        sum(each.games for each in found),
        sum(each.halves for each in found),
        sum(each.total for each in found),
    )


def _standing(results: Results, own: SeasonRules, needed: int) -> Standing:
    is_sound = not any(entry.withheld for _, entry in results)
    counted = [(stage, e.performance) for stage, e in results if e.performance and is_sound]
    found = [each for _, each in counted]
    full = {
        at: entry.performance.tpr
        for at, (stage, entry) in enumerate(results)
        if is_sound and entry.performance and entry.performance.games >= stage.needed
    }
    tprs = sorted(full.values())[-_best(own) :]
    best = performance.average(tprs) if len(tprs) == _best(own) else None
    improvement = _improvement(counted, _first_rating(results), own)
    standing = Standing(results, _pooled(found) if found else None, best, improvement)
    if own.season_by == "points":
        return _by_points(standing, own.best, needed)
    reason = _obstacle(results, standing.pooled, needed)
    if own.season_by == "best":
        reason = reason or _too_few_full(len(full), _best(own))
        dropped = _dropped(results, full, _best(own))
        return replace(standing, figure=best, reason=reason, dropped=dropped)
    return replace(standing, figure=standing.pooled.tpr if standing.pooled else None, reason=reason)


def _best(own: SeasonRules) -> int:
    return own.best or _BEST_TPRS


def _dropped(results: Results, figures: Mapping[int, float], best: int | None) -> tuple[int, ...]:
    """The places of the results that are not among the best. Of equals, the earlier counts."""
    kept = set(sorted(figures, key=lambda at: -figures[at])[:best])
    return tuple(at for at in range(len(results)) if at not in kept)


def _by_points(standing: Standing, best: int | None, needed: int) -> Standing:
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


def _obstacle(results: Results, pooled: Performance | None, needed: int) -> Text | None:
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
    counted: list[tuple[Stage, Performance]], first_rating: int | None, own: SeasonRules
) -> Improvement | None:
    """The two halves of an improver's season. Of an odd number, the middle event is in neither.

    Somebody who began badly and stays below their rating has recovered, and not improved.
    """
    if len(counted) < own.improver_events:
        return None
    half = len(counted) // 2
    stages, found = [stage for stage, _ in counted], [each for _, each in counted]
    earlier, later = _pooled(found[:half]), _pooled(found[-half:])
    is_sound = all(one.games >= GAMES_IN_A_HALF and not one.notional for one in (earlier, later))
    rise = Improvement(earlier, later, stages[:half], stages[-half:])
    has_risen = rise.gain >= own.improver_gain and later.tpr > (first_rating or 0)
    return rise if is_sound and has_risen else None
