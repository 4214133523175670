"""Commands that look into one event: `check`, `explain` and `prizes`."""

import os
from typing import TYPE_CHECKING, Any

import click

from crosstab.base.findings import Code, Refusal, guarded
from crosstab.base.words import Phrase, in_english
from crosstab.cli import console, flags, outputs

if TYPE_CHECKING:
    from crosstab.base.options import Style
    from crosstab.reports.analysis import Analysis

_FINDINGS_SHOWN = 10


@click.command(short_help="How a file was read, and what is wrong with it.")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@flags.target(
    "TABLE.xlsx",
    "Write the crosstable as read, with faulty cells marked. Corrected, it is valid input.",
)
@flags.output_format()
@flags.unrated
@flags.one_event
@flags.reading
def check(target: str | None, **given: Any) -> None:
    """Say how a file was read, and list every finding with its cell.

    \b
    crosstab check page.html -o table.xlsx
    """
    from crosstab.api import pipeline
    from crosstab.cli import inputs, jobs
    from crosstab.reports import checked

    side_files, shown = jobs.side_files(given), given["output_format"]
    sources = inputs.expand(given["files"], side_files).sources
    read = [*(source.name for source in sources), *side_files]
    targets = outputs.formats(filter(None, [target]), ["xlsx"], read)
    job = jobs.job(given)
    batch = jobs.batch(sources, job)
    events = batch.events()
    with guarded(Phrase("The table")):
        checks = [(event, pipeline.findings_on(event, job)) for event in events]
        tables = {}
        for path in targets:
            from crosstab.reports.workbook.to_correct import table

            tables[path] = table.workbook(events)
    with outputs.written(tables):
        console.show(checked.render(shown, checks, batch.failures, job.style), shown)
        for event, findings in checks:
            label = console.label(event.source, event.name, len(event.facts.sections))
            console.findings(label, findings)
    jobs.conclude(batch)
    raise SystemExit(console.exit_code((f for _, found in checks for f in found), batch.failures))


def _analyses(file: str, given: dict[str, Any]) -> tuple[list["Analysis"], "Style"]:
    """Of one file, or with --one-event of a folder of rounds."""
    from crosstab.cli import inputs, jobs

    if given["one_event"]:
        sources = inputs.expand([file], jobs.side_files(given)).sources
    else:
        sources = [inputs.source(file)]
    job = jobs.job(given)
    return jobs.batch(sources, job).analyses(), job.style


@click.command(short_help="One player's games and working.")
@click.argument("file")
@click.argument("player", nargs=-1, required=True, metavar="PLAYER")
@flags.output_format("table", "json")
@flags.counting
@flags.judging
@flags.one_event
@flags.reading
def explain(file: str, player: tuple[str, ...], output_format: str, **given: Any) -> None:
    """Show one player's working, so that it can be redone by hand.

    \b
    crosstab explain open.xlsx korvquist

    PLAYER is any part of the name, or the player's number in the table.
    """
    from crosstab.figures import lookup
    from crosstab.reports.data import fields, json_text
    from crosstab.reports.terminal import explanation

    analyses, style = _analyses(file, given)
    analysis, found = lookup.player(analyses, " ".join(player))
    with guarded(analysis.event.source):
        if output_format == "json":
            rendered = json_text.dumps(fields.player(found, analysis)) + b"\n"
        else:
            rendered = explanation.render(found, analysis, style)
    console.show(rendered, output_format)
    theirs = [
        finding
        for finding in analysis.findings
        if finding.severity == "error" or found.name in in_english(finding.text, style.voice)
    ]
    console.findings(analysis.event.source, theirs, _FINDINGS_SHOWN)
    raise SystemExit(console.exit_code(analysis.findings, []))


@click.command(short_help="Draft a prize file that fits an event.")
@click.argument("file")
@flags.target("PRIZES.toml", "Write it here, unless that file exists.")
@flags.one_event
@flags.reading
def prizes(file: str, target: str | None, **given: Any) -> None:
    """Draft a commented prize file, with rating bands and the categories that the file allows.

    \b
    crosstab prizes open.xlsx -o prizes.toml
    crosstab open.xlsx --prizes prizes.toml
    """
    from crosstab.prizes.regulations import starter

    if target and os.path.lexists(target):
        raise Refusal(
            Code.CANNOT_WRITE,
            Phrase(
                "{target} exists, and may hold your prizes. Give -o another name.", target=target
            ),
        )
    targets = outputs.formats(filter(None, [target]), ["toml"], [])
    text = starter.text(_analyses(file, given)[0]).encode()
    for path in targets:
        outputs.write(path, text)
        console.tell(f"Wrote {path}. Edit it, and pass it with --prizes.")
    if not targets:
        console.show(text, "toml")
