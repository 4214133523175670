"""FIDE's Tournament Report File: a line for each player, with every round in fixed columns."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from crosstab.base import limits, numbers
from crosstab.base.findings import Code, Refusal
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.results import MEANINGS, PAIRINGS, TO_PLAY, UNREADABLE, Kind, Result
from crosstab.base.roles import Role
from crosstab.base.text import clean, unscrambled
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim, Column, Draft, Shape
from crosstab.reading.pairings import placeholders
from crosstab.reading.records import trf_event, trf_teams
from crosstab.reading.records.trf_event import Records

_PLAYER = re.compile(r"^001 [ \d]{3}\d[ \d]", re.M)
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


def is_trf(text: str) -> bool:
    return _PLAYER.search(text) is not None


def read(lines: list[str], hints: Hints) -> Draft:
    records: Records = defaultdict(list)
    for number, line in enumerate(lines, 1):
        if line.startswith("001") or not line[3:4].isalnum():  # a ruler begins 0123
            records[line[:3]].append((number, line.rstrip().replace("\xa0", " ")))
    limits.check(len(records["001"]), limits.PLAYERS, Phrase("players"))
    rows = [_lined_up(line) for _, line in records["001"]]
    limits.check(
        (max(map(len, rows)) - _FIRST_ROUND - 1) // _ROUND + 1, limits.ROUNDS, Phrase("rounds")
    )
    numbered = [number for number, _ in records["001"]]
    starting = [numbers.place(row[_NUMBER].strip()) or 0 for row in rows]
    if not all(starting):
        raise Refusal(
            Code.NOT_READABLE,
            Phrase(
                "at {place} a player has no starting number. Export the TRF file again from the "
                "pairing program.",
                place=_places(numbered, 4)[starting.index(0)],
            ),
        )
    names = [clean(row[_NAME]) for row in rows]
    claims = _claims(rows, numbered, starting, _meanings(records, hints))
    columns = _columns(rows, numbered) + _national_ratings(records, starting)
    draft = Draft(Shape.SWISS, Phrase("FIDE TRF"), names, starting, columns, claims, True)
    draft.facts = trf_event.facts(records)
    trf_teams.add_to(draft, records)
    placeholders.never_played(draft)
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
    found |= {symbol: found[symbol]._replace(rated=False) for symbol in _NOT_RATED}
    found |= trf_event.own_byes(records)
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
def _cell_reader(meanings: tuple[tuple[str, Result], ...]) -> Callable[[str], Result]:
    """The files of an archive spell the same few thousand cells."""
    return lru_cache(maxsize=8192)(partial(_result, meanings=dict(meanings)))


def _claims(
    rows: list[str], lines: list[int], starting: list[int], meanings: dict[str, Result]
) -> list[Claim]:
    row_of: dict[int | None, int] = {number: row for row, number in enumerate(starting)}
    read_cell = _cell_reader(tuple(meanings.items()))
    claims = []
    for player, row in enumerate(rows):
        tidy = str.strip if row.isprintable() else clean
        for round_, at in enumerate(range(_FIRST_ROUND, len(row), _ROUND), 1):
            cell = row[at : at + _ROUND]
            result = read_cell(cell)
            opponent = row_of.get(result.number)
            place = Place(row=lines[player], character=at + 3)
            claims.append(Claim(player, round_, opponent, result, tidy(cell), place))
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
            if rated := _NATIONAL.match(line) or _NATIONAL.match(trf_teams.by_bytes(line)):
                found[int(rated["number"])] = number, rated["rating"].strip()
        if found.keys() & starting:
            entries = [found.get(number, (own[0][0], "")) for number in starting]
            places = _places((number for number, _ in entries), _RATING.start)
            cells = [rating for _, rating in entries]
            columns.append(Column(f"Rating {code}", Role.NATIONAL_RATING, cells, places))
    return columns
