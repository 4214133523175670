"""A season's events in order, each player's pooled performance, and the improvers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from crosstab import totals, words
from crosstab.model import Finding
from crosstab.options import Rules, SeasonRules
from crosstab.rules import performance
from crosstab.rules.performance import Performance
from crosstab.season import people
from crosstab.season.entries import Entry, Leg
from crosstab.season.matches import Matches

GAMES_IN_A_HALF = 5
_BEYOND_CHANCE = 15  # games; so many do not end alike twice


class Improvement(NamedTuple):
    earlier: Performance
    later: Performance

    @property
    def gain(self) -> int:
        return self.later.tpr - self.earlier.tpr


@dataclass(slots=True, eq=False)
class Standing:
    name: str
    fide_id: str | None
    federation: str | None
    rating: int | None  # the latest
    results: list[tuple[Leg, Entry]]
    pooled: Performance | None
    best: int | None
    improvement: Improvement | None
    reason: str | None
    rank: int | None = None

    @property
    def games(self) -> int:
        return sum(entry.games for _, entry in self.results)


@dataclass
class Season:
    legs: list[Leg]
    rules: Rules
    season_rules: SeasonRules
    needed: int  # events, to be ranked
    standings: list[Standing]
    doubts: list[people.Doubt]
    findings: list[Finding]
    failures: Sequence[tuple[str, str]]

    @property
    def improvers(self) -> list[tuple[Standing, Improvement]]:
        found = [(s, s.improvement) for s in self.standings if s.improvement]
        return sorted(found, key=lambda improver: -improver[1].gain)

    @property
    def provisional(self) -> str:
        reasons = (
            [f"{words.count(len(self.failures), 'file')} could not be read"]
            if self.failures
            else []
        )
        if unsettled := [leg.name for leg in self.legs if leg.provisional]:
            reasons.append(f"results are missing or in doubt in {words.listed(unsettled, most=4)}")
        return words.sentence(", and ".join(reasons)) if reasons else ""


def build(
    given: Sequence[Leg],
    rules: Rules,
    own: SeasonRules,
    matches: Matches,
    failures: Sequence[tuple[str, str]] = (),
) -> Season:
    legs, findings = _once_each(given)
    dated = iter(sorted((leg for leg in legs if leg.start), key=lambda leg: leg.start or date.min))
    legs = [next(dated) if leg.start else leg for leg in legs]
    if (undated := [leg.name for leg in legs if not leg.start]) and len(legs) > 1:
        message = f"Without a date, and so in the order given: {words.listed(undated, most=5)}."
        findings.append(Finding("note", "undated", None, message))
    persons, doubts = people.identify(legs, matches)
    needed = own.min_events or len(legs) // 2 + 1
    standings = [_standing(person, legs, own, needed) for person in persons]
    figures = {s: s.best if own.by == "best" else s.pooled and s.pooled.tpr for s in standings}
    ranked = [standing for standing in standings if not standing.reason]
    for standing, rank in zip(
        ranked, totals.shared_places([figures[s] or 0 for s in ranked]), strict=True
    ):
        standing.rank = rank
    if not ranked:
        most = max((sum(e.games > 0 for _, e in s.results) for s in standings), default=0)
        message = (
            f"Nobody is ranked: it takes {words.count(needed, 'event')}, and nobody has more than "
            f"{most}. Each section counts as an event. Lower it with --min-events."
        )
        findings += [Finding("warning", "nobody-ranked", None, message)] * (most < needed)
    for standing in ranked:
        if standing.rank == 1 and standing.pooled and standing.pooled.notional:
            message = (
                f"{standing.name} leads with a notional figure, from "
                f"{words.count(standing.pooled.games, 'game')}."
            )
            findings.append(Finding("warning", "notional-leader", None, message))
    standings.sort(key=lambda s: (not s.rank, figures[s] is None, -(figures[s] or 0), s.name))
    return Season(legs, rules, own, needed, standings, doubts, findings, failures)


def _once_each(given: Sequence[Leg]) -> tuple[list[Leg], list[Finding]]:
    kept: list[Leg] = []
    alike: dict[bytes, list[int]] = defaultdict(list)
    likes: dict[bytes, Leg] = {}
    findings = []
    for leg in given:
        if twins := [at for at in alike[leg.all_games] if _is_same(kept[at], leg)]:
            twin = kept[twins[0]]
            kept[twins[0]] = replace(twin, start=twin.start or leg.start)
            message = (
                f"{leg.name} ({leg.source}) is the same event as in {twin.source}, and counts once."
            )
            findings.append(Finding("warning", "same-event", None, message))
            continue
        alike[leg.all_games].append(len(kept))
        kept.append(leg)
        earlier = [likes.setdefault(likeness, leg) for likeness in leg.likenesses]
        if other := next((other for other in earlier if other is not leg), None):
            message = (
                f"{leg.source} and {other.source} look like one event, but both count. "
                "If they are one, leave the older file out."
            )
            findings.append(Finding("warning", "similar-event", None, message))
    return kept, findings


def _is_same(one: Leg, other: Leg) -> bool:
    """Of two with the same games. Two short matches may end alike: their dates tell them apart."""
    is_short = sum(entry.games for entry in one.entries) < 2 * _BEYOND_CHANCE
    return not (is_short and one.start and other.start and one.start != other.start)


def _pooled(found: Sequence[Performance]) -> Performance:
    return performance.from_sums(
        sum([p.games for p in found]), sum([p.halves for p in found]), sum([p.total for p in found])
    )


def _standing(person: people.Person, legs: list[Leg], own: SeasonRules, needed: int) -> Standing:
    results = [(legs[at], entry) for at, entry in sorted(person.entries.items())]
    in_doubt = [leg.name for leg, entry in results if entry.withheld]
    counted = [
        (leg, entry.performance) for leg, entry in results if entry.performance and not in_doubt
    ]
    found = [each for _, each in counted]
    full = sorted(each.tpr for leg, each in counted if each.games >= leg.needed)
    best = performance.average(full[-own.best :]) if len(full) >= own.best else None
    played = sum(entry.games > 0 for _, entry in results)
    reason = None
    if in_doubt:
        reason = f"a game is in doubt in {words.listed(in_doubt, most=2)}"
    elif played < needed:
        reason = f"{words.count(played, 'event')}, {needed} needed"
    elif not found:
        reason = "no rated opponent"
    elif (games := sum(each.games for each in found)) < (
        least := min(g.needed for g, _ in results)
    ):
        reason = f"{words.count(games, 'game')}, {least} needed"  # too few even for one event
    elif own.by == "best" and best is None:
        reason = f"{words.count(len(full), 'event')} with enough games, {own.best} needed"
    latest_first = [entry for _, entry in reversed(results)]
    return Standing(
        latest_first[0].name,
        next((entry.fide_id for entry in latest_first if entry.fide_id), None),
        next((entry.federation for entry in latest_first if entry.federation), None),
        next((entry.rating for entry in latest_first if entry.rating), None),
        results,
        _pooled(found) if found else None,
        best,
        _improvement(found, own),
        reason,
    )


def _improvement(found: list[Performance], own: SeasonRules) -> Improvement | None:
    """Of an odd number of events, the middle one belongs to neither half."""
    if len(found) < max(2, own.improver_events):
        return None
    half = len(found) // 2
    halves = Improvement(_pooled(found[:half]), _pooled(found[-half:]))
    sound = all(each.games >= GAMES_IN_A_HALF and not each.notional for each in halves)
    return halves if sound and halves.gain >= own.improver_gain else None
