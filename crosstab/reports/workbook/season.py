"""A season as a workbook."""

from crosstab.base.options import Style
from crosstab.base.words import say
from crosstab.reports import season_view, view
from crosstab.reports.workbook import prizes
from crosstab.reports.workbook.book import DATE, Book, Heading, Headings, Row
from crosstab.rules.performance import Performance
from crosstab.seasons.standings import Season


def render(season: Season, style: Style) -> bytes:
    title, summary = season_view.title(season), season_view.summary(season)
    book = Book(title)
    _ranking(book, season)
    if season.prizes:
        listings = [prizes.Listing(title, season.prizes, season.provisional)]
        prizes.winners(book, title, summary, listings)
        prizes.treasurer(book, listings)
        prizes.passed_over(book, listings)
    _results(book, season)
    found = season_view.findings(season, style.voice)
    rows = [(str(view.SEVERITIES[severity]), message) for severity, message in found]
    rows += [(say("Doubtful match"), season_view.doubt(doubt)) for doubt in season.doubts]
    if rows:
        book.table(book.sheet(say("Findings")), [say("Kind"), say("Finding")], rows)
    method = [(title, f"{summary}.")]
    if season.provisional:
        method.append((say("Provisional"), season.provisional))
    method += season_view.method(season)
    if season.improvers and season.order_is_guessed:
        method.append((say("Order"), str(season_view.GUESSED_ORDER)))
    book.table(book.sheet(say("Method")), [say("Rule"), say("As applied")], method)
    return book.close()


def _figures(found: Performance | None) -> Row:
    return [found.games, found.score, found.ra, found.tpr] if found else [None] * 4


def _ranking(book: Book, season: Season) -> None:
    rows = []
    for one in season.standings:
        own = season_view.figures(one).values()
        rise = one.improvement.gain if one.improvement else None
        rows.append([one.rank, one.name, *own, rise, str(one.reason or "")])
    figures = season_view.headers(season).values()
    headings = [say("Rank"), say("Player"), *figures, say("Improvement"), say("Not ranked")]
    book.table(book.sheet(say("Ranking")), headings, rows)


def _results(book: Book, season: Season) -> None:
    headings: Headings = [say("Player"), say("Event"), Heading(say("Date"), DATE)]
    headings += [say("Rating"), say("Games"), say("Score"), say("Ra"), say("TPR"), say("Points")]
    rows = []
    for standing in season.standings:
        for stage, entry in standing.results:
            where = [standing.name, stage.name, stage.start, entry.rating]
            rows.append([*where, *_figures(entry.performance), entry.points])
    book.table(book.sheet(say("Results")), headings, rows)
