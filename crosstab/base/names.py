"""Players' names: what belongs to one, and the means to tell whether two are one person.

A starting list, a list of games, an event's files and a season all match people by these means,
each under a policy of its own.
"""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from crosstab.base.text import fold, words_in

TITLES = frozenset(
    ["GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM", "NM", "WNM", "AGM", "AIM", "AFM", "ACM"]
)
Key = tuple[str, ...]
Person = TypeVar("Person")
Trait = TypeVar("Trait")

_ANY_TITLE = "|".join(sorted(TITLES))
_TITLE_FIRST = re.compile(rf"\(?({_ANY_TITLE})\)? +(?=[^\s,])")
_TITLE_LAST = re.compile(rf"(?: ?\(({_ANY_TITLE})\)| (W?[GIF]M))$")
_WITHDRAWN = re.compile(r" ?\(W\)$")
_ALIKE = 0.75  # difflib's ratio for one wrong letter in a name of four
_COMMON = 40  # a word that more names share than this tells nothing


@lru_cache(maxsize=65536)
def split_title(text: str) -> tuple[str, str | None]:
    """The name without its title or withdrawal mark, and the title."""
    text = _WITHDRAWN.sub("", text) or text
    if found := _TITLE_FIRST.match(text):
        return text[found.end() :], found[1]
    if (found := _TITLE_LAST.search(text)) and found.start():
        return text[: found.start()].rstrip(", "), found[1] or found[2]
    return text, None


@lru_cache(maxsize=65536)
def key(name: str) -> Key:
    """Equal for names that differ only in case, accents, commas, word order and title."""
    return tuple(sorted(words_in(fold(split_title(name)[0])))) or (name,)


def is_part(short: str, whole: str) -> bool:
    """Whether one name is some of the other's words, or their initials: Voss, or A. Voss."""
    own, others = set(key(short)), set(key(whole))
    rest = others - own
    return bool(own & others and rest) and all(
        any(word.startswith(start) for word in rest) for start in own - others
    )


def share_a_word(one: Key, other: Key) -> bool:
    """Whether two names have a word in common, as two spellings of one person nearly always do."""
    return not set(one).isdisjoint(other)


def differences(one: Mapping[Trait, object], other: Mapping[Trait, object]) -> list[Trait]:
    """The traits, such as an ID or a year of birth, that are known of both people and differ."""
    return [trait for trait, own in one.items() if own and (other.get(trait) or own) != own]


class Roster(Generic[Person]):
    """People, to be looked up by FIDE ID or by name, each in the order in which they came.

    Which of several is meant, and whether a namesake is the same person, is for the caller to say.
    """

    def __init__(self) -> None:
        self.by_name: dict[Key, list[Person]] = {}
        self._by_id: dict[str, list[Person]] = {}

    def add(self, person: Person, name: str, fide_id: str | None = None) -> None:
        """Enter a person under a name and an ID. One person may have several spellings."""
        self.by_name.setdefault(key(name), []).append(person)
        if fide_id:
            self._by_id.setdefault(fide_id, []).append(person)

    def named(self, name: str) -> list[Person]:
        """Those with this name, in any of the spellings that `key` makes equal."""
        return self.by_name.get(key(name), [])

    def with_id(self, fide_id: str | None) -> list[Person]:
        """Those with this FIDE ID; nobody for none."""
        return self._by_id.get(fide_id or "", [])


def _alike(one: Key, other: Key) -> bool:
    rest, other_rest = sorted(set(one) - set(other)), sorted(set(other) - set(one))
    if not rest or not other_rest:
        return min(len(one), len(other)) > 1  # a middle name more
    left, right = "".join(rest), "".join(other_rest)
    if any(char.isdigit() for char in left + right):
        return False
    if left.startswith(right) or right.startswith(left):  # an initial, or cut short
        return True
    matcher = difflib.SequenceMatcher(None, left[:60], right[:60])
    return matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE


class NearNames:
    """Finds names that may be another spelling. For suggestions only: never to merge people."""

    def __init__(self, known: Iterable[str]) -> None:
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for name in dict.fromkeys(known):
            for word in self._handles(name):
                self._by_word[word].append(name)

    @staticmethod
    def _handles(name: str) -> list[str]:
        words = key(name)
        return [words[0][:3]] if len(words) == 1 else [word for word in words if len(word) > 1]

    def like(self, name: str) -> list[str]:
        """The known names that differ from this one by a slip, an initial or a middle name."""
        groups = (self._by_word.get(word, []) for word in self._handles(name))
        others = {other for group in groups if len(group) <= _COMMON for other in group}
        own = key(name)
        return sorted(other for other in others if key(other) != own and _alike(own, key(other)))

    def containing(self, word: str) -> list[str]:
        """The longer names of which this one word may be the surname."""
        own = key(word)
        return self._by_word.get(own[0], [])[:_COMMON] if len(own) == 1 else []
