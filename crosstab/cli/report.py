"""`crosstab report`, the main job, and `crosstab needs`, which takes the same options."""

from typing import Any

import click

from crosstab.cli import flags

_with_options = flags.together(
    click.argument("files", nargs=-1, required=True, metavar="FILE|FOLDER..."),
    flags.targets(
        "Write a report: .html, .xlsx, .csv, .json, or a folder for a page for each event and an "
        "index."
    ),
    flags.switch("--beside", "Write a page and a workbook beside each file."),
    flags.output_format(),
    flags.writing,
    flags.counting,
    flags.judging,
    flags.one_event,
    flags.reading,
)


@click.command(short_help="The ranking and the prizes; `crosstab FILE` means the same.")
@_with_options
def report(**given: Any) -> None:
    """Rank the players of a crosstable by performance, and award the prizes.

    \b
    crosstab report open.xlsx -o open.html -o open-report.xlsx
    crosstab report open.xlsx --bands 1600,1800,2000 --by w-we
    crosstab report events/ -o site/

    FILE may be Excel, CSV, HTML, PDF, text, TRF or PGN; - is standard input.
    """
    from crosstab.cli import run_report

    raise SystemExit(run_report.run(given, only_needs=False))


@click.command(short_help="Before the last round: who needs what for a norm or a prize.")
@_with_options
def needs(**given: Any) -> None:
    """Say what a win, a draw and a loss in the last round would bring.

    \b
    crosstab needs open.xlsx --prizes prizes.toml
    """
    from crosstab.cli import run_report

    raise SystemExit(run_report.run(given, only_needs=True))
