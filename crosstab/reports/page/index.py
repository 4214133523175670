"""The page that lists the reports of a batch."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.findings import Failure
from crosstab.base.options import Style
from crosstab.base.text import file_name
from crosstab.reports import view
from crosstab.reports.analysis import Analysis

_WINNERS_NAMED = 3


class IndexLine(NamedTuple):
    """An event's line in the index, already in the page's language."""

    name: str
    file: str
    start: date | None
    players: int
    rounds: int
    prize: str
    winners: str
    provisional: str  # why


def line(analysis: Analysis) -> IndexLine:
    """What the index says of an event."""
    event, first = analysis.event, view.first_winners(analysis)
    return IndexLine(
        event.name,
        file_name(event.source),
        event.facts.start,
        len(analysis.players),
        event.rounds,
        f"{first[0].prize}, {first[0].figure}" if first else "",
        words.listed([award.player.name for award in first], _WINNERS_NAMED),
        analysis.provisional,
    )


def page(
    lines: Sequence[tuple[str, IndexLine]],
    failures: Sequence[Failure],
    skipped: Sequence[str],
    style: Style,
) -> bytes:
    """The index. Each line comes with the address of its report."""
    from crosstab.reports.page import templating

    return templating.render(
        "index.html",
        lines=lines,
        failures=view.failed(failures, style),
        skipped=[] if style.no_notes else [file_name(name) for name in skipped],
    )
