"""The report as JSON, an event to a line."""

import json
from collections.abc import Sequence

from crosstab.analysis import Analysis
from crosstab.reports import fields
from crosstab.reports.formats import Style

SCHEMA = 1


def dumps(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, check_circular=False).encode()


def failed(failures: Sequence[tuple[str, str]]) -> list[fields.Fields]:
    return [{"source": source, "message": message} for source, message in failures]


def part(analysis: Analysis, style: Style) -> bytes:
    return dumps(fields.event(analysis))


def join(parts: Sequence[bytes], failures: Sequence[tuple[str, str]], style: Style) -> bytes:
    whole = b'{"schema": %d, "events": [\n%b\n], "failures": %b}\n'
    return whole % (SCHEMA, b",\n".join(parts), dumps(failed(failures)))
