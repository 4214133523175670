"""Rates of play."""

import re

from crosstab.base.options import TIME_CONTROLS, TimeControl
from crosstab.base.text import fold
from crosstab.reading import vocabulary

MOVES = 60  # FIDE measures a rate of play by the time for so many
_BLITZ_UP_TO, _STANDARD_FROM = 10, 60  # minutes
_MOST_MINUTES = 150  # a larger bare number is in seconds
_USUAL_INCREMENT = 30  # "90+30" is minutes even where seconds are due
_PERIOD = re.compile(r"(?:(\d{1,3})/)?(\d{1,5})(?:\+(\d{1,3}))?")
_AMOUNT = re.compile(r"(\d{1,5}(?:[.,]\d)?) ?([^\W\d]*)")
_LOOKED_AT = 300  # characters
# Other ways to write an amount, each with what it says in words.
_SHORTHANDS = {
    r"''|\"": " sec ",
    r"'": " min ",
    r"\b(\d) ?h ?(\d\d)\b(?! ?[^\W\d])": r"\1 h \2 min ",  # 1h30
    r"\b(?:g|sd|40)/(\d{1,3})\b(?! ?h| ?min)": r"\1 min ",  # US Chess: 40/90, SD/30
    r"\b(?:d|inc) ?/?(\d\d?)\b(?! ?s)": r"\1 sec ",
    r"^(\d{1,3}) ?\+": r"\1 min +",
    r"\+ ?(\d\d?) *$": r"\1 sec",
    # These count moves.
    r"(?<=[x/])\d\d\b(?! ?[ms])|\b\d\d/(?=\d)": " ",
    vocabulary.any_of("first-move"): " ",
}


def speed_named(text: str) -> TimeControl | None:
    """The speed that a text names, if it names just one."""
    named = [speed for speed in TIME_CONTROLS if vocabulary.pattern(speed).search(fold(text))]
    return named[0] if len(named) == 1 else None


def speed(minutes: float | None) -> TimeControl | None:
    """Blitz, rapid or standard, by a player's minutes for 60 moves."""
    if minutes is None:
        return None
    if minutes <= _BLITZ_UP_TO:
        return "blitz"
    return "rapid" if minutes < _STANDARD_FROM else "standard"


def minutes(text: str, in_seconds: bool = False) -> float | None:
    """The time for 60 moves. None unless every number in the text is understood."""
    text = text[:_LOOKED_AT].strip()
    parts = text.replace(" ", "").split(":")
    periods = [period for part in parts if (period := _PERIOD.fullmatch(part))]
    if len(periods) < len(parts):
        return _in_words(text)
    if len(periods) > 1 and not periods[0][1]:  # 1:30 is no two periods
        return None
    return _in_periods(periods, in_seconds)


def _in_periods(periods: list[re.Match[str]], in_seconds: bool) -> float | None:
    """The minutes for 60 moves of a rate in periods, as 40/5400+30:1800+30."""
    base, increment = int(periods[0][2]), int(periods[0][3] or 0)
    is_minutes = base <= _MOST_MINUTES and (not in_seconds or increment == _USUAL_INCREMENT)
    seconds, left = 0, MOVES
    for period in periods:
        moves = min(left, int(period[1] or MOVES))
        if moves:
            seconds += int(period[2]) * (60 if is_minutes else 1) + moves * int(period[3] or 0)
        left -= moves
    if left:  # the last period comes round again
        seconds += int(periods[-1][2]) * (60 if is_minutes else 1) + left * int(periods[-1][3] or 0)
    return seconds / 60 or None


def _in_words(text: str) -> float | None:
    """The same of "90 minutes for 40 moves, then 30 minutes, with 30 seconds a move"."""
    text = text.lower().translate(str.maketrans("’′´”″", "'''\"\""))
    for shorthand, in_full in _SHORTHANDS.items():
        text = re.sub(shorthand, in_full, text)
    total, increment = 0.0, 0.0
    for number, unit in _AMOUNT.findall(" ".join(fold(text).split())):
        amount = float(number.replace(",", "."))
        if vocabulary.pattern("hours").fullmatch(unit):
            total += 60 * amount
        elif vocabulary.pattern("minutes").fullmatch(unit):
            total += amount
        elif vocabulary.pattern("seconds").fullmatch(unit):
            increment = amount
        elif not vocabulary.pattern("moves").fullmatch(unit):
            return None
    return total + increment * MOVES / 60 if total else None
