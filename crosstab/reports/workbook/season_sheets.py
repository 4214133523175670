"""The sheets of a season's workbook, other than those of its prizes."""

from crosstab.base import words
from crosstab.base.options import Style
from crosstab.base.words import say
from crosstab.reports import season_view, view
from crosstab.reports.columns import NOTIONAL_MARK
from crosstab.reports.season_view import EventColumn
from crosstab.reports.workbook.book import ACCENT, DATE, LINE, Book, Heading, Headings, Row, Sheet
from crosstab.seasons.standings import Season

_BEFORE_THE_EVENTS = 3  # columns: the rank, the name and the figure that ranks
_EVENTS_ON_A_PAGE = 13  # more would print too small
_EVENT_WIDTH, _EVENT_LINES, _EVENT_NAME = 9, 5, 44  # characters, lines and characters


def ranking(book: Book, season: Season) -> None:
    """Each player's figures over the season."""
    rows = []
    for one in season.standings:
        own = season_view.figures(one).values()
        rise = one.improvement.gain if one.improvement else None
        rows.append([one.rank, one.name, *own, rise, str(one.reason or "")])
    figures = season_view.headers(season).values()
    headings = [say("Rank"), say("Player"), *figures, say("Improvement"), say("Not ranked")]
    book.table(book.sheet(say("Ranking")), headings, rows)


def by_event(book: Book, season: Season) -> None:
    """The table with a column for each event. A dropped score is a number, shown in brackets."""
    if not (events := season_view.event_columns(season)):
        return
    ranked_by = season_view.ranked_by(season)
    labels = [say("Rank"), say("Player"), season_view.headers(season)[ranked_by]]
    headings = [Heading(label, is_kept=True) for label in labels]
    rows = [
        [one.rank, one.name, season_view.figures(one)[ranked_by], *[None] * len(events)]
        for one in season.standings
    ]
    of_events = [Heading(event.label, is_kept=True) for event in events]
    sheet = book.table(book.sheet(say("By event")), [*headings, *of_events], rows)
    for column, event in enumerate(events, _BEFORE_THE_EVENTS):
        _event_heading(book, sheet, column, event)
    for row, standing in enumerate(season.standings, 1):
        for column, cell in enumerate(season_view.by_event(standing, season), _BEFORE_THE_EVENTS):
            shown = f'General"{NOTIONAL_MARK}"' if cell and cell.is_notional else "General"
            look = {"num_format": shown}
            if cell and cell.is_dropped:
                look = {"num_format": f'"("{shown}")"', "font_color": "#767676"}
            book.write(
                sheet, row, column, cell and cell.figure, book.style(valign="bottom", **look)
            )
    book.write(sheet, len(rows) + 2, 1, season_view.columns_key(season))
    sheet.set_row(0, (_EVENT_LINES + 1) * LINE)
    sheet.freeze_panes(1, _BEFORE_THE_EVENTS)
    sheet.repeat_columns(0, _BEFORE_THE_EVENTS - 1)
    sheet.hide_gridlines(0)  # on paper, they lead the eye along a row
    sheet.fit_to_pages(-(-len(events) // _EVENTS_ON_A_PAGE), 0)


def _event_heading(book: Book, sheet: Sheet, column: int, event: EventColumn) -> None:
    style = book.style(
        font_color="white",
        bg_color=ACCENT,
        font_size=9,
        align="right",
        text_wrap=True,
        underline=bool(event.page),
    )
    name = event.stage.name
    name = name if len(name) <= _EVENT_NAME else f"…{name[1 - _EVENT_NAME :]}"  # the ends differ
    text = f"{event.label} {event.weight}\n{name}"
    sheet.set_column(column, column, _EVENT_WIDTH)
    if event.page:
        sheet.write_url(0, column, f"external:{event.page}", style, text)
    else:
        sheet.write_string(0, column, text, style)


def improvers(book: Book, season: Season) -> None:
    """Each improver, with the events that make each half."""
    rows = [
        [
            standing.name,
            rise.gain,
            standing.first_rating,
            rise.earlier.tpr,
            words.listed([stage.name for stage in rise.earlier_events]),
            rise.later.tpr,
            words.listed([stage.name for stage in rise.later_events]),
        ]
        for standing, rise in season.improvers
    ]
    headings = [say("Player"), say("Improvement"), say("First rating")]
    headings += [say("Earlier TPR"), say("Earlier events"), say("Later TPR"), say("Later events")]
    if rows:
        book.table(book.sheet(say("Improvers")), headings, rows)


def results(book: Book, season: Season) -> None:
    """A row for each player in each of their events."""
    is_circuit = season_view.is_circuit(season)
    headings: Headings = [say("Player"), say("Event"), Heading(say("Date"), DATE)]
    headings += [say("Rating"), say("Games"), say("Score"), say("Ra"), say("TPR"), say("Points")]
    headings += [say("Place"), *([say("Counted")] if is_circuit else [])]
    rows = []
    for standing in season.standings:
        for at, (stage, entry) in enumerate(standing.results):
            row: Row = [standing.name, stage.name, stage.start, entry.rating]
            own = entry.performance
            row += [own.games, own.score, own.ra, own.tpr] if own else [None] * 4
            row += [entry.points, entry.place]
            if is_circuit:
                row.append(None if at in standing.dropped else round(entry.season_points, 2))
            rows.append(row)
    book.table(book.sheet(say("Results")), headings, rows)


def findings(book: Book, season: Season, style: Style) -> None:
    """The findings and the doubtful matches, if there are any."""
    found = season_view.findings(season, style.voice)
    rows = [(str(view.SEVERITIES[severity]), message) for severity, message in found]
    rows += [(say("Doubtful match"), season_view.doubt(doubt)) for doubt in season.doubts]
    if rows:
        book.table(book.sheet(say("Findings")), [say("Kind"), say("Finding")], rows)


def method(book: Book, season: Season) -> None:
    """The rules of the season's figures."""
    rows = [(season_view.title(season), f"{season_view.summary(season)}.")]
    if season.provisional:
        rows.append((say("Provisional"), season.provisional))
    rows += season_view.method(season)
    if season.improvers and season.order_is_guessed:
        rows.append((say("Order"), str(season_view.GUESSED_ORDER)))
    book.table(book.sheet(say("Method")), [say("Rule"), say("As applied")], rows)
