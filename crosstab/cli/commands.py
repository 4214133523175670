"""The group of commands, and how it ends when something goes wrong."""

import os
import sys
from typing import Any

import click

from crosstab.base.findings import Refusal
from crosstab.base.version import __version__
from crosstab.cli import calculators, console, inspection, interrupts, report, season, serve

_LIKE_A_COMMAND = 0.75  # "seasn" is a slip, and "open" is a file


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
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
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
        report.report,
        report.needs,
        inspection.check,
        inspection.explain,
        inspection.prizes,
        season.season,
        calculators.tpr,
        calculators.elo,
        calculators.calculator,
        serve.serve,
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
    console.prepare()
    try:
        # Wildcards are expanded by `inputs`, which leaves a name such as "open [A].xlsx" alone.
        crosstab.main(sys.argv[1:], prog_name="crosstab", windows_expand_args=False)
    except OSError as error:  # click writes the help by itself
        console.error(console.output_failed(error))
        sys.exit(1)
    finally:
        interrupts.stop_at_once()
