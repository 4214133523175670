"""FIDE's Tournament Report File: a line for each player, with every round in fixed columns."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from crosstab.base import limits, numbers
from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import Hints, wrong
from crosstab.base.place import Place
from crosstab.base.results import (
    DRAW,
    LOSS,
    MEANINGS,
    PAIRINGS,
    TO_PLAY,
    UNREADABLE,
    USUAL_SCALE,
    WIN,
    Kind,
    Result,
    Scale,
)
from crosstab.base.roles import Role
from crosstab.base.text import clean, fold, unscrambled
from crosstab.base.words import Phrase
from crosstab.reading import fillers, vocabulary
from crosstab.reading.draft import Claim, Column, Draft, Facts, Shape
from crosstab.reading.vocabulary import clocks, dates
from crosstab.reading.vocabulary.cells import federation
from crosstab.sources.grid import Grid

if TYPE_CHECKING:
    from crosstab.reading.tables.table import Table

Records = dict[str, list[tuple[int, str]]]  # by their code, each with its line's number

_NATIONAL = re.compile(r"[A-Z]{3} (?=.{4} )(?P<number> *\d+) .{39}(?P<rating>[ \d]\d{3})(?: |$)")
_ENGINES = ("XX", "BB")  # how the records of pairing engines begin
_NUMBER, _NAME, _RATING = slice(3, 9), slice(14, 47), slice(47, 52)
_COLUMNS = [
    ("Sex", Role.SEX, slice(9, 10)),
    ("Title", Role.TITLE, slice(10, 13)),
    ("Rating", Role.FIDE_RATING, _RATING),
    ("Federation", Role.FEDERATION, slice(53, 56)),
    ("FIDE ID", Role.FIDE_ID, slice(57, 68)),
    ("Born", Role.BORN, slice(69, 79)),
    ("Points", Role.POINTS, slice(79, 84)),
    ("Rank", Role.RANK, slice(85, 89)),
]
_DECIMAL_POINT = slice(82, 83)  # of the points
_FIRST_ROUND, _ROUND = 89, 10
_SYMBOLS = {
    "win": "1W",
    "draw": "=D½",
    "loss": "0L",
    "forfeit-win": "+",
    "forfeit-loss": "-",
    "unfinished": " *?X",
    "full-bye": "F",
    "half-bye": "H",
    "allocated-bye": "U",
    "not-paired": "Z",
}
_NOT_RATED = "WDL"  # games of under one move
_CELL = re.compile(r" (?=.{5} ) *([0-9]*) * ([wbWB -]) (.)")
_COLOURS = {"w": "white", "W": "white", "b": "black", "B": "black"}
_LINED_UP = re.compile(r".{47}[ \d]{5} .{26}[ \d]{3}[ .,\d][ \d] [ \d]{4}(?:$| [ \d]{5}(?:$| ))")
# How each record of points names a result, and that result's symbol in a player's line.
_SCORED = {
    "162": {"W": "1", "D": "=", "L": "0", "P": "U", "A": "Z", "Z": "Z"},
    "XXS": {"W": "1", "WW": "1", "D": "=", "WD": "=", "L": "0", "WL": "0"}
    | {"PAB": "U", "FPB": "F", "HPB": "H", "ZPB": "Z"},
    "BBW": {"BBW": "1"},
    "BBD": {"BBD": "="},
    "BBL": {"BBL": "0"},
    "BBZ": {"BBZ": "Z"},
    "BBU": {"BBU": "U"},
}
_POINTS = re.compile(r"([A-Z]{1,3})[ =]+(\d{1,2}(?:\.\d+)?)")
_FOR_EVERYONE = re.compile(r"299 ([FH]) +(?:\d\.\d +)?(\d\.\d)[ 0]*")  # no round, no players
_BYES = {LOSS: "not-paired", DRAW: "half-bye"}
_OF_TEAMS = ("310", "320", "330", "352", "362", "801", "802")
_NAME_WIDTH, _LONGEST = 32, 600
_FIELDS = {"310": (8, 72), "013": (4, 35)}  # where the name begins, and where the players do
_PLAYERS = re.compile(r"(?:.[ \d]{3}\d| {5})*")
_LOOSE = re.compile(r"(.+?) {2,}(\d[ \d]*)")


def _records(lines: list[str]) -> Records:
    records: Records = defaultdict(list)
    for number, line in enumerate(lines, 1):
        if line.startswith("001") or not line[3:4].isalnum():  # a ruler begins 0123
            records[line[:3]].append((number, line.rstrip().replace("\xa0", " ")))
    limits.check(len(records["001"]), limits.PLAYERS, Phrase("players"))
    return records


def _players(records: Records) -> tuple[list[str], list[int]]:
    """The players' lines, and their numbers in the file."""
    rows = [_lined_up(line) for _, line in records["001"]]
    limits.check(
        (max(map(len, rows)) - _FIRST_ROUND - 1) // _ROUND + 1, limits.ROUNDS, Phrase("rounds")
    )
    return rows, [number for number, _ in records["001"]]


def _fields(rows: list[str]) -> dict[str, slice]:
    """Where each cell stands in a player's line, by a header for it."""
    fields = {"No.": slice(4, 8), "Name": _NAME} | {header: at for header, _, at in _COLUMNS}
    for round_, at in enumerate(range(_FIRST_ROUND, max(map(len, rows)), _ROUND), 1):
        fields[f"R{round_}"] = slice(at + 2, at + _ROUND)
    return dict(sorted(fields.items(), key=lambda field: field[1].start))


def _table(rows: list[str], numbered: list[int]) -> "Table":
    from crosstab.reading.tables.table import Table

    fields = _fields(rows)
    cells = [[clean(row[at]) for at in fields.values()] for row in rows]
    grid = Grid(rows=cells, lines=numbered, starts=[at.start for at in fields.values()])
    return Table.of_records(grid, list(fields))


def table(lines: list[str]) -> "Table":
    """The players' lines as a table."""
    return _table(*_players(_records(lines)))


def _corrected(rows: list[str], cells: "Table") -> list[str]:
    """The players' lines, with the corrections of their table written into them."""
    fields, rows = list(_fields(rows).values()), list(rows)
    for line, column in cells.grid.corrected:
        row, at = cells.grid.lines.index(line), fields[column]
        text, width = cells.rows[row][column], at.stop - at.start
        if len(text) > width:
            raise wrong("corrections", text, Phrase("It is too long for its field in a TRF file."))
        if at.start > _FIRST_ROUND and text[-1:] in _COLOURS:  # a game without a result
            text += "  "
        text = text.ljust(width) if at == _NAME else text.rjust(width)
        rows[row] = rows[row][: at.start].ljust(at.start) + text[-width:] + rows[row][at.stop :]
    return rows


def read(lines: list[str], hints: Hints) -> Draft:
    """The draft of a TRF file."""
    records = _records(lines)
    rows, numbered = _players(records)
    if not hints.corrections:
        return _draft(records, rows, numbered, hints)
    from crosstab.reading import corrections  # it needs the modules for tables

    corrections.make(cells := _table(rows, numbered), hints)
    draft = _draft(records, _corrected(rows, cells), numbered, hints)
    corrections.tell([cells], [draft], hints)
    return draft


def _draft(records: Records, rows: list[str], numbered: list[int], hints: Hints) -> Draft:
    starting = [numbers.place(row[_NUMBER].strip()) or 0 for row in rows]
    if not all(starting):
        text = Phrase(
            "at {place} a player has no starting number. Export the TRF file again from the "
            "pairing program.",
            place=_places(numbered, 4)[starting.index(0)],
        )
        raise Refusal(Code.NOT_READABLE, text)
    later = [line for line, _ in records["012"] if numbered[0] < line < numbered[-1]]
    if later and len(set(starting)) < len(starting):
        text = Phrase(
            "at {place} another event begins. Save each event in a TRF file of its own.",
            place=Place(row=later[0]),
        )
        raise Refusal(Code.NOT_READABLE, text)
    names = [clean(row[_NAME]) for row in rows]
    claims = _claims(rows, numbered, starting, _meanings(records, hints))
    columns = _columns(rows, numbered) + _national_ratings(records, starting)
    draft = Draft(Shape.SWISS, Phrase("FIDE TRF"), names, starting, columns, claims, True)
    draft.facts = _facts(records)
    _add_teams(draft, records)
    fillers.keep(draft, hints)
    return draft


def _places(lines: Iterable[int], start: int) -> list[Place]:
    """The addresses of one field, on each of these lines."""
    return [Place(row=line, character=start + 1) for line in lines]


def _lined_up(line: str) -> str:
    """A line whose writer counted bytes has a shorter name field than its neighbours."""
    if line.isascii():  # only to save time
        return line
    head = line[: _NAME.stop]
    mended = unicodedata.normalize("NFC", unscrambled(line)).replace("–", "-")
    for shift in range(len(head.encode(errors="replace")) - len(head) + 1):
        cut = _NAME.stop - shift
        moved = mended[:cut] + " " * shift + mended[cut:]
        if _LINED_UP.match(moved.ljust(_FIRST_ROUND)) and moved[_DECIMAL_POINT] in ".,":
            return moved
    return mended


def _meanings(records: Records, hints: Hints) -> dict[str, Result]:
    """Of each symbol: as FIDE has it, as the event scores its byes, and as the user says."""
    found = {symbol: MEANINGS[meaning] for meaning, own in _SYMBOLS.items() for symbol in own}
    found |= {symbol: found[symbol].but(rated=False) for symbol in _NOT_RATED}
    found |= _own_byes(records)
    return found | {mark.upper(): MEANINGS[meaning] for mark, meaning in hints.marks.items()}


def _result(cell: str, meanings: dict[str, Result]) -> Result:
    found = _CELL.fullmatch(cell.ljust(_ROUND))
    if not found or (result := meanings.get(found[3].upper())) is None:
        return UNREADABLE
    if not (number := int(found[1] or 0)):
        return result.without_opponent()
    if result.kind is Kind.UNPAIRED:  # how lichess writes a game that is running
        result = TO_PLAY
    elif result.kind not in PAIRINGS:
        return UNREADABLE
    return Result(result.kind, result.halves, number, _COLOURS.get(found[2], ""), result.rated)


@lru_cache(maxsize=1)
def _cell_reader(meanings: tuple[tuple[str, Result], ...]) -> Callable[[str], tuple[Result, str]]:
    """Gives a cell's result and its text. An archive spells the same few thousand cells."""
    known = dict(meanings)

    @lru_cache(maxsize=8192)
    def read_cell(cell: str) -> tuple[Result, str]:
        return _result(cell, known), cell.strip() if cell.isprintable() else clean(cell)

    return read_cell


def _claims(
    rows: list[str], lines: list[int], starting: list[int], meanings: dict[str, Result]
) -> list[Claim]:
    row_of: dict[int | None, int] = {number: row for row, number in enumerate(starting)}
    read_cell = _cell_reader(tuple(meanings.items()))
    claims = []
    for player, row in enumerate(rows):
        line = lines[player]
        for round_, at in enumerate(range(_FIRST_ROUND, len(row), _ROUND), 1):
            result, text = read_cell(row[at : at + _ROUND])
            opponent, place = row_of.get(result.number), Place(row=line, character=at + 3)
            claims.append(Claim(player, round_, opponent, result, text, place))
    return claims


def _columns(rows: list[str], lines: list[int]) -> list[Column]:
    columns = []
    for header, role, field in _COLUMNS:
        texts = [row[field].strip() for row in rows]
        if any(texts):
            cells = texts if "".join(texts).isprintable() else list(map(clean, texts))
            columns.append(Column(header, role, cells, _places(lines, field.start)))
    return columns


def _national_ratings(records: Records, starting: list[int]) -> list[Column]:
    """Lines that begin with a federation's code, laid out as the players' own are."""
    columns = []
    for code, own in records.items():
        if not code.isalpha() or code[:2] in _ENGINES:
            continue
        found = {}
        for number, line in own:
            if rated := _NATIONAL.match(line) or _NATIONAL.match(_by_bytes(line)):
                found[int(rated["number"])] = number, rated["rating"].strip()
        if found.keys() & starting:
            entries = [found.get(number, (own[0][0], "")) for number in starting]
            places = _places((number for number, _ in entries), _RATING.start)
            cells = [rating for _, rating in entries]
            columns.append(Column(f"Rating {code}", Role.NATIONAL_RATING, cells, places))
    return columns


# What the other records say of the event.


def _said(records: Records, code: str) -> str:
    return clean(unscrambled(records[code][-1][1][4:])) if records[code] else ""


def _points(records: Records) -> dict[str, float]:
    """What the file says that each symbol is worth."""
    found: dict[str, float] = {}
    for code, symbols in _SCORED.items():
        for _, line in records[code]:
            text = line.upper().replace(",", ".").removeprefix("XXS")
            found |= {symbols[k]: float(n) for k, n in _POINTS.findall(text) if k in symbols}
    if not _is_of_teams(records):
        for _, line in records["299"]:
            if bye := _FOR_EVERYONE.fullmatch(line):
                found[bye[1]] = float(bye[2])
    return found


def _scale(points: dict[str, float]) -> Scale:
    loss, draw, win = USUAL_SCALE
    return points.get("0", loss), points.get("=", draw), points.get("1", win)


def _own_byes(records: Records) -> dict[str, Result]:
    """The byes that this event scores as a draw, or not at all."""
    points = _points(records)
    scale = _scale(points)
    found = {}
    for symbol, worth in points.items():
        if symbol in "UFH" and worth in scale[:WIN] and worth != scale[WIN]:
            halves = scale.index(worth)
            is_allocated = symbol == "U"  # and stays so, whatever it is worth
            found[symbol] = (
                Result(Kind.ALLOCATED_BYE, halves) if is_allocated else MEANINGS[_BYES[halves]]
            )
    return found


def _system(records: Records) -> Literal["swiss", "round-robin"] | None:
    """How the players were paired, if the file says. What it says of teams is not of them."""
    if _is_of_teams(records):
        return None
    for code in ("192", "092"):
        kind = fold(_said(records, code)).replace("_", " ")
        if vocabulary.pattern("round-robin").search(kind):
            return "round-robin"
        if re.search(r"swiss|dutch|dubov|burstein", kind) or vocabulary.pattern("swiss").search(
            kind
        ):
            return "swiss"
    return None


def _is_of_teams(records: Records) -> bool:
    """An individual event may list teams too, whose players' points are only added up."""
    kind = fold(_said(records, "092") + _said(records, "192"))
    if vocabulary.pattern("team").search(kind) and "individual" not in kind:
        return True
    lists_teams = bool(records["013"] or numbers.place(_said(records, "082")))
    return any(records[code] for code in _OF_TEAMS) or (lists_teams and "individual" not in kind)


def _facts(records: Records) -> Facts:
    name, kind, first, last = (_said(records, code) for code in ("012", "092", "042", "052"))
    in_words, encoded, arbiter = (_said(records, code) for code in ("122", "222", "102"))
    minutes = clocks.minutes(encoded, in_seconds=True) or clocks.minutes(in_words)
    named = clocks.speed_named(kind) or clocks.speed_named(in_words)
    scale = _scale(_points(records))
    return Facts(
        name=name,
        start=dates.first(first),
        end=dates.first(last),
        year=dates.year(first) or dates.year(last),
        host=federation(_said(records, "032")),
        arbiter="" if "://" in arbiter else arbiter,  # lichess gives its address
        time_control=named or clocks.speed(minutes) or clocks.speed_named(name),
        clock=in_words or encoded,
        minutes=minutes,
        planned_rounds=numbers.place(_said(records, "142") or _said(records, "XXR")),
        scale=None if scale == USUAL_SCALE else scale,
        absence=_points(records).get("Z", 0),
        system=_system(records),
        teams=_is_of_teams(records),
    )


# The teams. The 310 records are in board order; the older 013 need not be.


def _by_bytes(line: str) -> str:
    """With a sign for each byte, for the files whose columns count those."""
    return line.encode(errors="replace").decode("latin-1")


def _team(line: str, code: str) -> tuple[str, list[int]] | None:
    """The name, and the players' starting numbers."""
    name, players = _FIELDS[code]
    for text in (line, _by_bytes(line)):
        if _PLAYERS.fullmatch(text, players):
            fields = (text[at : at + 4].replace(" ", "") for at in range(players + 1, len(text), 5))
            return clean(unscrambled(text[name : name + _NAME_WIDTH])), [
                int(n) for n in fields if n
            ]
    loose = _LOOSE.fullmatch(line[name:_LONGEST]) if code == "013" else None
    return (clean(loose[1]), [int(n[:5]) for n in loose[2].split()]) if loose else None


def _add_teams(draft: Draft, records: Records) -> None:
    code = "310" if records["310"] else "013"
    seats: dict[int, tuple[str, int, int]] = {}  # by starting number: team, place and line
    for number, line in records[code]:
        if (team := _team(line, code)) is None:
            text = Phrase(
                "This team's record is not in TRF's columns, and is left out. Export the "
                "file again from the pairing program."
            )
            draft.findings.append(Finding.warning(Code.TEAMS, text, Place(row=number)))
            continue
        for place, player in enumerate(team[1], 1):
            seats.setdefault(player, (team[0], place, number))
    if not seats:
        return
    own = [seats.get(number, ("", 0, records[code][0][0])) for number in draft.numbers]
    lines = [Place(row=line) for _, _, line in own]
    draft.columns.append(Column("Team", Role.TEAM, [team for team, _, _ in own], lines))
    places = [place for _, place, _ in own]
    if code == "310":
        draft.columns.append(Column("Board", Role.BOARD, [str(n or "") for n in places], lines))
    else:
        draft.team_order = places
