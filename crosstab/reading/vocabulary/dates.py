"""Dates, as people and programs type them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from crosstab.base.text import fold, plain
from crosstab.reading import vocabulary

Day = tuple[int, int, int]  # year, month and day, which may not exist

_DAY = rf"(?<!\d)(\d\d?){vocabulary.any_of('ordinal')}?"
_UNTIL = vocabulary.any_of("until")
_BEFORE_MONTH, _BEFORE_YEAR = vocabulary.any_of("before-month"), vocabulary.any_of("before-year")
_WORD = r"([^\W\d]{3,12})\b\.?"
_DAY_AND_MONTH = re.compile(
    rf"{_DAY}\.?[ -]?(?:{_BEFORE_MONTH} )?{_WORD}(?:[,-]| {_BEFORE_YEAR}\b)?"
)
_MONTH_AND_DAYS = re.compile(rf"{_WORD} {_DAY}(?: ?- ?{_DAY})?(?![\d.]\d|\d),?")
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4})")
_OPENING = re.compile(rf"(?<![\d./]){_DAY}\.?(?:(\d\d?)\.?)? ?(?:-|{_UNTIL}) ?$")
_COUNTED = re.compile(r"[^\W\d] \d+ - $")  # "Round 3 - " opens no span
_IN_FIGURES = re.compile(r"(\d{1,4})([-/.]) ?(\d\d?)[-/.] ?(\d{1,4})\.?(?: 0?0:00(?::00)?)?")
_MONTH_IN_WORDS = re.compile(r"(\d\d?\.?[ -][^\W\d]{3,12}\.?)[ -](\d\d)")
_SHORT_YEAR = re.compile(r"['’](\d\d)")
ORDERS = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}
_LOOKED_AT = 200  # characters
_SHORTEST_MONTH = 3  # letters
_MONTHS = 12


def year(text: str) -> int | None:
    """The first year from 1900 to 2099 in a text."""
    found = re.search(r"(?<!\d)(19|20)\d\d(?=\d{4}$|\D|$)", text)
    return int(found[0]) if found else None


def month(word: str) -> int | None:
    """By its name or the beginning of it."""
    word = fold(word)
    for number, names in enumerate(vocabulary.load("words")["months"], 1):
        if len(word) >= _SHORTEST_MONTH and f" {word}" in f" {names}":
            return number
    return None


def first(text: str) -> date | None:
    """The first date in a text."""
    return next(iter(days(text)), None)


def days(text: str) -> list[date]:
    """The dates in a text, but not 01/02/2024, which could be either of two days."""
    text = _in_figures(fold(plain(text[:_LOOKED_AT])))
    year_first = [(int(y), int(m), int(d)) for y, m, d in _YEAR_FIRST.findall(text)]
    year_last = _year_last(text)
    found = []
    for parts in year_last if len(year_last) >= len(year_first) else year_first:
        with suppress(ValueError):
            found.append(date(*parts))
    return found


def _in_figures(text: str) -> str:
    """With "12 March" as "12.3.", and "March 12-14" as "12.-14.3."."""

    def day_first(found: re.Match[str]) -> str:
        number = month(found[2])
        return f"{found[1]}.{number}." if number else found[0]

    def month_first(found: re.Match[str]) -> str:
        until = f"-{found[3]}." if found[3] else ""
        number = month(found[1])
        return f"{found[2]}.{until}{number}." if number else found[0]

    return _DAY_AND_MONTH.sub(day_first, _MONTH_AND_DAYS.sub(month_first, text))


def _year_last(text: str) -> list[Day]:
    """The dates such as 25/12/2024. One that shows whether the day is first settles it for all."""
    found = list(_YEAR_LAST.finditer(text))
    pairs = [(int(one[1]), int(one[3])) for one in found]
    is_month_first = any(second > _MONTHS for _, second in pairs)
    is_shown = is_month_first or any(lead > _MONTHS for lead, _ in pairs)
    if not found or not (is_shown or found[0][2] != "/" or all(a == b for a, b in pairs)):
        return []
    whole = [
        (int(one[4]), a, b) if is_month_first else (int(one[4]), b, a)
        for one, (a, b) in zip(found, pairs, strict=True)
    ]
    return _opening(text[: found[0].start()], whole[0]) + whole


def _opening(before: str, last: Day) -> list[Day]:
    """The first day of a span such as 12.-14.3.2025, which borrows from the last."""
    found = _OPENING.search(before)
    if not found or _COUNTED.search(before):
        return []
    own_month = int(found[2] or last[1])
    opening = last[0] - (own_month > last[1]), own_month, int(found[1])
    return [opening] if opening < last else []


class Birth(NamedTuple):
    """When somebody was born, as far as a cell says."""

    year: int | None = None
    day: date | None = None


def may_be_a_birth(cell: str) -> bool:
    """Whether a cell holds a year or a date. A bare "9" or "10" may be a year at school."""
    cell = _spelt_out(cell)
    is_short = _IN_FIGURES.fullmatch(cell) or _MONTH_IN_WORDS.fullmatch(cell)
    return bool(year(cell) or is_short or _SHORT_YEAR.fullmatch(cell))


def _spelt_out(cell: str) -> str:
    """A date that is written as 20080901, or as a spreadsheet counts days, as 2008-09-01."""
    if re.fullmatch(r"1[,.' ]9\d\d|2[,.' ]0\d\d", cell):  # a year, shown with its thousands
        return cell[0] + cell[2:]
    if cell.isdecimal() and len(cell) == len("39692"):
        return (date(1899, 12, 30) + timedelta(int(cell))).isoformat()
    return re.sub(r"^((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)$", r"\1-\2-\3", cell)


def birth_orders(cells: Iterable[str]) -> list[str]:
    """The ORDERS in which a column's dates in figures may be written, the likeliest first.

    One cell such as 25/12/2008 settles it for all. With points, the day comes first if it can.
    """
    typed = [found for cell in cells if (found := _IN_FIGURES.fullmatch(cell))]
    if not (typed := [one for one in typed if len(one[1]) <= len("dd")]):
        return ["year-first"]  # as 2008-12-25 is in any column
    fitting = {order: sum(bool(_in_order(one, order, 2000)) for one in typed) for order in ORDERS}
    best = [order for order in ORDERS if fitting[order] == max(fitting.values())]
    if best[0] == "day-first" and all(one[2] == "." for one in typed):
        return best[:1]
    readings = {tuple(_in_order(one, order, 2000) for one in typed): order for order in best[::-1]}
    return sorted(readings.values(), key=best.index)


@lru_cache(maxsize=65536)  # a season has the same players again and again
def birth(cell: str, order: str, latest: int) -> Birth:
    """What a cell says. A year of two digits is the last such one up to `latest`."""
    if found := _SHORT_YEAR.fullmatch(cell):
        return Birth(_in_full(found[1], latest))
    cell = _spelt_out(cell)
    if (found := _IN_FIGURES.fullmatch(cell)) and (day := _in_order(found, order, latest)):
        return Birth(day.year, day)
    if short := _MONTH_IN_WORDS.fullmatch(cell):  # as a spreadsheet shows it: 4-Mar-58
        cell = f"{short[1]} {_in_full(short[2], latest)}"
    day = first(cell)
    return Birth(day.year if day else year(cell), day)


def _in_order(found: re.Match[str], order: str, latest: int) -> date | None:
    parts = dict(zip(ORDERS[order], (found[1], found[3], found[4]), strict=True))
    if len(parts["y"]) in (2, 4) and len(parts["d"] + parts["m"]) <= len("ddmm"):
        with suppress(ValueError):
            return date(_in_full(parts["y"], latest), int(parts["m"]), int(parts["d"]))
    return None


def _in_full(digits: str, latest: int) -> int:
    return int(digits) if len(digits) > 2 else latest - (latest - int(digits)) % 100
