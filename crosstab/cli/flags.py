"""The options that several commands share, and what they amount to."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from crosstab import options
from crosstab.options import Hints, Rules

if TYPE_CHECKING:
    from crosstab.analysis import Regulations
    from crosstab.loading import Request

Command = TypeVar("Command", bound=Callable[..., Any])
Given = dict[str, Any]


def _all(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def output_format(*choices: str) -> Callable[[Command], Command]:
    kind = click.Choice(choices or ("table", "json", "csv"), case_sensitive=False)
    return click.option(
        "--format",
        "output_format",
        type=kind,
        default="table",
        help="What goes to standard output.",
    )


semicolons = click.option(
    "--semicolons", is_flag=True, help="Write CSV with semicolons and decimal commas."
)

reading = _all(
    click.option("--players", metavar="FILE", help="A starting list or rating list to join."),
    click.option("--section", metavar="NAME", help="One section of the file, by name or number."),
    click.option("--rating-column", metavar="A[,B]", help="The column of ratings, and a fallback."),
    click.option(
        "--column",
        "columns",
        metavar="HEADER=ROLE",
        multiple=True,
        help="What a column holds, as in Pkt=points. May be repeated.",
    ),
    click.option("--notation", metavar="NAME", help="How results are written, if that is unclear."),
    click.option(
        "--encoding", metavar="NAME", help="Such as utf-8 or cp1250, if names look wrong."
    ),
)

counting = _all(
    click.option(
        "--unrated",
        metavar="N|skip",
        help="Count unrated opponents as N, or leave them out.  [default: 1400, or the lowest "
        "rating if lower]",
    ),
    click.option(
        "--cap", metavar="N|none", help="Move opponents to within N points of the player."
    ),
    click.option(
        "--min-games",
        metavar="N|P%",
        help="Counted games needed to be ranked.  [default: more than half of the rounds]",
    ),
)

judging = _all(
    click.option(
        "--by",
        type=click.Choice(options.MEASURES, case_sensitive=False),
        help="What the ranking and the default prize go by.  [default: tpr]",
    ),
    click.option("--prizes", metavar="FILE", help="The prize file; `crosstab prizes` drafts one."),
    click.option(
        "--bands", metavar="R,R", help="A prize in each rating band, as in 1600,1800,2000."
    ),
    click.option("--k", metavar="N", help="K for everyone whom no column gives one."),
    click.option(
        "--time-control",
        type=click.Choice(options.TIME_CONTROLS, case_sensitive=False),
        help="For rating changes.  [default: as the file says]",
    ),
    click.option(
        "--plain-elo", is_flag=True, help="Rating changes by Elo's formula, not FIDE's table."
    ),
)


def request(given: Given) -> "Request":
    from crosstab.cli import inputs
    from crosstab.loading import Request, player_lists

    hints = Hints(
        given["encoding"],
        given["notation"],
        options.column_roles(given["columns"]),
        options.rating_columns(given["rating_column"]),
    )
    players = inputs.source(given["players"]) if given["players"] else None
    if players:
        player_lists(players, hints)  # a bad list is one error, not one for each file
    return Request(hints, players, given["section"])


def rules(given: Given) -> Rules:
    k = options.k_rule(given["k"]) if given.get("k") is not None else None
    chosen = Rules(
        by=given.get("by"),
        k=k,
        time_control=given.get("time_control"),
        plain_elo=given.get("plain_elo", False),
    )
    return chosen.updated(given["unrated"], given["cap"], given["min_games"])


def regulations(given: Given) -> "Regulations":
    from crosstab.analysis import Regulations
    from crosstab.cli import inputs
    from crosstab.prizes import file
    from crosstab.prizes.prize import PrizeFile

    prizes = file.read(inputs.source(given["prizes"])) if given["prizes"] else PrizeFile()
    return Regulations(rules(given), prizes, options.bands_rule(given["bands"] or ""))


def side_files(given: Given) -> list[str]:
    return [path for name in ("players", "prizes", "matches") if (path := given.get(name))]
