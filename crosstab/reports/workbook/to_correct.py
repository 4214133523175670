"""The crosstable as it was read, as a sheet that can be corrected and read again.

It is the table of `crosstab check -o` and the sheet Crosstable of a report. Since it is input, a
word is translated only where the reader knows the translation.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from crosstab.base import numbers
from crosstab.base.findings import Code, Finding
from crosstab.base.results import BYES, USUAL_SCALE, WIN, Kind
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import fold
from crosstab.base.words import Phrase, Text, say
from crosstab.event.model import Event, FileColumn, Game, Player
from crosstab.event.ratings import FOR_PRIZES
from crosstab.reading import own_tables, vocabulary
from crosstab.reading.draft import Shape
from crosstab.reading.vocabulary import clocks, headers
from crosstab.reading.vocabulary.cells import rating_value
from crosstab.reading.vocabulary.notations import NOT_RATED
from crosstab.reports.workbook.book import FAULTY, Book, Sheet, fit_to_paper

_HEADERS = {
    Role.RANK: "Rk.",
    Role.POINTS: "Pts.",
    Role.FEDERATION: "FED",
    Role.FIDE_ID: "FideID",
    Role.SEX: "Sex",
    Role.BORN: "Born",
    Role.CLUB: "Club",
    Role.TEAM: "Team",
    Role.K: "K",
    Role.PERFORMANCE: "Rp",
}
_BESIDE_A_NAME = (Role.FEDERATION, Role.FIDE_ID, Role.CLUB, Role.SEX, Role.BORN)
_FIGURE = re.compile(r"(0|[1-9][0-9]{0,9})(\.[0-9]{1,4})?")
_SHEET_NAME = re.compile(r"(?!(?i:sheet|history))\w[\w +.-]{0,25}")
_WIDEST = 40  # characters
_HOW = Phrase("correct this table, save the file, and give it to crosstab with the same options.")
_LEGEND = Phrase(
    "12w1 is a win with white against No. 12 (u: colour unknown); 12w+ and 12w- are forfeits; "
    "-1, -½ and PAB are byes; -0 is not paired."
)
_SWISS = Phrase("Swiss system")
_UNSETTLED = Phrase("a board with a question mark is only the likeliest.")
_ONE_RATING = Phrase(
    "this list has one rating a player. A prize by another needs the starting list."
)
_NOT_RATED = Phrase("{mark} follows a game that is not rated.", mark=NOT_RATED)
_YEARS = Phrase("births are given by the year alone. A prize by the day needs the starting list.")


class Cell(NamedTuple):
    """A cell of the table, with the name of its look."""

    text: str
    style: str = "plain"  # or result, faulty


Cells = tuple[str, list[Cell]]  # under their header


def _as_claimed(event: Event) -> Event:
    """The event as the file has it: with each game in doubt as in its cell, and its own places."""

    def as_claimed(game: Game) -> Game:
        if not (claim := game.claimed):
            return game
        return game.but(kind=claim.kind, halves=claim.halves, colour=claim.colour)

    players = [
        player.but(rounds=list(map(as_claimed, player.rounds)), standing=player.printed_standing)
        for player in event.players
    ]
    return replace(event, players=players)


def _score(game: Game) -> str:
    if game.kind is Kind.FAULTY:
        return _in_doubt(game)
    if game.halves is None:
        return ""
    return ("--+" if game.kind is Kind.FORFEIT else "0½1")[game.halves]


def _not_rated(game: Game) -> str:
    return "" if game.rated else NOT_RATED


def _in_doubt(game: Game) -> str:
    return "?" + game.cell.lstrip("?")


def _plain(values: Iterable[object]) -> list[Cell]:
    return [Cell(str(value or "")) for value in values]


def _ruled_short(event: Event) -> list[Game]:
    """Both sides of the games that the arbiter scored ½-0 or 0-0."""
    sides = {
        (player.at, game.opponent, game.round): game
        for player in event.players
        for game in player.played
        if not game.claimed
    }
    found = []
    for (at, opponent, number), game in sides.items():
        reply = None if opponent is None else sides.get((opponent, at, number))
        if reply and (game.halves or 0) + (reply.halves or 0) < WIN:
            found.append(game)
    return found


def _fits_in_rounds(event: Event) -> bool:
    """Whether a column for each round would be read again as the same games."""
    if not event.has_rounds or _is_excerpt(event):
        return False
    for player in event.players:
        if len({game.round for game in player.rounds}) < len(player.rounds):
            return False
    # Without colours, a ½-0 in two cells would be taken for a slip.
    return all(game.colour for game in _ruled_short(event))


def _is_excerpt(event: Event) -> bool:
    """Whether it lists only some rounds' games. As columns, the other rounds would be missed."""
    present = {game.round for game in event.games}
    return event.shape is not Shape.SWISS and not present.issuperset(range(1, event.rounds))


def _marked(text: str, *games: Game) -> Cell:
    return Cell(text, "faulty" if any(game.claimed for game in games) else "result")


def _in_a_round(game: Game, event: Event) -> str:
    if game.kind is Kind.FAULTY:
        return _in_doubt(game)
    number = game.claimed.number if game.claimed else None
    if game.opponent is not None:
        number = event.players[game.opponent].number or number
    if number:
        return f"{number}{game.colour[:1] or 'u'}{_score(game)}{_not_rated(game)}"
    return "PAB" if game.kind is Kind.ALLOCATED_BYE else f"-{_score(game)}"


def _by_round(event: Event) -> list[Cells]:
    """A column for each round. One that the file lacks stays missing."""
    found: dict[int, list[Cell]] = defaultdict(lambda: [_marked("")] * event.size)
    for player in event.players:
        for game in player.rounds:
            found[game.round][player.at] = _marked(_in_a_round(game, event), game)
    return [(f"{number}.Rd", found[number]) for number in sorted(found)]


def _by_opponent(event: Event) -> list[Cells]:
    """A column for each opponent, as in a round robin, and one for byes."""
    columns: list[list[Cell]] = [[] for _ in event.players]
    byes = []
    for player in event.players:
        against = defaultdict(list)
        for game in player.rounds:
            against[game.opponent].append(game)
        for opponent, column in enumerate(columns):
            column.append(_in_a_grid(against[opponent], is_diagonal=opponent == player.at))
        byes.append([_score(game) for game in against[None] if game.kind in BYES])
    found = [(str(number), column) for number, column in enumerate(columns, 1)]
    if any(byes):
        found.append(("Bye", [_marked(" ".join(own)) for own in byes]))
    return found


def _in_a_grid(games: list[Game], is_diagonal: bool) -> Cell:
    if games and games[0].kind is Kind.FAULTY:
        return _marked(_in_doubt(games[0]), *games)
    scores = " ".join(_score(game) or "_" for game in games).rstrip(" _")
    return _marked("*" if is_diagonal else scores, *games)


def _pairings(event: Event) -> list[tuple[Player, Game, Game | None]]:
    """Each game once: White, White's side of it, and Black's if there is one."""
    waiting: dict[tuple[int | None, int | None, int], list[tuple[Player, Game]]] = defaultdict(list)
    found: list[tuple[Player, Game, Game | None]] = []
    for player in event.players:
        for game in player.rounds:
            if replies := waiting[game.opponent, player.at, game.round]:
                opponent, reply = replies.pop()
                is_white = game.colour == "white"
                found.append((player, game, reply) if is_white else (opponent, reply, game))
            else:
                waiting[player.at, game.opponent, game.round].append((player, game))
    for unanswered in waiting.values():
        found += [(player, game, None) for player, game in unanswered]
    return sorted(found, key=lambda pairing: pairing[1].round)


def _list_of_games(event: Event) -> list[Cells]:
    """A row for each game, with both players' names and details."""
    pairings, details = _pairings(event), _beside_a_name(event)
    columns = []
    if event.has_rounds:
        columns.append(("Round", _plain(game.round for _, game, _ in pairings)))
    columns += _one_colour("White", [white.at for white, _, _ in pairings], details)
    columns += _one_colour("Black", [game.opponent for _, game, _ in pairings], details)
    return [*columns, ("Result", [_result(game, reply) for _, game, reply in pairings])]


def _one_colour(colour: str, players: Sequence[int | None], details: list[Cells]) -> list[Cells]:
    columns = []
    for header, cells in details:
        nobody = Cell("" if header else "bye")
        own = [nobody if at is None else cells[at] for at in players]
        columns.append((f"{colour} {header}".strip(), own))
    return columns


def _result(white: Game, black: Game | None) -> Cell:
    if white.kind is Kind.FAULTY or (black is None and white.opponent is not None):
        return Cell(_in_doubt(white), "faulty")
    if white.halves is None:
        return _marked("*", white)
    theirs = _score(black) if black else "1½0"[white.halves]
    between = "/" if white.kind is Kind.FORFEIT else "-"
    return _marked(f"{_score(white)}{between}{theirs}{_not_rated(white)}", white)


def _ratings(event: Event) -> list[Cell]:
    found = _plain(player.rating for player in event.players)
    for player in event.players:
        if player.unreadable_rating:
            found[player.at] = Cell(player.unreadable_rating, "faulty")
        elif player.estimated:
            found[player.at] = Cell(f"{player.rating} E")
    return found


def _national(event: Event) -> Cells | None:
    """The file's own column of national ratings, which a prize may go by.

    Read again, it stands in for a missing FIDE rating. So it is given only if that leaves every
    player with the rating that they have now.
    """
    by_it = [player for player in event.players if player.national or not player.rating]
    for header, role, _ in event.columns:
        if role is Role.NATIONAL_RATING and role in headers.roles(header):
            own = event.ratings.get(header)
            if own and all(own[player.at] == player.rating for player in by_it):
                return header, _plain(own)
    return None


def _header_of(event: Event, used: list[int | None], usual: str) -> str:
    """The header for these ratings: the file's own if it is sure to be read so, else `usual`."""
    for header, own in event.ratings.items():
        role = next(iter(headers.roles(header)), None)
        is_sure = role in (Role.FIDE_RATING, Role.RATING) and not headers.only_hints(header, role)
        if own == used and is_sure:
            return header
    return usual


def _rating_columns(event: Event) -> list[Cells]:
    """The ratings that performances go by, and then those that only a prize may go by."""
    cells, of_the_file = _ratings(event), _national(event)
    used = [player.rating for player in event.players]
    national = [player.at for player in event.players if player.national]
    if of_the_file or national:  # FIDE's ratings and the national ones each get a column
        header, beside = of_the_file or ("RtgN", [Cell("")] * event.size)
        for at in national:
            beside[at], cells[at], used[at] = cells[at], Cell(""), None
        found = [(_header_of(event, used, "RtgI"), cells), (header, beside)]
    else:
        found = [(_header_of(event, used, "Rtg"), cells)]
    for header, own in event.ratings.items():
        if own != used and not (of_the_file and header == of_the_file[0]):
            found.append((header + FOR_PRIZES, _plain(own)))
    return found if any(cell.text for _, own in found for cell in own) else []


def _teams(event: Event) -> list[Cells]:
    """The columns of teams and of boards as they were worked out; line-ups are not kept."""
    if not event.has_teams:
        return []
    boards = _plain(player.board for player in event.players)
    for player in event.players:
        if player.board_unsettled:
            boards[player.at] = Cell(f"{boards[player.at].text}?", "faulty")
    found = [("Team", _plain(player.team for player in event.players))]
    return [*found, ("Board", boards)] if any(player.board for player in event.players) else found


def _holds_places(printed: list[str], standing: list[int]) -> bool:
    """Whether a column holds the final places. A few may be blank: those come last anyway."""
    placed = {at: place for at, cell in enumerate(printed) if (place := numbers.place(cell))}
    return 2 * len(placed) > len(standing) and all(standing[at] == placed[at] for at in placed)


def _final_order(event: Event) -> list[Cells]:
    """A column of places, if the file showed the final order in some other way."""
    standing = [player.standing for player in event.players]
    by_points = numbers.shared_places([player.points for player in event.players])
    if not event.order_known or standing == by_points:
        return []
    for _, role, printed in event.columns:
        if role is Role.RANK and _holds_places(printed, standing):
            return []
    return [("Rk.", _plain(standing))]


def _others(event: Event, written: list[Cells]) -> list[Cells]:
    """Every other column of the file, after those that are `written`.

    A second column of ratings, numbers or places could be taken for the true one when the table is
    read again, so its header gets "(unused)".
    """
    rivals: list[Role | None] = [Role.NUMBER, *RATING_ROLES]
    if "Rk." in dict(written):
        rivals.append(Role.RANK)
    replaced = [Role.TITLE, Role.TEAM, Role.BOARD] if event.has_teams else [Role.TITLE]
    found = []
    for column in event.columns:
        if column.header.endswith(FOR_PRIZES):  # of an earlier table, and written again
            continue
        if column.role in rivals and _is_among(column, written):
            continue
        if column.role in rivals or _was_left_out(column, event):
            found.append((f"{column.header} (unused)", _plain(column.cells)))
        elif column.role not in replaced:
            found.append((_known_header(column), _plain(column.cells)))
    return found


def _is_among(column: FileColumn, written: list[Cells]) -> bool:
    """Whether a column's numbers are in the table already."""
    figures = [str(rating_value(cell) or "") for cell in column.cells]
    return any(figures == [cell.text.removesuffix(" E") for cell in own] for _, own in written)


def _was_left_out(column: FileColumn, event: Event) -> bool:
    """Whether a column counted for nothing, but would under its own header in this table."""
    roles = headers.roles(column.header)
    if column.role is Role.OTHER and roles and Role.OTHER not in roles:
        return True  # as the option `columns` has said
    return column.header in event.facts.play_offs  # it would seem a round that cannot be read


def _known_header(column: FileColumn) -> str:
    """The column's own header, unless that does not give the reader its role."""
    if column.role in _HEADERS and column.role not in headers.roles(column.header):
        return _HEADERS[column.role]
    return column.header


def _column_word(word: Phrase, role: Role) -> str:
    """A header in the report's language, if the reader takes it for that role."""
    return str(word) if headers.roles(str(word))[:1] == (role,) else word.english


def _with_players(event: Event, results: list[Cells]) -> list[Cells]:
    """The results, with who the players are before them and every other column after."""
    roles = [column.role for column in event.columns]
    number, title = (
        _column_word(Phrase("No."), Role.NUMBER),
        _column_word(Phrase("Title"), Role.TITLE),
    )
    before = [(number, _plain(player.number for player in event.players))]
    if any(player.title for player in event.players):
        before.append((title, _plain(player.title for player in event.players)))
    before += [
        (_column_word(Phrase("Name"), Role.NAME), _plain(player.name for player in event.players)),
        *_rating_columns(event),
        *_teams(event),
    ]
    after = _final_order(event)
    if Role.POINTS not in roles and _ruled_short(event):  # only totals tell a ½-0 from a slip
        after.append(("Pts.", [Cell(f"{player.points:g}") for player in event.players]))
    return before + results + after + _others(event, before + after)


def _beside_a_name(event: Event) -> list[Cells]:
    """What a list of games says of each player. The names come first, under no header."""
    found = [("", _plain(player.name for player in event.players))]
    if any(cell.text for cell in _ratings(event)):
        found.append(("Elo", _ratings(event)))
    found += _teams(event)
    if any(player.title for player in event.players):
        found.append(("Title", _plain(player.title for player in event.players)))
    for role in _BESIDE_A_NAME:
        own = (printed for _, its_role, printed in event.columns if its_role is role)
        if printed := next(own, None):
            found.append((_HEADERS[role], _plain(printed)))
    return found


def workbook(events: Sequence[Event]) -> bytes:
    """The file that `crosstab check -o` writes, with a sheet for each event."""
    book = Book(events[0].name, is_report=False)
    for number, event in enumerate(events, 1):
        section = event.facts.section.strip()
        is_free = section.lower() not in map(str.lower, book.book.sheetnames)
        name = section if is_free and _SHEET_NAME.fullmatch(section) else f"Sheet{number}"
        _write(book, book.sheet(name, event.name), event, [])
    return book.close()


def in_a_report(book: Book, event: Event, findings: Sequence[Finding], suffix: str) -> None:
    """Adds the sheet Crosstable. Reports are passed on, so it has no dates of birth."""
    years = [str(player.born or "") for player in event.players]
    columns = [
        column._replace(cells=years) if _holds_births(column) else column
        for column in event.columns
    ]
    notes: list[Text] = [_YEARS] if any(player.birthday for player in event.players) else []
    sheet = book.sheet(say("Crosstable"), event.name, suffix)
    _write(book, sheet, replace(event, columns=columns, findings=findings), notes)


def _holds_births(column: FileColumn) -> bool:
    if column.role is not Role.BORN and Role.BORN not in headers.roles(column.header):
        return False
    return any(len(cell) > len("2000") for cell in column.cells)


def _layout(event: Event) -> tuple[list[Cells], list[Text]]:
    """The columns in the shape that can hold the event's games, and the notes on them."""
    if event.shape is Shape.GRID:
        met = sum(len({game.opponent for game in player.rounds}) for player in event.players)
        swiss = _SWISS if vocabulary.pattern("swiss").search(fold(str(_SWISS))) else _SWISS.english
        notes: list[Text] = [swiss] if met < event.size * (event.size - 1) else []
        return _with_players(event, _by_opponent(event)), notes
    if _fits_in_rounds(event):
        return _with_players(event, _by_round(event)), [_LEGEND]
    used = [player.rating for player in event.players]
    has_others = any(own != used for own in event.ratings.values())
    return _list_of_games(event), [_ONE_RATING] if has_others else []


def _notes(event: Event) -> list[Text]:
    """What the table's other marks mean, whatever its shape."""
    notes: list[Text] = []
    if any(player.board_unsettled for player in event.players):
        notes.append(_UNSETTLED)
    if not all(game.rated for game in event.games):
        notes.append(_NOT_RATED)
    return notes


def _carried(findings: Sequence[Finding]) -> list[str]:
    """The lines that keep a report provisional when it is made from this table."""
    errors = [finding for finding in findings if finding.severity == "error"]
    codes = {Code.OPEN_QUESTION if error.answers else error.code for error in errors}
    return [f"{start}{one.text}" for start, one in own_tables.CARRIED.items() if one.code in codes]


def _write(book: Book, sheet: Sheet, event: Event, more_notes: list[Text]) -> None:
    columns, notes = _layout(_as_claimed(event))
    lines = [event.name, *_facts(event), f"{own_tables.SIGNED}{_HOW}"]
    errors = _carried(event.findings)
    lines += errors
    lines += [f"{say('Note')}: {note}" for note in (*notes, *_notes(event), *more_notes)]
    top = len(lines) + 1
    widths = [_write_column(book, sheet, top, at, column) for at, column in enumerate(columns)]
    for row, line in enumerate(lines):
        book.paragraph(sheet, row, line, widths, bold=not row or line in errors)
    sheet.freeze_panes(top + 1, 0)
    sheet.repeat_rows(top)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    fit_to_paper(sheet, sum(widths), names=2)


def _write_column(book: Book, sheet: Sheet, top: int, at: int, column: Cells) -> int:
    """Writes a column with its header in the row `top`, and gives its width."""
    header, cells = column
    as_text = {"num_format": "@", "align": "center"}  # or Excel makes a date of a corrected cell
    styles = {
        "plain": None,
        "result": book.style(**as_text),
        "faulty": book.style(**as_text, **FAULTY),
    }
    align = "left" if cells[0].style == "plain" else "center"
    for row, (text, style) in enumerate(cells, top + 1):
        if style == "plain" and _FIGURE.fullmatch(text):
            sheet.write_number(row, at, float(text))
            align = "center"
        elif text:
            sheet.write_string(row, at, text, styles[style])
        else:
            sheet.write_blank(row, at, None, styles[style])
    sheet.write_string(top, at, header, book.style(bold=True, bottom=1, align=align))
    width = min(_WIDEST, max([len(header), *(len(cell.text) for cell in cells)]) + 2)
    sheet.set_column(at, at, width, book.style(align=align))
    return width


def _facts(event: Event) -> list[str]:
    """The lines above the table that say when and how the event was played."""
    facts = event.facts
    days = " – ".join(map(str, filter(None, (facts.start, facts.end))))
    scoring = "-".join(f"{points:g}" for points in reversed(event.scale))
    rounds = facts.planned_rounds or _rounds_if_booked_ahead(event)
    speed, clock = _time_control(event)
    said = {
        _label(Phrase("Section"), "section"): facts.section,
        _label(Phrase("Date"), "date"): days if facts.start else facts.year,
        _label(Phrase("Federation"), "host"): facts.host,
        _label(Phrase("Chief arbiter"), "arbiter"): facts.arbiter,
        _label(Phrase("Number of rounds"), "rounds"): rounds,
        _label(Phrase("Time control"), "clock") + speed: clock,
        _label(Phrase("Scoring"), "scoring"): None if event.scale == USUAL_SCALE else scoring,
        _label(Phrase("Tournament type"), "kind"): say("Team") if facts.teams else None,
    }
    return [f"{key} : {value}" for key, value in said.items() if value]


def _label(word: Phrase, kind: str) -> str:
    """A line's label in the report's language, if the reader knows it for that kind of fact."""
    return str(word) if fold(str(word)) in vocabulary.load("words")["keys"][kind] else word.english


def _rounds_if_booked_ahead(event: Event) -> int | None:
    """The number of rounds, where a bye that was booked for a later one would suggest more."""
    is_booked = event.has_rounds and any(game.round > event.rounds for game in event.games)
    return event.rounds if is_booked else None


def _time_control(event: Event) -> tuple[str, str | None]:
    """What follows the label of the time control, and what its line says."""
    facts = event.facts
    # A name that came from the file's name says nothing of the speed, but in a title it would.
    speed = facts.time_control or ("standard" if clocks.speed_named(event.name) else None)
    if speed and facts.clock:
        return f" ({speed})", facts.clock
    return "", facts.clock or speed
