"""The page that lists the reports of a batch."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from crosstab import words
from crosstab.analysis import Analysis
from crosstab.reports import view


class Line(NamedTuple):
    name: str
    start: date | None
    players: int
    rounds: int
    prize: str
    winners: str
    provisional: bool


def line(analysis: Analysis) -> Line:
    event, first = analysis.event, view.first_winners(analysis)
    winners = words.listed([award.player.name for award in first], most=3)
    prize = f"{first[0].prize}, {first[0].figure}" if first else ""
    return Line(
        event.name,
        event.facts.start,
        len(analysis.players),
        event.rounds,
        prize,
        winners,
        bool(analysis.provisional),
    )


def page(lines: Sequence[tuple[str, Line]], failures: Sequence[tuple[str, str]]) -> bytes:
    from crosstab.reports import templating

    return templating.render("index.html", lines=lines, failures=view.without_folders(failures))
