"""The course of `crosstab season`: the season's reports, and in a folder its events' pages."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from crosstab.api.batch import Batch
from crosstab.api.job import Job
from crosstab.base.findings import guarded
from crosstab.base.options import Style
from crosstab.base.words import Phrase
from crosstab.cli import console, inputs, outputs, site
from crosstab.prizes.prize import PrizeFile
from crosstab.reports import formats, season_view, view
from crosstab.reports.analysis import Analysis
from crosstab.seasons.standings import Season
from crosstab.sources.files import Source

_FINDINGS_OF_EACH_EVENT = 5
_DOUBTS_SHOWN = 20
_Section = tuple[str, int]  # an event's file, and its place in it


def run(given: inputs.Given) -> int:
    """Writes and shows the season's report, and gives the exit code."""
    sources, _, read = inputs.expand(given["files"], inputs.side_files(given))
    files, folders = outputs.targets(given, formats.FILES, read)
    job, shown = inputs.job(given), given["output_format"]
    sites = [site.Site(folder, sources, files) for folder in folders]
    batch = inputs.batch(sources, job)
    with guarded(Phrase("The season")):
        season = batch.season()
        pages = {one.path: _publish(one, season, sources, job) for one in sites}
        files |= {one.path / one.index: "html" for one in sites}
        contents = {
            path: formats.render_season(kind, _linked(season, path, pages), job.style)
            for path, kind in files.items()
        }
        output = formats.render_season(shown, season, job.style)
    with outputs.written(contents):
        for one in sites:
            one.tidy()
        console.show(output, shown)
        _tell_findings(season)
    inputs.conclude(batch)
    findings = [finding for stage in season.stages for finding in stage.findings]
    return console.exit_code([*findings, *season.findings], batch.failures)


def _publish(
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


def _linked(season: Season, report: Path, pages: dict[Path, dict[_Section, str]]) -> Season:
    """The season with the way from a report to each event's page, in the nearest folder."""
    here = report.parent.resolve()
    # No relative link leads to another drive.
    ways = {os.path.relpath(f.resolve(), here): f for f in pages if f.resolve().drive == here.drive}
    if not ways:
        return season
    way = min(ways, key=len)
    addresses = [pages[ways[way]].get((stage.source, stage.order)) for stage in season.stages]
    return replace(season, pages=[Path(way, one).as_posix() if one else "" for one in addresses])


def _tell_findings(season: Season) -> None:
    for stage in season.stages:
        grave = view.without_notes(stage.findings)
        console.findings(f"{stage.source} ({stage.name})", grave, _FINDINGS_OF_EACH_EVENT)
    console.findings("season", season.findings)
    for doubt in season.doubts[:_DOUBTS_SHOWN]:
        console.tell(f"Doubtful: {season_view.doubt(doubt)}")
    if season.doubts:
        console.tell(
            f"Doubtful matches: {len(season.doubts):,}. Settle them with --matches FILE, where "
            'FILE holds same = [["one name", "the other"]] or different = [[...]].'
        )
