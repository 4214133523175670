"""`crosstab report`: the main job."""

from typing import Any

import click

from crosstab.cli import flags


@click.command(short_help="The ranking and the prizes; `crosstab FILE` means the same.")
@click.argument("files", nargs=-1, required=True, metavar="FILE|FOLDER...")
@click.option(
    "-o",
    "--output",
    "targets",
    metavar="PATH",
    multiple=True,
    help="Write a report: .html, .xlsx, .csv, .json, or a folder for a page for each event and an "
    "index. May be repeated.",
)
@click.option("--beside", is_flag=True, help="Write a page and a workbook beside each file.")
@flags.output_format()
@flags.semicolons
@flags.counting
@flags.judging
@flags.reading
def report(**given: Any) -> None:
    """Rank the players of a crosstable by performance, and award the prizes.

    \b
    crosstab report open.xlsx -o open.html -o open-report.xlsx
    crosstab report open.xlsx --bands 1600,1800,2000 --by w-we
    crosstab report events/ -o site/

    FILE may be Excel, CSV, HTML, text, TRF or PGN; - is standard input.
    """
    from crosstab.cli import reporting

    raise SystemExit(reporting.run(given))
