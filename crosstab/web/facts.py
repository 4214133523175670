"""What the files hold that the form offers as choices: names, sections, columns."""

from collections.abc import Iterable, Sequence
from itertools import chain

from crosstab.base.entrant import Entrant
from crosstab.base.roles import Role
from crosstab.base.text import natural
from crosstab.base.words import Phrase
from crosstab.event.model import Event, FileColumn
from crosstab.event.sections import short_labels
from crosstab.figures.section import Section
from crosstab.prizes import awards
from crosstab.prizes.field import Roster
from crosstab.seasons.awards import roster
from crosstab.seasons.standings import Season

Facts = dict[str, object]
_CATEGORIES = {  # columns of the players
    "sex": Phrase("Sex"),
    "federation": Phrase("Federation"),
    "club": Phrase("Club"),
    "title": Phrase("Title"),
    "team": Phrase("Team"),
    "board": Phrase("Board"),
}


def of_events(events: Sequence[Event]) -> Facts:
    """The choices that some events offer, before anything is worked out."""
    sections = chain.from_iterable(map(_section_names, events))
    found = _of_entrants(
        [player for event in events for player in event.players],
        [column for event in events for column in event.columns],
        [header for event in events for header in event.ratings],
    )
    return found | {"sections": list(dict.fromkeys(sections))}


def of_sections(sections: Sequence[Section]) -> Facts:
    """The same, with the prizes that are named where none is set, as a prize file has them."""
    defaults = awards.defaults([Roster.of(section) for section in sections])
    usual = [prize.given() | {"name": str(prize.name)} for prize in defaults]
    return of_events([section.event for section in sections]) | {"usual": usual}


def of_season(season: Season) -> Facts:
    """The choices that a season's standings offer."""
    own = roster(season)
    found = _of_entrants(own.entrants, own.columns, list(own.ratings))
    return found | {"sections": [], "takenFor": "season", "usual": []}


def _of_entrants(
    entrants: Sequence[Entrant], columns: Sequence[FileColumn], ratings: Sequence[str]
) -> Facts:
    return {
        "players": _in_order(entrant.name for entrant in entrants),
        "columns": _categories(entrants, columns),
        "headers": list(dict.fromkeys(column.header for column in columns)),
        "ratings": list(dict.fromkeys(ratings)),
        "hasSexes": any(entrant.sex == "w" for entrant in entrants),
        "hasTeams": any(entrant.team for entrant in entrants),
    }


def _in_order(cells: Iterable[object]) -> list[str]:
    return sorted({str(cell) for cell in cells if cell}, key=natural)


def _section_names(event: Event) -> list[str]:
    """The short ones, which also fit next year's file, if they tell the sections apart."""
    if len(event.facts.sections) < 2:
        return []
    return short_labels(event.facts.sections)


def _categories(entrants: Sequence[Entrant], columns: Sequence[FileColumn]) -> list[Facts]:
    cells = {name: [getattr(entrant, name) for entrant in entrants] for name in _CATEGORIES}
    for column in columns:
        if column.role in (None, Role.OTHER):
            cells.setdefault(column.header, []).extend(column.cells)
    return [
        {"name": name, "label": str(_CATEGORIES.get(name, name)), "values": values}
        for name, own in cells.items()
        if name and (values := _in_order(own))
    ]
