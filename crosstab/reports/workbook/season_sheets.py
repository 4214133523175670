"""The sheets of a season's workbook, other than those of its prizes."""

import textwrap

from crosstab.base import words
from crosstab.base.options import Style
from crosstab.base.words import say
from crosstab.reports import finding_view, season_view
from crosstab.reports.columns import NOTIONAL_MARK
from crosstab.reports.season_view import Cell, EventColumn
from crosstab.reports.workbook.book import ACCENT, DATE, LINE, Book, Heading, Headings, Row, Sheet
from crosstab.seasons.standings import Season

_BEFORE_THE_EVENTS = 3  # columns: the rank, the name and the figure that ranks
_EVENTS_UPRIGHT, _EVENTS_ON_A_PAGE = 6, 13  # more would print too small
_EVENT_WIDTH, _EVENT_NAME = 9, 44  # characters
_STRIPE = "#EAF2ED"


def ranking(book: Book, season: Season) -> None:
    """Each player's figures over the season."""
    rows = []
    for one in season.standings:
        own = season_view.figures(one).values()
        rise = one.improvement.gain if one.improvement else None
        rows.append([one.rank, one.name, *own, rise, str(one.reason or "")])
    figures = season_view.headers(season).values()
    headings: Headings = [
        say("Rank"),
        say("Player"),
        *figures,
        say("Improvement"),
        say("Not ranked"),
    ]
    book.list_sheet(say("Ranking"), headings, rows)


def by_event(book: Book, season: Season) -> None:
    """The table with a column for each event."""
    if not (columns := season_view.event_columns(season)):
        return
    ranked_by = season_view.ranked_by(season)
    labels = [say("Rank"), say("Player"), season_view.headers(season)[ranked_by]]
    headings = [Heading(label, is_kept=True) for label in labels]
    rows = [
        [one.rank, one.name, season_view.figures(one)[ranked_by], *[None] * len(columns)]
        for one in season.standings
    ]
    of_events = [Heading(event.label, is_kept=True) for event in columns]
    sheet = book.sheet(say("By event"))
    book.table(sheet, [*headings, *of_events], rows)
    _event_headings(book, sheet, columns)
    for row, standing in enumerate(season.standings, 1):
        for column, cell in enumerate(season_view.by_event(standing, season), _BEFORE_THE_EVENTS):
            if cell:
                book.write(sheet, row, column, cell.figure, book.style(**_look(cell)))
    book.write(sheet, len(rows) + 2, 0, season_view.columns_key(season))
    sheet.freeze_panes(1, _BEFORE_THE_EVENTS)
    sheet.repeat_columns(0, _BEFORE_THE_EVENTS - 1)
    stripe = book.book.add_format({"bg_color": _STRIPE})  # it leads the eye along a row
    every_other = {"type": "formula", "criteria": "=MOD(ROW(),2)=1", "format": stripe}
    sheet.conditional_format(1, 0, len(rows), len(rows[0]) - 1, every_other)
    if len(columns) > _EVENTS_UPRIGHT:
        sheet.set_landscape()
    sheet.fit_to_pages(-(-len(columns) // _EVENTS_ON_A_PAGE), 0)


def _look(cell: Cell) -> dict[str, str]:
    """A result stays a number, so its format adds the star or the brackets."""
    shown = f'General"{NOTIONAL_MARK}"' if cell.is_notional else "General"
    if cell.is_dropped:
        return {"valign": "bottom", "num_format": f'"("{shown}")"', "font_color": "#767676"}
    return {"valign": "bottom", "num_format": shown}


def _event_headings(book: Book, sheet: Sheet, columns: list[EventColumn]) -> None:
    """Heads each event's narrow column with its number and weight, and its name in small lines."""
    style = book.style(
        font_color="white", bg_color=ACCENT, font_size=9, align="right", text_wrap=True
    )
    lines = 0
    for column, event in enumerate(columns, _BEFORE_THE_EVENTS):
        name = event.stage.name
        if len(name) > _EVENT_NAME:
            name = f"…{name[-_EVENT_NAME:]}"  # a circuit's names differ at their ends
        sheet.set_column(column, column, _EVENT_WIDTH)
        sheet.write_string(0, column, f"{event.label} {event.weight}\n{name}", style)
        lines = max(lines, len(textwrap.wrap(name, _EVENT_WIDTH + 2)))
    sheet.set_row(0, (lines + 2) * LINE)  # with the number's line, and one for the filters' arrows


def events(book: Book, season: Season) -> None:
    """The events in order, each with a link to its page if that is written too."""
    own = season_view.events(season)
    headings: Headings = [say("No."), say("Event"), Heading(say("Date"), DATE), say("Players")]
    rows: list[Row] = [
        [number, stage.name, stage.start, len(stage.entries)]
        for number, stage in enumerate(season.stages, 1)
    ]
    if season.season_rules.weights:
        headings.append(say("Weight"))
        rows = [[*row, stage.weight] for row, stage in zip(rows, season.stages, strict=True)]
    sheet = book.sheet(say("Events"))
    book.table(sheet, headings, rows)
    link = book.style(font_color="blue", underline=1, align="left", indent=1, valign="bottom")
    for row, event in enumerate(own, 1):
        if event.page:
            sheet.write_url(row, 1, f"external:{event.page}", link, event.stage.name)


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
    headings: Headings = [say("Player"), say("Improvement"), say("First rating")]
    headings += [say("Earlier TPR"), say("Earlier events"), say("Later TPR"), say("Later events")]
    book.list_sheet(say("Improvers"), headings, rows)


def results(book: Book, season: Season) -> None:
    """A row for each player in each of their events."""
    is_circuit = season_view.is_circuit(season)
    headings: Headings = [say("Player"), Heading(say("Event"), widest=_EVENT_NAME)]
    headings.append(Heading(say("Date"), DATE))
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
    book.list_sheet(say("Results"), headings, rows)


def findings(book: Book, season: Season, style: Style) -> None:
    """The findings and the doubtful matches, if there are any."""
    found = season_view.findings(season, style.voice)
    rows = [(str(finding_view.SEVERITIES[severity]), message) for severity, message in found]
    rows += [(say("Doubtful match"), season_view.doubt(doubt)) for doubt in season.doubts]
    book.list_sheet(say("Findings"), [say("Kind"), say("Finding")], rows)


def method(book: Book, season: Season) -> None:
    """The rules of the season's figures."""
    rows = [(season_view.title(season), f"{season_view.summary(season)}.")]
    if season.provisional:
        rows.append((say("Provisional"), season.provisional))
    rows += season_view.rules(season)
    if season.improvers and season.order_is_guessed:
        rows.append((say("Order"), str(season_view.GUESSED_ORDER)))
    book.list_sheet(say("Method"), [say("Rule"), say("As applied")], rows)
