"""What a newly brought file is, by its content, and whether it belongs to the event in hand.

The files of that event are the "held" ones. Only verdicts are given here: `static/arrivals.js`
acts on a "yes" or a "no", and asks the arbiter after a "perhaps".
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crosstab.api import pipeline
from crosstab.base import names
from crosstab.base.findings import Refusal
from crosstab.base.sameness import BEYOND_CHANCE, Games
from crosstab.base.words import worded
from crosstab.event.model import Event, FileColumn, met
from crosstab.sources import settings
from crosstab.sources.files import Source
from crosstab.web import saved
from crosstab.web.controls import PAGE
from crosstab.web.work import Settings, Work

Belongs = Literal["yes", "perhaps", "no"]
ListFate = Literal["moves", "shared", "offered", "stays"]
_Players = set[str]  # each by a name without case, accents or the order of its words

# Shares of players, or of games. The same players repeat about half of their results in another
# round robin, and few in another Swiss.
_MOST, _HALF, _FEW = 0.75, 0.5, 0.25
_SAME_GAMES = 0.8
_READINGS_TRIED = 3  # of the held files' different settings, on each new file


class Verdict(Struct, rename="camel"):
    """What the page is told of one new file."""

    role: Literal["crosstable", "list", "prizes", "matches"]
    belongs: Belongs = "yes"
    players: list[str] = []
    settings: Settings = {}  # the prizes or the matches that it holds
    # Of a crosstable:
    event: str | None = None  # its name, if the file has only one
    refusal: str | None = None  # why it cannot be read
    replaces: list[int] = []  # the places of the held crosstables that it is a newer version of
    reading: Settings = {}  # what it inherits from those
    is_round: bool = False  # it may be a further round of the event in hand


class Arrival(Struct, rename="camel"):
    """What the page is told of the files that came together."""

    files: list[Verdict]
    is_readable: bool  # the event in hand has a crosstable that can be read
    list_fate: ListFate  # of the held starting list, should the files begin a new event


class _Crosstable(Struct, frozen=True, dict=True):
    """A file with its events, or else with the reason why it has none yet."""

    source: Source
    events: Sequence[Event] = ()
    refusal: Refusal | None = None

    @cached_property
    def players(self) -> _Players:
        """Everyone in the file."""
        return {_key(player.name) for event in self.events for player in event.players}

    @cached_property
    def games(self) -> Games:
        """The file's games that were played over the board."""
        return Games(
            (_key(player.name), _key(opponent.name), game.halves)
            for event in self.events
            for player in event.players
            for game, opponent in met(player, event.players)
        )

    @property
    def rounds(self) -> int:
        """The rounds of all its events."""
        return sum(event.rounds for event in self.events)

    @property
    def is_one_round(self) -> bool:
        """Whether it may be one round of an event."""
        return bool(self.events) and all(event.is_one_round for event in self.events)

    @property
    def details(self) -> set[object]:
        """What any layout tells of each player, and so what two files can be compared by."""
        players = (player for event in self.events for player in event.players)
        return {(p.name, p.points, p.rating, p.sex, p.born, p.club) for p in players}

    @property
    def columns(self) -> list[FileColumn]:
        """Its columns other than results, with their cells."""
        return [column for event in self.events for column in event.columns]

    @property
    def layout(self) -> list[object]:
        """Its columns other than results, and what they were taken for."""
        return [(column.header, column.role) for one in self.events[:1] for column in one.columns]

    @property
    def reading(self) -> Settings:
        """How it is read, without the corrections: in another file their cells may differ."""
        return {key: value for key, value in self.source.reading.items() if key != "corrections"}

    def games_among(self, players: _Players) -> Games:
        """Its games between these, so that a name spelt anew makes no difference."""
        return Games({game: n for game, n in self.games.items() if players.issuperset(game[:2])})


class _InHand(Struct, frozen=True, dict=True):
    """The event in hand, which new files are compared with."""

    crosstables: list[_Crosstable]
    listed: _Players  # by its starting list
    several: object  # as `Work.several`

    @cached_property
    def players(self) -> _Players:
        """Everyone in its crosstables."""
        return set().union(*(one.players for one in self.crosstables))

    @property
    def is_round_by_round(self) -> bool:
        """Whether it has crosstables, and each holds one round."""
        return bool(self.crosstables) and all(one.is_one_round for one in self.crosstables)


def identify(brought: Sequence[Source], work: Work) -> Arrival:
    """The verdict on each new file, and what becomes of the held starting list."""
    listed = _listed_in(work.players) if work.players else set()
    held = _InHand([_read(source) for source in work.files], listed, work.several)
    verdicts = [_verdict(source, held) for source in brought]
    newcomers = {name for one in verdicts if one.role == "crosstable" for name in one.players}
    # A list is compared with the crosstables that came with it, or else with the held ones.
    would_displace = bool(listed and not newcomers)
    for verdict in verdicts:
        if verdict.role == "list":
            own = set(verdict.players)
            verdict.belongs = _list_belongs(own, newcomers or held.players, would_displace)
    return Arrival(verdicts, bool(held.players), _fate_of_the_list(held, newcomers))


def _verdict(source: Source, held: _InHand) -> Verdict:
    """What a file is, and for a crosstable whether it belongs."""
    if source.name.lower().endswith(".toml"):
        if settings.read(source).keys() & {"same", "different"}:
            return Verdict("matches", settings=saved.loaded_matches(source))
        return Verdict("prizes", settings=saved.loaded_prizes(source))

    new = _read(source)
    if new.refusal and pipeline.is_only_a_list(source):
        return Verdict("list", players=sorted(_listed_in(source)))

    new = _read_as_before(new, held)
    reading = dict(new.source.reading)
    belongs, replaces = _replaced(new, held)
    if replaces:
        reading |= _inherited(new, held.crosstables[replaces[0]])
    else:
        belongs = _belongs_beside(new, held)
    return Verdict(
        "crosstable",
        belongs,
        sorted(new.players),
        event=new.events[0].name if len(new.events) == 1 else None,
        refusal=worded(new.refusal.placed(), PAGE) if new.refusal else None,
        replaces=replaces,
        reading=reading,
        is_round=_may_be_another_round(new, held),
    )


def _read(source: Source) -> _Crosstable:
    try:
        events = Work([source]).events()
        pipeline.check_sound(events)
    except Refusal as refusal:
        return _Crosstable(source, refusal=refusal)
    return _Crosstable(source, events)


def _key(name: str) -> str:
    return " ".join(names.key(name))


def _listed_in(source: Source) -> _Players:
    return set(map(_key, pipeline.players_in(source)))


def _share(some: _Players, among: _Players) -> float:
    """The share of some players that are among the others."""
    return len(some & among) / len(some) if some else 0


def _overlap(one: _Players, other: _Players) -> float:
    """The share of the fewer players that both have."""
    return max(_share(one, other), _share(other, one))


# A crosstable that is a newer version of a held one.


def _is_newer_version(new: _Crosstable, old: _Crosstable) -> Belongs:
    """Whether one crosstable is a newer version of another, by their players and games."""
    has_its_name = new.source.name == old.source.name
    if old.refusal:
        return "yes" if has_its_name else "no"

    has_its_players = _overlap(new.players, old.players) >= _MOST
    if has_its_players and not old.games:  # which were only pairings
        return "yes" if has_its_name else "perhaps"
    if has_its_players and not new.games:
        return "perhaps"

    new_games, old_games = new.games_among(old.players), old.games_among(new.players)
    same_games = new_games.overlap(old_games)
    is_beyond_chance = (new_games & old_games).total() >= BEYOND_CHANCE
    if same_games < _HALF or not (is_beyond_chance or has_its_players):
        return "no"
    if same_games < _SAME_GAMES or not has_its_players:
        return "perhaps"

    days = {one.events[0].facts.start for one in (new, old)} - {None}
    is_on_another_day = len(days) > 1 and not old.is_one_round
    is_shorter = new.rounds < old.rounds and new.games.total() < old.games.total()
    may_be_chance = new.is_one_round and not (is_beyond_chance or has_its_name)
    return "perhaps" if is_on_another_day or is_shorter or may_be_chance else "yes"


def _replaced(new: _Crosstable, held: _InHand) -> tuple[Belongs, list[int]]:
    """How sure it is that a new crosstable replaces held ones, and their places.

    A whole event replaces all its rounds. Any other replaces one file, if it can of its own name.
    """
    olds = held.crosstables
    if len(olds) > 1 and held.is_round_by_round and new.events and not new.is_one_round:
        whole = _Crosstable(olds[0].source, [event for old in olds for event in old.events])
        sureness = _is_newer_version(new, whole)
        return sureness, [] if sureness == "no" else list(range(len(olds)))
    found = {at: _is_newer_version(new, olds[at]) for at in _namesake_first(new, held)}
    for wanted in ("yes", "perhaps"):
        for at, sureness in found.items():
            if sureness == wanted:
                return sureness, [at]
    return "no", []


def _namesake_first(new: _Crosstable, held: _InHand) -> list[int]:
    """The places of the held crosstables, beginning with one that has the new file's name."""
    olds = held.crosstables
    return sorted(range(len(olds)), key=lambda at: olds[at].source.name != new.source.name)


def _read_as_before(new: _Crosstable, held: _InHand) -> _Crosstable:
    """A newer version of a held file, if it is laid out alike, is read with that one's settings."""
    olds = [held.crosstables[at] for at in _namesake_first(new, held)]
    readings = []
    for old in olds:
        if old.reading and old.reading not in readings:
            readings.append(old.reading)
    for reading in readings[:_READINGS_TRIED]:
        again = _read(replace(new.source, reading=reading))
        for old in olds:
            is_alike = old.reading == reading and old.layout == again.layout
            if is_alike and _is_newer_version(again, old) != "no":
                return again
    return new


def _inherited(new: _Crosstable, old: _Crosstable) -> Settings:
    """What a newer file inherits in any layout: the answers, and corrections that it lacks."""
    before = old.source.reading
    inherited = {key: before[key] for key in ("answers", "corrections") if key in before}
    is_alike = new.events and new.games == old.games and new.details == old.details
    if is_alike and "corrections" in inherited:
        # They may still bear on another column, such as an age group.
        corrected = _read(replace(new.source, reading={**new.source.reading, **inherited}))
        if corrected.refusal or corrected.columns == new.columns:
            del inherited["corrections"]
    return inherited


# A crosstable that replaces none.


def _belongs_beside(new: _Crosstable, held: _InHand) -> Belongs:
    """Whether it goes with the held starting list, or is a further round or event of a season."""
    if not held.crosstables:
        return _list_belongs(held.listed, new.players)
    if not held.players or _may_be_another_round(new, held):
        return "perhaps"
    is_one_event = held.several == "one-event" or (held.several is None and held.is_round_by_round)
    is_a_season = len(held.crosstables) > 1 and not is_one_event
    return "perhaps" if is_a_season and _overlap(new.players, held.players) >= _FEW else "no"


def _may_be_another_round(new: _Crosstable, held: _InHand) -> bool:
    """Whether a crosstable may be a further round of the event in hand.

    That is never sure: the first round of the same club's next event looks the same.
    """
    if _overlap(new.players, held.players) < _HALF:
        return False
    if held.is_round_by_round:
        return new.is_one_round and held.several in (None, "one-event")
    return held.several == "one-event"


# Starting lists.


def _list_belongs(listed: _Players, players: _Players, would_displace: bool = False) -> Belongs:
    """Whether a starting list is that of an event's players.

    It may name only some of them, or a whole federation. But it displaces another list unasked
    only if most of its names are the event's.
    """
    if not players or not listed:
        return "yes"
    overlap = _overlap(listed, players)
    if (_share(listed, players) if would_displace else overlap) >= _MOST:
        return "yes"
    return "perhaps" if overlap >= _FEW else "no"


def _fate_of_the_list(held: _InHand, players: _Players) -> ListFate:
    """What becomes of the held starting list if a new event begins with these players.

    A list that names the new faces was made with that event in mind. It "moves" there if it fits
    it better than the old one, and is otherwise "shared". One that only has some of the players
    is "offered".
    """
    listed = held.listed
    if _share(players - held.players, listed) >= _MOST:
        fits_better = _share(listed, players) > max(_MOST, _share(listed, held.players))
        return "moves" if fits_better else "shared"
    return "offered" if _overlap(listed, players) >= _FEW else "stays"
