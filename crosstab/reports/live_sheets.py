"""The two sheets of an event that calculate: its games, and the ranking that sums them.

The formulas round with INT on whole numbers, as crosstab.rules does, and use only what
Excel 2016 and LibreOffice both have.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from crosstab.analysis import Analysis
from crosstab.figures.records import Player
from crosstab.model import Kind
from crosstab.reports.sheets import ACCENT, Book, Formula

DP_TABLE = "dp_table"
_SIGNED = {
    "dp": "+0;-0;0",
    "TPR−Rtg": "+0;-0;0",
    "W−We": "+0.00;-0.00;0.00",
    "Change": "+0.0;-0.0;0.0",
}
_FORMATS = {
    "Linear": "0.0",
    "Expected": "0.00",
    "Opponent's rating": '0;;"unrated"',
    "Rating used": '0;;"left out"',
    **_SIGNED,
}
_RANKING = (
    "Rank", "Player", "No.", "Rating", "Place", "Points", "Games", "Score", "Sum of ratings",
    "Ra", "%", "dp", "TPR", "Linear", "TPR−Rtg",
    "W−We", "Change", "K", "PTP", "APRO", "APPO", "Note",
)  # fmt: skip
_GAMES = (
    "No.", "Player", "Round", "Opponent no.", "Opponent", "Kind", "Result",
    "Opponent's rating", "Rating used", "Expected", "Change",
)  # fmt: skip


@dataclass
class LiveSheets:
    analysis: Analysis
    suffix: str  # of the sheets' names, where a workbook has several events

    def __post_init__(self) -> None:
        players = self.analysis.players
        unique = len({player.number for player in players}) == len(players)
        self.numbers = [player.number if unique else player.at + 1 for player in players]
        self.rounds = [(p, g) for p in players for g in p.rounds if g.kind is not Kind.UNPAIRED]
        self.tag = self.suffix.replace(" ", "_")  # of the names in its formulas
        self.unrated, self.cap = f"unrated{self.tag}", f"rating_cap{self.tag}"

    def _name_columns(self, book: Book, sheet: str, rows: int, **columns: str) -> None:
        for name, letter in columns.items():
            cells = f"'{sheet}{self.suffix}'!${letter}$2:${letter}${max(rows, 1) + 1}"
            book.book.define_name(name + self.tag, f"={cells}")

    def _rating_of(self, number: str) -> str:
        """Looked up by number, so that either sheet can be sorted. Unrated comes out as 0."""
        return f"SUMIF(numbers{self.tag},{number},ratings{self.tag})"

    def ranking(self, book: Book) -> None:
        sheet = book.sheet(f"Ranking{self.suffix}", self.analysis.event.name)
        rows = [
            self._ranking_row(player, row) for row, player in enumerate(self.analysis.ranking, 2)
        ]
        book.table(sheet, _RANKING, rows, _FORMATS).freeze_panes(1, 2)
        self._name_columns(book, "Ranking", len(rows), numbers="C", ratings="D")

    def _ranking_row(self, player: Player, n: int) -> list[object]:
        found, change = player.performance, player.change
        own, used = f"game_player{self.tag},C{n}", f"rating_used{self.tag}"

        def figure(formula: str, name: str) -> Formula:
            return Formula(f'=IF(G{n}>0,{formula},"")', getattr(found, name, None))

        figures = [
            Formula(f'=COUNTIFS({own},{used},">0")', found.games if found else 0),
            Formula(
                f'=SUMIFS(game_result{self.tag},{own},{used},">0")',
                found.score if found else 0,
            ),
            Formula(f"=SUMIFS({used},{own})", found.total if found else 0),
            figure(f"INT((2*I{n}+G{n})/(2*G{n}))", "ra"),
            figure(f"INT((200*H{n}+G{n})/(2*G{n}))", "percent"),
            figure(f"VLOOKUP(K{n},{DP_TABLE},2,FALSE)", "dp"),
            figure(f"J{n}+L{n}", "tpr"),
            figure(f"INT((20*(I{n}+400*(2*H{n}-G{n}))+G{n})/(2*G{n}))/10", "linear"),
            Formula(f'=IF(AND(G{n}>0,N(D{n})>0),M{n}-D{n},"")', player.gain),
        ]
        notes = [
            player.reason,
            found and found.notional and "notional ±800",
            change and change.k_estimated and "K estimated",
        ]
        return [
            player.rank,
            player.name,
            self.numbers[player.at],
            player.rating,
            player.standing,
            player.points,
            *([None] * len(figures) if player.withheld else figures),
            *(getattr(change, name, None) for name in ("w_we", "change", "k")),
            player.ptp,
            player.apro,
            player.appo,
            "; ".join(str(note) for note in notes if note),
        ]

    def games(self, book: Book) -> None:
        book.table(
            book.sheet(f"Games{self.suffix}", self.analysis.event.name),
            _GAMES,
            self._game_rows(),
            _FORMATS,
        )
        self._name_columns(
            book, "Games", len(self.rounds), game_player="A", game_result="G", rating_used="I"
        )

    def _game_rows(self) -> Iterator[list[object]]:
        for n, (player, game) in enumerate(self.rounds, 2):
            opponent = None if game.opponent is None else self.analysis.players[game.opponent]
            ratings: list[object] = [None, None]
            if opponent and game.kind is Kind.PLAYED:
                ratings = [
                    Formula("=" + self._rating_of(f"D{n}"), opponent.rating or 0),
                    Formula(self._used(n), game.rating_used or 0),
                ]
            yield [
                self.numbers[player.at],
                player.name,
                game.round if self.analysis.event.has_rounds else None,
                opponent and self.numbers[opponent.at],
                opponent and opponent.name,
                str(game.kind),
                None if game.kind is Kind.FAULTY else game.result,
                *ratings,
                game.expected,
                player.change_in(game),
            ]

    def _used(self, n: int) -> str:
        """0 for a game that is left out."""
        theirs = f"IF(H{n}>0,H{n},N({self.unrated}))"
        if not self.analysis.rules.cap:
            return f"={theirs}"
        own = self._rating_of(f"A{n}")
        capped = f"MEDIAN({theirs},{own}-{self.cap},{own}+{self.cap})"
        return f"=IF(AND({own}>0,{theirs}>0),{capped},{theirs})"

    def chart(self, book: Book) -> object:
        """Performance against rating, if there is anything to draw."""
        ranking = self.analysis.ranking
        points = [
            (n, p.rating, p.tpr)
            for n, p in enumerate(ranking, 2)
            if p.rank and p.rating and p.tpr is not None
        ]
        if len(points) < 2:
            return None
        low, high = (
            min(r for _, r, _ in points) // 100 * 100,
            max(r for _, r, _ in points) // 100 * 100 + 100,
        )
        chart = book.book.add_chart({"type": "scatter"})
        name, last = f"Ranking{self.suffix}", points[-1][0] - 1
        chart.add_series(
            {
                "name": "TPR",
                "categories": [name, 1, 3, last, 3],
                "values": [name, 1, 12, last, 12],
                "marker": {
                    "type": "circle",
                    "size": 5,
                    "fill": {"color": ACCENT},
                    "border": {"none": True},
                },
            }
        )
        grid = {"visible": True, "line": {"color": "#DDDDDD"}}
        chart.set_title(
            {
                "name": f"Performance against rating{self.suffix and ', event'}{self.suffix}",
                "name_font": {"size": 12},
            }
        )
        chart.set_x_axis({"name": "Own rating", "min": low, "max": high, "major_gridlines": grid})
        chart.set_y_axis(
            {
                "name": "TPR",
                "min": min(tpr for _, _, tpr in points) // 100 * 100,
                "major_gridlines": grid,
            }
        )
        chart.set_legend({"none": True})
        chart.set_size({"width": 640, "height": 400})
        return chart
