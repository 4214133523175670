"""What a newly brought file is, by its content: its role, and the held file that it corrects."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain

from crosstab.api import pipeline
from crosstab.base.findings import Refusal
from crosstab.base.words import worded
from crosstab.event.model import Event, met
from crosstab.sources import settings
from crosstab.sources.files import Source
from crosstab.web import saved
from crosstab.web.controls import PAGE
from crosstab.web.work import Settings, Work

# The share of games that two files must have in common to be one event. The same players
# repeat about half of their results in another round robin, and few in another Swiss.
_SAME_EVENT = 0.8
_SAME_EVENT_AND_NAME = 0.45  # one corrected name changes half the games of four players

_Result = tuple[str, str, int | None]  # a player, an opponent, and the player's score


@dataclass
class _Content:
    name: str
    games: Counter[_Result] = field(default_factory=Counter)
    start: date | None = None
    refusal: Refusal | None = None


def identify(brought: Sequence[Source], work: Work) -> list[dict[str, object]]:
    """For each new file, its role and the held file that it replaces, if any."""
    held = {at: _content(source, work.options) for at, source in enumerate(work.files)}
    arrivals: list[dict[str, object]] = []
    for source in brought:
        if source.name.lower().endswith(".toml"):
            arrivals.append(_settings(source))
        elif pipeline.is_only_a_list(source):
            arrivals.append({"role": "list"})
        elif held:
            arrivals.append(_crosstable(_content(source, work.options), held))
        else:
            arrivals.append({"role": "crosstable", "replaces": None})
    return arrivals


def _settings(source: Source) -> dict[str, object]:
    if settings.read(source).keys() & {"same", "different"}:
        return {"role": "matches", "settings": saved.loaded_matches(source)}
    return {"role": "prizes", "settings": saved.loaded_prizes(source)}


def _crosstable(new: _Content, held: dict[int, _Content]) -> dict[str, object]:
    """What the page is told of a new crosstable. A file that it replaces leaves `held`."""
    replaces = _corrected(new, held)
    if replaces is not None:
        del held[replaces]
    refusal = new.refusal and worded(new.refusal.placed(), PAGE)
    return {"role": "crosstable", "replaces": replaces, "refusal": refusal}


def _content(source: Source, options: Settings) -> _Content:
    """A file's games, read with the options of the held files, or else with none."""
    try:
        events = Work([source], options=options).events()
    except Refusal as refusal:
        return _content(source, {}) if options else _Content(source.name, refusal=refusal)
    return _Content(source.name, Counter(chain(*map(_results, events))), events[0].facts.start)


def _results(event: Event) -> Iterator[_Result]:
    for player in event.players:
        for game, opponent in met(player, event.players):
            yield player.name, opponent.name, game.halves


def _corrected(new: _Content, held: dict[int, _Content]) -> int | None:
    alike = {at: _likeness(new, old) for at, old in held.items()}
    best = max(alike, key=lambda at: (alike[at] > 0 and held[at].name == new.name, alike[at]))
    return best if alike[best] else None


def _likeness(new: _Content, old: _Content) -> float:
    """The share of games in common, or 0 for different events."""
    is_namesake = new.name == old.name
    if not new.games or not old.games:
        return is_namesake
    if new.start and old.start and new.start != old.start:
        return 0
    share = (new.games & old.games).total() / min(new.games.total(), old.games.total())
    return share if share >= (_SAME_EVENT_AND_NAME if is_namesake else _SAME_EVENT) else 0
