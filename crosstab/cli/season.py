"""`crosstab season`: the same players across events."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from crosstab import words
from crosstab.cli import console, flags, outputs
from crosstab.faults import guarded
from crosstab.options import SeasonRules

if TYPE_CHECKING:
    from crosstab.season.standings import Season

_USUAL = SeasonRules()
_DOUBTS_SHOWN = 20


@click.command(short_help="The same players across many events.")
@click.argument("files", nargs=-1, required=True, metavar="FILE|FOLDER...")
@click.option(
    "-o",
    "--output",
    "targets",
    metavar="PATH",
    multiple=True,
    help="Write a report: .html, .xlsx, .csv or .json. May be repeated.",
)
@flags.output_format()
@flags.semicolons
@click.option(
    "--by",
    "season_by",
    type=click.Choice(["pooled", "best"]),
    default=_USUAL.by,
    show_default=True,
    help="Rank by the performance over all games, or by the mean of the best N.",
)
@click.option(
    "--best",
    type=click.IntRange(1),
    metavar="N",
    default=_USUAL.best,
    show_default=True,
    help="How many of a player's best TPRs are averaged.",
)
@click.option(
    "--min-events",
    type=click.IntRange(1),
    metavar="N",
    help="Events needed to be ranked.  [default: more than half]",
)
@click.option(
    "--improver-gain",
    type=click.IntRange(1),
    metavar="N",
    default=_USUAL.improver_gain,
    show_default=True,
    help="The rise that makes an improver.",
)
@click.option(
    "--improver-events",
    type=click.IntRange(2),
    metavar="N",
    default=_USUAL.improver_events,
    show_default=True,
    help="Events that an improver needs.",
)
@click.option("--matches", metavar="FILE", help="Says which doubtful names are one person.")
@flags.counting
@flags.reading
def season(**given: Any) -> None:
    """Follow players across events: pooled performance, best results and improvers.

    \b
    crosstab season events/ -o season.html
    """
    from crosstab.cli import batch, inputs
    from crosstab.reports import formats
    from crosstab.season import entries, matches, standings

    side_files, shown = flags.side_files(given), given["output_format"]
    failures: list[tuple[str, str]] = []
    sources = inputs.expand(given["files"], side_files)
    files = outputs.formats(
        given["targets"], formats.FILES, [*(s.name for s in sources), *side_files]
    )
    settled = (
        matches.read(inputs.source(given["matches"])) if given["matches"] else matches.Matches()
    )
    rules, style = flags.rules(given), formats.Style(given["semicolons"])
    own = SeasonRules(
        given["min_events"],
        given["best"],
        given["season_by"],
        given["improver_gain"],
        given["improver_events"],
    )
    work = partial(entries.legs, request=flags.request(given), rules=rules)
    legs = [leg for of_file in batch.run(work, sources, failures) for leg in of_file]
    with guarded("The season"):
        found = standings.build(legs, rules, own, settled, failures)
        whole = {
            kind: formats.render_season(kind, found, style) for kind in {shown, *files.values()}
        }
    with outputs.written({path: whole[kind] for path, kind in files.items()}):
        console.show(whole[shown], shown)
        _tell_findings(found)
    raise SystemExit(console.exit_code((f for leg in found.legs for f in leg.findings), failures))


def _tell_findings(found: "Season") -> None:
    from crosstab.reports.season_view import doubt

    for leg in found.legs:
        console.findings(
            f"{leg.source} ({leg.name})",
            [finding for finding in leg.findings if finding.severity != "note"],
            5,
        )
    console.findings("season", found.findings)
    for each in found.doubts[:_DOUBTS_SHOWN]:
        console.tell(f"Doubtful: {doubt(each)}")
    if found.doubts:
        console.tell(
            f"{words.count(len(found.doubts), 'doubtful match', 'doubtful matches')}. Settle them "
            "with --matches FILE, "
            'where FILE holds same = [["one name", "the other"]] or different = [[...]].'
        )
