"""The sheet Ranking: plain values that can be cut, sorted, filtered and pasted."""

from collections.abc import Sequence

from crosstab.base import words
from crosstab.base.roles import Role
from crosstab.base.words import Phrase, say
from crosstab.event.model import Event, Player
from crosstab.figures import groups
from crosstab.reports import columns, prize_view
from crosstab.reports.analysis import Analysis
from crosstab.reports.columns import ReportColumn
from crosstab.reports.workbook.book import Book, Heading, money_in

Cells = tuple[Heading, Sequence[object]]  # with a cell for each player of the ranking
_ON_SCREEN = ("counted_score", "gain", "w_we")  # paper has no room for them
_RARELY_USED = ("percent", "dp", "linear", "k", "ptp", "apro", "appo", "opponents_total")
_WIDEST, _WIDEST_NOTE = 22, 14  # characters of a club or a prize, and of a note
_SUM = ReportColumn("opponents_total", "Int64", Phrase("Sum of ratings"))
_OF_COUNTED_GAMES = ("counted_score", "opponents_total")
_NAMES = 2  # the rank and the name stay in view


def numbers(players: Sequence[Player]) -> list[int]:
    """What each player goes by on the sheets: their number, unless two have the same."""
    are_unique = len({player.number for player in players}) == len(players)
    return [player.number if are_unique else player.at + 1 for player in players]


def add(book: Book, analysis: Analysis, suffix: str) -> None:
    """Adds the sheet. `suffix` follows its name, where a workbook has several events."""
    table = [*_who(analysis), *_figures(analysis), *_prizes(analysis), *_notes(analysis)]
    table.sort(key=lambda column: (not column[0].is_printed, column[0].is_apart))
    rows = list(zip(*(cells for _, cells in table), strict=True))
    order = say("Ranking by {figure}", figure=analysis.measure.label)
    sheet = book.sheet(say("Ranking"), f"{order} · {analysis.event.name}", suffix)
    book.table(sheet, [heading for heading, _ in table], rows)
    sheet.freeze_panes(1, _NAMES)


def _of_players(analysis: Analysis, name: str, heading: Heading) -> Cells:
    return heading, [getattr(player, name) for player in analysis.ranking]


def _who(analysis: Analysis) -> list[Cells]:
    ranking, number_of = analysis.ranking, numbers(analysis.players)
    found = [
        _of_players(analysis, "rank", Heading(say("Rank"))),
        _of_players(analysis, "name", Heading(say("Player"))),
        _of_players(analysis, "title", Heading(say("Title"))),
        _of_players(analysis, "federation", Heading(say("Fed"))),
        (Heading(say("Club"), widest=_WIDEST), [_club(one) for one in ranking]),
        _of_players(analysis, "sex", Heading(say("Sex"), is_printed=False)),
        _of_players(analysis, "born", Heading(say("Born"), is_printed=False)),
    ]
    for header, cells in _categories(analysis.event).items():
        # Paper has room for them only where there are no performances.
        heading = Heading(header, widest=_WIDEST, is_printed=not analysis.has_performances)
        found.append((heading, [cells[one.at] for one in ranking]))
    stand_ins = [None if one.rating or not one.games else one.counts_as for one in ranking]
    return [
        *found,
        (Heading(say("No."), is_printed=False), [number_of[one.at] for one in ranking]),
        (Heading(say("Counts as"), is_printed=False), stand_ins),
    ]


def _club(player: Player) -> str | None:
    """A team has a column of its own, and is not repeated as the club."""
    return None if player.club == player.team else player.club


def _categories(event: Event) -> dict[str, list[str]]:
    """The file's own columns to filter by: an age group, say, or a school beside the club."""
    clubs = [column for column in event.columns if column.role is Role.CLUB]
    own = [player.club or "" for player in event.players]
    further = {header: cells for header, _, cells in clubs[1:] if cells != own}
    return further | groups.other_categories(event)


def _figures(analysis: Analysis) -> list[Cells]:
    """What the ranking goes by is printed, however rare it is."""
    found: list[Cells] = []
    for column in [*columns.of_ranking(analysis, columns.Output.WORKBOOK), _SUM]:
        decides = column.name == analysis.measure.column
        heading = Heading(
            column.label,
            column.form.number_format,
            widest=_WIDEST,
            is_printed=decides or column.name not in (*_ON_SCREEN, *_RARELY_USED),
            is_apart=not decides and column.name in _RARELY_USED,
        )
        found.append((heading, [_known(column, player) for player in analysis.ranking]))
    return found


def _known(column: ReportColumn, player: Player) -> object:
    """A figure, or nothing where it is unknown: an empty cell sorts last either way."""
    if column.name in _OF_COUNTED_GAMES and player.tpr is None:
        return None
    return None if column.name == "counted_games" and player.withheld else column.value(player)


def _prizes(analysis: Analysis) -> list[Cells]:
    by_winner = prize_view.by_winner(analysis.prizes.awards)
    won = [by_winner[player.at] for player in analysis.ranking]
    prize = Heading(prize_view.provisionally(say("Prize"), analysis.provisional), widest=_WIDEST)
    amount = money_in(analysis.prizes.currency, say("Amount"))._replace(is_printed=False)
    return [
        (prize, list(map(prize_view.prizes_and_places, won))),
        (amount, list(map(prize_view.amount_of, won))),
    ]


def _notes(analysis: Analysis) -> list[Cells]:
    about_k = [say("K estimated") if one.k_estimated else None for one in analysis.ranking]
    return [
        (Heading(say("Note"), widest=_WIDEST_NOTE), list(map(_note, analysis.ranking))),
        (Heading(say("Note on K"), is_printed=False, is_apart=True), about_k),
    ]


def _note(player: Player) -> str:
    notes = [
        player.reason,
        player.notional and say("notional ±800"),
        player.estimated and say("rating estimated"),
    ]
    return words.parts(filter(None, notes))
