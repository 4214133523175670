"""The formats of a report. Each is imported when it is asked for, since some are slow to load.

A format is a module with `join`, which makes the report on some events from their parts, and
`season_report`. One that is text also has `part` and `needs_part`.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from crosstab.base.findings import Failure
from crosstab.base.language import ENGLISH, language, speaking
from crosstab.base.options import Style

if TYPE_CHECKING:
    from crosstab.reports.analysis import Analysis
    from crosstab.seasons.standings import Season

FILES = ("html", "xlsx", "csv", "json")
_MODULES = {
    "html": "page.pages",
    "xlsx": "workbook.workbooks",
    "csv": "data.csv_text",
    "json": "data.json_text",
    "table": "terminal",
}
_DOCUMENTS = ("html", "xlsx")  # made whole at the end, and in the language that was asked for


def _module(kind: str) -> ModuleType:
    return import_module(f"crosstab.reports.{_MODULES[kind]}")


def _in_its_language(kind: str, style: Style) -> AbstractContextManager[object]:
    return speaking(language(style.lang) if kind in _DOCUMENTS else ENGLISH)


def part(kind: str, analysis: "Analysis", style: Style) -> Any:
    """One event's share of a report. As text where it can be, so that a batch holds little."""
    return analysis if kind in _DOCUMENTS else _module(kind).part(analysis, style)


def needs_part(kind: str, analysis: "Analysis", style: Style) -> Any:
    """One event's share of `crosstab needs`. A page or a workbook is the whole report."""
    return analysis if kind in _DOCUMENTS else _module(kind).needs_part(analysis, style)


def join(kind: str, parts: Sequence[Any], failures: Sequence[Failure], style: Style) -> bytes:
    """The report made of the events' parts, and of the files that could not be read."""
    with _in_its_language(kind, style):
        report: bytes = _module(kind).join(parts, failures, style)
    return report


def render(
    kind: str, analyses: Sequence["Analysis"], style: Style, failures: Sequence[Failure] = ()
) -> bytes:
    """The report on one event or several, in one go."""
    with _in_its_language(kind, style):
        return join(kind, [part(kind, one, style) for one in analyses], failures, style)


def render_season(kind: str, season: "Season", style: Style) -> bytes:
    """The report on a season."""
    with _in_its_language(kind, style):
        report: bytes = _module(kind).season_report(season, style)
    return report
