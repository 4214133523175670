"""An event with all its figures, which is what prizes are awarded on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from crosstab.base import options
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Ranking, Rules, TimeControl, Unrated
from crosstab.base.words import Phrase
from crosstab.event.event import Event
from crosstab.event.tables import Tables, stack
from crosstab.figures import counting, performances, ranking, rating_changes, reconcile
from crosstab.figures.final_order import standings
from crosstab.figures.final_order.tie_break_field import COLUMNS, TieBreakField
from crosstab.figures.performances import Convention
from crosstab.figures.records import Player, Records
from crosstab.figures.titles import norms
from crosstab.figures.unrated import Valuation


@dataclass(frozen=True)
class Section:
    event: Event
    rules: Rules
    players: list[Player]  # in the file's order
    findings: list[Finding]
    performances: Convention  # everyone's, with another `unrated` and `cap`
    valuation: Valuation

    @property
    def by(self) -> Ranking:
        return self.rules.by or "tpr"

    @property
    def needed(self) -> int:
        """Counted games, to be ranked."""
        return options.games_needed(self.rules.min_games, self.event.rounds)

    @property
    def time_control(self) -> TimeControl:
        return counting.time_control(self.event, self.rules)

    @property
    def unrated(self) -> Unrated:
        return self.valuation.rule

    @property
    def has_performances(self) -> bool:
        """False where nobody has a rating, and nothing stands in for one."""
        return self.event.has_ratings or self.unrated != "skip"

    @property
    def is_on_own_scale(self) -> bool:
        """Whether the performances come from the results alone."""
        return self.unrated == "estimate" and not self.event.has_ratings

    @cached_property
    def ranking(self) -> list[Player]:
        return ranking.in_order(self.players, self.by)

    @cached_property
    def tie_break_field(self) -> TieBreakField:
        used = [game.rating_used for player in self.players for game in player.rounds]
        figures = {name: [getattr(p, name) for p in self.players] for name in COLUMNS}
        return TieBreakField(self.event, self.rules, used, figures)


def counted(
    events: Sequence[Event], rules: Rules, fixed: Sequence[Valuation] = ()
) -> tuple[Tables, list[Valuation]]:
    """With games, scores and performances alone, and what each event's players count as."""
    tables = stack(events)
    valuations = counting.add(tables, rules, fixed)
    performances.add(tables)
    return tables, valuations


class Figures:
    """Those of many events, which take little longer than those of one."""

    def __init__(
        self,
        events: Sequence[Event],
        rules: Rules,
        ranked_by: Sequence[Ranking | None] = (),
        fixed: Sequence[Valuation] = (),
    ) -> None:
        """`ranked_by` has each event's ranking, where that is not the one of the rules."""
        tables, self._valuations = counted(events, rules, fixed)
        self._tables = tables
        self._rules = [replace(rules, by=by) if by else rules for by in ranked_by] or [rules] * len(
            events
        )
        performances.add_perfect(tables)
        performances.add_opponents_averages(tables)
        rating_changes.add(tables, rules)
        standings.add(tables, rules)
        norms.add(tables, rules)
        ranking.add(tables, self._rules)
        self._records = Records(tables)
        self._conventions = performances.Conventions(tables)

    def section(self, at: int) -> Section:
        """Made only now, so that a batch holds one event's records at a time."""
        event, rules = self._tables.events[at], self._rules[at]
        players, under = self._records.players(at), partial(self._conventions.performances, at)
        findings = [
            *event.findings,
            *self._tables.findings[at],
            *_made_notional(players, rules),
            *reconcile.compare(event, players, self._valuations[at].rule, rules.cap, under),
        ]
        return Section(event, rules, players, findings, under, self._valuations[at])


def work_out(
    events: Sequence[Event], rules: Rules, fixed: Sequence[Valuation] = ()
) -> list[Section]:
    return list(map(Figures(events, rules, fixed=fixed).section, range(len(events))))


def _made_notional(players: list[Player], rules: Rules) -> list[Finding]:
    if rules.unrated != "skip":
        return []
    affected = [p for p in players if p.notional and 0 < p.score < p.games]
    named = [f"{player.name} ({player.percent}%)" for player in affected]
    return (
        [
            Finding.warning(
                Code.MADE_NOTIONAL,
                Phrase(
                    "Leaving unrated opponents out gives a notional ±800 to {players:all}.",
                    players=named,
                ),
            )
        ]
        if named
        else []
    )
