"""The report as a workbook that an organizer can audit: on one event or several, or a season."""

from collections.abc import Mapping, Sequence

from crosstab.base import words
from crosstab.base.findings import Failure
from crosstab.base.options import Style
from crosstab.base.words import say, worded
from crosstab.reports import finding_view, method, needs, player_view, prize_view, season_view
from crosstab.reports.analysis import Analysis
from crosstab.reports.workbook import (
    chart,
    prize_sheets,
    ranking,
    season_sheets,
    to_correct,
    working,
)
from crosstab.reports.workbook.book import Book, Row, stacked
from crosstab.seasons.standings import Season


def join(analyses: Sequence[Analysis], failures: Sequence[Failure], style: Style) -> bytes:
    """The workbook on one event or several."""
    first, several = analyses[0].event, len(analyses) > 1
    title = str(words.events(len(analyses))) if several else first.name
    book = Book(title)
    givings = [prize_view.prizegiving(one) for one in analyses]
    summary = "" if several else str(first.summary)
    prize_sheets.winners(book, title, summary, givings, _against_rating(analyses))
    prize_sheets.treasurer(book, givings)
    prize_sheets.teams(book, givings)
    _last_round(book, analyses)
    events = {f" {number}" if several else "": one for number, one in enumerate(analyses, 1)}
    for suffix, analysis in events.items():
        ranking.add(book, analysis, suffix)
        to_correct.in_a_report(book, analysis.event, analysis.findings, suffix)
        working.add(book, analysis, suffix)
        working.add_games(book, analysis, suffix)
    prize_sheets.passed_over(book, givings)
    _findings(book, analyses, failures, style)
    chart.add(book, events)
    _method(book, events)
    return book.close()


def _against_rating(analyses: Sequence[Analysis]) -> list[str]:
    """The lines on who did best against their rating, where no prizes were set."""
    lines = []
    for analysis in (one for one in analyses if one.prizes.is_default):
        for player in analysis.best_against_rating:
            who = f"{player.name} ({analysis.event.name})" if len(analyses) > 1 else player.name
            result = player_view.against_rating(player)
            lines.append(say("Best against own rating: {who}, {result}.", who=who, result=result))
    return lines


def _last_round(book: Book, analyses: Sequence[Analysis]) -> None:
    parts = []
    for analysis in analyses:
        said = needs.paragraphs(analysis)
        own: list[Row] = [[heading, line] for heading, lines in said for line in lines]
        parts.append((analysis.event.name, own))
    book.list_sheet(say("Last round"), *stacked([say("For"), say("Who needs what")], parts))


def _findings(
    book: Book, analyses: Sequence[Analysis], failures: Sequence[Failure], style: Style
) -> None:
    def row(severity: str, where: object, message: str) -> Row:
        return [str(finding_view.SEVERITIES[severity]), where and str(where), message]

    parts, nothing = [], row("note", None, say("Nothing to report."))
    for analysis in analyses:
        own = [row(f.severity, f.where, worded(f.text, style.voice)) for f in analysis.findings]
        parts.append((analysis.event.name, own or [nothing]))
    if failed := finding_view.without_folders(failures, style.voice):
        parts.append(("", [row("error", None, message) for message in failed]))
    headings, rows = stacked([say("Severity"), say("Where"), say("Finding")], parts)
    book.list_sheet(say("Findings"), headings, rows)


def _method(book: Book, events: Mapping[str, Analysis]) -> None:
    rows: list[Sequence[object]] = []
    for suffix, analysis in events.items():
        rows += [(None, None)] if rows else []
        rows += [(say("Event") + suffix, analysis.event.name), *method.whole(analysis)]
    sheet = book.sheet(say("Method"))
    book.table(sheet, [say("Rule"), say("As applied")], rows)
    if any(analysis.has_performances for analysis in events.values()):
        working.dp_table(book, sheet, top=len(rows) + 2)
        sheet.print_area(0, 0, len(rows), 1)


def season_report(season: Season, style: Style) -> bytes:
    """The workbook on a season. A circuit's opens on the table by event."""
    title = season_view.title(season)
    book = Book(title)
    tables = [season_sheets.ranking, season_sheets.by_event]
    for table in reversed(tables) if season_view.is_circuit(season) else tables:
        table(book, season)
    if givings := season_view.prizegivings(season):
        prize_sheets.winners(book, title, season_view.summary(season), givings)
        prize_sheets.treasurer(book, givings)
        prize_sheets.teams(book, givings)
        prize_sheets.passed_over(book, givings)
    season_sheets.events(book, season)
    season_sheets.improvers(book, season)
    season_sheets.results(book, season)
    season_sheets.findings(book, season, style)
    season_sheets.method(book, season)
    return book.close()
