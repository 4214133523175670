"""The calculators, which need no crosstable: `tpr`, `elo` and the page with both."""

import sys

import click

from crosstab import limits, options
from crosstab.cli import console, flags, outputs
from crosstab.reports import calculations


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
    from crosstab.sources.encoding import decode

    if not ratings and sys.stdin.isatty():
        raise click.UsageError(
            "Give the opponents' ratings, as in: crosstab tpr 1800,1900 --score 1.5"
        )
    typed = [
        decode(sys.stdin.buffer.read(limits.MB))[0] if text == "-" else text
        for text in ratings or "-"
    ]
    opponents = options.opponents(" ".join(typed))
    if min(opponents) < max(opponents) / 5:
        console.tell(f"Warning: {min(opponents)} is far below the other ratings. Check for a slip.")
    console.show(
        calculations.tpr(opponents, options.halves(score, len(opponents)), output_format),
        output_format,
    )


@click.command(short_help="The expected score and rating change of one game.")
@click.argument("rating")
@click.argument("opponent")
@click.option("--k", default="32", show_default=True, metavar="N", help="Any K.")
@click.option(
    "--result",
    type=click.Choice(list(calculations.RESULTS), case_sensitive=False),
    help="Without it, all three are shown.",
)
@flags.output_format()
def elo(rating: str, opponent: str, k: str, result: str | None, output_format: str) -> None:
    """Work out one game by Elo's formula.

    \b
    crosstab elo 1450 1600 --k 32 --result win
    """
    own, theirs = options.rating_rule(rating), options.rating_rule(opponent)
    console.show(
        calculations.elo(own, theirs, options.k_rule(k), result, output_format), output_format
    )


@click.command(short_help="Write both calculators as one offline page.")
@click.option(
    "-o", "--output", "target", required=True, metavar="PAGE.html", help="Where to write it."
)
def calculator(target: str) -> None:
    """Write the performance and Elo calculators as one page that needs no network.

    \b
    crosstab calculator -o calculator.html
    """
    from crosstab.reports import templating

    (path,) = outputs.formats([target], ["html"], [])
    outputs.write(path, templating.calculator())
    console.tell(f"Wrote {path}")
