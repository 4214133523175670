"""What a newly brought file is, by its content, and whether it belongs to the event in hand.

The files of that event are the "held" ones. Only verdicts are given here: `static/arrivals.js`
acts on a "yes" or a "no", and asks the arbiter after a "perhaps".
"""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from crosstab.api import pipeline
from crosstab.base import names
from crosstab.base.findings import Refusal
from crosstab.base.sameness import BEYOND_CHANCE, Games
from crosstab.base.words import worded
from crosstab.event.model import Event, met
from crosstab.sources import settings
from crosstab.sources.files import Source
from crosstab.web import saved
from crosstab.web.controls import PAGE
from crosstab.web.work import Settings, Work

Belongs = Literal["yes", "perhaps", "no"]
Arrival = dict[str, Any]
_Players = set[str]

# Shares of players, or of games. The same players repeat about half of their results in another
# round robin, and few in another Swiss.
_MOST, _HALF, _FEW = 0.75, 0.5, 0.25
_SAME_GAMES = 0.8
_READINGS_TRIED = 3  # of the held files' different settings, on each new file


class _Crosstable(Struct, frozen=True, dict=True):
    """A file with its events, or else with the reason why it has none yet."""

    source: Source
    events: Sequence[Event] = ()
    refusal: Refusal | None = None

    @cached_property
    def players(self) -> _Players:
        """Everyone in the file, by a name without case, accents or the order of its words."""
        return _players(player.name for event in self.events for player in event.players)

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
    def details(self) -> set[object]:
        """What can be corrected about each player."""
        players = (player for event in self.events for player in event.players)
        return {(p.name, p.points, p.rating, p.sex, p.born, p.club) for p in players}

    @property
    def layout(self) -> list[object]:
        """Its columns other than results, and what they were taken for."""
        return [(column.header, column.role) for one in self.events[:1] for column in one.columns]

    @property
    def is_one_round(self) -> bool:
        """Whether it may be one round of an event."""
        return bool(self.events) and all(event.is_one_round for event in self.events)

    def games_among(self, players: _Players) -> Games:
        """Its games between these, so that a name spelt anew makes no difference."""
        return Games({game: n for game, n in self.games.items() if players.issuperset(game[:2])})


def identify(brought: Sequence[Source], work: Work) -> Arrival:
    """Each new file's role and whether it belongs, and what becomes of the held starting list.

    `isReadable` says that the event in hand has a crosstable that can be read.
    """
    held = [_read(source) for source in work.files]
    listed = _players(pipeline.players_in(work.players)) if work.players else set()
    files: list[Arrival] = []
    for source in brought:
        if source.name.lower().endswith(".toml"):
            files.append(_settings(source))
        elif (new := _read(source)).refusal and pipeline.is_only_a_list(source):
            files.append({"role": "list", "players": _players(pipeline.players_in(source))})
        else:
            files.append(_crosstable(new, held, listed, work))
    old_players = _everyone_in(held)
    new_players = set().union(*(one["players"] for one in files if one["role"] == "crosstable"))
    would_displace = bool(listed and not new_players)
    for one in files:
        if one["role"] == "list":
            players = new_players or old_players
            one["belongs"] = _list_belongs(one["players"], players, would_displace)
    return {
        "files": [one | {"players": sorted(one.get("players", ()))} for one in files],
        "isReadable": bool(old_players),
        "list": _fate_of_the_list(listed, old_players, new_players),
    }


def _key(name: str) -> str:
    return " ".join(names.key(name))


def _players(named: Iterable[str]) -> _Players:
    return set(map(_key, named))


def _everyone_in(crosstables: Iterable[_Crosstable]) -> _Players:
    return set().union(*(one.players for one in crosstables))


def _share(some: _Players, among: _Players) -> float:
    """The share of some players that are among the others."""
    return len(some & among) / len(some) if some else 0


def _shared(one: _Players, other: _Players) -> float:
    """The share of the fewer players that both have."""
    return max(_share(one, other), _share(other, one))


def _read(source: Source) -> _Crosstable:
    try:
        events = Work([source]).events()
        pipeline.check_sound(events)
    except Refusal as refusal:
        return _Crosstable(source, refusal=refusal)
    return _Crosstable(source, events)


def _settings(source: Source) -> Arrival:
    if settings.read(source).keys() & {"same", "different"}:
        return {"role": "matches", "settings": saved.loaded_matches(source)}
    return {"role": "prizes", "settings": saved.loaded_prizes(source)}


def _crosstable(new: _Crosstable, held: list[_Crosstable], listed: _Players, work: Work) -> Arrival:
    """What the page is told of a new crosstable. It `replaces` held files, by their places."""
    new = _read_as_before(new, held)
    belongs, replaces = _replaced(new, held)
    reading = dict(new.source.reading)
    if replaces:
        reading |= _passed_on(held[replaces[0]], new)
    else:
        belongs = _joins(new, held, listed, work)
    return {
        "role": "crosstable",
        "event": new.events[0].name if len(new.events) == 1 else None,
        "players": new.players,
        "refusal": new.refusal and worded(new.refusal.placed(), PAGE),
        "belongs": belongs,
        "replaces": replaces,
        "reading": reading,
        "isRound": _is_another_round(new, held, work),
    }


def _replaced(new: _Crosstable, held: list[_Crosstable]) -> tuple[Belongs, list[int]]:
    """The held file that a new one updates. A whole event takes the place of all its rounds."""
    if held[1:] and all(old.is_one_round for old in held) and new.events and not new.is_one_round:
        whole = _Crosstable(held[0].source, [event for old in held for event in old.events])
        verdict = _updates(new, whole)
        return verdict, [] if verdict == "no" else list(range(len(held)))
    verdicts = [_updates(new, old) for old in held]
    verdict = "yes" if "yes" in verdicts else "perhaps"
    alike = [at for at in range(len(held)) if verdicts[at] == verdict]
    return verdict, sorted(alike, key=lambda at: held[at].source.name != new.source.name)[:1]


def _passed_on(old: _Crosstable, new: _Crosstable) -> Settings:
    """What a newer file inherits in any layout: the answers, and corrections that it lacks."""
    is_corrected = new.games == old.games and new.details == old.details
    keys = ("answers",) if is_corrected and new.events else ("answers", "corrections")
    return {key: value for key, value in old.source.reading.items() if key in keys}


def _read_as_before(new: _Crosstable, held: list[_Crosstable]) -> _Crosstable:
    """A newer version of a held file, if it is laid out alike, is read with that one's settings."""
    tried: dict[str, _Crosstable] = {}
    for old in sorted(held, key=lambda old: old.source.name != new.source.name):
        reading: Settings = dict(old.source.reading)
        reading.pop("corrections", None)  # they are about cells, which may have changed
        key = json.dumps(reading, default=str)
        if reading and key not in tried and len(tried) < _READINGS_TRIED:
            tried[key] = _read(replace(new.source, reading=reading))
        if (
            (alike := tried.get(key))
            and alike.layout == old.layout
            and _updates(alike, old) != "no"
        ):
            return alike
    return new


def _updates(new: _Crosstable, old: _Crosstable) -> Belongs:
    """Whether one crosstable is a newer version of another."""
    is_namesake = new.source.name == old.source.name
    if old.refusal:
        return "yes" if is_namesake else "no"
    has_its_players = _shared(new.players, old.players) >= _MOST
    if has_its_players and not (new.games and old.games):
        return "yes" if is_namesake and not old.games else "perhaps"
    ours, theirs = new.games_among(old.players), old.games_among(new.players)
    overlap, is_no_chance = ours.overlap(theirs), (ours & theirs).total() >= BEYOND_CHANCE
    if overlap < _HALF or not (is_no_chance or has_its_players):
        return "no"
    starts = {one.events[0].facts.start for one in (new, old)} - {None}
    rounds, rounds_before = (sum(event.rounds for event in one.events) for one in (new, old))
    doubts = [
        not has_its_players or overlap < _SAME_GAMES,
        len(starts) > 1 and not old.is_one_round,  # on another day
        rounds < rounds_before and new.games.total() < old.games.total(),  # older, or only a part
        new.is_one_round and not (is_no_chance or is_namesake),
    ]
    return "perhaps" if any(doubts) else "yes"


def _joins(new: _Crosstable, held: list[_Crosstable], listed: _Players, work: Work) -> Belongs:
    """Whether a crosstable that updates no held one still belongs with them."""
    if not held:
        return _list_belongs(listed, new.players) if listed else "yes"
    players = _everyone_in(held)
    if not players or _is_another_round(new, held, work):
        return "perhaps"
    may_be_rounds = work.several is None and all(old.is_one_round for old in held)
    are_several_events = len(held) > 1 and work.several != "one-event" and not may_be_rounds
    return "perhaps" if are_several_events and _shared(new.players, players) >= _FEW else "no"


def _is_another_round(new: _Crosstable, held: list[_Crosstable], work: Work) -> bool:
    """Whether a crosstable may be a further round of the held event.

    That is never sure: the first round of the same club's next event looks the same.
    """
    if held and all(old.is_one_round for old in held):
        is_alike = new.is_one_round and work.several in (None, "one-event")
    else:
        is_alike = work.several == "one-event"
    return is_alike and _shared(new.players, _everyone_in(held)) >= _HALF


def _list_belongs(listed: _Players, players: _Players, would_displace: bool = False) -> Belongs:
    """Whether a starting list is that of an event's players.

    It may name only some of them, or a whole federation. But it displaces another list unasked
    only if most of its names are the event's.
    """
    if not players or not listed:
        return "yes"
    share = _share(listed, players) if would_displace else _shared(listed, players)
    if share >= _MOST:
        return "yes"
    return "perhaps" if _shared(listed, players) >= _FEW else "no"


def _fate_of_the_list(listed: _Players, old: _Players, new: _Players) -> str | None:
    """Whether a new event "takes" the list, "shares" it with the old one, or "may" use it.

    Only a list that names the newcomers was made with the new event in mind.
    """
    if _share(new - old, listed) >= _MOST:
        return "takes" if _share(listed, new) > max(_MOST, _share(listed, old)) else "shares"
    return "may" if _shared(listed, new) >= _FEW else None
