"""Players' names: what belongs to one, and whether two of them are one person."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

TITLES = frozenset(
    ["GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM", "NM", "WNM", "AGM", "AIM", "AFM", "ACM"]
)
# Old TRF files, and French, Spanish and Russian programs.
_OTHER_SPELLINGS = {
    "GM": ["g", "gmi", "гм", "мг"],
    "IM": ["m", "i", "mi", "мм"],
    "FM": ["f", "mf", "мф", "фм"],
    "CM": ["c"],
    "WGM": ["wg", "gf", "gmf"],
    "WIM": ["wm", "wi", "mif"],
    "WFM": ["wf", "ff", "mff"],
    "WCM": ["wc", "cf"],
}
_TITLE_OF = {title.lower(): title for title in TITLES} | {
    spelling: title for title, spellings in _OTHER_SPELLINGS.items() for spelling in spellings
}
_ANY_TITLE = "|".join(sorted(TITLES))
_TITLE_FIRST = re.compile(rf"\(?({_ANY_TITLE})\)? +(?=[^\s,])")
_TITLE_LAST = re.compile(rf"(?: ?\(({_ANY_TITLE})\)| (W?[GIF]M))$")
_WITHDRAWN = re.compile(r" ?\(W\)$")
# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
    | dict.fromkeys("'’`´", "")
)
_WORD = re.compile(r"[^\W_]+")


def title_of(text: str) -> str | None:
    """The title in a cell of a title column."""
    # To the French programs a lower-case "mf" is a woman master; "MF" is a FIDE master.
    return "WIM" if text == "mf" else _TITLE_OF.get(text.strip(".() ").lower())


def split_title(text: str) -> tuple[str, str | None]:
    """The name without its title or withdrawal mark, and the title."""
    text = _WITHDRAWN.sub("", text) or text
    if found := _TITLE_FIRST.match(text):
        return text[found.end() :], found[1]
    if (found := _TITLE_LAST.search(text)) and found.start():
        return text[: found.start()].rstrip(", "), found[1] or found[2]
    return text, None


@lru_cache(maxsize=65536)
def fold(text: str) -> str:
    """Without case and accents."""
    apart = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return apart if apart.isascii() else "".join(c for c in apart if not unicodedata.combining(c))


@lru_cache(maxsize=65536)
def key(name: str) -> tuple[str, ...]:
    """Equal for names that differ only in case, accents, commas, word order and title."""
    return tuple(sorted(_WORD.findall(fold(split_title(name)[0])))) or (name,)


def _alike(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    rest, other_rest = sorted(set(one) - set(other)), sorted(set(other) - set(one))
    if not rest or not other_rest:
        return min(len(one), len(other)) > 1  # a middle name more
    left, right = "".join(rest), "".join(other_rest)
    if any(char.isdigit() for char in left + right):
        return False
    if left.startswith(right) or right.startswith(left):  # an initial, or cut short
        return True
    return difflib.SequenceMatcher(None, left[:60], right[:60]).ratio() >= 0.75


class NearNames:
    """Finds names that may be another spelling. For suggestions only: never to merge people."""

    _COMMON = 40  # a word that more names share than this tells nothing

    def __init__(self, known: Iterable[str]) -> None:
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for name in dict.fromkeys(known):
            for word in self._handles(name):
                self._by_word[word].append(name)

    @staticmethod
    def _handles(name: str) -> list[str]:
        words = key(name)
        return [words[0][:3]] if len(words) == 1 else [word for word in words if len(word) > 1]

    def of(self, name: str) -> list[str]:
        groups = (self._by_word.get(word, []) for word in self._handles(name))
        others = {other for group in groups if len(group) <= self._COMMON for other in group}
        own = key(name)
        return sorted(other for other in others if key(other) != own and _alike(own, key(other)))
