"""Jinja, with users' text escaped, and what every page is given."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from crosstab import limits, words
from crosstab.reports import arithmetic
from crosstab.rules.tables import DP
from crosstab.sources.own_output import MARK
from crosstab.version import __version__


@cache
def asset(name: str) -> Markup:
    """A style sheet or script of ours, to stand inside a page."""
    return Markup((files("crosstab.reports") / "templates" / name).read_text(encoding="utf-8"))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("crosstab.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # a template is used once, so folding its constants only costs time
    )
    environment.globals.update(
        asset=asset, words=words, arithmetic=arithmetic, DP=DP, MARK=MARK,
        HIGHEST_RATING=limits.RATING, version=__version__,
    )  # fmt: skip
    return environment


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode()


def calculator() -> bytes:
    return render("calculator.html")
