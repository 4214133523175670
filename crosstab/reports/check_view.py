"""How a file was read, as `crosstab check` and the local page say it."""

from collections.abc import Sequence

from crosstab.base.findings import Failure, Finding
from crosstab.base.options import Style
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import say
from crosstab.event.model import Event
from crosstab.reports import finding_view, text_layout
from crosstab.reports.data import csv_text, fields, json_text

_IN_CSV = ("severity", "code", "where", "message")  # of a finding
Check = tuple[Event, list[Finding]]
_NEED_NO_NAMING = (None, Role.OTHER, *RATING_ROLES)


def reading(event: Event) -> list[tuple[str, str]]:
    """How a file was read, as labelled lines: its layout, games, ratings and columns."""
    columns = [
        header if role in _NEED_NO_NAMING else f"{header} ({role})"
        for header, role, _ in event.columns
    ]
    ratings = say(
        "{source}; {n:whole} player unrated",
        "{source}; {n:whole} players unrated",
        source=event.rating_source or say("none"),
        n=sum(not player.rating for player in event.players),
    )
    return [
        (say("Read as"), str(event.layout)),
        (say("Found"), str(event.summary)),
        (say("Ratings"), ratings),
        (say("Columns"), ", ".join(columns) or say("none besides names and results")),
    ]


def _check_text(event: Event, findings: list[Finding], style: Style) -> str:
    facts = [
        ("File", event.source),
        *reading(event),
        ("Findings", finding_view.tally(findings) or "none"),
    ]
    return text_layout.text([event.name, *text_layout.labelled(facts, "  ")], style.narrow)


def _check_fields(event: Event, findings: list[Finding], style: Style) -> fields.Fields:
    return {
        "name": event.name,
        "source": event.source,
        "rounds": event.rounds,
        "summary": str(event.summary),
        "layout": str(event.layout),
        "findings": [fields.finding(finding, style.voice) for finding in findings],
    }


def report(kind: str, checks: Sequence[Check], failures: Sequence[Failure], style: Style) -> bytes:
    """The output of `crosstab check`, as text, JSON or CSV."""
    if kind == "table":
        return "\n".join(_check_text(*check, style) for check in checks).encode()
    events = [_check_fields(*check, style) for check in checks]
    if kind == "json":
        return json_text.join([json_text.dumps(event) for event in events], failures, style)
    rows = [["event", "source", *_IN_CSV]]
    for event in events:
        rows += [
            [event["name"], event["source"], *(found[name] for name in _IN_CSV)]
            for found in event["findings"]
        ]
    return csv_text.lines(rows, style)
