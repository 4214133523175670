"""Every command with its help, and how the program ends when something goes wrong."""

import os
import sys
from typing import TYPE_CHECKING, Any

import click

from crosstab.base import limits, options
from crosstab.base.findings import Refusal, guarded
from crosstab.base.results import RESULT_NAMES
from crosstab.base.version import __version__
from crosstab.base.words import Phrase, in_english
from crosstab.cli import console, flags, interrupts, outputs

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
_FINDINGS_OF_A_PLAYER = 10
_USUAL = options.SeasonRules()
_LIKE_A_COMMAND = 0.75  # "seasn" is a slip, and "open" is a file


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


if TYPE_CHECKING:
    from crosstab.base.options import Style
    from crosstab.reports.analysis import Analysis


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
    from crosstab.cli import inputs
    from crosstab.reports import check_view

    shown = given["output_format"]
    sources, _, read = inputs.expand(given["files"], inputs.side_files(given))
    targets = outputs.formats(filter(None, [target]), ["xlsx"], read, given["force"])
    job = inputs.job(given)
    batch = inputs.batch(sources, job)
    events = batch.events()
    with guarded(Phrase("The table")):
        checks = list(zip(events, pipeline.checked(events, job), strict=True))
        tables = {}
        for path in targets:
            from crosstab.reports.workbook import to_correct

            tables[path] = to_correct.workbook(events)
    with outputs.written(tables):
        console.show(check_view.report(shown, checks, batch.failures, job.style), shown)
        for event, findings in checks:
            label = console.label(event.source, event.name, len(event.facts.sections))
            console.findings(label, findings)
    inputs.conclude(batch)
    raise SystemExit(console.exit_code((f for _, found in checks for f in found), batch.failures))


def _analyses(file: str, given: dict[str, Any]) -> tuple[list["Analysis"], "Style"]:
    """The events of one file, or with --one-event of a folder of rounds, worked out."""
    from crosstab.cli import inputs

    if given["one_event"]:
        sources = inputs.expand([file], inputs.side_files(given)).sources
    else:
        sources = [inputs.source(file)]
    job = inputs.job(given)
    return inputs.batch(sources, job).analyses(), job.style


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
    from crosstab.reports import terminal
    from crosstab.reports.data import fields, json_text

    analyses, style = _analyses(file, given)
    analysis, found = lookup.player(analyses, " ".join(player))
    with guarded(analysis.event.source):
        if output_format == "json":
            rendered = json_text.dumps(fields.player(found, analysis)) + b"\n"
        else:
            rendered = terminal.explanation(found, analysis, style)
    console.show(rendered, output_format)
    theirs = [
        finding
        for finding in analysis.findings
        if finding.severity == "error" or found.name in in_english(finding.text, style.voice)
    ]
    console.findings(analysis.event.source, theirs, _FINDINGS_OF_A_PLAYER)
    raise SystemExit(console.exit_code(analysis.findings, []))


@click.command(short_help="Draft a prize file that fits an event.")
@click.argument("file")
@flags.target("PRIZES.toml", "Write it here.")
@flags.one_event
@flags.reading
def prizes(file: str, target: str | None, **given: Any) -> None:
    """Draft a commented prize file, with rating bands and the categories that the file allows.

    \b
    crosstab prizes open.xlsx -o prizes.toml
    crosstab open.xlsx --prizes prizes.toml
    """
    from crosstab.prizes import starter

    targets = outputs.formats(filter(None, [target]), ["toml"], [file], given["force"])
    text = starter.text(_analyses(file, given)[0]).encode()
    for path in targets:
        outputs.write(path, text)
        console.tell(f"Wrote {path}. Edit it, and pass it with --prizes.")
    if not targets:
        console.show(text, "toml")


def _count(flag: str, said: str, default: object, lowest: int = 1) -> flags.Decorator:
    said += f"  [default: {default}]"
    return click.option(flag, type=click.IntRange(lowest), metavar="N", help=said)


@click.command(short_help="The same players across many events.")
@click.argument("files", nargs=-1, required=True, metavar="FILE|FOLDER...")
@flags.targets(
    "Write a report: .html, .xlsx, .csv, .json, or a folder for the season's page and one for each "
    "event."
)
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
@click.option(
    "--place-points",
    metavar="25,20,17",
    help="By points: what an event gives for its final places, in place of its own points.",
)
@click.option(
    "--weight",
    "weights",
    metavar="EVENT=N",
    multiple=True,
    help="By points: an event, by its name or its file, counts N times. May be repeated.",
)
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
    crosstab season events/ --by points --place-points 25,20,17 --weight final.xlsx=2 -o site/
    """
    from crosstab.cli import run_season

    raise SystemExit(run_season.run(given))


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
    from crosstab.reports import arithmetic

    console.show(arithmetic.answer(kind, fields, working, console.is_terminal(sys.stdout)), kind)


@click.command(short_help="The expected score and rating change of one game.")
@click.argument("rating")
@click.argument("opponent")
@click.option("--k", default="32", show_default=True, metavar="N", help="Any K.")
@click.option(
    "--result",
    type=click.Choice(list(RESULT_NAMES.values()), case_sensitive=False),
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
def calculator(target: str, force: bool, lang: str | None) -> None:
    """Write the performance and Elo calculators as one page that needs no network.

    \b
    crosstab calculator -o calculator.html
    """
    from crosstab.base.language import language, speaking
    from crosstab.reports.page import templating

    (path,) = outputs.formats([target], ["html"], [], force)
    with speaking(language(lang or "en")):
        outputs.write(path, templating.calculator())
    console.tell(f"Wrote {path}")


@click.command(short_help="The main job in a browser, on this computer only.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8064,
    metavar="N",
    show_default=True,
    help="If it is taken, another is picked.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(port: int, no_browser: bool) -> None:
    """Open a page on which to drop a crosstable, set the prizes and download the reports.

    \b
    crosstab serve
    """
    import threading
    import webbrowser

    from crosstab.web import app

    listener = app.listen(port)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    console.tell(
        f"crosstab is at {address}\nLeave this window open while you work. Ctrl-C stops it."
    )
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    interrupts.stop_tidily()
    app.run(listener)


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`crosstab FILE` is `crosstab report FILE`."""
        if args[:1] == ["help"] and not os.path.lexists("help"):
            args = [*args[1:2], "--help"]
        is_ours = not args or args[0] in (*self.commands, "-h", "--help", "--version")
        if not is_ours and not self._is_mistyped(args[0]):
            args = ["report", *args]
        return super().parse_args(ctx, args)

    def _is_mistyped(self, word: str) -> bool:
        if not word.isalpha() or os.path.lexists(word):
            return False
        from difflib import get_close_matches

        return bool(get_close_matches(word, self.commands, cutoff=_LIKE_A_COMMAND))

    def list_commands(self, ctx: click.Context) -> list[str]:
        """The commands in the order of their use, and not of the alphabet."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        """Runs the command. A refusal or Ctrl-C ends it with a message and no traceback."""
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            console.error(refusal)
            ctx.exit(1)
        except KeyboardInterrupt:
            console.tell(interrupts.STOPPED)
            ctx.exit(interrupts.EXIT_CODE)


@click.group(
    cls=_Commands,
    commands=[
        report,
        needs,
        check,
        explain,
        prizes,
        season,
        tpr,
        elo,
        calculator,
        serve,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="crosstab")
def crosstab() -> None:
    """Performance ratings and prizes from any chess crosstable.

    \b
    crosstab open.xlsx                   the ranking and the winner
    crosstab open.xlsx -o report.html    and a report to post
    crosstab serve                       the same in a browser
    """


def run() -> None:
    """Runs the command line, and turns a failure of standard output into a message."""
    console.prepare()
    try:
        # Wildcards are expanded by `inputs`, which leaves a name such as "open [A].xlsx" alone.
        crosstab.main(sys.argv[1:], prog_name="crosstab", windows_expand_args=False)
    except OSError as error:  # click writes the help by itself
        console.error(console.output_failed(error))
        sys.exit(1)
    finally:
        interrupts.stop_at_once()
