"""The report as a workbook that an organizer can audit."""

from collections.abc import Iterator, Sequence

from crosstab.analysis import Analysis
from crosstab.reports import as_read, view
from crosstab.reports.live_sheets import DP_TABLE, LiveSheets
from crosstab.reports.sheets import Book, Formula
from crosstab.rules.tables import DP

_MONEY = "#,##0.00"
_VALUES = (
    "The awards are values, not formulas. After correcting a rating or a result, run crosstab "
    "again."
)
_LIVE = (
    "In Ranking, the columns from Games to TPR−Rtg are formulas over the Games sheet and the dp "
    "table. Correct a rating in Ranking, or a result in both of its rows in Games, and they "
    "follow. Ranks, awards, rating changes and tie-breaks are values."
)
_CHART_ROWS = 22


def join(analyses: Sequence[Analysis], failures: Sequence[tuple[str, str]], style: object) -> bytes:
    book = Book(analyses[0].event.name)
    events = [
        LiveSheets(one, f" {n}" if len(analyses) > 1 else "") for n, one in enumerate(analyses, 1)
    ]
    _prizes(book, analyses)
    for event in events:
        event.ranking(book)
        event.games(book)
        _crosstable(book, event)
    _with_event(
        book,
        "Passed over",
        ["Prize", "Player", "Figure", "Why"],
        [(a, list(_passed_over(a))) for a in analyses],
    )
    found = [
        (
            a,
            [[f.severity, f.where, f.message] for f in a.findings]
            or [["note", None, "Nothing to report."]],
        )
        for a in analyses
    ]
    found[0][1].extend(["error", None, message] for message in view.without_folders(failures))
    _with_event(book, "Findings", ["Severity", "Where", "Finding"], found)
    _charts(book, events)
    _method(book, events)
    return book.close()


def _with_event(
    book: Book,
    name: str,
    headers: list[str],
    parts: Sequence[tuple[Analysis, Sequence[Sequence[object]]]],
) -> None:
    """One sheet for all events, which names the event if there are several."""
    first = 0 if len(parts) > 1 else 1
    if rows := [[analysis.event.name, *row][first:] for analysis, own in parts for row in own]:
        book.table(name, ["Event", *headers][first:], rows)


def _prizes(book: Book, analyses: Sequence[Analysis]) -> None:
    sheet, several = book.sheet("Prizes"), len(analyses) > 1
    currency = analyses[0].prizes.currency
    amount = f"Amount ({currency})" if currency else "Amount"
    rows: list[list[object]] = []
    for analysis in analyses:
        event = [analysis.event.name] if several else []
        for outcome in analysis.prizes.outcomes:
            name = outcome.name + (" (provisional)" if analysis.provisional else "")
            for award in outcome.awards:
                note = "; ".join(filter(None, (award.label, "tied" * award.shared, award.note)))
                rows.append(
                    [*event, name, award.place, award.player.name, award.figure, award.amount, note]
                )
            if outcome.not_awarded:
                rows.append([*event, name, None, None, None, None, outcome.not_awarded])
    title = f"{len(analyses)} events" if several else analyses[0].event.name
    lines = [_VALUES] if several else [analyses[0].event.summary, _VALUES]
    lines += [
        f"PROVISIONAL{f' in {a.event.name}' * several}. {a.provisional}"
        for a in analyses
        if a.provisional
    ][:5]
    book.write(sheet, 0, 0, title, book.style(bold=True, font_size=16))
    sheet.set_row(0, 26)
    for row, line in enumerate(lines, 1):
        book.write(sheet, row, 0, line, book.style(bold=line.startswith("PROVISIONAL")))
    top = len(lines) + 2
    headers = [*["Event"] * several, "Prize", "Place", "Player", "Figure", amount, "Note"]
    book.table(sheet, headers, rows, {amount: _MONEY}, top)
    row, column = top + len(rows) + 2, headers.index(amount)
    if any(analysis.prizes.fund for analysis in analyses):
        letter, prizes = "ABCDEF"[column], [analysis.prizes for analysis in analyses]
        totals = {
            "Total to pay": Formula(
                f"=SUM({letter}{top + 2}:{letter}{top + len(rows) + 1})",
                float(sum(p.paid for p in prizes)),
            ),
            "Not awarded": sum(p.not_awarded for p in prizes),
            "Left over by rounding": sum(p.left_by_rounding for p in prizes),
            "Prize fund": sum(p.fund for p in prizes),
        }
        for label, total in totals.items():
            bold = isinstance(total, Formula)
            book.write(sheet, row, column - 1, label, book.style(bold=bold, align="right"))
            book.write(
                sheet,
                row,
                column,
                total,
                book.style(bold=bold, num_format=_MONEY),
            )
            row += 1
    for analysis in analyses:
        for player in analysis.best_against_rating:
            row += 1
            where = f" in {analysis.event.name}" * several
            book.write(
                sheet,
                row,
                0,
                f"Best against own rating{where}: {player.name}, {view.against_rating(player)}.",
            )


def _passed_over(analysis: Analysis) -> Iterator[list[object]]:
    for outcome in analysis.prizes.outcomes:
        for passed in outcome.passed_over + outcome.next_in_line:
            yield [outcome.name, passed.player.name, passed.figure, passed.reason or "next in line"]


def _crosstable(book: Book, event: LiveSheets) -> None:
    headers, cells = as_read.table(event.analysis)
    rows = [
        [p.number, p.name, p.title, p.federation, p.rating, *cells[p.at], p.points]
        for p in event.analysis.players
    ]
    sheet = book.sheet(f"Crosstable{event.suffix}", event.analysis.event.name)
    book.table(
        sheet, ["No.", "Player", "Title", "Fed", "Rating", *headers, "Points"], rows
    ).freeze_panes(1, 2)
    book.write(sheet, len(rows) + 2, 1, as_read.KEY)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _charts(book: Book, events: Sequence[LiveSheets]) -> None:
    if not (drawn := [chart for event in events if (chart := event.chart(book))]):
        return
    sheet = book.sheet("Chart")
    sheet.hide_gridlines(2)
    for number, chart in enumerate(drawn):
        sheet.insert_chart(
            number * _CHART_ROWS,
            0,
            chart,
            {"description": "Each ranked player's TPR against their rating"},
        )


def _method(book: Book, events: Sequence[LiveSheets]) -> None:
    rows: list[Sequence[object]] = [("Formulas", _LIVE)]
    for event in events:
        analysis = event.analysis
        rows += [
            (None, None),
            (f"Event{event.suffix}", analysis.event.name),
            *view.method(analysis),
        ]
        for label, name, value in (
            ("Unrated count as", event.unrated, analysis.unrated),
            ("Cap", event.cap, analysis.rules.cap),
        ):
            if value:
                rows.append((label, value))
                book.book.define_name(name, f"=Method!$B${len(rows) + 1}")
    sheet = book.table("Method", ["Rule", "As applied"], rows)
    sheet.set_portrait()
    top = len(rows) + 2
    for column, header in enumerate(("Percent", "dp")):
        book.write(
            sheet, top, column, header, book.style(bold=True, bottom=1, align="left", indent=1)
        )
    for row, percent in enumerate(range(100, -1, -1), top + 1):
        book.write(sheet, row, 0, percent, book.style(align="left", indent=1))
        book.write(
            sheet, row, 1, DP[percent], book.style(align="left", indent=1, num_format="+0;-0;0")
        )
    book.book.define_name(DP_TABLE, f"=Method!$A${top + 2}:$B${top + 102}")
