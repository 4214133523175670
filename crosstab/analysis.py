"""One event under one set of rules: the figures, the ranking, the prizes and what to beware of."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from crosstab import options, words
from crosstab.event import Event
from crosstab.figures import norms, ranking, reconcile, seeding
from crosstab.figures.players import work_out
from crosstab.figures.records import Player
from crosstab.figures.sums import Sums, Unrated
from crosstab.model import Finding
from crosstab.options import Measure, Rules
from crosstab.prizes import awards, contests, prize, readings
from crosstab.prizes.prize import PrizeFile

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

    @cached_property
    def upsets(self) -> list[ranking.Upset]:
        return ranking.biggest_upsets(self.players)

    @cached_property
    def seeding(self) -> seeding.Seeding | None:
        return seeding.check(self.players)


def analyse(events: Sequence[Event], regulations: Regulations) -> list[Analysis]:
    """The sections of one file."""
    contests.check_names(regulations.prizes, events)
    return [_analyse(event, regulations) for event in events]


def _analyse(event: Event, regulations: Regulations) -> Analysis:
    rules, sums = regulations.in_force, Sums(event)
    unrated = rules.unrated or sums.usual_unrated
    players = work_out(event, sums, rules, unrated)
    norms.add(event, players)
    by, needed = rules.by or "tpr", options.games_needed(rules.min_games, event.rounds)
    in_order = ranking.rank(players, by, needed)

    offered = [*(regulations.prizes.prizes or [prize.default(rules.by)]), *prize.for_bands(regulations.bands)]
    contested, doubts = contests.of(replace(regulations.prizes, prizes=offered), event, players, rules)
    prizes = awards.decide(contested, players, regulations.prizes.currency)
    edges = {edge for c in contested for edge in (c.prize.rating_from, c.prize.rating_under) if edge}

    findings = [
        *event.findings,
        *about_ratings(sums, rules),
        *_made_notional(players, rules),
        *doubts,
        *prizes.findings,
        *readings.compare(prizes, contested, players, sums, rules, unrated),
        *reconcile.compare(event, players, sums, unrated, rules.cap),
    ]
    findings.sort(key=lambda finding: _SEVERITIES.index(finding.severity))
    return Analysis(event, rules, unrated, by, needed, players, in_order, prizes, sorted(edges), findings)


def about_ratings(sums: Sums, rules: Rules) -> list[Finding]:
    if sums.ratings.any():
        return []
    if isinstance(rules.unrated, int):
        message = f"Nobody has a rating: with everyone at {rules.unrated}, a TPR only restates the percentage."
        return [Finding("warning", "no-ratings", None, message)]
    message = (
        "The table has no ratings, so there are no performances. Bring the starting list with "
        "--players FILE. (--unrated N would give figures, but they would only restate the percentages.)"
    )
    return [Finding("error", "no-ratings", None, message)]


def _made_notional(players: list[Player], rules: Rules) -> list[Finding]:
    affected = [
        f"{player.name} ({found.percent}%)"
        for player in (players if rules.unrated == "skip" else ())
        if (found := player.performance) and found.notional and 0 < player.score < len(player.played)
    ]
    if not affected:
        return []
    message = f"Leaving unrated opponents out gives a notional ±800 to {words.listed(affected, most=20)}."
    return [Finding("warning", "made-notional", None, message)]
