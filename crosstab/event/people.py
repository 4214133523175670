"""Who the players are: their names, and what the columns beside them say."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import date
from typing import NamedTuple, TypeVar

from crosstab.base import names, words
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase
from crosstab.event.model import Event
from crosstab.reading import births
from crosstab.reading.draft import Column, Draft
from crosstab.reading.vocabulary import cells, headers

Value = TypeVar("Value")
Sexes = dict[str, str | None]  # "w" or "m", by the cell
_ID_BEFORE_A_RATING = r"\d{5,}(?= */)"  # US Chess: "12345678 / R: 1794 ->1817"
_BEST_FOR_A_NORM = ("GM", "IM", "WGM", "WIM", "FM", "WFM")


class People(NamedTuple):
    """What the file says about each player, in the order of its rows."""

    names: list[str]  # without titles
    titles: list[str | None]
    federations: list[str | None]
    fide_ids: list[str | None]
    sexes: list[str | None]
    years: list[int | None]
    birthdays: list[date | None]
    clubs: list[str | None]
    ks: list[float | None]
    performances: list[int | None]
    findings: list[Finding]


def described(draft: Draft, hints: Hints) -> People:
    """The players' names and details, and what is odd about them."""
    split = [names.split_title("" if cells.has_failed(name) else name) for name in draft.names]
    printed = [name or f"No. {n}" for (name, _), n in zip(split, draft.numbers, strict=True)]
    nameless = [n for (name, _), n in zip(split, draft.numbers, strict=True) if not name]
    held = _titles(draft, [title for _, title in split])
    born, about_births = births.of_players(draft, hints)
    clubs, teams = _each(draft, Role.CLUB, str), _each(draft, Role.TEAM, str)
    sexes, about_sexes = _sexes(draft, hints)
    return People(
        names=printed,
        titles=[min(own, key=_worth, default=None) for own in held],
        federations=_each(draft, Role.FEDERATION, str.upper),
        fide_ids=_each(draft, Role.FIDE_ID, cells.fide_id),
        sexes=[
            "w" if any(title[0] == "W" for title in own) else sex
            for sex, own in zip(sexes, held, strict=True)
        ],
        years=[birth.year for birth in born],
        birthdays=[birth.day for birth in born],
        clubs=[club or team for club, team in zip(clubs, teams, strict=True)],
        ks=_each(draft, Role.K, cells.points),
        performances=_each(draft, Role.PERFORMANCE, cells.rating_value),
        findings=_about_names(printed, nameless) + about_sexes + about_births + _junk_ids(draft),
    )


def _about_names(printed: list[str], nameless: list[int]) -> list[Finding]:
    findings = []
    for number in nameless:
        text = Phrase("Player {number} has no name, and is called No. {number}.", number=number)
        findings.append(Finding.warning(Code.NO_NAME, text))
    for name, times in Counter(printed).items():
        if times > 1:
            text = Phrase(
                "{times} rows are named {name}; each is taken as a player.",
                name=name,
                times=times,
            )
            findings.append(Finding.warning(Code.SAME_NAME, text))
    return findings


def _each(draft: Draft, role: Role, read: Callable[[str], Value]) -> list[Value | None]:
    if not draft.all_columns(role):
        return [None] * len(draft.names)
    found = draft.cells(role)
    meanings = {cell: read(cell) if cell.strip("-?0. ") else None for cell in set(found)}
    return [meanings[cell] for cell in found]


def _titles(draft: Draft, in_names: list[str | None]) -> list[list[str]]:
    """All of each player's. A woman may hold two, in one cell or in two columns."""
    found: list[list[str]] = [[] for _ in in_names]
    for column in draft.all_columns(Role.TITLE):
        spelt = {
            cell: list(map(cells.title, re.split("[ ,/]+", cell))) for cell in set(column.cells)
        }
        for own, cell in zip(found, column.cells, strict=True):
            own += filter(None, spelt[cell])
    return [own or ([title] if title else []) for own, title in zip(found, in_names, strict=True)]


def _worth(title: str) -> int:
    """Of two titles, the one that is shown is the one that does more for an opponent's norm."""
    return _BEST_FOR_A_NORM.index(title) if title in _BEST_FOR_A_NORM else len(_BEST_FOR_A_NORM)


def _junk_ids(draft: Draft) -> list[Finding]:
    findings = []
    for column in draft.all_columns(Role.FIDE_ID):
        junk = {
            cell: at
            for at, cell in enumerate(column.cells)
            if cell and not cells.fide_id(cell) and not cells.is_blank(cell)
        }
        if junk:
            text = Phrase(
                "Under {column}, these are no FIDE IDs and are not used: {cells:and}.",
                column=column.label,
                cells=list(map(words.in_quotes, junk)),
            )
            findings.append(Finding.note(Code.FIDE_ID, text, column.places[min(junk.values())]))
    return findings


def national_ids(event: Event) -> list[str]:
    """The cells of the first column that has an ID other than FIDE's, if there is one."""
    for header, role, ids in event.columns:
        if role not in (None, Role.OTHER, *RATING_ROLES) or not headers.names_an_id(header):
            continue
        if role in RATING_ROLES:
            matches = (re.match(_ID_BEFORE_A_RATING, cell) for cell in ids)
            ids = [found[0] if found else "" for found in matches]
        numbers = [cell for cell in ids if re.search("[1-9]", cell)]
        if numbers and len(set(numbers)) == len(numbers):  # a club's code is shared
            return ids
    return []


def _sexes(draft: Draft, hints: Hints) -> tuple[list[str | None], list[Finding]]:
    found: list[str | None] = [None] * len(draft.names)
    findings = []
    for column in draft.all_columns(Role.SEX):
        meanings, is_guess = cells.sexes(column.header, column.cells)
        if is_guess:
            meanings, asked = _as_answered(column, meanings, hints)
            findings += asked
        only_women = "m" not in meanings.values() and "w" in meanings.values()
        # Chess-Results marks the women only.
        unmarked = {cell: "m" for cell in meanings if only_women and cells.is_blank(cell)}
        covered = [True] * len(found) if column in draft.columns else draft.listed
        for at, cell in enumerate(column.cells):
            found[at] = found[at] or meanings[cell] or (unmarked.get(cell) if covered[at] else None)
        findings += _about_sexes(column, meanings)
    return found, findings


def _as_answered(column: Column, meanings: Sexes, hints: Hints) -> tuple[Sexes, list[Finding]]:
    """V and M are a man in one language, and a woman in the next."""
    mark = min(cell for cell, sex in meanings.items() if sex == "w")
    answers = {
        "woman": Phrase("{mark:quoted} is a woman", mark=mark),
        "man": Phrase("{mark:quoted} is a man", mark=mark),
    }
    guess = hints.guess(f"sex {mark}", answers)
    if guess.taken == "man":
        meanings = {cell: sex and ("m" if sex == "w" else "w") for cell, sex in meanings.items()}
    text = Phrase(
        "Under {column}, {mark:quoted} is taken for a woman.", column=column.label, mark=mark
    )
    return meanings, guess.question(Code.SEX, text, column.places[0])


def _about_sexes(column: Column, meanings: Sexes) -> list[Finding]:
    odd = sorted(cell for cell, sex in meanings.items() if not (sex or cells.is_blank(cell)))
    if not odd:
        return []
    text = Phrase(
        "Under {column}, these mean neither a woman nor a man: {cells:and}. For a women's prize or "
        "norm, write w or m there.",
        column=column.label,
        cells=list(map(words.in_quotes, odd)),
    )
    return [Finding.warning(Code.SEX, text, column.places[column.cells.index(odd[0])])]
