"""What `crosstab check` says of how a file was read."""

from collections.abc import Sequence

from crosstab.base.findings import Failure, Finding
from crosstab.base.options import Style
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import say
from crosstab.event.model import Event
from crosstab.reports import view
from crosstab.reports.data import csv_text, fields, json_text
from crosstab.reports.terminal import layout

Check = tuple[Event, list[Finding]]
_NEED_NO_NAMING = (None, Role.OTHER, *RATING_ROLES)


def reading(event: Event) -> list[tuple[str, str]]:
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


def _text(event: Event, findings: list[Finding], style: Style) -> str:
    facts = [("File", event.source), *reading(event), ("Findings", view.tally(findings) or "none")]
    return layout.text([event.name, *layout.labelled(facts, "  ")], style.narrow)


def _fields(event: Event, findings: list[Finding], style: Style) -> fields.Fields:
    return {
        "name": event.name,
        "source": event.source,
        "rounds": event.rounds,
        "summary": str(event.summary),
        "layout": str(event.layout),
        "findings": [fields.finding(finding, style.voice) for finding in findings],
    }


def render(kind: str, checks: Sequence[Check], failures: Sequence[Failure], style: Style) -> bytes:
    if kind == "table":
        return "\n".join(_text(*check, style) for check in checks).encode()
    events = [_fields(*check, style) for check in checks]
    if kind == "json":
        return json_text.join([json_text.dumps(event) for event in events], failures, style)
    rows = [["event", "source", "severity", "code", "where", "message"]]
    for event in events:
        rows += [[event["name"], event["source"], *found.values()] for found in event["findings"]]
    return csv_text.lines(rows, style)
