"""The course of `crosstab season`: the season's reports, and in a folder its events' pages."""

from crosstab.base.findings import guarded
from crosstab.base.words import Phrase
from crosstab.cli import console, inputs, outputs
from crosstab.reports import formats
from crosstab.seasons.standings import Season

_FINDINGS_OF_EACH_EVENT = 5
_DOUBTS_SHOWN = 20


def run(given: inputs.Given) -> int:
    """Writes and shows the season's report, and gives the exit code."""
    sources, _, read = inputs.expand(given["files"], inputs.side_files(given))
    files, folders = outputs.targets(given, formats.FILES, read)
    job, shown = inputs.job(given), given["output_format"]
    batch = inputs.batch(sources, job)
    with guarded(Phrase("The season")):
        season = batch.season()
        from crosstab.cli import season_site, site  # only now, or every worker would carry them

        sites = [site.Site(folder, sources, files) for folder in folders]
        pages = {one.path: season_site.publish(one, season, sources, job) for one in sites}
        files |= {one.path / one.index: "html" for one in sites}
        contents = {
            path: formats.render_season(kind, season_site.linked(season, path, pages), job.style)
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


def _tell_findings(season: Season) -> None:
    from crosstab.reports import finding_view, season_view

    for stage in season.stages:
        grave = finding_view.without_notes(stage.findings)
        console.findings(f"{stage.source} ({stage.name})", grave, _FINDINGS_OF_EACH_EVENT)
    console.findings("season", season.findings)
    for doubt in season.doubts[:_DOUBTS_SHOWN]:
        console.tell(f"Doubtful: {season_view.doubt(doubt)}")
    if season.doubts:
        console.tell(
            f"Doubtful matches: {len(season.doubts):,}. Settle them with --matches FILE, where "
            'FILE holds same = [["one name", "the other"]] or different = [[...]].'
        )
