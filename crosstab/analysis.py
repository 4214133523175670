"""One event under one set of rules: the figures, the ranking, the prizes and what to beware of."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from crosstab import options, words
from crosstab.event import Event
from crosstab.figures import norms, ranking, reconcile, seeding
from crosstab.figures.players import time_control, work_out
from crosstab.figures.ranking import Upset
from crosstab.figures.records import Player
from crosstab.figures.sums import Sums, Unrated, about_ratings
from crosstab.model import CrosstabError, Finding
from crosstab.options import Measure, Rules
from crosstab.prizes import awards, contests, prize, readings
from crosstab.prizes.prize import PrizeFile
from crosstab.rules.norm_search import Norm

_SEVERITIES = ("error", "warning", "note")


@dataclass(frozen=True)
class Regulations:
    """All that the organizer has laid down."""

    rules: Rules = field(default_factory=Rules)
    prizes: PrizeFile = field(default_factory=PrizeFile)
    bands: Sequence[int] = ()

    @property
    def in_force(self) -> Rules:
        """The prize file's rules, except where an option says otherwise."""
        filed = Rules().updated(self.prizes.unrated, self.prizes.cap, self.prizes.min_games)
        said = {name: value for name, value in vars(self.rules).items() if value is not None}
        return replace(filed, **said)


@dataclass
class Analysis:
    event: Event
    rules: Rules
    unrated: Unrated
    by: Measure
    needed: int  # counted games, to be ranked
    players: list[Player]  # in the file's order
    ranking: list[Player]
    prizes: awards.PrizeList
    bands: list[int]  # where the prizes' rating bands meet
    findings: list[Finding]

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def provisional(self) -> str:
        """Why the report cannot be signed yet, if it cannot."""
        errors = len(self.errors)
        faults = f"the file has {words.count(errors, 'error')} to correct" if errors else ""
        reasons = [reason for reason in (self.event.unfinished, faults) if reason]
        return words.sentence(", and ".join(reasons)) if reasons else ""

    @cached_property
    def best_against_rating(self) -> list[Player]:
        return ranking.best(self.players, "w-we", self.needed)

    @property
    def title_norms(self) -> list[tuple[Player, Norm]]:
        """Those that stand before those that were missed."""
        found = [(player, norm) for player in self.ranking for norm in player.norms]
        found = [(player, norm) for player, norm in found if not norms.hangs_on_sex(norm)]
        return sorted(found, key=lambda entry: ("met", "confirm", "missed").index(entry[1].status))

    @property
    def norms_if_women(self) -> list[Player]:
        """Kept apart, or a file that does not say who is a woman would flood the list of norms."""
        return [p for p in self.ranking if any(map(norms.hangs_on_sex, p.norms))]

    @cached_property
    def upsets(self) -> list[Upset]:
        return ranking.biggest_upsets(self.players)

    @cached_property
    def seeding(self) -> seeding.Seeding | None:
        return seeding.check(self.players)


def analyse(events: Sequence[Event], regulations: Regulations) -> list[Analysis]:
    """The sections of one file."""
    contests.check(regulations.prizes, events)
    named = {own.name for own in regulations.prizes.prizes}
    if twice := [band.name for band in prize.for_bands(regulations.bands) if band.name in named]:
        raise CrosstabError(
            f"{regulations.prizes.source} has a prize {words.quoted(twice[0])} already. Rename "
            "it, or leave out --bands."
        )
    return [_analyse(event, regulations) for event in events]


def _analyse(event: Event, regulations: Regulations) -> Analysis:
    rules, sums = regulations.in_force, Sums(event)
    unrated = sums.unrated_under(rules)
    players = work_out(event, sums, rules, unrated)
    if time_control(event, rules) == "standard":
        norms.add(event, players)
    by, needed = rules.by or "tpr", options.games_needed(rules.min_games, event.rounds)
    in_order = ranking.rank(players, by, needed)

    offered = [
        *(regulations.prizes.prizes or [prize.default(rules.by)]),
        *prize.for_bands(regulations.bands),
    ]
    contested, doubts = contests.of(
        replace(regulations.prizes, prizes=offered), event, players, rules
    )
    prizes = awards.decide(contested, players, regulations.prizes.currency)
    edges = {
        edge for c in contested for edge in (c.prize.rating_from, c.prize.rating_under) if edge
    }

    findings = [
        *event.findings,
        *about_ratings(sums, rules),
        *_made_notional(players, rules),
        *doubts,
        *prizes.findings,
        *readings.compare(prizes, contested, players, sums, rules, unrated),
        *reconcile.compare(event, players, sums, unrated, rules.cap),
    ]
    findings = _gravest_first(findings)
    return Analysis(
        event, rules, unrated, by, needed, players, in_order, prizes, sorted(edges), findings
    )


def about_file(event: Event, rules: Rules) -> list[Finding]:
    """The findings that do not depend on any prize, the gravest first."""
    return _gravest_first(event.findings + about_ratings(Sums(event), rules))


def _gravest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: _SEVERITIES.index(finding.severity))


def _made_notional(players: list[Player], rules: Rules) -> list[Finding]:
    affected = [
        f"{player.name} ({found.percent}%)"
        for player in (players if rules.unrated == "skip" else ())
        if (found := player.performance)
        and found.notional
        and 0 < player.score < len(player.played)
    ]
    if not affected:
        return []
    message = (
        f"Leaving unrated opponents out gives a notional ±800 to {words.listed(affected, most=20)}."
    )
    return [Finding("warning", "made-notional", None, message)]
