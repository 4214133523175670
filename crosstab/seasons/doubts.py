"""The pairs of names that may or may not be one person, for the user to settle."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from crosstab.base import names
from crosstab.base.names import Key
from crosstab.base.words import Phrase, Text
from crosstab.seasons.people import Person, Register, are_said_apart

_NAMESAKES_LISTED = 4
_MARKS: dict[str | int, Text] = {
    "born": Phrase("year of birth"),
    "federation": Phrase("federation"),
}


class Doubt(NamedTuple):
    """Two names that may or may not be one person, and what was done with them."""

    first: str  # as the file of matches would name them
    second: str
    merged: bool
    reason: Text


def found_in(register: Register) -> list[Doubt]:
    """Every doubt about a season's people."""
    return [*_one_id(register), *_namesakes(register), *_near_names(register)]


def _one_id(register: Register) -> Iterator[Doubt]:
    for person in (person for person in register.people if not person.settled):
        spellings = {names.key(entry.name): entry.name for entry in person.entries.values()}
        (key, name), *others = spellings.items()
        for other_key, other in others:
            if not names.share_a_word(key, other_key):
                yield Doubt(name, other, True, Phrase("one FIDE ID, but quite different names"))


def _may_be_one(one: Person, other: Person) -> bool:
    settled = "fide_id" in one.differences(other.marks) or are_said_apart(one, other)
    return one is not other and not settled and one.entries.keys().isdisjoint(other.entries)


def _namesakes(register: Register) -> Iterator[Doubt]:
    """With many of one name, each without an ID is set beside a few of the others."""
    for key, people in register.by_name.items():
        in_order = sorted(people, key=lambda person: "fide_id" in person.marks)
        for number, one in enumerate(p for p in in_order if "fide_id" not in p.marks):
            others = (
                other for other in reversed(in_order[number + 1 :]) if _may_be_one(one, other)
            )
            for other in islice(others, _NAMESAKES_LISTED):
                handles = register.handle(one, key), register.handle(other, key)
                yield Doubt(*handles, False, _what_parts(one, other))


def _what_parts(one: Person, other: Person) -> Text:
    differing = one.differences(other.marks)
    if marks := [_MARKS[what] for what in differing if what != "level"]:
        return Phrase("one name, but another {marks:and}", marks=marks)
    if differing:
        first, second = one.marks["level"], other.marks["level"]
        return Phrase("one name, but rated {first} and {second}", first=first, second=second)
    return Phrase("one name that several players have")


def _near_names(register: Register) -> Iterator[Doubt]:
    said = set()
    for (one, key), (other, other_key) in _spelt_alike(register):
        pair = frozenset((one, other))
        if pair not in said and _may_be_one(one, other) and not one.differences(other.marks):
            said.add(pair)
            handles = register.handle(one, key), register.handle(other, other_key)
            yield Doubt(*handles, False, Phrase("similar names"))


def _spelt_alike(register: Register) -> Iterator[tuple[tuple[Person, Key], tuple[Person, Key]]]:
    """Two IDs settle it, so the first of each pair has none."""
    spelt = {key: entries[0][1].name for key, entries in register.entries.items()}
    near = names.NearNames(spelt.values())
    for key, name in spelt.items():
        for one in (person for person in register.by_name[key] if "fide_id" not in person.marks):
            for other_key in map(names.key, near.like(name)):
                yield from (
                    ((one, key), (other, other_key)) for other in register.by_name[other_key]
                )
