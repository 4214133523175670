"""The sheets of an event that calculate: Games, and the Working that sums them.

No other sheet depends on them. A figure whose entries are missing or disagree is an error value.
The formulas go by players' numbers, so sorting is safe. They round with INT on whole numbers, as
crosstab.rules does, and use only what Excel 2016 and LibreOffice both have.
"""

from typing import Any

from xlsxwriter.utility import xl_col_to_name

from crosstab.base import limits
from crosstab.base.results import WIN, Kind
from crosstab.base.words import say
from crosstab.event.model import Game, Player
from crosstab.reports.analysis import Analysis
from crosstab.reports.columns import NAMED, SIGNED, SIGNED_TENTHS
from crosstab.reports.player_view import KINDS
from crosstab.reports.workbook.book import (
    ENTRY,
    FAULTY,
    Book,
    Formula,
    Heading,
    Row,
    Sheet,
    or_text,
)
from crosstab.reports.workbook.ranking import numbers
from crosstab.rules.tables import DP

_DP_TABLE = "dp_table"
_OF_GAMES = {"players": "A", "rounds": "C", "opponents": "D", "results": "F", "used": "G"}
_LOOKED_UP = {"numbers": "number", "ratings": "rating", "counts_as": "counts_as"}  # in the working
# In braces: a column of Games, the cell of a column in the same row, or a count of the player's.
_FIGURES = {
    "counted_games": (
        '=IF(AND(COUNTIF({players},{number})={rows},COUNTIFS({players},{number},{used},">=0")='
        '{pairings}),COUNTIFS({players},{number},{used},">0"),NA())'
    ),
    "counted_score": '=IF({counted_games}>0,SUMIFS({results},{players},{number},{used},">0"),0)',
    "opponents_total": "=IF({counted_games}>0,SUMIFS({used},{players},{number}),0)",
    "ra": (
        '=IF({counted_games}>0,INT((2*{opponents_total}+{counted_games})/(2*{counted_games})),"")'
    ),
    "percent": (
        '=IF({counted_games}>0,INT((200*{counted_score}+{counted_games})/(2*{counted_games})),"")'
    ),
    "dp": "=IF({counted_games}>0,VLOOKUP({percent}," + _DP_TABLE + ',2,FALSE),"")',
    "tpr": '=IF({counted_games}>0,{ra}+{dp},"")',
    "linear": (
        "=IF({counted_games}>0,INT((20*({opponents_total}+400*(2*{counted_score}-{counted_games}))"
        '+{counted_games})/(2*{counted_games}))/10,"")'
    ),
    "gain": '=IF(AND({counted_games}>0,{rating}<>""),{tpr}-{counts_as},"")',
}
_RATING = {"validate": "integer", "criteria": "between", "minimum": 1, "maximum": limits.RATING}
_WIDTH_OF_CHECK = 24  # characters
_ROW = "\0"  # stands in a formula for its row
_HINT = {"width": 400, "height": 130, "object_position": 3, "font": {"size": 11}}  # pixels
_HINT_COLUMNS, _HINT_ROWS = 7, 7  # that it covers


def _name(name: str, suffix: str) -> str:
    """What formulas call a range of one event. It is the same in every language."""
    return name + suffix.replace(" ", "_")


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


def _is_pairing(game: Game) -> bool:
    """Whether it is a game that counts, or will once it has a result."""
    return game.opponent is not None and game.kind in (Kind.PLAYED, Kind.UNFINISHED)


def _listed(player: Player) -> list[Game]:
    return [game for game in player.rounds if game.kind is not Kind.UNPAIRED]


def _mark(book: Book, sheet: Sheet, cells: str, where: str) -> None:
    red = book.book.add_format(FAULTY)
    sheet.conditional_format(cells, {"type": "formula", "criteria": where, "format": red})


def _allow_ratings(sheet: Sheet, cells: str, lowest: int = 1) -> None:
    cure = say("Type a rating, as a whole number.")
    sheet.data_validation(cells, _RATING | {"minimum": lowest, "error_message": cure})


# The games.


def add_games(book: Book, analysis: Analysis, suffix: str) -> None:
    """Adds the sheet Games, with a row for each side of each game, bye and forfeit."""
    headings = [
        Heading(say("No.")),
        Heading(say("Player")),
        Heading(say("Round") if analysis.event.has_rounds else say("Game")),
        Heading(say("Opponent no.")),
        Heading(say("Opponent")),
        Heading(say("Result"), is_entry=_is_live(analysis)),
        Heading(say("Rating used"), or_text(say("left out"))),
        Heading(say("Note")),
        # These two are values, which do not follow a change.
        Heading(say("Expected in the report"), "0.00", is_apart=True),
        Heading(say("Change in the report"), SIGNED_TENTHS.number_format, is_apart=True),
    ]
    sheet, rows = (
        book.sheet(say("Games"), analysis.event.name, suffix),
        _game_rows(analysis, suffix),
    )
    beside = len(book.table(sheet, headings, rows)) + 1
    hint = say("This sheet is long, so only this box is printed. Clear the print area for all.")
    if _is_live(analysis):
        _make_live(book, sheet, len(rows) + 1, suffix)
        how = say("To try another result, change it in both of its rows. The working follows.")
        hint = f"{how}\n\n{hint}"
    sheet.insert_textbox(0, beside, hint, _HINT)
    sheet.print_area(0, beside, _HINT_ROWS, beside + _HINT_COLUMNS)


def _is_live(analysis: Analysis) -> bool:
    """Whether an event has performances to work out."""
    return analysis.has_performances and any(game.played for game in analysis.event.games)


def _make_live(book: Book, sheet: Sheet, last: int, suffix: str) -> None:
    for name, letter in _OF_GAMES.items():
        book.name_cells(_name(f"game_{name}", suffix), sheet, f"${letter}:${letter}")
    results = {
        "validate": "custom",
        "value": "=OR(F2=0,2*F2=1,F2=1)",
        "error_message": say("Type 1, {half:decimal} or 0.", half=0.5),
    }
    sheet.data_validation(f"F2:F{last}", results)
    _mark(book, sheet, f"F2:G{last}", "=OR(ISTEXT($G2),ISERROR($G2))")


def _game_rows(analysis: Analysis, suffix: str) -> list[Row]:
    players, number_of, calculates = analysis.players, numbers(analysis.players), _is_live(analysis)
    scored = {(one.at, g.opponent, g.round): g.halves for one in players for g in one.played}
    formulas: dict[tuple[Kind, int], str] = {}
    rows: list[Row] = []
    for player in players:
        for game in _listed(player):
            opponent, used = None if game.opponent is None else players[game.opponent], None
            if opponent and calculates and _is_pairing(game):
                theirs = scored.get((opponent.at, player.at, game.round))
                key = game.kind, WIN if theirs is None else theirs + (game.halves or 0)
                if key not in formulas:
                    formulas[key] = _used(analysis, suffix, *key)
                text = formulas[key].replace(_ROW, str(len(rows) + 2))
                used = Formula(text, game.rating_used or 0)
            result = None if game.kind is Kind.FAULTY else game.result
            against = [number_of[opponent.at], opponent.name] if opponent else [None, None]
            own = [number_of[player.at], player.name, game.round]
            note = _game_note(analysis, game, opponent)
            rows.append([*own, *against, result, used, note, game.expected, game.change])
    return rows


def _game_note(analysis: Analysis, game: Game, opponent: Player | None) -> str | None:
    if not opponent or not game.played:
        return str(KINDS[game.kind])
    if not opponent.rating and analysis.event.has_ratings:
        return say("unrated opponent")
    if opponent.rating and game.rating_used != opponent.rating:
        return say("rated {rating}", rating=opponent.rating)
    return None


def _used(analysis: Analysis, suffix: str, kind: Kind, halves: int) -> str:
    """The formula for the rating that a game counts with: 0 if it is left out, or what is wrong.

    `halves` is what both sides scored together, which an arbiter may have ruled to be under 1.
    """
    cell = {name: letter + _ROW for name, letter in _OF_GAMES.items()}
    column = {name: f"{letter}:{letter}" for name, letter in _OF_GAMES.items()}
    other_side = (
        f"COUNTIFS({column['players']},{cell['opponents']},{column['opponents']},{cell['players']},"
        f"{column['rounds']},{cell['rounds']},{column['results']},"
    )
    own = cell["results"]
    agrees = f"{other_side}1-{own})"
    if halves < WIN:
        agrees += f"+{other_side}{halves}/2-{own})"
    counted = f"IF({agrees},{_opponents_rating(analysis, suffix)},{_quoted(say('one-sided'))})"
    is_result = f'OR({own}=0,{own}=0.5,{own}=1)*({own}<>"")'
    used = f"IF({is_result},{counted},{_quoted(say('no result'))})"
    if kind is Kind.UNFINISHED:
        used = f'IF(AND({own}="",{other_side}">=0")=0),0,{used})'
    return f"={used}"


def _opponents_rating(analysis: Analysis, suffix: str) -> str:
    def of(player: str, column: str) -> str:
        row = f"MATCH({_OF_GAMES[player]}{_ROW},{_name('numbers', suffix)},0)"
        return f"INDEX({_name(column, suffix)},{row})"

    theirs = of("opponents", "counts_as")
    if not analysis.rules.cap or not analysis.event.has_ratings:
        return theirs
    own, cap = of("players", "counts_as"), _name("rating_cap", suffix)
    capped = f"IF(N({cap})>0,MEDIAN({theirs},{own}-{cap},{own}+{cap}),NA())"
    return f'IF(AND({of("players", "ratings")}<>"",{theirs}>0),{capped},{theirs})'


# The working.


def add(book: Book, analysis: Analysis, suffix: str) -> None:
    """Adds the sheet Working, with each player's performance by formulas, if anyone has one."""
    if not _is_live(analysis):
        return
    sheet, headings = book.sheet(say("Working"), analysis.event.name, suffix), _headings(analysis)
    how = say(
        "Check the performances here, or try a change: the blue entries on this sheet, and the "
        "results among the games. No other sheet follows, nor does what the unrated count as. For "
        "a new report, correct the crosstable and give this file to crosstab."
    )
    top = _settings(book, sheet, analysis, suffix) + 1
    letters = {name: xl_col_to_name(at) for at, name in enumerate(headings)}
    first, last = top + 2, top + 1 + len(analysis.players)
    number_of, rows = numbers(analysis.players), []
    for row, player in enumerate(analysis.ranking, first):
        here = {name: f"{letter}{row}" for name, letter in letters.items()}
        cells = _cells(analysis, player, here, suffix) | {"number": number_of[player.at]}
        rows.append([cells.get(name) for name in headings])
    columns = book.table(sheet, list(headings.values()), rows, top)
    book.paragraph(sheet, 0, how, [column.width for column in columns])
    sheet.freeze_panes(top + 1, 2)

    for name, column in _LOOKED_UP.items():
        if letter := letters.get(column):
            book.name_cells(_name(name, suffix), sheet, f"${letter}${first}:${letter}${last}")
    for name, letter in letters.items():
        if headings[name].is_entry:
            _allow_ratings(sheet, f"{letter}{first}:{letter}{last}")
    _mark(book, sheet, f"A{first}:{letters['check']}{last}", f"=ISERROR(A{first})")


def _headings(analysis: Analysis) -> dict[str, Heading]:
    """The columns of the working, by name. None is empty, since formulas go by their places."""
    found = {"number": Heading(say("No.")), "name": Heading(say("Player"))}
    if analysis.event.has_ratings:
        found["rating"] = Heading(say("Rating"), is_entry=True)
    if analysis.unrated == "estimate" and any(map(_estimate, analysis.players)):
        found["estimate"] = Heading(say("Estimate"), is_entry=True)
    found["counts_as"] = Heading(say("Counts as"), or_text(say("left out")))
    sound = [player for player in analysis.players if not player.withheld]
    for name in _FIGURES if sound else ():
        if name == "opponents_total":
            found[name] = Heading(say("Sum of ratings"))
        elif name != "gain" or analysis.event.has_ratings:
            found[name] = Heading(NAMED[name].label, NAMED[name].form.number_format)
    return found | {"check": Heading(say("Check"), width=_WIDTH_OF_CHECK)}


def _estimate(player: Player) -> int | None:
    return None if player.rating else player.counts_as


def _settings(book: Book, sheet: Sheet, analysis: Analysis, suffix: str) -> int:
    """Writes the rules that the formulas go by, and gives the next free row."""
    settings: list[tuple[str, str, Any, int]] = []  # the name, label, value and least value
    if analysis.unrated != "estimate":
        value = 0 if analysis.unrated == "skip" else analysis.unrated
        settings.append(("unrated", say("Unrated count as"), value, 0))
    if analysis.rules.cap and analysis.event.has_ratings:
        settings.append(("rating_cap", say("Cap"), analysis.rules.cap, 1))
    for row, (name, label, value, lowest) in enumerate(settings, 2):
        book.write(sheet, row - 1, 1, label, book.style(bold=True, align="right"))
        entry = book.style(num_format=or_text(say("left out")), shrink=True, **ENTRY)
        book.write(sheet, row - 1, 2, value, entry)
        book.name_cells(_name(name, suffix), sheet, f"$C${row}")
        _allow_ratings(sheet, f"C{row}", lowest)
    return len(settings) + 1


def _cells(
    analysis: Analysis, player: Player, here: dict[str, str], suffix: str
) -> dict[str, object]:
    """A player's cells by their columns' names. `here` has the address of each."""
    counts_as = Formula(_counts_as(analysis, here, suffix), player.counts_as or 0)
    cells: dict[str, object] = {"name": player.name, "rating": player.rating}
    cells |= {"estimate": _estimate(player), "counts_as": counts_as}
    if player.withheld:
        return cells | {"check": say("a game is in doubt")}
    known: dict[str, object] = {name: _name(f"game_{name}", suffix) for name in _OF_GAMES}
    known |= {"rows": len(_listed(player)), "pairings": sum(map(_is_pairing, player.rounds))}
    known |= here
    for name in _FIGURES.keys() & here.keys():
        cells[name] = Formula(_FIGURES[name].format_map(known), getattr(player, name))
    reported = '""' if player.tpr is None else player.tpr
    changed = say("TPR in the report: {tpr}", tpr="–" if player.tpr is None else player.tpr)
    check = f'IF({here["tpr"]}={reported},"",{_quoted(changed)})'
    return cells | {"check": Formula(f"=IFERROR({check},{_quoted(say('see their games'))})", "")}


def _counts_as(analysis: Analysis, here: dict[str, str], suffix: str) -> str:
    """The formula for what a player counts as for their opponents; 0 leaves those games out."""

    def checked(cell: str, lowest: int = 1) -> str:
        is_rating = f"AND(ISNUMBER({cell}),{cell}=MEDIAN({lowest},INT({cell}),{limits.RATING}))"
        return f"IF({is_rating},{cell},NA())"

    stand_in = checked(here["estimate"]) if "estimate" in here else "NA()"
    if analysis.unrated != "estimate":
        stand_in = checked(_name("unrated", suffix), lowest=0)
    if "rating" not in here:
        return f"={stand_in}"
    return f'=IF({here["rating"]}="",{stand_in},{checked(here["rating"])})'


def dp_table(book: Book, sheet: Sheet, top: int) -> None:
    """Writes FIDE's table of rating differences, which the working looks up."""
    left = {"align": "left", "indent": 1}
    for column, header in enumerate((say("Percent"), "dp")):
        book.write(sheet, top, column, header, book.style(bold=True, bottom=1, **left))
    signed = book.style(num_format=SIGNED.number_format, **left)
    for row, percent in enumerate(range(100, -1, -1), top + 1):
        book.write(sheet, row, 0, percent, book.style(**left))
        book.write(sheet, row, 1, DP[percent], signed)
    book.name_cells(_DP_TABLE, sheet, f"$A${top + 2}:$B${top + 102}")
