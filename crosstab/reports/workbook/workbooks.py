"""The report as a workbook that an organizer can audit: on one event or several, or a season."""

from collections.abc import Sequence

from crosstab.base import words
from crosstab.base.findings import Failure
from crosstab.base.options import Style
from crosstab.base.words import say, worded
from crosstab.reports import as_read, columns, needs, prizegiving, season_view, view
from crosstab.reports.analysis import Analysis
from crosstab.reports.workbook import live_sheets, prize_sheets, season_sheets
from crosstab.reports.workbook.book import Book, Row, Sheet, stacked
from crosstab.reports.workbook.live_sheets import DP_TABLE, LiveSheets
from crosstab.rules.tables import DP
from crosstab.seasons.standings import Season


def join(analyses: Sequence[Analysis], failures: Sequence[Failure], style: Style) -> bytes:
    """The workbook on one event or several."""
    first, several = analyses[0].event, len(analyses) > 1
    title = str(words.events(len(analyses))) if several else first.name
    book = Book(title)
    givings = [prizegiving.of_event(one) for one in analyses]
    summary = "" if several else str(first.summary)
    prize_sheets.winners(book, title, summary, givings, _against_rating(analyses))
    prize_sheets.treasurer(book, givings)
    _last_round(book, analyses)
    rankings = []
    for number, analysis in enumerate(analyses, 1):
        event = LiveSheets(analysis, f" {number}" if several else "")
        rankings.append((event, event.ranking(book)))
        event.games(book)
        _crosstable(book, analysis, event.suffix)
    prize_sheets.passed_over(book, givings)
    _findings(book, analyses, failures, style)
    live_sheets.chart_sheet(book, rankings)
    _method(book, [event for event, _ in rankings])
    return book.close()


def _against_rating(analyses: Sequence[Analysis]) -> list[str]:
    """The lines on who did best against their rating, where no prizes were set."""
    lines = []
    for analysis in (one for one in analyses if one.prizes.is_default):
        for player in analysis.best_against_rating:
            who = f"{player.name} ({analysis.event.name})" if len(analyses) > 1 else player.name
            result = view.against_rating(player)
            lines.append(say("Best against own rating: {who}, {result}.", who=who, result=result))
    return lines


def _last_round(book: Book, analyses: Sequence[Analysis]) -> None:
    parts = []
    for analysis in analyses:
        said = needs.paragraphs(analysis)
        own: list[Row] = [[heading, line] for heading, lines in said for line in lines]
        parts.append((analysis.event.name, own))
    headings, rows = stacked([say("For"), say("Who needs what")], parts)
    if rows:
        book.table(book.sheet(say("Last round")), headings, rows)


def _crosstable(book: Book, analysis: Analysis, suffix: str) -> None:
    results, cells = as_read.table(analysis)
    details = {"title": say("Title"), "federation": say("Fed"), "rating": say("Rating")}
    known = [name for name in details if any(getattr(p, name) for p in analysis.players)]
    who = [say("No."), say("Player"), *(details[name] for name in known)]
    rows = [
        [p.number, p.name, *(getattr(p, name) for name in known), *cells[p.at], p.points]
        for p in analysis.players
    ]
    sheet = book.sheet(say("Crosstable"), analysis.event.name, suffix)
    book.table(sheet, [*who, *results, say("Points")], rows).freeze_panes(1, 2)
    book.write(sheet, len(rows) + 2, 1, as_read.KEY)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _findings(
    book: Book, analyses: Sequence[Analysis], failures: Sequence[Failure], style: Style
) -> None:
    severities = {severity: str(name) for severity, name in view.SEVERITIES.items()}
    parts = []
    for analysis in analyses:
        own: list[Row] = [
            [
                severities[found.severity],
                found.where and str(found.where),
                worded(found.text, style.voice),
            ]
            for found in analysis.findings
        ]
        nothing: Row = [severities["note"], None, say("Nothing to report.")]
        parts.append((analysis.event.name, own or [nothing]))
    if failed := view.without_folders(failures, style.voice):
        parts.append(("", [[severities["error"], None, message] for message in failed]))
    headings, rows = stacked([say("Severity"), say("Where"), say("Finding")], parts)
    book.table(book.sheet(say("Findings")), headings, rows)


def _method(book: Book, events: Sequence[LiveSheets]) -> None:
    sheet = book.sheet(say("Method"))
    sheet.set_portrait()
    live = say(
        "In the ranking, the columns from {first} to {last} are formulas over the games and the dp "
        "table. Correct a rating in the ranking, or a result in both of its rows among the games, "
        "and they follow. Ranks, awards, rating changes and tie-breaks are values.",
        first=columns.NAMED["counted_games"].label,
        last=columns.NAMED["gain"].label,
    )
    calculates = any(event.analysis.has_performances for event in events)
    rows: list[Sequence[object]] = [(say("Formulas"), live)] if calculates else []
    for event in events:
        analysis = event.analysis
        rows += [(None, None)] if rows else []
        rows += [(say("Event") + event.suffix, analysis.event.name), *view.method(analysis)]
        if analysis.has_performances and analysis.unrated != "estimate":
            unrated = say("left out") if analysis.unrated == "skip" else analysis.unrated
            rows.append((say("Unrated count as"), unrated))
            book.name_cells(event.unrated, sheet, f"$B${len(rows) + 1}")
        if analysis.rules.cap:
            rows.append((say("Cap"), analysis.rules.cap))
            book.name_cells(event.cap, sheet, f"$B${len(rows) + 1}")
    book.table(sheet, [say("Rule"), say("As applied")], rows)
    if calculates:
        _dp_table(book, sheet, top=len(rows) + 2)


def _dp_table(book: Book, sheet: Sheet, top: int) -> None:
    left = {"align": "left", "indent": 1}
    for column, header in enumerate((say("Percent"), "dp")):
        book.write(sheet, top, column, header, book.style(bold=True, bottom=1, **left))
    signed = book.style(num_format=columns.SIGNED.number_format, **left)
    for row, percent in enumerate(range(100, -1, -1), top + 1):
        book.write(sheet, row, 0, percent, book.style(**left))
        book.write(sheet, row, 1, DP[percent], signed)
    book.name_cells(DP_TABLE, sheet, f"$A${top + 2}:$B${top + 102}")


def season_report(season: Season, style: Style) -> bytes:
    """The workbook on a season. A circuit's opens on the table by event."""
    title = season_view.title(season)
    book = Book(title)
    tables = [season_sheets.ranking, season_sheets.by_event]
    for table in reversed(tables) if season_view.is_circuit(season) else tables:
        table(book, season)
    if givings := prizegiving.of_season(season):
        prize_sheets.winners(book, title, season_view.summary(season), givings)
        prize_sheets.treasurer(book, givings)
        prize_sheets.passed_over(book, givings)
    season_sheets.improvers(book, season)
    season_sheets.results(book, season)
    season_sheets.findings(book, season, style)
    season_sheets.method(book, season)
    return book.close()
