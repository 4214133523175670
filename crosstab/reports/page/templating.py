"""Jinja, with users' text escaped, and what every page and its scripts are given."""

import re
from collections.abc import Sequence
from functools import cache
from operator import add
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup, escape

from crosstab.base import limits, words
from crosstab.base.language import spoken
from crosstab.base.version import __version__
from crosstab.base.words import say
from crosstab.reports import arithmetic
from crosstab.reports.signature import MARK
from crosstab.rules.tables import DP

TEMPLATES = Path(__file__).with_name("templates")


class _Unindented(Extension):
    """Strips the templates' indentation, which is a megabyte in a page of 2,000 players."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        """The template without the spaces that begin its lines."""
        return re.sub(r"(?m)^ +", "", source)


def _cells(texts: Sequence[str], tags: Sequence[str] = ()) -> Markup:
    """A row's texts, each behind its opening tag. Escaping them at once is several times faster."""
    escaped = str(escape("\n".join(texts)))  # no cell holds a line break
    if not tags:
        return Markup("<td>" + escaped.replace("\n", "<td>"))
    return Markup("".join(map(add, tags, escaped.split("\n"))))


@cache
def asset(name: str) -> Markup:
    """A style sheet or script of ours, to stand inside a page."""
    return Markup((TEMPLATES / name).read_text(encoding="utf-8"))


@cache
def environment() -> Environment:
    """Jinja, set up once, with what every template may use."""
    made = Environment(
        loader=FileSystemLoader(TEMPLATES),
        # Compiling takes longer than rendering. Jinja keeps these in the temporary folder.
        bytecode_cache=FileSystemBytecodeCache(pattern=f"crosstab-{__version__}-%s.cache"),
        extensions=[_Unindented],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
        optimized=False,  # there are no constants to fold, and looking for them costs time
    )
    made.filters["cells"] = _cells
    made.globals.update(
        asset=asset,
        say=words.say,
        spoken=spoken,
        words=words,
        arithmetic=arithmetic,
        script_texts=script_texts,
        limits=limits,
        DP=DP,
        MARK=MARK,
        version=__version__,
    )
    return made


def filled(template: str, **values: object) -> Markup:
    """A template filled in, to stand inside another."""
    return Markup(environment().get_template(template).render(values))


def render(template: str, **values: object) -> bytes:
    """A template filled in, as a whole page."""
    return filled(template, **values).encode()


def calculator() -> bytes:
    """The page with both calculators."""
    return render("calculator.html")


def script_texts() -> dict[str, str]:
    """The words that the scripts show. They find each by its key, and fill in its values."""
    return {
        "decimalMark": spoken().decimal_mark,
        # tables.js
        "someOf": say("{shown} of {all} players"),
        # entries.js and course.js
        "copied": say("Link copied"),
        "copyByHand": say("Copy this link:"),
        "course": say("The TPR after each game, within its likely range."),
        "ownRating": say("rating"),
        # calculators.js
        "noRating": say("“{text}” is no rating. Give a whole number, such as 1850."),
        "thousands": say("Write a rating as 1850, not 1,850: commas part the ratings."),
        "resultAsRating": say(
            "“{text}” looks like a result, not a rating. Give only the opponents' ratings, and "
            "the total as the score."
        ),
        "roundsAsRatings": say(
            "Among these ratings, {numbers} cannot be one. If round numbers or results came "
            "along, take them out: give only the opponents' ratings."
        ),
        "slip": say("{rating} is far below the other ratings. Check for a slip."),
        "noScore": say("“{text}” is no score. Give whole or half points, such as 4, 4.5 or 4½."),
        "oneOfTwo": say("With two games, 1/2 may be one point or a half. Write 1 or 0.5."),
        "tooHighForOne": say("A score of {score} is more than 1 game can give."),
        "tooHigh": say("A score of {score} is more than {games} games can give."),
        "noK": say("Give K as a number, such as 20."),
        "ra": say("Ra"),
        "score": say("Score"),
        "dp": say("dp"),
        "tpr": say("TPR"),
        "linear": say("Linear"),
        "rounded": say("{exact}, rounded {rounded}"),
        "percent": say("{share}%"),
        "outOf": say("{score:score} of {games}"),
        "row": say("{dp}, the table's row for {row}"),
        "notional": say("{figure} (notional)"),
        "performance": say("FIDE performance"),
        "estimate": say("linear estimate"),
        "expectedFigure": say("expected score"),
        "changeFigure": say("rating change"),
        "expected": say("Expected score"),
        "win": say("Win"),
        "draw": say("Draw"),
        "loss": say("Loss"),
        "newRating": say("{change}, to {rating}"),
    }
