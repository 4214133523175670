"""The formats of a report. Each is loaded when it is asked for, since some are slow to import."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from crosstab.analysis import Analysis
    from crosstab.season.standings import Season

FILES = ("html", "xlsx", "csv", "json")
_MODULES = {
    "table": "terminal",
    "json": "json_text",
    "csv": "csv_text",
    "html": "page",
    "xlsx": "workbook",
}


@dataclass(frozen=True)
class Style:
    semicolons: bool = False
    brief: bool = False  # in the terminal, the winners without the ranking


def _module(name: str) -> Any:
    return import_module(f"crosstab.reports.{_MODULES[name]}")


def part(name: str, analysis: "Analysis", style: Style) -> object:
    """One event's share of a report. As text where it can be, so that a batch holds little."""
    return analysis if name in ("html", "xlsx") else _module(name).part(analysis, style)


def join(
    name: str, parts: Sequence[object], failures: Sequence[tuple[str, str]], style: Style
) -> bytes:
    joined: bytes = _module(name).join(parts, failures, style)
    return joined


def render(
    name: str,
    analyses: Sequence["Analysis"],
    style: Style,
    failures: Sequence[tuple[str, str]] = (),
) -> bytes:
    return join(name, [part(name, analysis, style) for analysis in analyses], failures, style)


def render_season(name: str, season: "Season", style: Style) -> bytes:
    rendered: bytes = getattr(import_module("crosstab.reports.season"), f"as_{name}")(season, style)
    return rendered
