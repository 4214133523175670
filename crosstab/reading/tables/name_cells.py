"""What else a name's cell may hold: a number, a title, a rating or a federation."""

import re

from crosstab.base import names
from crosstab.reading import vocabulary

NUMBER_FIRST = re.compile(r"[(#]?(\d{1,5})(?:[.):] *| +)(?=[^\W\d])")
_NO_RATING = rf"(?i:{vocabulary.any_of('unrated')})\b"
_NAME_AND_BRACKET = r"(?P<name>.+?) ?[(\[]"
_IN_BRACKETS = re.compile(
    rf"{_NAME_AND_BRACKET}(?P<more>\d[^()]*|[A-Z]{{2,3}}|{_NO_RATING}\.?|-*)[)\]]"
)
# For one name alone, so only what is surely a rating; perhaps with the points so far behind it.
RATING_IN_BRACKETS = re.compile(
    rf"{_NAME_AND_BRACKET} ?(\d{{3,4}}\b|{_NO_RATING}(?! [^\W\d])|0\b)"  # not (New York)
    r"[^()\[\]]*[)\]](?: ?\([\d.,½ ]+\))?"
)
_NUMBER_LAST = re.compile(r"\D+? [(\[]?(\d{1,4})\b.*")
_RATING_LAST = re.compile(  # "Hogg,Dean 1 CM 1847"
    r"(?P<name>\D+?),?(?: \d{1,4})? (?:(?P<title>[A-Z]{2,3}|-) )?(?P<more>\d{3,4}|0)(?: [A-Z]{3})?"
)
_UNRATED = re.compile(r"(?P<name>\D+?) \d{1,4}(?: (?P<title>[A-Z]{2,3}|-))?(?P<more>)(?: -)?")
_TOUCHING = re.compile(r"(?P<name>\D+ \D+)(?P<more>\d{3,4})")  # the longest name, in print
_DIFFERENT = 0.5  # of the names must stay so: in "Player 101" the number is the name
_NUMBERED = 0.8  # of the names; a few may have lost their number


def _found(pattern: re.Pattern[str], column: list[str]) -> list[str]:
    matches = [pattern.match(cell) for cell in column]
    if sum(map(bool, matches)) < _NUMBERED * len(column):
        return []
    return [match[1] if match else "" for match in matches]


def numbers(column: list[str]) -> list[str]:
    """Those in front of the names, or else right behind them. Empty if the names have none."""
    return _found(NUMBER_FIRST, column) or _found(_NUMBER_LAST, column)


def without_numbers(column: list[str]) -> list[str]:
    """The names without the numbers in front, if most have one."""
    if not _found(NUMBER_FIRST, column):
        return column
    return [cell[found.end() :] if (found := NUMBER_FIRST.match(cell)) else cell for cell in column]


def apart(column: list[str]) -> tuple[list[str], list[str]] | None:
    """The names, and what most of their cells hold besides: a rating, a federation or a number."""
    for pattern, otherwise in ((_IN_BRACKETS, _IN_BRACKETS), (_RATING_LAST, _UNRATED)):
        found = [pattern.fullmatch(cell) for cell in column]
        if 2 * sum(map(bool, found)) >= len(column):
            bare, more = [], []
            for match, cell in zip(found, column, strict=True):
                parts = match or otherwise.fullmatch(cell) or _TOUCHING.fullmatch(cell)
                bare.append(_titled(parts) if parts else cell)
                more.append(parts["more"] if parts else "")
            if len(set(bare)) >= _DIFFERENT * len(set(column)):
                return bare, more
    return None


def _titled(match: re.Match[str]) -> str:
    title = match.groupdict().get("title")
    if title in names.TITLES:
        return f"{title} {match['name']}"
    return match["name"]
