"""What a TRF file's other records say of the event."""

import re

from crosstab.base import numbers
from crosstab.base.results import DRAW, LOSS, MEANINGS, USUAL_SCALE, WIN, Result, Scale
from crosstab.base.text import clean, fold, unscrambled
from crosstab.reading import vocabulary
from crosstab.reading.draft import Facts
from crosstab.reading.tables import captions
from crosstab.reading.vocabulary import clocks, dates

Records = dict[str, list[tuple[int, str]]]  # by their code, each with its line's number

# How each record of points names a result, and that result's symbol in a player's line.
_SCORED = {
    "162": {"W": "1", "D": "=", "L": "0", "P": "U"},
    "XXS": {"W": "1", "WW": "1", "D": "=", "WD": "=", "L": "0", "WL": "0"}
    | {"PAB": "U", "FPB": "F", "HPB": "H"},
    "BBW": {"BBW": "1"},
    "BBD": {"BBD": "="},
    "BBL": {"BBL": "0"},
    "BBU": {"BBU": "U"},
}
_POINTS = re.compile(r"([A-Z]{1,3})[ =]+(\d{1,2}(?:\.\d+)?)")
_FOR_EVERYONE = re.compile(r"299 ([FH]) +(?:\d\.\d +)?(\d\.\d)[ 0]*")  # no round, no players
_BYES = {LOSS: "not-paired", DRAW: "half-bye"}
_OF_TEAMS = ("310", "320", "330", "352", "362", "801", "802")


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


def own_byes(records: Records) -> dict[str, Result]:
    """The byes that this event scores as a draw, or not at all."""
    points = _points(records)
    scale = _scale(points)
    return {
        symbol: MEANINGS[_BYES[scale.index(worth)]]
        for symbol, worth in points.items()
        if symbol in "UFH" and worth in scale[:WIN] and worth != scale[WIN]
    }


def _is_of_teams(records: Records) -> bool:
    """An individual event may list teams too, whose players' points are only added up."""
    kind = fold(_said(records, "092") + _said(records, "192"))
    if vocabulary.pattern("team").search(kind) and "individual" not in kind:
        return True
    lists_teams = bool(records["013"] or numbers.place(_said(records, "082")))
    return any(records[code] for code in _OF_TEAMS) or (lists_teams and "individual" not in kind)


def facts(records: Records) -> Facts:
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
        host=captions.federation(_said(records, "032")),
        arbiter="" if "://" in arbiter else arbiter,  # lichess gives its address
        time_control=named or clocks.speed(minutes) or clocks.speed_named(name),
        clock=in_words or encoded,
        minutes=minutes,
        planned_rounds=numbers.place(_said(records, "142") or _said(records, "XXR")),
        scale=None if scale == USUAL_SCALE else scale,
        teams=_is_of_teams(records),
    )
