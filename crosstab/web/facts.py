"""What the files hold that the form offers as choices: names, sections, columns."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import chain

from crosstab.base.roles import Role
from crosstab.base.text import natural
from crosstab.event.model import Event
from crosstab.event.sections import short_labels
from crosstab.figures.section import Section
from crosstab.prizes import awards
from crosstab.prizes.regulations.prize import Prize
from crosstab.seasons.awards import as_an_event
from crosstab.seasons.standings import Season

Facts = dict[str, object]
_CATEGORIES = ("sex", "federation", "club", "title", "team", "board")  # columns of the players


def of_events(events: Sequence[Event]) -> Facts:
    sections = chain.from_iterable(map(_section_names, events))
    return {
        "players": _in_order(player.name for event in events for player in event.players),
        "year": max((event.facts.year or 0 for event in events), default=0) or None,
        "sections": list(dict.fromkeys(sections)),
        "columns": _categories(events),
        "headers": list({column.header: 0 for event in events for column in event.columns}),
        "ratings": list({header: 0 for event in events for header in event.ratings}),
        "hasSexes": any(player.sex == "w" for event in events for player in event.players),
        "hasTeams": any(event.has_teams for event in events),
    }


def of_sections(sections: Sequence[Section]) -> Facts:
    usual = [_keys(prize) for prize in awards.defaults(sections)]
    return of_events([section.event for section in sections]) | {"usual": usual}


def of_season(season: Season) -> Facts:
    years = [stage.start.year for stage in season.stages if stage.start]
    own: Facts = {"year": min(years, default=None), "takenFor": "season", "usual": []}
    return of_events([as_an_event(season)]) | own


def _in_order(cells: Iterable[object]) -> list[str]:
    return sorted({str(cell) for cell in cells if cell}, key=natural)


def _section_names(event: Event) -> list[str]:
    """The short ones, which also fit next year's file, if they tell the sections apart."""
    if len(event.facts.sections) < 2:
        return []
    return short_labels(event.facts.sections)


def _categories(events: Sequence[Event]) -> list[dict[str, object]]:
    cells: dict[str, list[object]] = {name: [] for name in _CATEGORIES}
    for event in events:
        for name in _CATEGORIES:
            cells[name] += [getattr(player, name) for player in event.players]
        for column in event.columns:
            if column.role in (None, Role.OTHER):
                cells.setdefault(column.header, []).extend(column.cells)
    return [
        {"name": name, "label": name.title() if name in _CATEGORIES else name, "values": values}
        for name, own in cells.items()
        if name and (values := _in_order(own))
    ]


def _keys(prize: Prize) -> dict[str, object]:
    """As a prize file would word it."""
    plain = Prize("")
    said = [
        key.name for key in fields(Prize) if getattr(prize, key.name) != getattr(plain, key.name)
    ]
    return {key: getattr(prize, key) for key in said} | {"name": str(prize.name)}
