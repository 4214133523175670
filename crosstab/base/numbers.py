"""Points and places as people type them, and shares and ranks."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from crosstab.base.text import plain

_POINTS = re.compile(r"(\d+)?(?:[.,](\d+)| ?(1/2))?(?: ?/ ?\d+| ?[a-z]{1,6}\.?)?")
_PLACE = re.compile(r"[=#t(]?-?(\d{1,6})(?:[.,]0+)?(?:[.)=°º]|st|nd|rd|th|e|er)*(?: ?- ?\d+\.?)?")
_LONGEST_SCORE = 30  # characters


@lru_cache(maxsize=8192)
def points(text: str) -> float | None:
    """4.5, 4,5, 4½, 4 1/2 or 4½/7."""
    text = plain(text).lower().replace("½", " 1/2").strip()
    if text.startswith("1/2"):
        text = "0 " + text
    found = _POINTS.fullmatch(" ".join(text.split())) if len(text) < _LONGEST_SCORE else None
    if not found or not any(found.groups()):
        return None
    return float(f"{found[1] or 0}.{found[2] or 0}") + (0.5 if found[3] else 0)


@lru_cache(maxsize=8192)
def place(text: str) -> int | None:
    """A starting number or a place: 12, 12., =12, 12th, or the first of 12-14."""
    found = _PLACE.fullmatch(plain(text.replace("º", "°")).lower())
    return int(found[1]) if found and not text.startswith("-") else None


def share(cells: Iterable[str], test: Callable[[str], object]) -> float:
    """The part of the filled cells that pass; all of none."""
    filled = [cell for cell in cells if cell]
    return sum(bool(test(cell)) for cell in filled) / len(filled) if filled else 1


def shared_places(figures: Sequence[float] | Sequence[tuple[float, ...]]) -> list[int]:
    """The highest is first, and equal figures share a place."""
    rising = sorted(figures)
    return [len(rising) - bisect_right(rising, figure) + 1 for figure in figures]
