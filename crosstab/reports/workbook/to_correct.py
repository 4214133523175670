"""The crosstable as it was read, as a workbook that can be corrected and read again.

It is input and no report, so it stays in English, under headers that the reader knows.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any, NamedTuple

import xlsxwriter

from crosstab.base import numbers
from crosstab.base.findings import Code
from crosstab.base.results import BYES, USUAL_SCALE, Kind, Result
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.event.model import Event
from crosstab.event.ratings import FOR_PRIZES
from crosstab.reading.draft import Shape
from crosstab.reading.vocabulary import clocks, headers
from crosstab.reading.vocabulary.cells import rating_value
from crosstab.reports.signature import WRITTEN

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
_SHEET_NAME = re.compile(r"(?!(?i:sheet|history))\w[\w +.-]{0,30}")
_WIDEST = 40  # characters
# The table is input, and so it stays in English.
_NOTE = "Note: correct the coloured cells, save this file, and give it to crosstab."
_LEGEND = (
    "Note: 12w1 is a win with white against No. 12 (u: colour unknown); "
    "12w+ and 12w- are forfeits; -1, -½ and PAB are byes; -0 is not paired."
)
_UNSETTLED = "Note: a board with a question mark is only the likeliest."
_ONE_RATING = "Note: this list has one rating a player. A prize by another needs the starting list."
_NOT_RATED = "Note: the file marks some games as not rated. This table cannot, so here they count."


class Cell(NamedTuple):
    text: str
    style: str = "plain"  # or result, faulty


Cells = tuple[str, list[Cell]]  # under their header


class GameRow(NamedTuple):
    """One row of the table of games, with what a faulty cell claimed."""

    player: int
    slot: int
    opponent: int | None
    result: Result
    text: str
    is_faulty: bool

    @property
    def score(self) -> str:
        if self.result.kind is Kind.FAULTY:
            return "?" + self.text.lstrip("?")
        if self.result.halves is None:
            return ""
        return ("--+" if self.result.kind is Kind.FORFEIT else "0½1")[self.result.halves]


def plain(values: Iterable[object]) -> list[Cell]:
    return [Cell(str(value or "")) for value in values]


def all_sides(event: Event) -> list[GameRow]:
    """Every player's side of every game."""
    found = []
    for player in event.players:
        for game in player.rounds:
            result = game.claimed or Result(game.kind, game.halves, None, game.colour, game.rated)
            if game.opponent is not None:
                result = result._replace(
                    number=event.players[game.opponent].number or result.number
                )
            is_faulty = game.claimed is not None
            found.append(
                GameRow(player.at, game.round, game.opponent, result, game.cell, is_faulty)
            )
    return found


def ruled_short(everyone: list[GameRow]) -> list[GameRow]:
    """Those of games that the arbiter scored ½-0 or 0-0."""
    results = {(s.player, s.opponent, s.slot): s.result for s in everyone if not s.is_faulty}
    found = []
    for side in everyone:
        reply = (
            None if side.opponent is None else results.get((side.opponent, side.player, side.slot))
        )
        if reply and side.result.falls_short_with(reply):
            found.append(side)
    return found


def fit_rounds(event: Event, everyone: list[GameRow]) -> bool:
    """Without colours, a ½-0 in two cells would be taken for a slip."""
    once_a_round = len({(side.player, side.slot) for side in everyone}) == len(everyone)
    has_colours = all(side.result.colour for side in ruled_short(everyone))
    # A list of games may be of some rounds only; among columns, a gap is an error.
    is_excerpt = event.shape is not Shape.SWISS and any(
        f.code is Code.MISSING_ROUND and "rounds" in f.text.values for f in event.findings
    )
    return event.has_rounds and once_a_round and has_colours and not is_excerpt


def _marked(text: str, *own: GameRow) -> Cell:
    return Cell(text, "faulty" if any(side.is_faulty for side in own) else "result")


def _in_a_round(side: GameRow) -> str:
    result = side.result
    if result.kind is Kind.FAULTY:
        return side.score
    if result.number:
        return f"{result.number}{result.colour[:1] or 'u'}{side.score}"
    return "PAB" if result.kind is Kind.ALLOCATED_BYE else f"-{side.score}"


def rounds(event: Event, everyone: list[GameRow]) -> list[Cells]:
    """A round that the file lacks stays missing."""
    found: dict[int, list[Cell]] = defaultdict(lambda: [_marked("")] * event.size)
    for side in everyone:
        found[side.slot][side.player] = _marked(_in_a_round(side), side)
    return [(f"{number}.Rd", found[number]) for number in sorted(found)]


def grid(event: Event, everyone: list[GameRow]) -> list[Cells]:
    met: dict[tuple[int, int | None], list[GameRow]] = defaultdict(list)
    for side in everyone:
        met[side.player, side.opponent].append(side)

    def cell(player: int, opponent: int) -> Cell:
        own = met[player, opponent]
        if own and own[0].result.kind is Kind.FAULTY:
            return _marked(own[0].score, *own)
        scores = " ".join(side.score or "_" for side in own).rstrip(" _")
        return _marked("*" if player == opponent else scores, *own)

    players = range(event.size)
    found = [(str(other + 1), [cell(player, other) for player in players]) for other in players]
    byes = [[s.score for s in met[player, None] if s.result.kind in BYES] for player in players]
    if any(byes):
        found.append(("Bye", [_marked(" ".join(own)) for own in byes]))
    return found


def _games(everyone: list[GameRow]) -> list[tuple[GameRow, GameRow | None]]:
    """White's side of each game, and Black's if there is one."""
    waiting: dict[tuple[int | None, int | None, int], list[GameRow]] = defaultdict(list)
    games: list[tuple[GameRow, GameRow | None]] = []
    for side in everyone:
        if replies := waiting[side.opponent, side.player, side.slot]:
            reply = replies.pop()
            games.append((side, reply) if side.result.colour == "white" else (reply, side))
        else:
            waiting[side.player, side.opponent, side.slot].append(side)
    games += [(side, None) for unanswered in waiting.values() for side in unanswered]
    return sorted(games, key=lambda game: game[0].slot)


def game_list(event: Event, everyone: list[GameRow], details: list[Cells]) -> list[Cells]:
    """`details` are what stands beside each name, with the names first and under no header."""
    games = _games(everyone)
    columns = [("Round", plain(white.slot for white, _ in games))] if event.has_rounds else []
    for colour in ("White", "Black"):
        who = [white.player if colour == "White" else white.opponent for white, _ in games]
        for header, cells in details:
            nobody = Cell("" if header else "bye")
            own = [nobody if player is None else cells[player] for player in who]
            columns.append((f"{colour} {header}".strip(), own))
    return [*columns, ("Result", [_result(*game) for game in games])]


def _result(white: GameRow, black: GameRow | None) -> Cell:
    if white.result.kind is Kind.FAULTY or (black is None and white.opponent is not None):
        return Cell("?" + white.text.lstrip("?"), "faulty")
    if white.result.halves is None:
        return _marked("*", white)
    theirs = black.score if black else "1½0"[white.result.halves]
    between = "/" if white.result.kind is Kind.FORFEIT else "-"
    return _marked(f"{white.score}{between}{theirs}", white)


def _ratings(event: Event) -> list[Cell]:
    found = plain(player.rating for player in event.players)
    for player in event.players:
        if player.unreadable_rating:
            found[player.at] = Cell(player.unreadable_rating, "faulty")
        elif player.estimated:
            found[player.at] = Cell(f"{player.rating} E")
    return found


def _national(event: Event) -> Cells | None:
    """The file's own column of them, which a prize may go by, unless it would rate anyone anew."""
    used = [(player.rating, player.national) for player in event.players]
    for header, role, _ in event.columns:
        if role is Role.NATIONAL_RATING and role in headers.roles(header):
            own = event.ratings.get(header, [])
            pairs = zip(own, used, strict=False)
            if own and all(its == rating for its, (rating, is_so) in pairs if is_so or not rating):
                return header, plain(own)
    return None


def _header_of(event: Event, used: list[int | None], usual: str) -> str:
    """The file's own, by which a prize may name these ratings, if it is sure to be read so."""
    for header, own in event.ratings.items():
        role = next(iter(headers.roles(header)), None)
        is_sure = role in (Role.FIDE_RATING, Role.RATING) and not headers.only_hints(header, role)
        if own == used and is_sure:
            return header
    return usual


def _rating_columns(event: Event) -> list[Cells]:
    """Those that performances go by, and then those that only a prize may go by."""
    ratings, whole = _ratings(event), _national(event)
    used, is_national = (
        [player.rating for player in event.players],
        [player.national for player in event.players],
    )
    if whole or any(is_national):
        header, national = whole or ("RtgN", [Cell("")] * event.size)
        for at in compress(range(event.size), is_national):
            national[at], ratings[at], used[at] = ratings[at], Cell(""), None
        found = [(_header_of(event, used, "RtgI"), ratings), (header, national)]
    else:
        found = [(_header_of(event, used, "Rtg"), ratings)]
    for header, own in event.ratings.items():
        if own != used and not (whole and header == whole[0]):
            found.append((header + FOR_PRIZES, plain(own)))
    return found


def _teams(event: Event) -> list[Cells]:
    """The boards as they were worked out, since the line-ups are not kept."""
    if not event.has_teams:
        return []
    boards = plain(player.board for player in event.players)
    for player in event.players:
        if player.board_unsettled:
            boards[player.at] = Cell(f"{boards[player.at].text}?", "faulty")
    found = [("Team", plain(player.team for player in event.players))]
    return [*found, ("Board", boards)] if any(player.board for player in event.players) else found


def _shows(printed: list[str], standing: list[int]) -> bool:
    """A few players may have no place, and read again, they come last again."""
    placed = {at: place for at, cell in enumerate(printed) if (place := numbers.place(cell))}
    return 2 * len(placed) > len(standing) and all(standing[at] == placed[at] for at in placed)


def _final_order(event: Event) -> list[Cells]:
    """Where the file showed it in another way than by a column of places."""
    standing = [player.standing for player in event.players]
    if not event.order_known or standing == numbers.shared_places(
        [player.points for player in event.players]
    ):
        return []
    for _, role, printed in event.columns:
        if role is Role.RANK and _shows(printed, standing):
            return []
    return [("Rk.", plain(standing))]


def _others(event: Event, written: list[Cells]) -> list[Cells]:
    """Every other column of the file. Those that would rival what is written are set aside."""
    texts = [[cell.text.removesuffix(" E") for cell in own] for _, own in written]
    replaced = [Role.TITLE, Role.TEAM, Role.BOARD] if event.has_teams else [Role.TITLE]
    has_own_order = any(header == "Rk." for header, _ in written)
    play_offs = [one.text.values.get("header") for one in event.findings if one.code is Code.UNUSED]
    found = []
    for header, role, printed in event.columns:
        if header.endswith(FOR_PRIZES):  # of an earlier table, and written again
            continue
        if role is Role.NUMBER or role in RATING_ROLES or (role is Role.RANK and has_own_order):
            if [str(rating_value(cell) or "") for cell in printed] not in texts:
                found.append((f"{header} (unused)", plain(printed)))
        elif role is Role.OTHER and headers.roles(header) and role not in headers.roles(header):
            found.append((f"{header} (unused)", plain(printed)))  # as `columns` has said
        elif header in play_offs:  # in another notation than the rounds, it would be a lost one
            found.append((f"{header} (unused)", plain(printed)))
        elif role not in replaced:
            is_misread = role in _HEADERS and role not in headers.roles(header)
            found.append((_HEADERS[role] if role and is_misread else header, plain(printed)))
    return found


def around(event: Event, results: list[Cells], sides: list[GameRow]) -> list[Cells]:
    """The results, with who the players are before them and every other column after."""
    roles = [column.role for column in event.columns]
    before = [("No.", plain(player.number for player in event.players))]
    if any(player.title for player in event.players) or Role.TITLE in roles:
        before.append(("Title", plain(player.title for player in event.players)))
    before += [
        ("Name", plain(player.name for player in event.players)),
        *_rating_columns(event),
        *_teams(event),
    ]
    after = _final_order(event)
    if Role.POINTS not in roles and ruled_short(sides):  # only totals tell a ½-0 from a slip
        after.append(("Pts.", [Cell(f"{player.points:g}") for player in event.players]))
    return before + results + after + _others(event, before + after)


def details(event: Event) -> list[Cells]:
    """What a list of games has beside each name."""
    found = [
        ("", plain(player.name for player in event.players)),
        ("Elo", _ratings(event)),
        *_teams(event),
    ]
    if any(player.title for player in event.players):
        found.append(("Title", plain(player.title for player in event.players)))
    for role in _BESIDE_A_NAME:
        own = (printed for _, its_role, printed in event.columns if its_role is role)
        if printed := next(own, None):
            found.append((_HEADERS[role], plain(printed)))
    return found


def workbook(events: Sequence[Event]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": WRITTEN})
        text = {"num_format": "@", "align": "center"}  # or Excel makes a date of a corrected cell
        styles = {
            "plain": None,
            "header": book.add_format({"bold": True, "bottom": 1}),
            "result": book.add_format(text),
            "faulty": book.add_format(text | {"bg_color": "#FFC7CE", "bold": True}),
        }
        for number, event in enumerate(events, 1):
            section = event.facts.section
            is_free = section.lower() not in map(str.lower, book.sheetnames)
            name = section if is_free and _SHEET_NAME.fullmatch(section) else f"Sheet{number}"
            _write(book.add_worksheet(name), event, styles)
    return file.getvalue()


def _layout(event: Event) -> tuple[list[Cells], list[str]]:
    """The columns in the shape that can hold the event's games, and the notes on them."""
    sides = all_sides(event)
    if event.shape is Shape.GRID:
        is_swiss = len({(s.player, s.opponent) for s in sides}) < event.size * (event.size - 1)
        columns = around(event, grid(event, sides), sides)
        return columns, ["Note: Swiss system"] if is_swiss else []
    if fit_rounds(event, sides):
        return around(event, rounds(event, sides), sides), [_LEGEND]
    has_others = any(
        own != [player.rating for player in event.players] for own in event.ratings.values()
    )
    columns = game_list(event, sides, details(event))
    return columns, [_ONE_RATING] if has_others else []


def _write(sheet: Any, event: Event, styles: dict[str, Any]) -> None:
    columns, notes = _layout(event)
    if any(player.board_unsettled for player in event.players):
        notes.append(_UNSETTLED)
    if not all(game.rated for game in event.games):
        notes.append(_NOT_RATED)
    lines = [event.name, *_facts(event), _NOTE, *notes]
    for row, line in enumerate(lines):
        sheet.write_string(row, 0, line)
    top = len(lines) + 1
    sheet.freeze_panes(top + 1, 0)
    for at, (header, cells) in enumerate(columns):
        longest = max([len(header), *(len(cell.text) for cell in cells)])
        sheet.set_column(at, at, min(_WIDEST, longest + 2))
        sheet.write_string(top, at, header, styles["header"])
        for row, (text, style) in enumerate(cells, top + 1):
            if style == "plain" and _FIGURE.fullmatch(text):
                sheet.write_number(row, at, float(text))
            elif text:
                sheet.write_string(row, at, text, styles[style])
            else:
                sheet.write_blank(row, at, None, styles[style])


def _facts(event: Event) -> list[str]:
    facts = event.facts
    days = " to ".join(str(day) for day in (facts.start, facts.end) if day)
    scoring = "-".join(f"{points:g}" for points in reversed(event.scale))
    booked_ahead = event.has_rounds and any(game.round > event.rounds for game in event.games)
    # A name that came from the file's name says nothing of the speed, but in a title it would.
    control = facts.time_control or ("standard" if clocks.speed_named(event.name) else None)
    speed = f" ({control})" if control and facts.clock else ""
    said = {
        "Date": days if facts.start else facts.year,
        "Federation": facts.host,
        "Chief arbiter": facts.arbiter,
        "Number of rounds": facts.planned_rounds or (event.rounds if booked_ahead else None),
        f"Time control{speed}": facts.clock or control,
        "Scoring": None if event.scale == USUAL_SCALE else scoring,
        "Tournament type": "Team" if facts.teams else None,
    }
    return [f"{key} : {value}" for key, value in said.items() if value]
