"""Ratings, points, places and dates, as people and programs type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import lru_cache

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | {"⁄": "/"})
_NO_VALUE = re.compile(
    r"[-?*./ ]*|0+|(unr\w*|ung\w*|n/?[acr]|#n/a|n\.[ac]|ur|ug|nan|none|null|nnnn|new|neu|ohne|nil"
    r"|no rating|not rated|s/?e|sin elo|б/р)\b.*"
)
_RATING = re.compile(
    r"(?:(?:\d{6,} ?/ ?)?[a-z]{1,4}: ?|elo |[~*(\[])?"  # "15445895 / R: ", or an estimate's mark
    r"(\d[,.' ]\d{3}|\d{1,4})(?:[.,](\d{1,2}|\d{4,}))?"
    r"(?:$|[)\]*?]+$| ?[a-z]{1,3}\.?$| ?p\d+\b| ?/\d+$| ?\(| ?->| ?- ?\d{1,3}$)"
)
_MEMBER_NUMBER = re.compile(r"^\d{6,} (?=\w)|(?<=[\w.]) (?:[a-z]{2} )?\d{6,}$")  # on a wall chart
_POINTS = re.compile(r"(\d+)?(?:[.,](\d+)| ?(1/2))?(?: ?/ ?\d+| ?[a-z]{1,6}\.?)?")
_PLACE = re.compile(r"[=#t(]?-?(\d{1,6})(?:[.,]0+)?(?:[.)=°º]|st|nd|rd|th|e|er)*(?: ?- ?\d+\.?)?")
_MONTHS = [
    "jan ene gen", "feb fev fév", "mar mär mrz mrt", "apr avr abr", "may mai mei mag",
    "jun juin giu", "jul juil lug", "aug aoû aou ago", "sep set", "oct okt out ott",
    "nov", "dec dez déc dic",
]  # fmt: skip


def plain(text: str) -> str:
    """With ordinary digits and dashes, and ½ as it was."""
    if text.isascii():
        return text
    parts = (unicodedata.normalize("NFKC", part) for part in text.split("½"))
    return "½".join(parts).translate(_DASHES)


def is_blank(text: str) -> bool:
    """Whether a cell says "none", in one of its many ways."""
    return bool(_NO_VALUE.fullmatch(plain(text).lower()))


@lru_cache(maxsize=8192)
def rating(text: str) -> int | None:
    """The rating in a cell, or None for an unrated player. ValueError if it is neither."""
    text = _MEMBER_NUMBER.sub("", plain(text).lower())
    if is_blank(text.rpartition(":")[2].strip()):
        return None
    if re.fullmatch(r"\d[.,]\d+e\+?0?[23]", text):  # as a spreadsheet may show it
        return round(float(text.replace(",", ".")))
    if not (found := _RATING.match(text)):
        raise ValueError(text)
    whole = int(re.sub(r"\D", "", found[1]))
    return whole + ((found[2] or "0")[0] >= "5") or None


@lru_cache(maxsize=8192)
def points(text: str) -> float | None:
    """4.5, 4,5, 4½, 4 1/2 or 4½/7."""
    text = plain(text).lower().replace("½", " 1/2").strip()
    if text.startswith("1/2"):
        text = "0 " + text
    found = _POINTS.fullmatch(" ".join(text.split())) if len(text) < 30 else None
    if not found or not any(found.groups()):
        return None
    return float(f"{found[1] or 0}.{found[2] or 0}") + (0.5 if found[3] else 0)


@lru_cache(maxsize=8192)
def place(text: str) -> int | None:
    """A starting number or a place: 12, 12., =12, 12th, or the first of 12-14."""
    found = _PLACE.fullmatch(plain(text).lower())
    return int(found[1]) if found and not text.startswith("-") else None


def sex(text: str) -> str | None:
    """ "w", "m" or None."""
    word = text.casefold().strip(". ")
    if word in ("w", "f", "v", "k", "ж", "female", "woman", "women", "girl", "weiblich", "femme"):
        return "w"
    return "m" if word in ("m", "h", "м", "male", "man", "men", "boy", "männlich") else None


def year(text: str) -> int | None:
    found = re.search(r"(?<!\d)(19|20)\d\d(?=\d{4}$|\D|$)", text)
    return int(found[0]) if found else None


def month(word: str) -> int | None:
    """The month that a word names, in a language of western Europe."""
    word = word.casefold()
    starts = (word.startswith(tuple(spellings.split())) for spellings in _MONTHS)
    return next((number for number, fits in enumerate(starts, 1) if fits), None)


def first_date(text: str) -> date | None:
    """The first date in a text. None for 01/02/2024, which could be either of two days."""
    for year_, month_, day in _date_readings(text[:200]):
        with suppress(ValueError):
            return date(year_, month_, day)
    return None


def _date_readings(text: str) -> list[tuple[int, int, int]]:
    if found := re.search(r"(?<!\d)(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)", text):
        return [(int(found[1]), int(found[2]), int(found[3]))]
    if found := re.search(r"(?<!\d)(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4})", text):
        first, second, year_ = int(found[1]), int(found[3]), int(found[4])
        if found[2] == "/" and first != second and max(first, second) <= 12:
            return []
        return [(year_, second, first), (year_, first, second)]
    named = r"(?:(\d\d?)\w{0,2}\.? )?([^\W\d]{3,9})\.? (?:(\d\d?)\w{0,2},? )?(\d{4})"
    return [
        (int(found[4]), number, int(found[1] or found[3]))
        for found in re.finditer(named, text)
        if (found[1] or found[3]) and (number := month(found[2]))
    ]
