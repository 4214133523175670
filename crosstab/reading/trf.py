"""FIDE's Tournament Report File."""

import re
from collections.abc import Callable
from functools import lru_cache

from crosstab import limits, values
from crosstab.model import (
    UNREADABLE,
    Claim,
    Column,
    CrosstabError,
    Draft,
    Facts,
    Kind,
    Result,
    Role,
    Shape,
)
from crosstab.reading import facts
from crosstab.reading.notations import MEANINGS, without_opponent
from crosstab.sources.grid import clean, unscrambled

_PLAYER = re.compile(r"^001 [ \d]{3}\d[ \d]", re.M)
_COLUMNS = [
    ("Sex", Role.SEX, 9, 10),
    ("Title", Role.TITLE, 10, 13),
    ("Rating", Role.FIDE_RATING, 47, 52),
    ("Federation", Role.FEDERATION, 53, 56),
    ("FIDE ID", Role.FIDE_ID, 57, 68),
    ("Born", Role.BORN, 69, 79),
    ("Points", Role.POINTS, 79, 84),
    ("Rank", Role.RANK, 85, 89),
]
_NAME, _NAME_END, _FIRST_ROUND, _ROUND = 14, 47, 89, 10
_RESULTS = {
    symbol: MEANINGS[meaning]
    for meaning, symbols in {
        "win": "1W",
        "draw": "=D½",
        "loss": "0L",
        "forfeit-win": "+",
        "forfeit-loss": "-",
        "unfinished": " *?",
        "full-bye": "F",
        "half-bye": "H",
        "allocated-bye": "U",
        "not-paired": "Z",
    }.items()
    for symbol in symbols
}
_CELL = re.compile(r" ([ \d]{5}) ([wbWB -]) (.)")
_LINED_UP = re.compile(r".{47}[ \d]{5} .{26}[ \d]{3}[ .,\d][ \d] [ \d]{4}(?:$| [ \d]{5}(?:$| ))")
_GAME_KINDS = (Kind.PLAYED, Kind.FORFEIT, Kind.UNFINISHED)


def is_trf(text: str) -> bool:
    return _PLAYER.search(text) is not None


def _lined_up(line: str) -> str:
    """A line whose writer counted bytes has a shorter name field than its neighbours."""
    if line.isascii():
        return line
    mended = unscrambled(line)
    short = len(mended[:_NAME_END].encode()) - len(mended[:_NAME_END])
    for shift in range(short + 1):
        cut = _NAME_END - shift
        moved = mended[:cut] + " " * shift + mended[cut:]
        if _LINED_UP.match(moved.ljust(_FIRST_ROUND)) and moved[82:83] in ".,":
            return moved
    return mended


@lru_cache(maxsize=1 << 16)
def _result(cell: str) -> Result:
    found = _CELL.fullmatch(cell.ljust(_ROUND))
    if not found or found[3].upper() not in _RESULTS or " " in found[1].strip():
        return UNREADABLE
    result, number = _RESULTS[found[3].upper()], int(found[1].strip() or 0)
    if not number:
        return without_opponent(result)
    if result.kind not in _GAME_KINDS:
        return UNREADABLE
    colour = {"w": "white", "b": "black"}.get(found[2].lower(), "")
    return Result(result.kind, result.halves, number, colour)


def read(lines: list[str]) -> Draft:
    places = [number for number, line in enumerate(lines, 1) if line.startswith("001")]
    limits.check(len(places), limits.PLAYERS, "players")
    rows = [_lined_up(lines[number - 1].rstrip().replace("\xa0", " ")) for number in places]
    limits.check((max(map(len, rows)) - _FIRST_ROUND - 1) // _ROUND + 1, limits.ROUNDS, "rounds")

    def locate(spot: tuple[int, int]) -> str:
        return f"line {places[spot[0]]}, column {spot[1] + 1}"

    def locator(start: int) -> Callable[[int], str]:
        return lambda row: locate((row, start))

    numbers = [values.place(row[3:9].strip()) or 0 for row in rows]
    if not all(numbers):
        raise CrosstabError(
            f"at {locate((numbers.index(0), 4))} a player has no starting number. "
            "Export the TRF file again from the pairing program."
        )
    row_of = {number: row for row, number in enumerate(numbers)}
    claims = []
    for player, row in enumerate(rows):
        for round_, at in enumerate(range(_FIRST_ROUND, len(row), _ROUND), 1):
            cell = row[at : at + _ROUND]
            result = _result(cell)
            opponent = row_of.get(result.number or 0)
            text = cell.strip() if cell.isprintable() else clean(cell)
            claims.append(Claim(player, round_, opponent, result, text, (player, at + 2)))
    columns = [
        Column(header, role, cells, locator(start))
        for header, role, start, end in _COLUMNS
        if any(cells := [clean(row[start:end].strip()) for row in rows])
    ]
    names = [clean(row[_NAME:_NAME_END]) for row in rows]
    draft = Draft(Shape.SWISS, "FIDE TRF", names, numbers, columns, claims, locate, True)
    draft.facts = _facts({line[:3]: clean(line[4:]) for line in lines if line[:3] != "001"})
    return draft


def _facts(said: dict[str, str]) -> Facts:
    name, kind = said.get("012", ""), said.get("092", "")
    return Facts(
        name=name,
        start=values.first_date(said.get("042", "")),
        host=facts.federation(said.get("032", "")),
        time_control=facts.time_control(kind)
        or facts.time_control(said.get("122", ""))
        or facts.from_clock(said.get("222", ""), in_seconds=True)
        or facts.from_clock(said.get("122", ""))
        or facts.time_control(name),
        planned_rounds=values.place(said.get("142") or said.get("XXR", "")),
        teams="team" in kind.lower(),
    )
