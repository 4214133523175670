"""The crosstable as it was read, as a workbook that can be corrected and read again."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import xlsxwriter

from crosstab.event import NOBODY, Event
from crosstab.model import RATING_ROLES, Kind, Result, Role, Shape
from crosstab.players import rating_or_none
from crosstab.reading import headers
from crosstab.sources.own_output import WRITTEN

_HEADERS = {
    Role.RANK: "Rk.",
    Role.POINTS: "Pts.",
    Role.TITLE: "Title",
    Role.FEDERATION: "FED",
    Role.FIDE_ID: "FideID",
    Role.SEX: "Sex",
    Role.BORN: "Born",
    Role.CLUB: "Club",
    Role.K: "K",
    Role.PERFORMANCE: "Rp",
}
_BESIDE_A_NAME = (Role.FEDERATION, Role.FIDE_ID, Role.CLUB, Role.SEX, Role.BORN)
_FIGURE = re.compile(r"(0|[1-9][0-9]{0,9})(\.[0-9]{1,4})?")
_NOTE = "Note: correct the coloured cells, save this file, and give it to crosstab."
_LEGEND = (
    "Note: 12w1 is a win with white against No. 12 (u: colour unknown); "
    "12w+ and 12w- are forfeits; -1, -½ and PAB are byes; -0 is not paired."
)


class _Cell(NamedTuple):
    text: str
    style: str = "plain"  # or result, faulty


class _Side(NamedTuple):
    """One row of the table of games, with what a faulty cell claimed."""

    player: int
    slot: int
    opponent: int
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


_Column = tuple[str, list[_Cell]]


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
            is_fit = re.fullmatch(r"(?!(?i:sheet|history))\w[\w +.-]{0,30}", section) and is_free
            _write(book.add_worksheet(section if is_fit else f"Sheet{number}"), event, styles)
    return file.getvalue()


def _write(sheet: Any, event: Event, styles: dict[str, Any]) -> None:
    sides = list(_sides(event))
    once_a_round = len({side[:2] for side in sides}) == len(sides)
    if event.shape is Shape.GRID:
        columns = _around(event, _grid(event, sides))
        pairs = len(event.players) * (len(event.players) - 1)
        notes = ["Note: Swiss system"] * (len({(s.player, s.opponent) for s in sides}) < pairs)
    elif event.has_rounds and once_a_round:
        columns, notes = _around(event, _rounds(event, sides)), [_LEGEND]
    else:
        columns, notes = _game_list(event, sides), []
    lines = [event.name, *_facts(event), _NOTE, *notes]
    for row, line in enumerate(lines):
        sheet.write_string(row, 0, line)
    top = len(lines) + 1
    sheet.freeze_panes(top + 1, 0)
    for at, (header, cells) in enumerate(columns):
        sheet.set_column(at, at, min(40, max([len(header), *(len(c.text) for c in cells)]) + 2))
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
    said = {
        "Date": facts.start,
        "Federation": facts.host,
        "Number of rounds": facts.planned_rounds or event.has_rounds * event.rounds,
        "Time control": facts.time_control,
        "Tournament type": "Team" if facts.teams else None,
    }
    return [f"{key} : {value}" for key, value in said.items() if value]


def _sides(event: Event) -> Iterator[_Side]:
    names = ("player", "round", "opponent", "kind", "result", "colour", "cell")
    rows = zip(*(event.games[name].tolist() for name in names), strict=True)
    numbers = event.players["number"].tolist()
    for at, (player, slot, opponent, kind, score, colour, text) in enumerate(rows):
        halves = int(2 * score) if score >= 0 else None
        result = Result(kind, halves, None if opponent == NOBODY else numbers[opponent], colour)
        claimed = event.claimed.get(at, result)
        claimed = claimed._replace(number=result.number or claimed.number)
        yield _Side(player, slot, opponent, claimed, text, at in event.claimed)


def _marked(text: str, *sides: _Side) -> _Cell:
    return _Cell(text, "faulty" if any(side.is_faulty for side in sides) else "result")


def _rounds(event: Event, sides: list[_Side]) -> list[_Column]:
    last = max((side.slot for side in sides), default=0)
    rounds = [[_marked("")] * len(event.players) for _ in range(last)]
    for side in sides:
        kind, _, number, colour = side.result
        if kind is Kind.FAULTY:
            text = side.score
        elif number:
            text = f"{number}{colour[:1] or 'u'}{side.score}"
        else:
            text = "PAB" if kind is Kind.ALLOCATED_BYE else f"-{side.score}"
        rounds[side.slot - 1][side.player] = _marked(text, side)
    present = {side.slot for side in sides}  # a round that the file lacks stays missing
    return [(f"{n}.Rd", cells) for n, cells in enumerate(rounds, 1) if n in present]


def _grid(event: Event, sides: list[_Side]) -> list[_Column]:
    met: dict[tuple[int, int], list[_Side]] = defaultdict(list)
    for side in sides:
        met[side.player, side.opponent].append(side)

    def cell(player: int, opponent: int) -> _Cell:
        own = met[player, opponent]
        if own and own[0].result.kind is Kind.FAULTY:
            return _marked(own[0].score, *own)
        scores = " ".join(side.score or "_" for side in own).rstrip(" _")
        return _marked("*" if player == opponent else scores, *own)

    everyone = range(len(event.players))
    return [(str(other + 1), [cell(player, other) for player in everyone]) for other in everyone]


def _plain(cells: Sequence[object]) -> list[_Cell]:
    return [_Cell(str(cell or "")) for cell in cells]


def _ratings(event: Event) -> list[_Cell]:
    return [
        _Cell(event.unreadable_ratings[player], "faulty")
        if player in event.unreadable_ratings
        else _Cell(f"{rating:.0f}" if rating > 0 else "")
        for player, rating in enumerate(event.players["rating"])
    ]


def _around(event: Event, results: list[_Column]) -> list[_Column]:
    """The results, with who the players are before them and every other column after."""
    players, ratings = event.players, _ratings(event)
    before = [("No.", _plain(players["number"].tolist()))]
    if players["title"].any() or any(kept.role is Role.TITLE for kept in event.columns):
        before.append(("Title", _plain(players["title"].tolist())))
    before.append(("Name", _plain(players["name"].tolist())))
    kinds = {"RtgI": False, "RtgN": True} if players["national"].any() else {"Rtg": False}
    for header, wanted in kinds.items():
        own = zip(ratings, players["national"], strict=True)
        before.append((header, [cell if kind == wanted else _Cell("") for cell, kind in own]))
    written = [[cell.text for cell in cells] for _, cells in before]
    after = []
    for header, role, cells in event.columns:
        if role is Role.NUMBER or role in RATING_ROLES:  # these would rival the ones above
            if [str(rating_or_none(cell) or "") for cell in cells] not in written:
                after.append((f"{header} (unused)", _plain(cells)))
        elif role is not Role.TITLE:
            is_misread = role in _HEADERS and role not in headers.roles(header)
            after.append((_HEADERS[role] if role and is_misread else header, _plain(cells)))
    return before + results + after


def _game_list(event: Event, sides: list[_Side]) -> list[_Column]:
    waiting: dict[tuple[int, int, int], list[_Side]] = defaultdict(list)
    games: list[tuple[_Side, _Side | None]] = []
    for side in sides:
        if replies := waiting[side.opponent, side.player, side.slot]:
            reply = replies.pop()
            games.append((side, reply) if side.result.colour == "white" else (reply, side))
        else:
            waiting[side.player, side.opponent, side.slot].append(side)
    games += [(side, None) for unanswered in waiting.values() for side in unanswered]
    games.sort(key=lambda game: game[0].slot)
    details = [("", _plain(event.players["name"].tolist())), ("Elo", _ratings(event))]
    if event.players["title"].any():
        details.append(("Title", _plain(event.players["title"].tolist())))
    kept = {role: cells for _, role, cells in reversed(event.columns) if role in _BESIDE_A_NAME}
    details += [(_HEADERS[role], _plain(cells)) for role, cells in kept.items() if role]
    columns = [("Round", _plain([game[0].slot for game in games]))] * event.has_rounds
    for colour in ("White", "Black"):
        who = [white.player if colour == "White" else white.opponent for white, _ in games]
        for header, cells in details:
            nobody = _Cell("" if header else "bye")
            own = [nobody if player == NOBODY else cells[player] for player in who]
            columns.append((f"{colour} {header}".strip(), own))
    return [*columns, ("Result", [_result(*game) for game in games])]


def _result(white: _Side, black: _Side | None) -> _Cell:
    if white.result.kind is Kind.FAULTY or (black is None and white.opponent != NOBODY):
        return _Cell("?" + white.text.lstrip("?"), "faulty")
    if white.result.halves is None:
        return _marked("*", white)
    theirs = black.score if black else "1½0"[white.result.halves]
    between = "/" if white.result.kind is Kind.FORFEIT else "-"
    return _marked(f"{white.score}{between}{theirs}", white)
