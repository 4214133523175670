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
    event, awards = analysis.event, analysis.prizes.awards
    first = [award for award in awards if award.prize == awards[0].prize and award.place == 1]
    winners = words.listed([award.player.name for award in first], most=3)
    prize = f"{first[0].prize}, {first[0].figure}" if first else ""
    return Line(event.name, event.facts.start, len(analysis.players), event.rounds, prize, winners, bool(analysis.provisional))


def page(lines: Sequence[tuple[str, Line]], failures: Sequence[tuple[str, str]]) -> bytes:
    from crosstab.reports import templating

    return templating.render("index.html", lines=lines, failures=view.without_folders(failures))
