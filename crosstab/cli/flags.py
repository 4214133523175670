"""The options that several commands share. Each is stored under the library's name for it."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from crosstab.base import language, measures, options

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]


def together(*decorators: Decorator) -> Callable[[Command], Command]:
    """One decorator that adds all these options, in this order."""

    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _text(flag: str, metavar: str, said: str) -> Decorator:
    return click.option(flag, metavar=metavar, help=said)


def _choice(flag: str, choices: tuple[str, ...], said: str) -> Decorator:
    return click.option(flag, type=click.Choice(choices, case_sensitive=False), help=said)


def switch(flag: str, said: str) -> Decorator:
    """An option that takes no value."""
    return click.option(flag, is_flag=True, help=said)


def _repeated(flag: str, name: str, metavar: str, said: str) -> Decorator:
    return click.option(flag, name, metavar=metavar, multiple=True, help=f"{said} May be repeated.")


def output_format(*choices: str) -> Callable[[Command], Command]:
    """The option --format, with these choices or else table, JSON and CSV."""
    kind = click.Choice(choices or ("table", "json", "csv"), case_sensitive=False)
    said = "What goes to standard output."
    return click.option("--format", "output_format", type=kind, default="table", help=said)


_force = switch("--force", "Let -o replace a file that crosstab did not write.")


def targets(said: str) -> Callable[[Command], Command]:
    """The option -o for any number of files, and --force."""
    said += " May be repeated."
    option = click.option("-o", "--output", "targets", metavar="PATH", multiple=True, help=said)
    return together(option, _force)


def target(metavar: str, said: str, required: bool = False) -> Callable[[Command], Command]:
    """The option -o for one file, and --force."""
    option = click.option("-o", "--output", "target", metavar=metavar, required=required, help=said)
    return together(option, _force)


lang = together(
    _choice("--lang", tuple(language.codes()), "The language of the page and the workbook."),
)

writing = together(
    _text("--top", "N|all", "Rows of the ranking.  [default: 10 in a terminal, else all]"),
    lang,
    switch("--no-notes", "A page to publish: no findings, treasurer's list or norm sheets."),
    switch("--certificates", "Make the page a certificate for each winner, to print."),
    switch("--semicolons", "Write CSV with semicolons and decimal commas."),
)

reading = together(
    _text("--title", "TEXT", "The name to give the event."),
    _text("--players", "FILE", "A starting list or rating list to join."),
    _text("--section", "NAME", "One section of the file, by name or number."),
    _choice("--boards", options.BOARDS, "The place in the team's list, or the board played most."),
    _text("--rating-column", "A[,B]", "The column of ratings, and a fallback."),
    _repeated("--column", "columns", "HEADER=ROLE", "What a column holds, as in Pkt=points."),
    _repeated("--mark", "marks", "TEXT=MEANING", "What a mark means, as in +WO=full-bye."),
    _repeated("--answer", "answers", "SUBJECT=ANSWER", "Answers a question, as in Ledig=filler."),
    click.option(
        "--correct",
        "corrections",
        nargs=3,
        multiple=True,
        metavar="NAME COLUMN TEXT",
        help="Corrects a cell, or gives a player's rating, sex, born or club. May be repeated.",
    ),
    _text("--notation", "NAME", "How results are written, if that is unclear."),
    _text("--encoding", "NAME", "Such as utf-8 or cp1250, if names look wrong."),
)

one_event = together(switch("--one-event", "The files are the rounds or parts of one event."))

unrated = together(
    _text(
        "--unrated",
        "N|estimate|skip",
        "Count unrated opponents as N or by an estimate each, or leave them out.  "
        "[default: as they played]",
    ),
)

counting = together(
    unrated,
    _text("--cap", "N|none", "Move opponents to within N points of the player."),
    _text(
        "--min-games",
        "N|P%",
        "Counted games needed to be ranked.  [default: more than half of the rounds]",
    ),
)

prizes = together(_text("--prizes", "FILE", "The prize file; `crosstab prizes` drafts one."))

judging = together(
    _choice(
        "--by", measures.RANKINGS, "What the ranking and the default prize go by.  [default: tpr]"
    ),
    prizes,
    _text("--bands", "R,R", "A prize in each rating band, as in 1600,1800,2000."),
    _text("--tie-breaks", "A,B", "Work out the final places by these, as in DE,BH/C1,SB."),
    _choice("--edition", options.EDITIONS, "Of the tie-break rules.  [default: by the first day]"),
    _text("--k", "N", "K for everyone whom no column gives one."),
    _choice(
        "--time-control", options.TIME_CONTROLS, "For rating changes.  [default: as the file says]"
    ),
    switch("--plain-elo", "Rating changes by Elo's formula, not FIDE's table."),
)
