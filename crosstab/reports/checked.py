"""What `crosstab check` says of how a file was read."""

from collections.abc import Sequence

from crosstab import words
from crosstab.event import Event
from crosstab.model import RATING_ROLES, Finding, Role
from crosstab.reports import csv_text, fields, json_text, view
from crosstab.reports.columns import labelled
from crosstab.reports.formats import Style

Check = tuple[Event, list[Finding]]


def reading(event: Event) -> list[tuple[str, str]]:
    unrated = int(event.players["rating"].isna().sum())
    unnamed = (None, Role.OTHER, *RATING_ROLES)
    columns = [
        kept.header + ("" if kept.role in unnamed else f" ({kept.role})") for kept in event.columns
    ]
    return [
        ("Read as", event.layout),
        ("Found", event.summary),
        ("Ratings", f"{event.rating_source or 'none'}; {words.count(unrated, 'player')} unrated"),
        ("Columns", ", ".join(columns) or "none besides names and results"),
    ]


def _text(event: Event, findings: list[Finding]) -> str:
    lines = labelled(
        [("File", event.source), *reading(event), ("Findings", view.tally(findings) or "none")],
        "  ",
    )
    return "\n".join([event.name, *lines, ""])


def render(
    output_format: str, checks: Sequence[Check], failures: Sequence[tuple[str, str]]
) -> bytes:
    if output_format == "table":
        return "\n".join(_text(*check) for check in checks).encode()
    if output_format == "csv":
        header = ["event", "source", "severity", "code", "where", "message"]
        rows = [
            [e.name, e.source, *fields.finding(f).values()] for e, found in checks for f in found
        ]
        return csv_text.lines([header, *rows], Style())
    events = [
        {"name": e.name, "source": e.source, "rounds": e.rounds, "summary": e.summary}
        | {"layout": e.layout, "findings": [fields.finding(finding) for finding in found]}
        for e, found in checks
    ]
    return json_text.join([json_text.dumps(event) for event in events], failures, Style())
