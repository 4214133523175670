"""Which entries are one person: by FIDE ID, else by name, and never on a guess."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from crosstab import names, words
from crosstab.model import CrosstabError
from crosstab.season.entries import Entry, Leg
from crosstab.season.matches import Handle, Matches

_Key = tuple[str, ...]
_NAMESAKES_LISTED = 4
_Marks = dict[str | int, object]


@dataclass(eq=False)
class Person:
    entries: dict[int, Entry] = field(default_factory=dict)  # by the event's place in the season
    # What tells namesakes apart: ID, birth, federation, and the user's own `different`.
    marks: _Marks = field(default_factory=dict)
    unsure: bool = False  # could be any of several namesakes
    settled: bool = False  # named in the user's own `same`

    def differences(self, marks: _Marks) -> list[str | int]:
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


def _said_apart(one: Person, other: Person) -> bool:
    return any(isinstance(what, int) for what in one.differences(other.marks))


def _are_several(people: list[Person]) -> bool:
    """Whether these cannot all be one: a mark differs, or two play in one event."""
    marks = {mark for person in people for mark in person.marks.items()}
    events = [at for person in people for at in person.entries]
    return len(marks) > len(dict(marks)) or len(events) > len(set(events))


def _may_join(newcomer: Person, person: Person) -> bool:
    if newcomer.unsure:
        return person.unsure and person.marks == newcomer.marks
    return not person.unsure and not person.differences(newcomer.marks)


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
        self.said_apart: dict[tuple[int, int], _Marks] = defaultdict(dict)
        for number, group in enumerate(matches.different):
            for handle in sorted(group, key=lambda handle: len(handle.place)):  # the narrowest last
                for at, entry in self.named(handle):
                    self.said_apart[at, entry.number][number] = handle.text

    def named(self, handle: Handle) -> list[tuple[int, Entry]]:
        found = [
            (at, e) for at, e in self.entries.get(handle.key, []) if handle.fits(self.legs[at], e)
        ]
        if found:
            return found
        if own := self.entries.get(handle.key):
            places = [f"{self.legs[at].name} #{entry.number}" for at, entry in own]
            hint = f"That name plays in {words.listed(places)}."
        else:
            known = (own[0][1].name for own in self.entries.values())
            hint = words.did_you_mean(
                handle.text.partition(" @ ")[0], known, "Correct it or remove it."
            )
        raise CrosstabError(f"{self.matches.source}: nobody is {words.quoted(handle.text)}. {hint}")

    def arrivals(self) -> Iterator[tuple[int, Entry, _Marks]]:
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
        without_id: dict[_Key, list[Person]] = defaultdict(list)
        for at, entry, marks in self.arrivals():
            key, newcomer = names.key(entry.name), Person({at: entry}, marks)
            person = by_id.setdefault(marks["FIDE ID"], newcomer) if "FIDE ID" in marks else None
            if person and not (self.said_apart and _said_apart(person, newcomer)):
                self.enter(key, newcomer, person)
            else:
                marks.pop("FIDE ID", None)
                without_id[key].append(newcomer)
        for key, newcomers in without_id.items():
            self.match_by_name(key, newcomers)

    def enter(self, key: _Key, newcomer: Person, person: Person) -> None:
        if person is newcomer:
            self.people.append(person)
        else:
            person.take(newcomer)
        self.by_name[key][person] = None

    def match_by_name(self, key: _Key, newcomers: list[Person]) -> None:
        """Each is first weighed against all of that name, so that no order of events decides."""
        namesakes = [*self.by_name[key], *newcomers]
        verdicts: dict[frozenset[object], bool] = {}
        for newcomer in newcomers:
            if (described := frozenset(newcomer.marks.items())) not in verdicts:
                fitting = [p for p in namesakes if not p.differences(newcomer.marks)]
                verdicts[described] = _are_several(fitting)
            newcomer.unsure = verdicts[described]
        alone = self.indistinct_twins(key, newcomers)
        open_to_more = [*self.by_name[key]]
        for newcomer in newcomers:
            fits = (p for p in open_to_more if _may_join(newcomer, p))
            person = newcomer if newcomer in alone else next(fits, newcomer)
            if person is newcomer and newcomer not in alone:
                open_to_more.append(person)
            self.enter(key, newcomer, person)

    def indistinct_twins(self, key: _Key, newcomers: list[Person]) -> set[Person]:
        """Those with a namesake in their own event, and nothing to tell the two apart."""
        by_event = defaultdict(list)
        for newcomer in newcomers:
            if key in self.twins[at := min(newcomer.entries)]:
                by_event[at].append(newcomer)
        return {
            one
            for twins in by_event.values()
            for one in twins
            if any(other is not one and not other.differences(one.marks) for other in twins)
        }

    def person_of(self, handle: Handle, at: int, entry: Entry) -> Person:
        person = next(p for p in self.by_name[handle.key] if p.entries.get(at) is entry)
        if not (handle.place and person.unsure and len(person.entries) > 1):
            return person
        # Entries that were together only for want of evidence are settled one by one.
        single = Person({at: person.entries.pop(at)}, dict(person.marks))
        self.enter(handle.key, single, single)
        return single

    def merge(self, group: Sequence[Handle]) -> None:
        first, *others = dict.fromkeys(
            self.person_of(handle, at, entry)
            for handle in group
            for at, entry in self.named(handle)
        )
        first.settled, first.unsure = True, False
        for other in others:
            cause = ""
            if both := first.entries.keys() & other.entries.keys():
                cause = (
                    f"two of them play in {self.legs[min(both)].name}. "
                    'Name the entry that you mean, as in "Name @ event #12"'
                )
            elif _said_apart(first, other):
                cause = "they are also under different. Remove them from one of the two"
            if cause:
                raise CrosstabError(
                    f"{self.matches.source}: {words.listed([handle.text for handle in group])} "
                    f"cannot be one person, since {cause}."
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
            for other_key, other in others if not person.settled else ():
                if not set(key) & set(other_key):
                    yield Doubt(name, other, True, "one FIDE ID, but quite different names")

    def may_be_one(self, one: Person, other: Person) -> bool:
        settled = "FIDE ID" in one.differences(other.marks) or _said_apart(one, other)
        return one is not other and not settled and one.entries.keys().isdisjoint(other.entries)

    def namesakes(self) -> Iterator[Doubt]:
        for key, people in self.by_name.items():
            # With many of one name, each without an ID is set beside a few of the others.
            in_order = sorted(people, key=lambda person: "FIDE ID" in person.marks)
            for number, one in enumerate(p for p in in_order if "FIDE ID" not in p.marks):
                others = (o for o in reversed(in_order[number + 1 :]) if self.may_be_one(one, o))
                for other in islice(others, _NAMESAKES_LISTED):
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
