"""What the files hold that the form offers as choices: names, sections, columns."""

from collections.abc import Iterable, Sequence
from itertools import chain

from crosstab.base.entrant import Entrant
from crosstab.base.roles import Role
from crosstab.base.text import natural
from crosstab.base.words import Phrase, in_english
from crosstab.event.model import Event, FileColumn
from crosstab.event.sections import short_labels
from crosstab.prizes import awards
from crosstab.prizes.field import Roster
from crosstab.prizes.prize import Prize, PrizeFile
from crosstab.prizes.prize_list import PrizeList
from crosstab.reports.analysis import Analysis
from crosstab.seasons.awards import roster
from crosstab.seasons.standings import Season
from crosstab.web.controls import PAGE

Facts = dict[str, object]
_CATEGORIES = {  # columns of the players
    "club": Phrase("Club"),
    "team": Phrase("Team"),
    "federation": Phrase("Federation"),
    "sex": Phrase("Sex"),
    "title": Phrase("Title"),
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


def of_sections(sections: Sequence[Analysis], file: PrizeFile) -> Facts:
    """The same, with the prizes that are named where none is set, as a prize file has them."""
    defaults = awards.defaults([Roster.of(section) for section in sections])
    usual = [prize.given() | {"name": in_english(prize.name, PAGE)} for prize in defaults]
    return of_events([section.event for section in sections]) | {
        "usual": usual,
        "names": _translated([*defaults, *file.prizes]),
        "ranking": ", ".join(dict.fromkeys(str(section.measure.label) for section in sections)),
        "listed": _listed(section.prizes for section in sections),
    }


def of_season(season: Season, file: PrizeFile) -> Facts:
    """The choices that a season's standings offer."""
    own = roster(season)
    found = _of_entrants(own.entrants, own.columns, list(own.ratings))
    return found | {
        "sections": [],
        "takenFor": "season",
        "usual": [],
        "names": _translated(file.prizes),
        "ranking": str(own.measure.label),
        "listed": _listed([season.prizes] if season.prizes else []),
    }


def _translated(prizes: Iterable[Prize]) -> dict[str, str]:
    """Each prize's name in the page's language, by its name in the prize file."""
    return {in_english(prize.name, PAGE): str(prize.name) for prize in prizes}


def _listed(lists: Iterable[PrizeList]) -> list[Facts]:
    """For each prize that the report shows, in order, the name and section on its card."""
    prizes = [contest.prize for own in lists for contest in own.contests]
    return [{"name": in_english(one.name, PAGE), "section": one.section} for one in prizes]


def _of_entrants(
    entrants: Sequence[Entrant], columns: Sequence[FileColumn], ratings: Sequence[str]
) -> Facts:
    titles = {entrant.name: entrant.title or "" for entrant in entrants}
    # A title shows only some of the women, and none of the men.
    has_sexes = any(column.role is Role.SEX for column in columns)
    has_sexes |= any(entrant.sex == "m" for entrant in entrants)
    categories = _categories(entrants, columns)
    return {
        "players": [(name, f"{titles[name]} {name}".strip()) for name in _in_order(titles)],
        "women": _in_order(entrant.name for entrant in entrants if entrant.sex == "w"),
        "columns": [one for one in categories if has_sexes or one["name"] != Role.SEX],
        "ratings": list(dict.fromkeys(ratings)),
        "hasSexes": has_sexes,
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
    """The columns that a prize can be limited by, each with the values that occur in it."""
    cells = {name: [getattr(entrant, name) for entrant in entrants] for name in _CATEGORIES}
    for column in columns:
        if column.role in (None, Role.OTHER):
            cells.setdefault(column.header, []).extend(column.cells)
    return [
        {"name": name, "label": str(_CATEGORIES.get(name, name)), "values": values}
        for name, own in cells.items()
        if name and (values := _in_order(own))
    ]
