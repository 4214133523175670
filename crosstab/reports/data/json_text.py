"""The report as JSON, an event to a line."""

from collections.abc import Sequence

from msgspec import json

from crosstab.base.findings import Failure
from crosstab.base.options import Style
from crosstab.reports.analysis import Analysis
from crosstab.reports.data import fields
from crosstab.seasons.standings import Season

SCHEMA = 1
dumps = json.encode  # on one line


def part(analysis: Analysis, style: Style) -> bytes:
    """An event's line of the report."""
    return dumps(fields.event(analysis, style.voice))


def join(parts: Sequence[bytes], failures: Sequence[Failure], style: Style) -> bytes:
    """The whole document: the events' lines, and the files that failed."""
    lines = [*parts] or [b""]  # joined once, since an archive's JSON is hundreds of megabytes
    lines[0] = b'{"schema": %d, "events": [\n%b' % (SCHEMA, lines[0])
    lines[-1] += b'\n], "failures": %b}\n' % dumps(fields.failures(failures, style.voice))
    return b",\n".join(lines)


def needs_part(analysis: Analysis, style: Style) -> bytes:
    """An event's line for `crosstab needs`."""
    return dumps(fields.last_round(analysis))


def season_report(season: Season, style: Style) -> bytes:
    """A season as one document."""
    whole = {"schema": SCHEMA, **fields.whole_season(season, style.voice)}
    return json.Encoder().encode_lines([whole])  # adding the line's end would copy it all
