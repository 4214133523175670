"""Jinja, with users' text escaped, and what every page and its scripts are given."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache
from operator import add
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup, escape

from crosstab.base import limits, words
from crosstab.base.language import spoken
from crosstab.base.version import MARK, __version__
from crosstab.base.words import say
from crosstab.reports import arithmetic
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


def _labelled(pairs: Iterable[tuple[str, str]]) -> Markup:
    """Texts with their labels, as the inside of a <dl>."""
    return Markup("".join([f"<dt>{escape(label)}<dd>{escape(text)}" for label, text in pairs]))


@cache
def asset(name: str) -> Markup:
    """A style sheet or script of ours, to stand inside a page."""
    return Markup((TEMPLATES / name).read_text(encoding="utf-8"))


@cache
def _environment() -> Environment:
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
    made.filters.update(cells=_cells, labelled=_labelled)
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
    return Markup(_environment().get_template(template).render(values))


def render(template: str, **values: object) -> bytes:
    """A template filled in, as a whole page."""
    return filled(template, **values).encode()


def calculator() -> bytes:
    """The page with both calculators."""
    return render("calculator.html")


@cache
def said_in(script: Path) -> list[str]:
    """The English texts of a script: the literal that begins each call of `say`."""
    literals = re.findall(r'\bsay\(\s*("(?:[^"\\]|\\.)*")', script.read_text(encoding="utf-8"))
    return [json.loads(literal) for literal in literals]


def script_texts(folder: Path = TEMPLATES) -> dict[str, str]:
    """The translation of each text that a folder's scripts show, and the decimal mark."""
    english = [text for script in sorted(folder.glob("*.js")) for text in said_in(script)]
    translated = {text: own for text in english if (own := say(text)) != text}
    return translated | {"decimalMark": spoken().decimal_mark}
