"""What a newly brought file is, by its content: its role, and the held file that it corrects."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from crosstab.api import pipeline
from crosstab.base.errors import Refusal, guarded
from crosstab.base.results import Kind
from crosstab.sources import settings
from crosstab.sources.files import Source
from crosstab.web import saved
from crosstab.web.work import Settings, Work

# The share of games that two files must have in common to be one event. The same players
# repeat about half of their results in another round robin, and few in another Swiss.
_SAME_EVENT = 0.8
_SAME_EVENT_AND_NAME = 0.45  # one corrected name changes half the games of four players


@dataclass
class _Content:
    name: str
    games: Counter[tuple[str, str, float]] = field(default_factory=Counter)  # none if unreadable
    start: date | None = None


def sorted_out(brought: Sequence[Source], work: Work) -> list[dict[str, object]]:
    held = {at: _content(source, work.options) for at, source in enumerate(work.files)}
    arrivals: list[dict[str, object]] = []
    for source in brought:
        if source.name.lower().endswith(".toml"):
            arrivals.append(_settings(source))
        elif pipeline.is_only_a_list(source):
            arrivals.append({"role": "list"})
        else:
            replaces = _corrected(_content(source, work.options), held) if held else None
            if replaces is not None:
                del held[replaces]
            arrivals.append({"role": "crosstable", "replaces": replaces})
    return arrivals


def _settings(source: Source) -> dict[str, object]:
    if settings.read(source).keys() & {"same", "different"}:
        return {"role": "matches", "settings": saved.loaded_matches(source)}
    return {"role": "prizes", "settings": saved.loaded_prizes(source)}


def _content(source: Source, options: Settings) -> _Content:
    """As the held files are read, or else as it reads by itself."""
    content = _Content(source.name)
    for tried in (options, {}) if options else ({},):
        with suppress(Refusal), guarded(source.label):
            for event in Work([source], options=tried).events():
                names, games = event.players["name"], event.games
                sides = zip(
                    *(games[c] for c in ("player", "opponent", "kind", "result")), strict=True
                )
                for player, opponent, kind, result in sides:
                    if kind is Kind.PLAYED and opponent is not None:
                        content.games[names[player], names[opponent], result] += 1
                content.start = event.facts.start
            break
    return content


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
