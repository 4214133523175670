"""An event with all its figures, which is what prizes are awarded on."""

from collections.abc import Hashable, Sequence
from functools import cached_property, partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import options
from crosstab.base.findings import Code, Finding
from crosstab.base.measures import Measure
from crosstab.base.options import Rules, TimeControl, Unrated
from crosstab.base.words import Phrase
from crosstab.event.model import Event, Player
from crosstab.figures import (
    norms,
    performances,
    printed_performance,
    ranking,
    rating_changes,
    standings,
)
from crosstab.figures.performances import Convention
from crosstab.figures.standings import TieBreakField
from crosstab.figures.tables import Tables, stack
from crosstab.figures.unrated import Valuation


class Section(Struct, frozen=True, kw_only=True, dict=True):
    """An event whose players have their figures, with the rules that those follow."""

    event: Event
    rules: Rules
    findings: list[Finding]
    differing: Convention  # the performances that another `unrated` and `cap` would change
    valuation: Valuation
    # Where a section is reported again and again, the room for texts that no prize changes.
    written: dict[Hashable, Any] | None = None

    @property
    def players(self) -> Sequence[Player]:
        """In the file's order."""
        return self.event.players

    @property
    def measure(self) -> Measure:
        """What the ranking goes by."""
        return ranking.measure_of(self.rules)

    @property
    def needed(self) -> int:
        """Counted games, to be ranked."""
        return options.games_needed(self.rules.min_games, self.event.rounds)

    @property
    def time_control(self) -> TimeControl:
        """The one that rating changes and norms go by."""
        return self.event.time_control(self.rules)

    @property
    def unrated(self) -> Unrated:
        """What unrated opponents count as."""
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
        """The players from the first down."""
        return ranking.in_order(self.players, self.measure)

    @cached_property
    def tie_break_field(self) -> TieBreakField:
        """The event as FIDE's tie-breaks see it."""
        return TieBreakField(self.event, self.rules)


def counted(
    events: Sequence[Event], rules: Rules, fixed: Sequence[Valuation] = ()
) -> tuple[Tables, list[Valuation]]:
    """The tables with games, scores and performances alone, and what the unrated count as."""
    tables = stack(events)
    valuations = performances.add_ratings_used(tables, rules, fixed)
    performances.add(tables)
    return tables, valuations


class Figures:
    """The figures of many events, which take little longer than those of one."""

    def __init__(
        self, events: Sequence[Event], rules: Rules, fixed: Sequence[Valuation] = ()
    ) -> None:
        """With `fixed`, the unrated count as that says, and not as these games would have it."""
        self._rules = rules
        self._tables, self._valuations = counted(events, rules, fixed)
        performances.add_perfect(self._tables)
        performances.add_opponents_averages(self._tables)
        rating_changes.add(self._tables, rules)
        norms.add(self._tables, rules)
        self._conventions = performances.Conventions(self._tables)

    def section(self, at: int, by: str | None = None) -> Section:
        """One of the events, ranked as the rules say or `by` something else.

        It is made only now, so that a batch holds one event's figures at a time.
        """
        rules, valuation = replace(self._rules, by=by or self._rules.by), self._valuations[at]
        event, about_tie_breaks = standings.by_tie_breaks(self._tables.with_figures(at), rules)
        event = replace(event, players=ranking.ranked(event.players, rules, event.rounds))
        under = partial(self._conventions.differing, at)
        findings = [
            *event.findings,
            *about_tie_breaks,
            *norms.why_not_sought(event, rules),
            *rating_changes.about_the_clock(event, rules),
            *_made_notional(event.players, rules),
            *printed_performance.compare(event, valuation.rule, rules.cap, under),
        ]
        return Section(
            event=event, rules=rules, findings=findings, differing=under, valuation=valuation
        )


def work_out(
    events: Sequence[Event], rules: Rules, fixed: Sequence[Valuation] = ()
) -> list[Section]:
    """Each event with all its figures."""
    return list(map(Figures(events, rules, fixed).section, range(len(events))))


def _made_notional(players: Sequence[Player], rules: Rules) -> list[Finding]:
    if rules.unrated != "skip":
        return []
    affected = [p for p in players if p.notional and 0 < p.score < p.games]
    named = [f"{player.name} ({player.percent}%)" for player in affected]
    text = Phrase(
        "Leaving unrated opponents out gives a notional ±800 to {players:all}.", players=named
    )
    return [Finding.warning(Code.MADE_NOTIONAL, text)] if named else []
