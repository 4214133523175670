"""`crosstab season`: the same players across events."""

from typing import TYPE_CHECKING, Any

import click

from crosstab.base import options
from crosstab.base.findings import guarded
from crosstab.base.words import Phrase
from crosstab.cli import console, flags, outputs

if TYPE_CHECKING:
    from crosstab.seasons.standings import Season

_USUAL = options.SeasonRules()
_FINDINGS_SHOWN = 5  # of each event
_DOUBTS_SHOWN = 20


def _count(flag: str, said: str, default: object, lowest: int = 1) -> flags.Decorator:
    said += f"  [default: {default}]"
    return click.option(flag, type=click.IntRange(lowest), metavar="N", help=said)


@click.command(short_help="The same players across many events.")
@click.argument("files", nargs=-1, required=True, metavar="FILE|FOLDER...")
@flags.targets("Write a report: .html, .xlsx, .csv or .json.")
@flags.output_format()
@flags.writing
@click.option(
    "--by",
    "season_by",
    type=click.Choice(options.SEASON_MEASURES, case_sensitive=False),
    help="Rank by the performance over all games, by the mean of the best TPRs, or by the sum of "
    "the points.  [default: pooled]",
)
@_count("--best", "How many of a player's best results count.", "3 TPRs, or all points")
@_count("--min-events", "Events needed to be ranked.", "more than half; by points, 1")
@_count("--improver-gain", "The rise that makes an improver.", _USUAL.improver_gain)
@_count("--improver-events", "Events that an improver needs.", _USUAL.improver_events, lowest=2)
@click.option("--matches", metavar="FILE", help="Says which doubtful names are one person.")
@flags.prizes
@flags.counting
@flags.reading
def season(**given: Any) -> None:
    """Follow players across events: pooled performance, a circuit's points, and improvers.

    \b
    crosstab season events/ -o season.html
    crosstab season events/ --by points --best 7 --prizes circuit.toml
    """
    from crosstab.cli import inputs, jobs
    from crosstab.reports import formats

    side_files, shown = jobs.side_files(given), given["output_format"]
    sources = inputs.expand(given["files"], side_files).sources
    read = [*(source.name for source in sources), *side_files]
    files = outputs.formats(given["targets"], formats.FILES, read)
    job = jobs.job(given)
    batch = jobs.batch(sources, job)
    with guarded(Phrase("The season")):
        found = batch.season()
        kinds = {shown, *files.values()}
        whole = {kind: formats.render_season(kind, found, job.style) for kind in kinds}
    with outputs.written({path: whole[kind] for path, kind in files.items()}):
        console.show(whole[shown], shown)
        _tell_findings(found)
    jobs.conclude(batch)
    findings = [finding for stage in found.stages for finding in stage.findings]
    raise SystemExit(console.exit_code([*findings, *found.findings], batch.failures))


def _tell_findings(found: "Season") -> None:
    from crosstab.reports import season_view

    for stage in found.stages:
        grave = season_view.grave_findings(stage)
        console.findings(f"{stage.source} ({stage.name})", grave, _FINDINGS_SHOWN)
    console.findings("season", found.findings)
    for doubt in found.doubts[:_DOUBTS_SHOWN]:
        console.tell(f"Doubtful: {season_view.doubt(doubt)}")
    if found.doubts:
        console.tell(
            f"Doubtful matches: {len(found.doubts):,}. Settle them with --matches FILE, where FILE "
            'holds same = [["one name", "the other"]] or different = [[...]].'
        )
