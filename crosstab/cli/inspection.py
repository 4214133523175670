"""Commands that look into one event: `check`, `explain` and `prizes`."""

import os
from functools import partial
from typing import Any

import click

from crosstab.cli import console, flags, outputs
from crosstab.faults import guarded
from crosstab.model import CrosstabError


@click.command(short_help="How a file was read, and what is wrong with it.")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "-o",
    "--output",
    "target",
    metavar="TABLE.xlsx",
    help="Write the crosstable as read, with faulty cells marked. Corrected, it is valid input.",
)
@flags.output_format()
@flags.counting
@flags.reading
def check(**given: Any) -> None:
    """Say how a file was read, and list every finding with its cell.

    \b
    crosstab check page.html -o table.xlsx
    """
    from crosstab import analysis, loading
    from crosstab.cli import batch, inputs
    from crosstab.reports import checked, table

    side_files, shown = flags.side_files(given), given["output_format"]
    failures: list[tuple[str, str]] = []
    sources = inputs.expand(given["files"], side_files)
    targets = outputs.formats(
        filter(None, [given["target"]]), ["xlsx"], [*(s.name for s in sources), *side_files]
    )
    rules = flags.rules(given)
    loaded = batch.run(partial(loading.load, request=flags.request(given)), sources, failures)
    events = [event for own in loaded for event in own]
    checks = [(event, analysis.about_file(event, rules)) for event in events]
    with guarded("The table"):
        tables = {path: table.workbook(events) for path in targets}
    with outputs.written(tables):
        console.show(checked.render(shown, checks, failures), shown)
        for event, findings in checks:
            label = console.label(event.source, event.name, len(event.facts.sections))
            console.findings(label, findings)
    raise SystemExit(console.exit_code((f for _, found in checks for f in found), failures))


@click.command(short_help="One player's games and working.")
@click.argument("file")
@click.argument("player", nargs=-1, required=True, metavar="PLAYER")
@flags.output_format("table", "json")
@flags.counting
@flags.judging
@flags.reading
def explain(file: str, player: tuple[str, ...], **given: Any) -> None:
    """Show one player's working, so that it can be redone by hand.

    \b
    crosstab explain open.xlsx korvquist

    PLAYER is any part of the name, or the player's number in the table.
    """
    from crosstab import analysis, loading
    from crosstab.cli import inputs, lookup
    from crosstab.reports import fields, json_text, terminal

    source, request = inputs.source(file), flags.request(given)
    regulations = flags.regulations(given)
    with guarded(source.label):
        events = analysis.analyse(loading.load(source, request), regulations)
    event, found = lookup.player(events, " ".join(player))
    if given["output_format"] == "json":
        console.show(json_text.dumps(fields.player(found, event)) + b"\n", "json")
    else:
        console.show(terminal.explain(found, event).encode())
    console.findings(
        source.label,
        [f for f in event.findings if f.severity == "error" or found.name in f.message],
        10,
    )
    raise SystemExit(console.exit_code(event.findings, []))


@click.command(short_help="Draft a prize file that fits an event.")
@click.argument("file")
@click.option(
    "-o",
    "--output",
    "target",
    metavar="PRIZES.toml",
    help="Write it here, unless that file exists.",
)
@flags.reading
def prizes(file: str, target: str | None, **given: Any) -> None:
    """Draft a commented prize file, with rating bands and the categories that the file allows.

    \b
    crosstab prizes open.xlsx -o prizes.toml
    crosstab open.xlsx --prizes prizes.toml
    """
    from crosstab import analysis, loading
    from crosstab.cli import inputs
    from crosstab.prizes import starter

    if target and os.path.lexists(target):
        raise CrosstabError(f"{target} exists, and may hold your prizes. Give -o another name.")
    targets = outputs.formats(filter(None, [target]), ["toml"], [])
    source, request = inputs.source(file), flags.request(given)
    with guarded(source.label):
        events = analysis.analyse(loading.load(source, request), analysis.Regulations())
    text = starter.text([(one.event, one.players) for one in events]).encode()
    for path in targets:
        outputs.write(path, text)
        console.tell(f"Wrote {path}. Edit it, and pass it with --prizes.")
    if not targets:
        console.show(text, "toml")
