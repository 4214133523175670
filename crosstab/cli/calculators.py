"""The calculators, which need no crosstable: `tpr`, `elo` and the page with both."""

import sys

import click

from crosstab.base import limits
from crosstab.cli import console, flags, outputs

_RESULTS = ("win", "draw", "loss")


@click.command(short_help="A performance from opponents' ratings and a score.")
@click.argument("ratings", nargs=-1, metavar="RATING...")
@click.option("--score", required=True, metavar="S", help="Such as 4.5, 4,5 or 4½.")
@flags.output_format()
def tpr(ratings: tuple[str, ...], score: str, output_format: str) -> None:
    """Work out the FIDE performance and the linear estimate.

    \b
    crosstab tpr 1800,1900,2000,2100 --score 3

    Ratings are parted by commas, spaces or line breaks. Without any, or with -, they are read
    from standard input.
    """
    from crosstab.api import calculators

    if not ratings and (sys.stdin is None or sys.stdin.isatty()):
        raise click.UsageError(
            "Give the opponents' ratings, as in: crosstab tpr 1800,1900 --score 1.5"
        )
    typed = [_piped() if text == "-" else text for text in ratings or "-"]
    opponents = calculators.opponents(" ".join(typed))
    console.findings("", calculators.doubts(opponents))
    fields = calculators.performance(opponents, score)
    _show(output_format, fields, calculators.performance_working(opponents, score))


def _piped() -> str:
    from crosstab.sources.encoding import decode

    data = console.read(limits.MB)
    return decode(data).text if data else ""


def _show(kind: str, fields: dict[str, object], working: list[str]) -> None:
    from crosstab.reports import calculations

    console.show(calculations.render(kind, fields, working, console.is_terminal(sys.stdout)), kind)


@click.command(short_help="The expected score and rating change of one game.")
@click.argument("rating")
@click.argument("opponent")
@click.option("--k", default="32", show_default=True, metavar="N", help="Any K.")
@click.option(
    "--result",
    type=click.Choice(_RESULTS, case_sensitive=False),
    help="Without it, all three are shown.",
)
@flags.output_format()
def elo(rating: str, opponent: str, k: str, result: str | None, output_format: str) -> None:
    """Work out one game by Elo's formula.

    \b
    crosstab elo 1450 1600 --k 32 --result win
    """
    from crosstab.api import calculators

    game = rating, opponent, k, result
    _show(output_format, calculators.elo(*game), calculators.elo_working(*game))


@click.command(short_help="Write both calculators as one offline page.")
@flags.target("PAGE.html", "Where to write it.", required=True)
@flags.lang
def calculator(target: str, lang: str | None) -> None:
    """Write the performance and Elo calculators as one page that needs no network.

    \b
    crosstab calculator -o calculator.html
    """
    from crosstab.base.language import language, speaking
    from crosstab.reports.page import templating

    (path,) = outputs.formats([target], ["html"], [])
    with speaking(language(lang or "en")):
        outputs.write(path, templating.calculator())
    console.tell(f"Wrote {path}")
