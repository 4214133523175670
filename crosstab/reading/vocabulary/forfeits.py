"""Forfeits that are told in words: "1-0 (default)" in a cell, or "no show" in a note beside it."""

import re
from functools import cache, lru_cache

from crosstab.base.results import DRAW, Kind, Result
from crosstab.base.text import fold
from crosstab.reading import vocabulary

_ABBREVIATED = 3  # letters
_LONGEST = 200  # characters of a note


@cache
def _word() -> re.Pattern[str]:
    word = rf"(?:by )?{vocabulary.any_of('forfeit')}"
    return re.compile(rf"[(\[]?(?<![^\W\d]){word}(?![^\W\d])\.?[)\]]?", re.IGNORECASE)


@lru_cache(maxsize=4096)
def around(text: str) -> tuple[str, str] | None:
    """What stands before and after a word for a forfeit; None if the text has no such word."""
    found = _word().search(text[:_LONGEST])
    return (text[: found.start()].strip(), text[found.end() :].strip()) if found else None


def without_the_word(text: str) -> str | None:
    """The rest of a cell that has a word for a forfeit."""
    rest = around(text)
    return " ".join(rest).strip(" ,") if rest else None


def forfeited(result: Result) -> Result | None:
    """The same score without a game. None for what cannot be forfeited, such as a draw."""
    if result.kind not in (Kind.PLAYED, Kind.FORFEIT) or result.halves == DRAW:
        return None
    return result.but(kind=Kind.FORFEIT, colour="")


def is_told(note: str, names: str) -> bool:
    """Whether a note speaks of a forfeit. One on time was played, and "Sicilian Def." is none."""
    if not (found := _word().search(note[:_LONGEST])):
        return False
    is_short = sum(map(str.isalpha, found[0].removeprefix("by "))) <= _ABBREVIATED
    if is_short and not is_plain(note, names):
        return False
    return not vocabulary.pattern("over-the-board").search(fold(note))


def is_plain(note: str, names: str) -> bool:
    """Whether a note says nothing but that, and perhaps who won or lost."""
    own = vocabulary.known("beside-a-forfeit").union(re.findall(r"\w+", fold(names)))
    return own.issuperset(re.findall(r"\w+", fold(without_the_word(note) or "")))
