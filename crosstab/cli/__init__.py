"""The command line. Its modules import what is slow only inside the command that needs it."""

import gc
import os
import sys
from typing import Any

import click

from crosstab.cli import calculators, console, inspection, report, season, serve
from crosstab.model import CrosstabError
from crosstab.version import __version__

_INTERRUPTED = 130


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`crosstab FILE` is `crosstab report FILE`."""
        if args[:1] == ["help"] and not os.path.lexists("help"):
            args = [*args[1:2], "--help"]
        is_ours = not args or args[0] in (*self.commands, "-h", "--help", "--version")
        if not is_ours and not _is_mistyped_command(args[0], list(self.commands)):
            args = ["report", *args]
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CrosstabError as error:
            raise click.ClickException(str(error)) from None
        except KeyboardInterrupt:
            console.tell("Stopped. No file is left half-written.")
            ctx.exit(_INTERRUPTED)


def _is_mistyped_command(word: str, commands: list[str]) -> bool:
    from difflib import get_close_matches

    return (
        word.isalpha()
        and not os.path.lexists(word)
        and bool(get_close_matches(word, commands, cutoff=0.75))
    )


@click.group(
    cls=_Commands,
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


for _command in (
    report.report, inspection.check, inspection.explain, inspection.prizes, season.season,
    calculators.tpr, calculators.elo, calculators.calculator, serve.serve,
):  # fmt: skip
    crosstab.add_command(_command)


def main() -> None:
    # Nothing here multiplies matrices or leaves cycles, so threads and collections only cost time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    console.prepare()
    try:
        # Wildcards are expanded by `inputs`, which leaves a name such as "open [A].xlsx" alone.
        crosstab.main(sys.argv[1:], prog_name="crosstab", windows_expand_args=False)
    finally:
        gc.freeze()
