"""The report as one page: on one event or several, or on a season."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup
from msgspec import Struct

from crosstab.base import words
from crosstab.base.findings import Code, Failure, Finding
from crosstab.base.options import Style
from crosstab.reports import (
    finding_view,
    method,
    needs,
    norm_view,
    player_view,
    prize_view,
    season_view,
)
from crosstab.reports.analysis import Analysis
from crosstab.reports.norm_view import NormSheet
from crosstab.reports.page import charts, entries, ranking, results, templating
from crosstab.reports.prize_view import Prizegiving
from crosstab.seasons.standings import Season

_FEW_EVENTS = 8  # of a season; more are printed in landscape, and their list is folded
_MOST_OF_A_CODE = 200  # findings; nobody reads further, and there may be thousands
# The modules that the templates call.
_HELPERS = {
    "charts": charts,
    "entries": entries,
    "finding_view": finding_view,
    "method": method,
    "needs": needs,
    "norm_view": norm_view,
    "player_view": player_view,
    "prize_view": prize_view,
    "ranking": ranking,
    "results": results,
    "season_view": season_view,
}


class Links(Struct, frozen=True):
    """The way from a page of a batch to the others."""

    index: str
    sections: Sequence[tuple[str, str]] = ()  # of the same file: each one's name and address


def join(
    analyses: Sequence[Analysis],
    failures: Sequence[Failure],
    style: Style,
    links: Links | None = None,
) -> bytes:
    """The page on one event or several, or only their certificates if the style says so."""
    givings = [prize_view.prizegiving(one) for one in analyses]
    if style.certificates:
        return _certificates(givings)

    addresses = entries.Addresses(analyses)
    shared = {"named": entries.Named(addresses.ids), "style": style, **_HELPERS}
    everyone = Markup().join(
        templating.filled(
            "entries.html", analysis=analysis, id=f"e{number}", addresses=addresses, **shared
        )
        for number, analysis in enumerate(analyses, 1)
    )
    paid, currency = [one.prizes.paid for one in analyses], analyses[0].prizes.currency
    return templating.render(
        "report.html",
        analyses=analyses,
        givings=givings,
        norm_sheets=[] if style.no_notes else _norm_sheets(analyses),
        total=prize_view.grand_total(paid, currency),
        failures=finding_view.failed(failures, style),
        links=links,
        everyone=everyone,
        section_names=section_names,
        few_of_each=few_of_each,
        **shared,
    )


def _norm_sheets(analyses: Sequence[Analysis]) -> list[NormSheet]:
    return [
        norm_view.sheet(analysis, player, norm)
        for analysis in analyses
        for player, norm in norm_view.to_sign(analysis)
    ]


def few_of_each(findings: Sequence[Finding]) -> list[Finding]:
    """The findings, with no more of one code than anyone would read."""
    seen: Counter[Code] = Counter()
    kept = []
    for finding in findings:
        seen[finding.code] += 1
        if seen[finding.code] <= _MOST_OF_A_CODE:
            kept.append(finding)
    return kept


def section_names(names: Sequence[str]) -> tuple[str, list[str]]:
    """What the events' names have in common, and the rest of each."""
    wholes, _, parts = zip(*(name.rpartition(": ") for name in names), strict=True)
    if len(set(wholes)) == 1 and wholes[0]:
        return wholes[0], list(parts)
    return str(words.events(len(names))), list(names)


def season_report(season: Season, style: Style) -> bytes:
    """The page on a season, or only its certificates if the style says so."""
    givings = season_view.prizegivings(season)
    if style.certificates:
        return _certificates(givings)
    ranked_by, columns = season_view.ranked_by(season), season_view.event_columns(season)
    return templating.render(
        "season.html",
        season=season,
        givings=givings,
        on_a_phone=(ranked_by,) if columns else ("events", ranked_by),
        columns=columns,
        is_wide=len(columns) > _FEW_EVENTS,
        events=season_view.events(season),
        ranked_by=ranked_by,
        ranking_figure=season_view.ranking_figure(season),
        named=entries.Named({}),
        norm_sheets=[],
        total="",
        style=style,
        **_HELPERS,
    )


def _certificates(givings: Sequence[Prizegiving]) -> bytes:
    return templating.render("certificates_alone.html", givings=givings, **_HELPERS)
