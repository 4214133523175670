"""The sheets of an event that calculate: its games, the ranking that sums them, and its chart.

The formulas round with INT on whole numbers, as crosstab.rules does, and use only what
Excel 2016 and LibreOffice both have.
"""

from collections.abc import Sequence
from typing import Any

from xlsxwriter.utility import xl_col_to_name

from crosstab.base import words
from crosstab.base.results import Kind
from crosstab.base.words import Phrase, say
from crosstab.event.model import Game, Player
from crosstab.reports import columns, working
from crosstab.reports.analysis import Analysis
from crosstab.reports.columns import NAMED, ReportColumn
from crosstab.reports.workbook.book import ACCENT, Book, Formula, Heading, Row, Sheet, or_text

DP_TABLE = "dp_table"
_NUMBER = ReportColumn("number", "Int64", Phrase("No."))
_TOTAL = ReportColumn("opponents_total", "Int64", Phrase("Sum of ratings"))
_ESTIMATE = ReportColumn("counts_as", "Int64", Phrase("Counts as"))
# In braces: the cell of that column in the same row, or a range of the Games sheet.
_FORMULAS = {
    "counted_games": '=COUNTIFS({players},{number},{used},">0")',
    "counted_score": '=SUMIFS({results},{players},{number},{used},">0")',
    "opponents_total": "=SUMIFS({used},{players},{number})",
    "ra": '=IF({games}>0,INT((2*{total}+{games})/(2*{games})),"")',
    "percent": '=IF({games}>0,INT((200*{score}+{games})/(2*{games})),"")',
    "dp": "=IF({games}>0,VLOOKUP({percent}," + DP_TABLE + ',2,FALSE),"")',
    "tpr": '=IF({games}>0,{ra}+{dp},"")',
    "linear": (
        '=IF({games}>0,INT((20*({total}+400*(2*{score}-{games}))+{games})/(2*{games}))/10,"")'
    ),
    "gain": '=IF(AND({games}>0,N({rating})>0),{tpr}-{rating},"")',
}
_SHORT = {"counted_games": "games", "counted_score": "score", "opponents_total": "total"}
_FIRST_FIGURE = 2  # after the rank and the name
_ROWS_EACH = 22
_STEP = 100  # the axes begin and end at a multiple of this
_GRID = {"visible": True, "line": {"color": "#DDDDDD"}}
_MARKER = {"type": "circle", "size": 5, "fill": {"color": ACCENT}, "border": {"none": True}}


class LiveSheets:
    """The sheets Ranking and Games of one event, whose formulas refer to each other."""

    def __init__(self, analysis: Analysis, suffix: str) -> None:
        """`suffix` follows the sheets' names, where a workbook has several events."""
        self.analysis, self.suffix = analysis, suffix
        players = analysis.players
        unique = len({player.number for player in players}) == len(players)
        self._numbers = [player.number if unique else player.at + 1 for player in players]
        self._columns = [_NUMBER, *columns.of_ranking(analysis, columns.Output.WORKBOOK)]
        if analysis.has_performances:
            self._columns.insert(self._columns.index(NAMED["ra"]), _TOTAL)
        if analysis.unrated == "estimate":
            self._columns.insert(self._columns.index(NAMED["points"]), _ESTIMATE)
        self._tag = suffix.replace(" ", "_")  # of the names in its formulas
        self.unrated, self.cap = f"unrated{self._tag}", f"rating_cap{self._tag}"

    def place_of(self, name: str) -> int:
        """Which column of the ranking holds a figure."""
        return _FIRST_FIGURE + [column.name for column in self._columns].index(name)

    def _name_columns(self, book: Book, sheet: Sheet, rows: int, **letters: str) -> None:
        for name, letter in letters.items():
            book.name_cells(name + self._tag, sheet, f"${letter}$2:${letter}${max(rows, 1) + 1}")

    def ranking(self, book: Book) -> Sheet:
        """Adds the sheet Ranking, and gives it."""
        sheet = book.sheet(say("Ranking"), self.analysis.event.name, self.suffix)
        figures = [Heading(column.label, column.form.number_format) for column in self._columns]
        letters = {
            _SHORT.get(column.name, column.name): xl_col_to_name(at)
            for at, column in enumerate(self._columns, _FIRST_FIGURE)
        }
        formulas = self._formulas(letters)
        rows = [
            self._ranking_row(player, row, formulas)
            for row, player in enumerate(self.analysis.ranking, 2)
        ]
        book.table(sheet, [say("Rank"), say("Player"), *figures, say("Note")], rows)
        sheet.freeze_panes(1, _FIRST_FIGURE)
        named = {"numbers": "number", "ratings": "rating", "estimates": "counts_as"}
        there = {name: letters[column] for name, column in named.items() if column in letters}
        self._name_columns(book, sheet, len(rows), **there)
        return sheet

    def _formulas(self, letters: dict[str, str]) -> dict[str, str]:
        """The formula of each column that has one, with only its row left to fill in."""
        cells = {name: letter + "{row}" for name, letter in letters.items()}
        ranges = {"players": "game_player", "results": "game_result", "used": "rating_used"}
        cells |= {short: name + self._tag for short, name in ranges.items()}
        shown = [column.name for column in self._columns if column.name in _FORMULAS]
        return {name: _FORMULAS[name].format_map(cells) for name in shown}

    def _ranking_row(self, player: Player, row: int, formulas: dict[str, str]) -> list[object]:
        cells: list[object] = [player.rank, player.name, self._numbers[player.at]]
        for column in self._columns[1:]:
            if column is _ESTIMATE and player.rating:
                cells.append(None)
            elif column.name not in formulas:
                cells.append(column.value(player))
            elif player.withheld:
                cells.append(None)
            else:
                cells.append(Formula(formulas[column.name].format(row=row), column.value(player)))
        notes = [
            player.reason,
            player.notional and say("notional ±800"),
            player.estimated and say("rating estimated"),
            player.k_estimated and say("K estimated"),
        ]
        return [*cells, words.parts(filter(None, notes))]

    def games(self, book: Book) -> None:
        """Adds the sheet Games. It holds most of the cells, so it has no idle column."""
        headings = [
            Heading(say("No.")),
            Heading(say("Player")),
            Heading(say("Round")),
            Heading(say("Opponent no.")),
            Heading(say("Opponent")),
            Heading(say("Result")),
            Heading(say("Rating used"), or_text(say("left out"))),
            Heading(say("Expected"), "0.00"),
            Heading(say("Change"), columns.SIGNED_TENTHS.number_format),
            Heading(say("Note")),
        ]
        rows: list[Row] = []
        for player in self.analysis.players:
            for game in player.rounds:
                if game.kind is not Kind.UNPAIRED:
                    rows.append(self._game_row(player, game, len(rows) + 2))
        sheet = book.sheet(say("Games"), self.analysis.event.name, self.suffix)
        if not self.analysis.event.has_ratings:
            unused = slice(7 if self.analysis.has_performances else 6, -1)
            del headings[unused]
            for row in rows:
                del row[unused]
        book.table(sheet, headings, rows)
        self._name_columns(
            book, sheet, len(rows), game_player="A", game_result="F", rating_used="G"
        )

    def _game_row(self, player: Player, game: Game, row: int) -> Row:
        opponent = None if game.opponent is None else self.analysis.players[game.opponent]
        used = Formula(self._used(row), game.rating_used or 0) if opponent and game.played else None
        return [
            self._numbers[player.at],
            player.name,
            game.round if self.analysis.event.has_rounds else None,
            opponent and self._numbers[opponent.at],
            opponent and opponent.name,
            None if game.kind is Kind.FAULTY else game.result,
            used,
            game.expected,
            game.change,
            self._game_note(game, opponent),
        ]

    def _game_note(self, game: Game, opponent: Player | None) -> str | None:
        if not opponent or not game.played:
            return str(working.KINDS[game.kind])
        if not opponent.rating and self.analysis.event.has_ratings:
            return say("unrated opponent")
        if opponent.rating and game.rating_used != opponent.rating:
            return say("rated {rating}", rating=opponent.rating)
        return None

    def _rating_of(self, number: str, column: str = "ratings") -> str:
        """The formula for a player's rating, or 0. It goes by number, so sorting is safe."""
        return f"SUMIF(numbers{self._tag},{number},{column}{self._tag})"

    def _used(self, row: int) -> str:
        """The formula for the rating that a game counts with; 0 if it is left out."""
        rating, stand_in = self._rating_of(f"D{row}"), f"N({self.unrated})"
        if self.analysis.unrated == "estimate":
            stand_in = self._rating_of(f"D{row}", "estimates")
        if not self.analysis.event.has_ratings:
            return f"={stand_in}"
        theirs = f"IF({rating}>0,{rating},{stand_in})"
        if not self.analysis.rules.cap:
            return f"={theirs}"
        own = self._rating_of(f"A{row}")
        capped = f"MEDIAN({theirs},{own}-{self.cap},{own}+{self.cap})"
        return f"=IF(AND({own}>0,{theirs}>0),{capped},{theirs})"


def chart_sheet(book: Book, rankings: Sequence[tuple[LiveSheets, Sheet]]) -> None:
    """Adds the sheet that draws each event's performances against the ratings."""
    drawn = [chart for event, ranking in rankings if (chart := _chart(book, event, ranking))]
    if not drawn:
        return
    sheet = book.sheet(say("Chart"))
    sheet.hide_gridlines(2)
    described = {"description": say("Each ranked player's TPR against their rating")}
    for number, chart in enumerate(drawn):
        sheet.insert_chart(number * _ROWS_EACH, 0, chart, described)


def _chart(book: Book, event: LiveSheets, ranking: Sheet) -> Any:
    """An event's chart, or None if there is nothing to draw."""
    points = [
        (row, player.rating, player.tpr)
        for row, player in enumerate(event.analysis.ranking, 1)
        if player.rank and player.rating and player.tpr is not None
    ]
    if len(points) < 2:
        return None
    rows, ratings, tprs = zip(*points, strict=True)
    across, up = event.place_of("rating"), event.place_of("tpr")
    chart = book.book.add_chart({"type": "scatter"})
    chart.add_series(
        {
            "name": say("TPR"),
            "categories": [ranking.name, 1, across, rows[-1], across],
            "values": [ranking.name, 1, up, rows[-1], up],
            "marker": _MARKER,
        }
    )
    title = say("Performance against rating")
    if event.suffix:
        title = say("Performance against rating, event {number}", number=event.suffix.strip())
    chart.set_title({"name": title, "name_font": {"size": 12}})
    low, high = _below(min(ratings)), _below(max(ratings)) + _STEP
    chart.set_x_axis({"name": say("Own rating"), "min": low, "max": high, "major_gridlines": _GRID})
    chart.set_y_axis({"name": say("TPR"), "min": _below(min(tprs)), "major_gridlines": _GRID})
    chart.set_legend({"none": True})
    chart.set_size({"width": 640, "height": 400})
    return chart


def _below(rating: int) -> int:
    return rating // _STEP * _STEP
