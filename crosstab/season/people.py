"""Which entries are one person: by FIDE ID, else by name, and never on a guess."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from crosstab import names, words
from crosstab.model import CrosstabError
from crosstab.season.entries import Entry, Leg
from crosstab.season.matches import Handle, Matches

_Key = tuple[str, ...]
_NAMESAKES_LISTED = 6


@dataclass(eq=False)
class Person:
    entries: dict[int, Entry] = field(default_factory=dict)  # by the event's place in the season
    # What tells namesakes apart: ID, birth, federation, and the user's own `different`.
    marks: dict[str | int, object] = field(default_factory=dict)
    unsure: bool = False  # could be any of several namesakes

    def differences(self, marks: dict[str | int, object]) -> list[str | int]:
        return [what for what, value in marks.items() if self.marks.get(what, value) != value]

    def take(self, other: "Person") -> None:
        self.entries |= other.entries
        self.marks |= other.marks


class Doubt(NamedTuple):
    first: str  # as the file of matches would name them
    second: str
    merged: bool
    reason: str


def identify(legs: Sequence[Leg], matches: Matches) -> tuple[list[Person], list[Doubt]]:
    register = _Register(legs, matches)
    register.match()
    for group in filter(None, matches.same):
        register.merge(group)
    return register.people, [*register.one_id(), *register.namesakes(), *register.near_names()]


def _twins(leg: Leg) -> dict[_Key, list[Entry]]:
    """The namesakes within one event."""
    found = defaultdict(list)
    for entry in leg.entries:
        found[names.key(entry.name)].append(entry)
    return {key: entries for key, entries in found.items() if len(entries) > 1}


class _Register:
    def __init__(self, legs: Sequence[Leg], matches: Matches) -> None:
        self.legs, self.matches = legs, matches
        self.people: list[Person] = []
        self.by_name: dict[_Key, dict[Person, None]] = defaultdict(dict)
        self.entries: dict[_Key, list[tuple[int, Entry]]] = defaultdict(list)
        for at, leg in enumerate(legs):
            for entry in leg.entries:
                self.entries[names.key(entry.name)].append((at, entry))
        self.twins = [_twins(leg) for leg in legs]
        self.said_apart: dict[tuple[int, int], dict[str | int, object]] = defaultdict(dict)
        for number, group in enumerate(matches.different):
            for handle in sorted(group, key=lambda handle: len(handle.event)):  # the narrowest last
                for at, entry in self.named(handle):
                    self.said_apart[at, entry.number][number] = handle.text

    def named(self, handle: Handle) -> list[tuple[int, Entry]]:
        found = [
            (at, e) for at, e in self.entries.get(handle.key, []) if handle.fits(self.legs[at], e)
        ]
        if not found:
            known = (own[0][1].name for own in self.entries.values())
            hint = words.did_you_mean(
                handle.text, [e.name for _, e in self.entries.get(handle.key, [])] or known
            )
            hint = hint if hint.startswith("Did") else "Correct it or remove it."
            raise CrosstabError(
                f"{self.matches.source}: nobody is {words.quoted(handle.text)}. {hint}"
            )
        return found

    def arrivals(self) -> Iterator[tuple[int, Entry, dict[str | int, object]]]:
        for at, leg in enumerate(self.legs):
            ids = Counter(entry.fide_id for entry in leg.entries)
            for entry in leg.entries:
                fide_id = entry.fide_id if ids[entry.fide_id] == 1 else None  # else a filler
                marks = {
                    "FIDE ID": fide_id,
                    "year of birth": entry.born,
                    "federation": entry.federation,
                }
                said = self.said_apart.get((at, entry.number), {})
                yield at, entry, {what: value for what, value in marks.items() if value} | said

    def match(self) -> None:
        by_id: dict[object, Person] = {}
        # The best described come first, so that the order of events decides nothing.
        arrivals = sorted(self.arrivals(), key=lambda a: ("FIDE ID" not in a[2], -len(a[2])))
        for at, entry, marks in arrivals:
            key, newcomer = names.key(entry.name), Person({at: entry}, marks)
            if "FIDE ID" in marks:
                person = by_id.setdefault(marks["FIDE ID"], newcomer)
                if any(isinstance(what, int) for what in person.differences(marks)):
                    del marks["FIDE ID"]
                    person = self.by_name_alone(key, at, newcomer)
            else:
                person = self.by_name_alone(key, at, newcomer)
            if person is newcomer:
                self.people.append(person)
            else:
                person.take(newcomer)
            self.by_name[key][person] = None

    def by_name_alone(self, key: _Key, at: int, newcomer: Person) -> Person:
        entry = newcomer.entries[at]
        fitting = [
            p
            for p in self.by_name[key]
            if at not in p.entries and not p.differences(newcomer.marks)
        ]
        twins = (e for e in self.twins[at].get(key, ()) if e is not entry and not e.fide_id)
        if any(
            e.born in (entry.born, None) and e.federation in (entry.federation, None) for e in twins
        ):
            return newcomer
        if len(fitting) > 1:
            newcomer.unsure = True
            return next((p for p in fitting if p.unsure and p.marks == newcomer.marks), newcomer)
        return fitting[0] if fitting else newcomer

    def merge(self, group: Sequence[Handle]) -> None:
        found = {
            person: None
            for handle in group
            for at, entry in self.named(handle)
            for person in self.by_name[handle.key]
            if person.entries.get(at) is entry
        }
        first, *others = found
        first.marks["settled"] = True
        for other in others:
            if both := first.entries.keys() & other.entries.keys():
                raise CrosstabError(
                    f"{self.matches.source}: {words.listed([handle.text for handle in group])} "
                    "cannot be one person, since two of them play in "
                    f"{self.legs[min(both)].name}. "
                    'Name the entry that you mean, as in "Name @ event #12".'
                )
            first.take(other)
            self.people.remove(other)
            for key in {names.key(entry.name) for entry in other.entries.values()}:
                del self.by_name[key][other]
                self.by_name[key][first] = None

    def handle(self, person: Person, key: _Key) -> str:
        at, entry = next((at, e) for at, e in person.entries.items() if names.key(e.name) == key)
        if len(self.by_name[key]) == 1:
            return entry.name
        leg = self.legs[at]
        place = leg.name if sum(other.name == leg.name for other in self.legs) == 1 else leg.source
        return f"{entry.name} @ {place}" + (f" #{entry.number}" if key in self.twins[at] else "")

    def one_id(self) -> Iterator[Doubt]:
        for person in self.people:
            (key, name), *others = {
                names.key(e.name): e.name for e in person.entries.values()
            }.items()
            for other_key, other in others if "settled" not in person.marks else ():
                if not set(key) & set(other_key):
                    yield Doubt(name, other, True, "one FIDE ID, but quite different names")

    def may_be_one(self, one: Person, other: Person) -> bool:
        differences = one.differences(other.marks)
        settled = "FIDE ID" in differences or any(isinstance(what, int) for what in differences)
        return one is not other and not settled and one.entries.keys().isdisjoint(other.entries)

    def namesakes(self) -> Iterator[Doubt]:
        for key, people in self.by_name.items():
            for one, other in combinations([*people][-_NAMESAKES_LISTED:], 2):
                if self.may_be_one(one, other):
                    differ = words.listed([str(what) for what in one.differences(other.marks)])
                    reason = (
                        f"one name, but another {differ}"
                        if differ
                        else "one name that several players have"
                    )
                    yield Doubt(self.handle(one, key), self.handle(other, key), False, reason)

    def near_names(self) -> Iterator[Doubt]:
        # Two IDs settle it, so a pair is in doubt only if one of the two has none.
        spelt = {key: entries[0][1].name for key, entries in self.entries.items()}
        near, said = names.NearNames(spelt.values()), set()
        for key, name in spelt.items():
            for one in (person for person in self.by_name[key] if "FIDE ID" not in person.marks):
                for other_key in map(names.key, near.of(name)):
                    for other in self.by_name[other_key]:
                        pair = frozenset((one, other))
                        if (
                            pair not in said
                            and self.may_be_one(one, other)
                            and not one.differences(other.marks)
                        ):
                            said.add(pair)
                            yield Doubt(
                                self.handle(one, key),
                                self.handle(other, other_key),
                                False,
                                "similar names",
                            )
