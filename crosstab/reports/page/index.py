"""The page that lists the reports of a batch."""

import html
import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple
from urllib.parse import unquote

from crosstab.base import words
from crosstab.base.findings import Failure
from crosstab.base.options import Style
from crosstab.base.text import file_name
from crosstab.reports import finding_view, prize_view
from crosstab.reports.analysis import Analysis

_WINNERS_NAMED = 3
_LINK = re.compile(r'<a href="([^"]+)">([^<]*)</a>\s*(?:<small>([^<]*))?')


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


class KeptPage(NamedTuple):
    """An event's page from an earlier run, which stays because its file could not be read now."""

    address: str
    name: str
    file: str


def listed_in(index: str) -> list[KeptPage]:
    """The pages that an index links to, as this crosstab or an older one wrote it."""
    return [
        KeptPage(unquote(html.unescape(address)), html.unescape(name), html.unescape(file))
        for address, name, file in _LINK.findall(index)
    ]


def line(analysis: Analysis) -> IndexLine:
    """What the index says of an event."""
    event, first = analysis.event, prize_view.first_winners(analysis)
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
    kept: Sequence[KeptPage],
    failures: Sequence[Failure],
    skipped: Sequence[str],
    style: Style,
) -> bytes:
    """The index. Each line comes with the address of its report."""
    from crosstab.reports.page import templating

    return templating.render(
        "index.html",
        lines=lines,
        kept=kept,
        failures=finding_view.failed(failures, style),
        skipped=[] if style.no_notes else [file_name(name) for name in skipped],
    )
