"""Users' text, made safe to show and fit to compare."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import TypeVar

Choice = TypeVar("Choice")

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff\ufffe\uffff]"
)
_MOJIBAKE = re.compile("[ÂÃÄÅÐÑâ][\x80-\xbf\u0152-\u2122]")
_LONGEST = 300  # characters; no name or result is longer, and the rest would only cost time
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | {"⁄": "/"})
# Letters that Unicode does not take apart into a base and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
    | dict.fromkeys("'’`´", "")
)
# Unicode's combining classes that are no accents: none at all, the voicing of kana, the virama, and
# the vowel and tone signs of Telugu, Thai, Lao and Tibetan. Hebrew and Arabic points are optional.
_SPELLING = frozenset([0, 8, 9, *range(84, 133)])
_WORD = re.compile(r"[^\W_]+")


def clean(text: str) -> str:
    """A text on one line, with single spaces and nothing that a terminal would obey."""
    if text.isalnum() and text.isascii():
        return text[:_LONGEST]
    text = text[: 4 * _LONGEST]
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.replace("&nbsp;", " ").split())[:_LONGEST]


def unscrambled(text: str) -> str:
    """UTF-8 that was once read as Windows-1252, set right: Â½ is ½."""
    if text.isascii():
        return text
    if _MOJIBAKE.search(text):
        with suppress(UnicodeError):
            raw = b"".join(char.encode("latin-1" if char < "Ā" else "cp1252") for char in text)
            return raw.decode("utf-8")
    return _scrambled_half().sub("½", text)


@cache
def _scrambled_half() -> re.Pattern[str]:
    """UTF-8's ½ as each Windows code page shows it."""
    return re.compile("|".join("½".encode().decode(f"cp125{page}") for page in range(8)))


def plain(text: str) -> str:
    """A text with ordinary digits and dashes, and ½ as it was."""
    if text.isascii():
        return text
    parts = (unicodedata.normalize("NFKC", part) for part in text.split("½"))
    return "½".join(parts).translate(_DASHES)


@lru_cache(maxsize=65536)
def fold(text: str) -> str:
    """A text without case and accents, for comparing. Signs that spell a word stay."""
    apart = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    if apart.isascii():
        return apart
    return "".join(c for c in apart if unicodedata.combining(c) in _SPELLING)


def words_in(text: str) -> list[str]:
    """A text's words. A vowel sign, as in Devanagari or Thai, is no letter but part of its word."""
    if text.isascii():
        return _WORD.findall(text)
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


def has_letter(text: str) -> bool:
    """Whether there is a letter of any alphabet in it."""
    return any(map(str.isalpha, text))


def slug(text: str, longest: int = 60) -> str:
    """Its words, joined as a file's name or an address has them."""
    bare = "".join(c for c in fold(text) if not unicodedata.combining(c))
    return "-".join(_WORD.findall(bare))[:longest].strip("-")


def natural(text: str) -> list[str]:
    """A key that sorts round 2 before round 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", fold(text))]


def file_name(source: str) -> str:
    """A path without its folders, which are nobody's business in a posted report."""
    return source.replace("\\", "/").rpartition("/")[2]


def first_that_fit(
    ways: Iterable[Callable[[Choice], object]], choices: Sequence[Choice]
) -> list[Choice]:
    """What a user's words pick out: the choices that fit in the first way in which any does."""
    for fits in ways:
        if found := list(filter(fits, choices)):
            return found
    return []
