"""Which entries are one person: by FIDE ID, else by name, and never on a guess."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from msgspec import Struct

from crosstab.base import names
from crosstab.base.findings import Code, Refusal, within
from crosstab.base.names import Key
from crosstab.base.words import Phrase, Text, suggestion
from crosstab.seasons.entries import Entry, Stage
from crosstab.seasons.matches import Handle, Matches

_Traits = dict[str | int, object]
# Ratings this far apart, with none between, suggest two people. A junior's rise or a change of
# rating system stays below it.
_FAR_APART = 800
_NAMESAKES_LISTED = 4
_TRAIT_NAMES: dict[str | int, Text] = {
    "born": Phrase("year of birth"),
    "federation": Phrase("federation"),
}


class Person(Struct, eq=False):
    """One player's entries in a season's events.

    Their `traits` tell them from a namesake, as far as they are known: "fide_id", "born",
    "federation", and the "level" of their rating. Each group of the user's `different` is a trait
    too, under its number, with the name by which that group calls them.
    """

    entries: dict[int, Entry] = {}  # by the event's place in the season
    traits: _Traits = {}
    unsure: bool = False  # could be any of several namesakes
    settled: bool = False  # named in the user's own `same`

    @property
    def has_id(self) -> bool:
        """Whether they are known by a FIDE ID."""
        return "fide_id" in self.traits

    def differences(self, other: "Person") -> list[str | int]:
        """The traits that set another apart from this person."""
        return names.differences(other.traits, self.traits)

    def is_said_apart(self, other: "Person") -> bool:
        """Whether the user's file of matches calls the two different."""
        return any(isinstance(trait, int) for trait in self.differences(other))

    def take(self, other: "Person") -> None:
        """Become one person with another."""
        self.entries |= other.entries
        self.traits |= other.traits


def identify(stages: Sequence[Stage], matches: Matches) -> "Register":
    """A season's people, by their entries and the user's file of matches."""
    with within(matches.source):
        register = Register(stages, matches)
        register.match()
        for group in matches.same:
            if any(map(register.named, group)):
                register.merge(group)
    return register


def _levels(entries: list[tuple[int, Entry]]) -> dict[int | None, int]:
    """The level of each of one name's ratings, if they lie far apart: the lowest of those near it.

    Of 1100, 1200 and 2300, the first two have the level 1100, and the third 2300.
    """
    ratings = sorted({entry.rating for _, entry in entries if entry.rating})
    if not ratings or ratings[-1] - ratings[0] < _FAR_APART:
        return {}
    found: dict[int | None, int] = {ratings[0]: ratings[0]}
    for lower, rating in pairwise(ratings):
        found[rating] = found[lower] if rating - lower < _FAR_APART else rating
    return found if found[ratings[-1]] > ratings[0] else {}


def _are_several(people: list[Person]) -> bool:
    """Whether these cannot all be one: a trait differs, or two play in one event."""
    traits = {trait for person in people for trait in person.traits.items()}
    events = [at for person in people for at in person.entries]
    return len(traits) > len(dict(traits)) or len(events) > len(set(events))


def _may_join(newcomer: Person, person: Person) -> bool:
    """Whether an entry goes to a namesake. An unsure one goes only to another just like it."""
    if newcomer.unsure:
        return person.unsure and person.traits == newcomer.traits
    return not person.unsure and not person.differences(newcomer)


class Register:
    """A season's people, as its entries are matched one by one."""

    def __init__(self, stages: Sequence[Stage], matches: Matches) -> None:
        self.stages, self.matches = stages, matches
        self.people: list[Person] = []
        self.by_name: dict[Key, dict[Person, None]] = defaultdict(dict)  # sets with an order
        roster = names.Roster[tuple[int, Entry]]()
        for at, stage in enumerate(stages):
            for entry in stage.entries:
                roster.add((at, entry), entry.name)
        self.entries = roster.by_name  # each with its event's place in the season
        self._twins = {  # each name with the events in which several players have it
            (key, at)
            for key, own in self.entries.items()
            for (at, _), (following, _) in pairwise(own)
            if at == following
        }
        # The traits that the user's `different` gives, by an entry's event and number.
        self._said_apart: dict[tuple[int, int], _Traits] = defaultdict(dict)
        for number, group in enumerate(matches.different):
            for handle in sorted(group, key=lambda handle: len(handle.place)):  # the narrowest last
                for at, entry in self.named(handle):
                    self._said_apart[at, entry.number][number] = handle.text

    def named(self, handle: Handle) -> list[tuple[int, Entry]]:
        """The entries that a name in the file of matches means. Refuses one that means none."""
        found = [
            (at, e) for at, e in self.entries.get(handle.key, []) if handle.fits(self.stages[at], e)
        ]
        if found or self.matches.may_lapse:
            return found
        if own := self.entries.get(handle.key):
            places = [f"{self.stages[at].name} #{entry.number}" for at, entry in own]
            hint: Text = Phrase("That name plays in {places:and}.", places=places)
        else:
            known = (own[0][1].name for own in self.entries.values())
            otherwise = Phrase("Correct it or remove it.")
            hint = suggestion(handle.text.partition(" @ ")[0], known, otherwise)
        text = Phrase("nobody is {name:quoted}. {hint}", name=handle.text, hint=hint)
        raise Refusal(Code.BAD_MATCHES, text)

    def match(self) -> None:
        """Make people of the entries: by FIDE ID first, and then by name."""
        by_id: dict[object, Person] = {}
        without_id: dict[Key, list[Person]] = defaultdict(list)
        for key, newcomer in self._newcomers():
            if newcomer.has_id:
                person = by_id.setdefault(newcomer.traits["fide_id"], newcomer)
                if not (self._said_apart and person.is_said_apart(newcomer)):
                    self._enter(key, newcomer, person)
                    continue
                del newcomer.traits["fide_id"]  # the user says that it is somebody else's
            without_id[key].append(newcomer)
        for key, newcomers in without_id.items():
            self._match_by_name(key, newcomers)

    def _newcomers(self) -> Iterator[tuple[Key, Person]]:
        """Each entry as a person of its own, with its name."""
        levels = {key: _levels(entries) for key, entries in self.entries.items()}
        for at, stage in enumerate(self.stages):
            ids = Counter(entry.fide_id for entry in stage.entries)
            for entry in stage.entries:
                key = names.key(entry.name)
                traits = {
                    # An ID that several players of one event have only fills the column.
                    "fide_id": entry.fide_id if ids[entry.fide_id] == 1 else None,
                    "born": entry.born,
                    "federation": entry.federation,
                    "level": levels[key].get(entry.rating),
                }
                known = {trait: value for trait, value in traits.items() if value}
                yield key, Person({at: entry}, known | self._said_apart.get((at, entry.number), {}))

    def _enter(self, key: Key, newcomer: Person, person: Person) -> None:
        """Add an entry to a person, who may be the newcomer themselves."""
        if person is newcomer:
            self.people.append(person)
        else:
            person.take(newcomer)
        self.by_name[key][person] = None

    def _match_by_name(self, key: Key, newcomers: list[Person]) -> None:
        """Enter those of one name who have no ID, each with the first namesake who fits."""
        self._mark_the_unsure(key, newcomers)
        twins = self._indistinct_twins(key, newcomers)
        candidates = [*self.by_name[key]]
        for newcomer in newcomers:
            person = newcomer
            if newcomer not in twins:
                person = next((one for one in candidates if _may_join(newcomer, one)), newcomer)
                if person is newcomer:
                    candidates.append(person)
            self._enter(key, newcomer, person)

    def _mark_the_unsure(self, key: Key, newcomers: list[Person]) -> None:
        """Mark those who fit several namesakes. It comes first, so that no order decides."""
        namesakes = [*self.by_name[key], *newcomers]
        is_unsure: dict[frozenset[object], bool] = {}  # by traits, which most have alike
        for newcomer in newcomers:
            traits = frozenset(newcomer.traits.items())
            if traits not in is_unsure:
                fitting = [one for one in namesakes if not one.differences(newcomer)]
                is_unsure[traits] = _are_several(fitting)
            newcomer.unsure = is_unsure[traits]

    def _indistinct_twins(self, key: Key, newcomers: list[Person]) -> set[Person]:
        """Those with a namesake in their own event, and nothing to tell the two apart."""
        by_event = defaultdict(list)
        for newcomer in newcomers:
            (at,) = newcomer.entries
            if (key, at) in self._twins:
                by_event[at].append(newcomer)
        found = set()
        for twins in by_event.values():
            for one in twins:
                if any(other is not one and not other.differences(one) for other in twins):
                    found.add(one)
        return found

    def _person_of(self, handle: Handle, at: int, entry: Entry) -> Person:
        """The person whom an entry belongs to."""
        person = next(p for p in self.by_name[handle.key] if p.entries.get(at) is entry)
        if not (handle.place and person.unsure and len(person.entries) > 1):
            return person
        # Entries that were together only for want of evidence are settled one by one.
        single = Person({at: person.entries.pop(at)}, dict(person.traits))
        self._enter(handle.key, single, single)
        return single

    def merge(self, group: Sequence[Handle]) -> None:
        """Make one person of those whom the user calls the same."""
        first, *others = dict.fromkeys(
            self._person_of(handle, at, entry)
            for handle in group
            for at, entry in self.named(handle)
        )
        first.settled, first.unsure = True, False
        written = [handle.text for handle in group]
        for other in others:
            if both := first.entries.keys() & other.entries.keys():
                event = self.stages[min(both)].name
                text = Phrase(
                    "{names:and} cannot be one person, since two of them play in {event}. "
                    'Name the entry that you mean, as in "Name @ event #12".',
                    names=written,
                    event=event,
                )
                raise Refusal(Code.BAD_MATCHES, text)
            if first.is_said_apart(other):
                text = Phrase(
                    "{names:and} cannot be one person, since they are also under different. "
                    "Remove them from one of the two.",
                    names=written,
                )
                raise Refusal(Code.BAD_MATCHES, text)
            first.take(other)
            self.people.remove(other)
            for key in {names.key(entry.name) for entry in other.entries.values()}:
                del self.by_name[key][other]
                self.by_name[key][first] = None

    def handle(self, person: Person, key: Key) -> str:
        """How the file of matches would name a person."""
        at, entry = next((at, e) for at, e in person.entries.items() if names.key(e.name) == key)
        if len(self.by_name[key]) == 1:
            return entry.name
        stage = self.stages[at]
        is_unique = sum(other.name == stage.name for other in self.stages) == 1
        number = f" #{entry.number}" if (key, at) in self._twins else ""
        return f"{entry.name} @ {stage.name if is_unique else stage.source}{number}"


# The names that may or may not be one person, for the user to settle.


class Doubt(NamedTuple):
    """Two names that may or may not be one person, and what was done with them."""

    first: str  # as the file of matches would name them
    second: str
    merged: bool
    reason: Text


def doubts(register: Register) -> list[Doubt]:
    """Every doubt about a season's people."""
    return [*_one_id(register), *_namesakes(register), *_near_names(register)]


def _one_id(register: Register) -> Iterator[Doubt]:
    """The names that a FIDE ID made one person, though they have no word in common."""
    for person in register.people:
        if person.settled:
            continue
        spellings = {names.key(entry.name): entry.name for entry in person.entries.values()}
        (key, name), *others = spellings.items()
        for other_key, other in others:
            if not names.share_a_word(key, other_key):
                yield Doubt(name, other, True, Phrase("one FIDE ID, but quite different names"))


def _may_be_one(one: Person, other: Person) -> bool:
    """Whether nothing rules it out: two IDs, the user's word, or playing in the same event."""
    if one is other or "fide_id" in one.differences(other) or one.is_said_apart(other):
        return False
    return one.entries.keys().isdisjoint(other.entries)


def _namesakes(register: Register) -> Iterator[Doubt]:
    """The people of one name who were kept apart. Each without an ID is set beside a few others."""
    for key, people in register.by_name.items():
        without_id = [person for person in people if not person.has_id]
        everyone = without_id + [person for person in people if person.has_id]
        for number, one in enumerate(without_id, 1):
            others = (other for other in reversed(everyone[number:]) if _may_be_one(one, other))
            for other in islice(others, _NAMESAKES_LISTED):
                handles = register.handle(one, key), register.handle(other, key)
                yield Doubt(*handles, False, _why_apart(one, other))


def _why_apart(one: Person, other: Person) -> Text:
    differing = one.differences(other)
    if traits := [_TRAIT_NAMES[trait] for trait in differing if trait != "level"]:
        return Phrase("one name, but another {marks:and}", marks=traits)
    if differing:
        first, second = one.traits["level"], other.traits["level"]
        return Phrase("one name, but rated {first} and {second}", first=first, second=second)
    return Phrase("one name that several players have")


def _near_names(register: Register) -> Iterator[Doubt]:
    """The people whose names are spelt nearly alike, and whom nothing else tells apart."""
    spelt = {key: entries[0][1].name for key, entries in register.entries.items()}
    near = names.NearNames(spelt.values())
    told = set()
    for key, name in spelt.items():
        for one in register.by_name[key]:
            if one.has_id:  # two IDs settle it, and one without is met in their own turn
                continue
            for other_key in map(names.key, near.like(name)):
                for other in register.by_name[other_key]:
                    pair = frozenset((one, other))
                    if pair not in told and _may_be_one(one, other) and not one.differences(other):
                        told.add(pair)
                        handles = register.handle(one, key), register.handle(other, other_key)
                        yield Doubt(*handles, False, Phrase("similar names"))
