"""The report as JSON, an event to a line."""

from collections.abc import Sequence

from msgspec import json

from crosstab.base.errors import Failure
from crosstab.base.options import Style
from crosstab.reports.analysis import Analysis
from crosstab.reports.data import fields

SCHEMA = 1


def dumps(value: object) -> bytes:
    return json.format(json.encode(value), indent=0)  # on one line, with spaces


def part(analysis: Analysis, style: Style) -> bytes:
    return dumps(fields.event(analysis, style.voice))


def join(parts: Sequence[bytes], failures: Sequence[Failure], style: Style) -> bytes:
    whole = b'{"schema": %d, "events": [\n%b\n], "failures": %b}\n'
    return whole % (SCHEMA, b",\n".join(parts), dumps(fields.failures(failures, style.voice)))
