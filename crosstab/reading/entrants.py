"""Who is who, where players are named again in every game or every file."""

from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec import Struct

from crosstab.base import limits, names
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import fold
from crosstab.base.words import Phrase
from crosstab.reading.draft import Column
from crosstab.reading.layouts.layout import Detail, Side
from crosstab.reading.vocabulary import cells

_RATING_DRIFT = 100  # points that one player's rating may move while an event lasts


class Presence(Struct):
    """Where a side is first named, and everywhere that one person can be only once."""

    places: list[Place]  # of what is said of it there, or else of its row
    seats: set[object] = set()  # games and rounds, or files


class _Mention(NamedTuple):
    """One thing that is said of a player, such as a rating."""

    text: str
    place: Place  # where it is first said
    seats: int  # in how many games and rounds, or files


class _Person(Struct, eq=False):
    """Somebody as far as they are known, with every side of a game that is taken for them."""

    name: str
    fide_id: str | None
    rating: int | None
    team: str
    seats: set[object]
    place: Place
    sides: list[Side]

    def take_in(self, other: "_Person") -> None:
        """Become one person with another mention."""
        self.fide_id = self.fide_id or other.fide_id
        self.rating = self.rating or other.rating
        self.team = self.team or other.team
        self.seats |= other.seats
        self.sides += other.sides

    def meets(self, other: "_Person") -> bool:
        """Whether they sit in the same round, game or file, as one person cannot twice."""
        return not self.seats.isdisjoint(other.seats)

    def differences(self, other: "_Person") -> list[str]:
        """Which of "id", "team" and "rating" are known of both, and differ."""
        own, theirs = ({"id": p.fide_id, "team": p.team, "rating": p.rating} for p in (self, other))
        return names.differences(own, theirs)

    def is_surely_not(self, other: "_Person") -> bool:
        """Whether they are two people. A rating alone may change."""
        return self.meets(other) or bool({"id", "team"}.intersection(self.differences(other)))


def _person(side: Side, presence: Presence) -> _Person:
    fide_id = cells.fide_id(side.text(Role.FIDE_ID))
    rating = cells.rating_value(side.text(*RATING_ROLES))
    team = fold(side.text(Role.TEAM)).strip("?-")
    return _Person(
        side.name, fide_id, rating, team, set(presence.seats), presence.places[0], [side]
    )


class Entrants:
    """Everyone who is named, told apart by FIDE ID and else by name."""

    def __init__(self, named: dict[Side, Presence], hints: Hints) -> None:
        self.findings: list[Finding] = []
        self._named, self._hints = named, hints
        mentions = [_person(side, presence) for side, presence in named.items()]
        self._forget_shared_ids(mentions)
        self._people = _by_id_or_name(mentions)
        self._asked: set[frozenset[str]] = set()
        self._ask_about_short_names()
        self._ask_about_near_names()
        self.names = [person.name for person in self._people]
        self.player = {side: at for at, one in enumerate(self._people) for side in one.sides}
        self.columns = self._columns()

    def _forget_shared_ids(self, mentions: list[_Person]) -> None:
        """Drop a FIDE ID that two people have, as one that was copied down or typed for "none"."""
        holders = defaultdict(list)
        for mention in mentions:
            if mention.fide_id:
                holders[mention.fide_id].append(mention)
        for fide_id, (first, *rest) in holders.items():
            if other := next((one for one in rest if _cannot_share_an_id(first, one)), None):
                text = Phrase(
                    "{one} and {other} have the same FIDE ID, {id}, and are taken for two "
                    "players. Correct the ID, or else the name.",
                    one=first.name,
                    other=other.name,
                    id=fide_id,
                )
                self.findings.append(Finding.warning(Code.FIDE_ID, text))
                for mention in (first, *rest):
                    mention.fide_id = None

    def _ask(self, one: _Person, other: _Person, text: Phrase, are_likely_one: bool) -> None:
        """Ask whether two names are one person's, and if so let `other` take in `one`."""
        pair = frozenset((one.name, other.name))
        if pair in self._asked or one not in self._people or other not in self._people:
            return
        self._asked.add(pair)
        both = {"one": one.name, "other": other.name}
        meanings = {
            "two": Phrase("{one} and {other} are two players", **both),
            "one": Phrase("{one} and {other} are one player", **both),
        }
        if are_likely_one:
            meanings = dict(reversed(meanings.items()))
        guess = self._hints.guess(f"{one.name}/{other.name}", meanings)
        self.findings += guess.question(Code.NEAR_NAMES, text, one.place)
        if guess.taken == "one":
            other.take_in(one)
            self._people.remove(one)

    def _ask_about_short_names(self) -> None:
        """Ask whether "Voss" is Ada Voss, as is likely if nobody else has their rating."""
        for rating, pair in _by_rating(self._people).items():
            if not rating or len(pair) != 2:
                continue
            short, whole = sorted(pair, key=lambda person: len(person.name))
            if names.is_part(short.name, whole.name) and not short.is_surely_not(whole):
                text = Phrase(
                    "{short:quoted} is taken for {player}: the rating is the same, and they never "
                    "play in the same round.",
                    short=short.name,
                    player=whole.name,
                )
                self._ask(short, whole, text, are_likely_one=True)

    def _ask_about_near_names(self) -> None:
        """Ask about each name that is a part of another, and then about those spelt alike."""
        if all(person.fide_id for person in self._people):
            return  # the IDs tell them apart, and comparing names is slow
        by_name = {person.name: person for person in self._people}
        near = names.NearNames(by_name)
        for name, person in by_name.items():
            for whole in map(by_name.__getitem__, near.containing(name)):
                if _may_be_short_for(person, whole):
                    text = Phrase(
                        "{short:quoted} is taken for a player apart from {whole}.",
                        short=name,
                        whole=whole.name,
                    )
                    self._ask(person, whole, text, are_likely_one=False)
        self._ask_about_spellings(by_name, near)

    def _ask_about_spellings(self, by_name: dict[str, _Person], near: names.NearNames) -> None:
        pairs = set()
        for rating, own in _by_rating(self._people).items():
            # Two ratings show two people, and comparing names is slow.
            among = names.NearNames(person.name for person in own) if rating else near
            pairs |= {
                tuple(sorted((one.name, other))) for one in own for other in among.like(one.name)
            }
        most = max(len(person.seats) for person in self._people)
        for pair in sorted(pairs):
            rare, usual = sorted((by_name[name] for name in pair), key=lambda one: len(one.seats))
            have_too_many_games = len(rare.seats) > 1 and len(rare.seats | usual.seats) > most + 1
            if not rare.is_surely_not(usual) and not have_too_many_games:
                text = Phrase(
                    "{one:quoted} and {other:quoted} are taken for two players.",
                    one=pair[0],
                    other=pair[1],
                )
                self._ask(rare, usual, text, are_likely_one=False)

    def _columns(self) -> list[Column]:
        """A column for each detail. What is said of a player first holds, unless that is a slip."""
        said: dict[Detail, dict[int, list[_Mention]]] = defaultdict(lambda: defaultdict(list))
        for side, presence in self._named.items():
            for (detail, text, _), place in zip(side.said, presence.places, strict=False):
                if text and not _says_none(detail.role, text):
                    mention = _Mention(text, place, len(presence.seats))
                    said[detail][self.player[side]].append(mention)
        columns = []
        for detail, by_player in said.items():
            texts, places = [""] * len(self.names), [one.place for one in self._people]
            for player, mentions in by_player.items():
                texts[player], places[player], _ = self._held(player, detail.role, mentions)
            columns.append(Column(detail.header, detail.role, texts, places))
        return columns

    def _held(self, player: int, role: Role | None, mentions: list[_Mention]) -> _Mention:
        """The one that holds, of all that is said of one of a player's details."""
        first = mentions[0]
        if role is Role.FIDE_ID:
            return next((one for one in mentions if cells.fide_id(one.text)), mentions[-1])
        times: Counter[str] = Counter()
        for mention in mentions:
            times[mention.text] += mention.seats
        usual = max(mentions, key=lambda one: times[one.text])
        typed, meant = cells.rating_value(first.text), cells.rating_value(usual.text)
        if role in RATING_ROLES and typed and meant and abs(typed - meant) > _RATING_DRIFT:
            return self._ask_about_a_slip(self.names[player], first, usual)
        for mention in mentions:
            if change := _change(self.names[player], role, first.text, mention):
                self.findings.append(change)
                break
        return first

    def _ask_about_a_slip(self, name: str, first: _Mention, usual: _Mention) -> _Mention:
        meanings = {
            word: Phrase("{name} is rated {rating}", name=name, rating=one.text)
            for word, one in (("usual", usual), ("first", first))
        }
        guess = self._hints.guess(f"{name}:rating", meanings)
        text = Phrase(
            "{name} is rated {first} here, but mostly {usual}, which is used.",
            name=name,
            first=first.text,
            usual=usual.text,
        )
        self.findings += guess.question(Code.RATING_CHANGES, text, first.place)
        return usual if guess.taken == "usual" else first


def _change(name: str, role: Role | None, first: str, later: _Mention) -> Finding | None:
    """A warning if a later game gives a player another team or rating than the first did."""
    text, where = later.text, later.place
    if role is Role.TEAM and fold(first) != fold(text):
        message = Phrase(
            "{name} plays for {team} here; the first team, {first}, is used.",
            name=name,
            team=text,
            first=first,
        )
        return Finding.warning(Code.TEAMS, message, where)
    was, now = cells.rating_value(first), cells.rating_value(text)
    if role in RATING_ROLES and first != text and (was is None or was != now):
        message = Phrase(
            "{name} is rated {rating} here; the first, {first}, is used.",
            name=name,
            rating=text,
            first=first,
        )
        return Finding.warning(Code.RATING_CHANGES, message, where)
    return None


def _says_none(role: Role | None, text: str) -> bool:
    """Whether a rating or an ID is blank. A failed formula is not, so that it is named later."""
    is_number = role is Role.FIDE_ID or role in RATING_ROLES
    return is_number and cells.is_blank(text) and not cells.has_failed(text)


def _cannot_share_an_id(one: _Person, other: _Person) -> bool:
    """Whether two names with one FIDE ID must be two people.

    One person's name may be spelt in quite another way, but then the rating is the same.
    """
    own, theirs = names.key(one.name), names.key(other.name)
    is_alike = names.share_a_word(own, theirs) or (one.rating and one.rating == other.rating)
    return own != theirs and (one.meets(other) or not is_alike)


def _by_id_or_name(mentions: list[_Person]) -> list[_Person]:
    """The people, each made of the mentions with their FIDE ID, or else with their name."""
    people, roster = list[_Person](), names.Roster[_Person]()
    for mention in mentions:
        same_id, namesakes = roster.with_id(mention.fide_id), roster.named(mention.name)
        if person := same_id[-1] if same_id else _likeliest(mention, namesakes):
            person.take_in(mention)
        else:
            people.append(person := mention)
            limits.check(len(people), limits.PLAYERS, Phrase("players"))
        if person not in namesakes or (mention.fide_id and not same_id):
            roster.add(person, mention.name, person.fide_id)
    return people


def _likeliest(mention: _Person, namesakes: list[_Person]) -> _Person | None:
    """The namesake whom a mention differs from least; None if it must be somebody else.

    Namesakes are two people if their IDs differ, or if they play at once and differ at all.
    """
    unlike: Counter[_Person] = Counter()
    for person in namesakes:
        differing = person.differences(mention)
        if "id" not in differing and not (differing and person.meets(mention)):
            unlike[person] = len(differing)
    return min(unlike, key=unlike.__getitem__, default=None)


def _may_be_short_for(short: _Person, whole: _Person) -> bool:
    drift = abs(short.rating - whole.rating) if short.rating and whole.rating else 0
    is_part = names.is_part(short.name, whole.name)
    return is_part and drift <= _RATING_DRIFT and not short.is_surely_not(whole)


def _by_rating(people: list[_Person]) -> dict[int | None, list[_Person]]:
    found = defaultdict(list)
    for person in people:
        found[person.rating].append(person)
    return found
