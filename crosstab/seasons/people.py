"""Which entries are one person: by FIDE ID, else by name, and never on a guess."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from crosstab.base import names
from crosstab.base.findings import Code, Refusal, within
from crosstab.base.names import Key
from crosstab.base.words import Phrase, Text, suggestion
from crosstab.seasons.entries import Entry, Stage
from crosstab.seasons.matches import Handle, Matches

_Marks = dict[str | int, object]
# Ratings this far apart, with none between, suggest two people. A junior's rise or a change of
# rating system stays below it.
_FAR_APART = 800


class Person(Struct, eq=False):
    """One player's entries in a season's events."""

    entries: dict[int, Entry] = {}  # by the event's place in the season
    # What tells namesakes apart: ID, birth, federation, level, and the user's own `different`.
    marks: _Marks = {}
    unsure: bool = False  # could be any of several namesakes
    settled: bool = False  # named in the user's own `same`

    def differences(self, marks: _Marks) -> list[str | int]:
        """Which of these marks set somebody apart from this person."""
        return names.differences(marks, self.marks)

    def take(self, other: "Person") -> None:
        """Become one person with another."""
        self.entries |= other.entries
        self.marks |= other.marks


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
    """If one name's ratings lie far apart, each of them with the lowest of those near it."""
    ratings = sorted({entry.rating for _, entry in entries if entry.rating})
    if not ratings or ratings[-1] - ratings[0] < _FAR_APART:
        return {}
    found: dict[int | None, int] = {ratings[0]: ratings[0]}
    for lower, rating in pairwise(ratings):
        found[rating] = found[lower] if rating - lower < _FAR_APART else rating
    return found if found[ratings[-1]] > ratings[0] else {}


def are_said_apart(one: Person, other: Person) -> bool:
    """Whether the user's file of matches calls them different."""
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


class Register:
    """A season's people, as its entries are matched one by one."""

    def __init__(self, stages: Sequence[Stage], matches: Matches) -> None:
        self.stages, self.matches = stages, matches
        self.people: list[Person] = []
        self.by_name: dict[Key, dict[Person, None]] = defaultdict(dict)
        roster = names.Roster[tuple[int, Entry]]()
        for at, stage in enumerate(stages):
            for entry in stage.entries:
                roster.add((at, entry), entry.name)
        self.entries = roster.by_name  # each with its event's place in the season
        self.twins = {  # each name with the events in which several players have it
            (key, at)
            for key, own in self.entries.items()
            for (at, _), (following, _) in pairwise(own)
            if at == following
        }
        self.said_apart: dict[tuple[int, int], _Marks] = defaultdict(dict)
        for number, group in enumerate(matches.different):
            for handle in sorted(group, key=lambda handle: len(handle.place)):  # the narrowest last
                for at, entry in self.named(handle):
                    self.said_apart[at, entry.number][number] = handle.text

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

    def arrivals(self) -> Iterator[tuple[int, Entry, _Marks]]:
        """Each entry with its event's place, and the marks that tell it from a namesake."""
        levels = {key: found for key, own in self.entries.items() if (found := _levels(own))}
        for at, stage in enumerate(self.stages):
            ids = Counter(entry.fide_id for entry in stage.entries)
            for entry in stage.entries:
                fide_id = entry.fide_id if ids[entry.fide_id] == 1 else None  # else a filler
                marks = {
                    "fide_id": fide_id,
                    "born": entry.born,
                    "federation": entry.federation,
                    "level": levels.get(names.key(entry.name), {}).get(entry.rating),
                }
                said = self.said_apart.get((at, entry.number), {})
                yield at, entry, {what: value for what, value in marks.items() if value} | said

    def match(self) -> None:
        """Make people of the entries: by FIDE ID first, and then by name."""
        by_id: dict[object, Person] = {}
        without_id: dict[Key, list[Person]] = defaultdict(list)
        for at, entry, marks in self.arrivals():
            key, newcomer = names.key(entry.name), Person({at: entry}, marks)
            person = by_id.setdefault(marks["fide_id"], newcomer) if "fide_id" in marks else None
            if person and not (self.said_apart and are_said_apart(person, newcomer)):
                self.enter(key, newcomer, person)
            else:
                marks.pop("fide_id", None)
                without_id[key].append(newcomer)
        for key, newcomers in without_id.items():
            self.match_by_name(key, newcomers)

    def enter(self, key: Key, newcomer: Person, person: Person) -> None:
        """Add an entry to a person, who may be the newcomer themselves."""
        if person is newcomer:
            self.people.append(person)
        else:
            person.take(newcomer)
        self.by_name[key][person] = None

    def match_by_name(self, key: Key, newcomers: list[Person]) -> None:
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

    def indistinct_twins(self, key: Key, newcomers: list[Person]) -> set[Person]:
        """Those with a namesake in their own event, and nothing to tell the two apart."""
        by_event = defaultdict(list)
        for newcomer in newcomers:
            if (key, at := min(newcomer.entries)) in self.twins:
                by_event[at].append(newcomer)
        return {
            one
            for twins in by_event.values()
            for one in twins
            if any(other is not one and not other.differences(one.marks) for other in twins)
        }

    def person_of(self, handle: Handle, at: int, entry: Entry) -> Person:
        """The person whom an entry belongs to."""
        person = next(p for p in self.by_name[handle.key] if p.entries.get(at) is entry)
        if not (handle.place and person.unsure and len(person.entries) > 1):
            return person
        # Entries that were together only for want of evidence are settled one by one.
        single = Person({at: person.entries.pop(at)}, dict(person.marks))
        self.enter(handle.key, single, single)
        return single

    def merge(self, group: Sequence[Handle]) -> None:
        """Make one person of those whom the user calls the same."""
        first, *others = dict.fromkeys(
            self.person_of(handle, at, entry)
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
            if are_said_apart(first, other):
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
        place = (
            stage.name
            if sum(other.name == stage.name for other in self.stages) == 1
            else stage.source
        )
        return f"{entry.name} @ {place}" + (f" #{entry.number}" if (key, at) in self.twins else "")
