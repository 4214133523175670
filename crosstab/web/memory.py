"""The events that were last read, and their figures, so that a change to a prize repeats neither.

They are known by the files' content and by every setting that bears on them, and are held in
memory only.
"""

import hashlib
import threading
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from crosstab.api import loading, pipeline
from crosstab.api.job import Job
from crosstab.event.model import Event
from crosstab.figures.section import Section
from crosstab.sources.files import Source

MOST_ROUNDS = 200_000  # of all players in all that is held; an Olympiad has 11,000

_held: dict[Hashable, tuple[Sequence[Event], Any]] = {}  # what was used last is last
_lock = threading.Lock()


def load(players: Source | None, sources: Sequence[Source], job: Job) -> list[Event]:
    """As `loading.load`, for a job whose starting list is `players`."""
    files = (*map(_content, sources), players and _content(players))
    key = "events", files, repr(replace(job.hints, title=None))
    if (events := _recall(key)) is None:
        events = loading.load(sources, job)
        _keep(key, events, events)
    return list(events)


def figures(events: Sequence[Event], job: Job) -> Callable[[int], Section]:
    """As `pipeline.figures`, for events that `load` gave."""
    rankings = tuple(pipeline.ranking_of(event, job) for event in events)
    key = "figures", tuple(map(id, events)), repr(job.hints), repr(job.rules), rankings
    sections: Callable[[int], Section] | None = _recall(key)
    if sections is None:
        section = pipeline.figures(events, job)
        sections = cache(lambda at: replace(section(at), written={}))
        _keep(key, events, sections)  # with the events, so that no others get their ids
    return sections


def _content(source: Source) -> Hashable:
    return source.name, hashlib.sha256(source.data or b"").digest(), repr(source.reading)


def _recall(key: Hashable) -> Any:
    with _lock:
        if key not in _held:
            return None
        _held[key] = _held.pop(key)
        return _held[key][1]


def _keep(key: Hashable, events: Sequence[Event], made: object) -> None:
    with _lock:
        _held[key] = events, made
        rounds = sum(_rounds(own) for own, _ in _held.values())
        while rounds > MOST_ROUNDS:
            rounds -= _rounds(_held.pop(next(iter(_held)))[0])


def _rounds(events: Sequence[Event]) -> int:
    """Each other answer to a question is a reading of its own."""
    return sum(one.size * (one.rounds + 1) * (len(one.otherwise) + 1) for one in events)
