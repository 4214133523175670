"""A season in a folder: a page for each of its events, and the links to them."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from crosstab.api.batch import Batch
from crosstab.api.job import Job
from crosstab.base.options import Style
from crosstab.cli import console, site
from crosstab.prizes.prize import PrizeFile
from crosstab.reports.analysis import Analysis
from crosstab.seasons.standings import Season
from crosstab.sources.files import Source

_Section = tuple[str, int]  # an event's file, and its place in it


def publish(
    folder: site.Site, season: Season, sources: Sequence[Source], job: Job
) -> dict[_Section, str]:
    """Writes a page for each event, and gives their addresses.

    The files are read again, since a season keeps no games. Its title and prizes are not theirs.
    """
    counted = {stage.source for stage in season.stages}
    own = {source.label: source for source in sources if source.label in counted}
    job = replace(job, hints=replace(job.hints, title=None), prizes=PrizeFile())
    style = replace(job.style, certificates=False)
    batch = Batch([*own.values()], job, lambda one: console.error(one.refusal), workers=True)
    publisher = site.Publisher(folder, style)
    sections: list[_Section] = []
    for source, (theirs, pages) in batch.each(partial(_prepare, folder.index, style)):
        publisher.write(source, pages)
        sections += theirs
    publisher.keep([*season.failures, *batch.failures])
    return dict(zip(sections, (address for address, _ in publisher.lines), strict=True))


def _prepare(
    home: str, style: Style, source: Source, analyses: list[Analysis]
) -> tuple[list[_Section], site.Pages]:
    sections = [(one.event.source, one.event.facts.order) for one in analyses]
    return sections, site.prepare(analyses, home, style)


def linked(season: Season, report: Path, pages: dict[Path, dict[_Section, str]]) -> Season:
    """The season with the way from a report to each event's page, in the nearest folder."""
    here = report.parent.resolve()
    # No relative link leads to another drive.
    ways = {os.path.relpath(f.resolve(), here): f for f in pages if f.resolve().drive == here.drive}
    if not ways:
        return season
    way = min(ways, key=len)
    addresses = [pages[ways[way]].get((stage.source, stage.order)) for stage in season.stages]
    return replace(season, pages=[Path(way, one).as_posix() if one else "" for one in addresses])
