"""The formats of a report. Each is imported when it is asked for, since some are slow to load."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from crosstab.base.findings import Failure
from crosstab.base.language import language, speaking
from crosstab.base.options import Style

if TYPE_CHECKING:
    from crosstab.reports.analysis import Analysis
    from crosstab.seasons.standings import Season

FILES = ("html", "xlsx", "csv", "json")


def part(kind: str, analysis: "Analysis", style: Style) -> Any:
    """One event's share of a report. As text where it can be, so that a batch holds little."""
    from crosstab.reports.data import csv_text, json_text

    if kind == "json":
        return json_text.part(analysis, style)
    if kind == "csv":
        return csv_text.part(analysis, style)
    if kind == "table":
        from crosstab.reports.terminal import event

        return event.part(analysis, style)
    return analysis


def join(kind: str, parts: Sequence[Any], failures: Sequence[Failure], style: Style) -> bytes:
    from crosstab.reports.data import csv_text, json_text

    if kind == "json":
        return json_text.join(parts, failures, style)
    if kind == "csv":
        return csv_text.join(parts)
    if kind == "table":
        from crosstab.reports.terminal import event

        return event.join(parts)
    with speaking(language(style.lang)):
        if kind == "html":
            from crosstab.reports.page import event as page

            return page.join(parts, failures, style)
        from crosstab.reports.workbook import report

        return report.join(parts, failures, style)


def needs_part(kind: str, analysis: "Analysis", style: Style) -> Any:
    """The same for `crosstab needs`. A page or a workbook has them within the whole report."""
    from crosstab.reports.data import needs
    from crosstab.reports.terminal import event

    if kind == "json":
        return needs.as_json(analysis)
    if kind == "csv":
        return needs.as_csv(analysis, style)
    return event.needs_part(analysis, style) if kind == "table" else analysis


def render(
    kind: str, analyses: Sequence["Analysis"], style: Style, failures: Sequence[Failure] = ()
) -> bytes:
    return join(kind, [part(kind, analysis, style) for analysis in analyses], failures, style)


def render_season(kind: str, season: "Season", style: Style) -> bytes:
    if kind in ("json", "csv"):
        from crosstab.reports.data import season as data

        return data.as_json(season, style) if kind == "json" else data.as_csv(season, style)
    if kind == "table":
        from crosstab.reports.terminal import season as terminal

        return terminal.render(season, style)
    with speaking(language(style.lang)):
        if kind == "html":
            from crosstab.reports.page import season as page

            return page.render(season, style)
        from crosstab.reports.workbook import season as workbook

        return workbook.render(season, style)
