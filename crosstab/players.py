"""Who the players are: names, ratings and the other things that their columns say."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import TypeVar

from crosstab import limits, names, values, words
from crosstab.model import RATING_ROLES, Column, CrosstabError, Draft, Finding, Role
from crosstab.sources.grid import column_letters

Value = TypeVar("Value")


@dataclass
class Ratings:
    values: list[int | None]
    national: list[bool]
    source: str = ""  # in words, for the report
    findings: list[Finding] = field(default_factory=list)
    unreadable: dict[int, str] = field(default_factory=dict)


def _named(columns: list[Column], wanted: str) -> Column | None:
    return next((c for c in columns if names.fold(c.header) == names.fold(wanted)), None)


def _at_place(columns: list[Column], wanted: str) -> Column | None:
    for column in columns:
        if column.position and wanted.upper() in (
            str(column.position),
            column_letters(column.position - 1),
        ):
            return column
    return None


def _usual(columns: list[Column]) -> list[Column]:
    """FIDE's rating first, and the national one last."""
    firsts = (
        next((c for c in columns if c.role is role and any(c.cells)), None) for role in RATING_ROLES
    )
    return [column for column in firsts if column]


def _chosen(draft: Draft, wanted: Sequence[str]) -> tuple[list[Column], list[Column]]:
    """The rating columns of the table and those of the list of players, each in order."""
    if not wanted:
        return _usual(draft.columns), _usual(draft.list_columns)
    own, listed = [], []
    for name in wanted:
        in_list = _named(draft.list_columns, name)
        in_table = _named(draft.columns, name) or (
            None if in_list else _at_place(draft.columns, name)
        )
        if not (column := in_list or in_table):
            hint = words.did_you_mean(name, [c.header for c in draft.columns + draft.list_columns])
            raise CrosstabError(
                f"--rating-column names {words.quoted(name)}, which it lacks. {hint}"
            )
        own += [in_table] if in_table else []
        listed += [column]
    return own or _usual(draft.columns), listed if any(
        c in draft.list_columns for c in listed
    ) else []


def ratings(draft: Draft, printed: list[str], wanted: Sequence[str]) -> Ratings:
    own, listed = _chosen(draft, wanted)
    found = Ratings([None] * len(printed), [False] * len(printed))
    stand_ins: dict[str, list[str]] = {}
    origins: dict[int, Column] = {}
    for player, name in enumerate(printed):
        columns = listed if listed and draft.listed[player] else own
        for column in columns:
            cell = column.cells[player]
            try:
                rating = values.rating(cell)
                if rating and rating > limits.RATING:
                    raise ValueError(cell)
            except ValueError:
                message = (
                    f"{name} is rated {words.quoted(cell)}, which is no rating, so their opponents "
                    "get no performance. Correct it, or leave it empty for an unrated player."
                )
                found.findings.append(Finding("error", "rating", column.locate(player), message))
                found.unreadable[player] = cell
                break
            if rating:
                found.values[player], origins[player] = rating, column
                found.national[player] = column.role is Role.NATIONAL_RATING
                if column is not columns[0]:
                    stand_ins.setdefault(column.label, []).append(name)
                break
    used = listed or own
    found.source = ", else ".join(c.label for c in used if c is used[0] or c.label in stand_ins)
    found.source += " of the list of players" if listed else ""
    for label, players in stand_ins.items():
        message = (
            f"Rated by {label}, for want of {used[0].label}: {words.listed(players, most=300)}."
        )
        found.findings.append(Finding("note", "fallback-rating", None, message))
    if used and not wanted:
        found.findings += _doubts(used, draft.list_columns if listed else draft.columns)
    for column in (c for c in used if c.role in (Role.POINTS, Role.BORN, Role.RANK, Role.NUMBER)):
        message = (
            f"Ratings are taken from {column.label}, which seems to hold something else "
            f"({column.role})."
        )
        found.findings.append(Finding("warning", "rating-column", column.locate(0), message))
    found.findings += _outliers(found.values, printed, origins)
    return found


def _doubts(used: list[Column], columns: list[Column]) -> list[Finding]:
    cure = "If that is wrong, name the right one with --rating-column."
    rivals = [
        c.label
        for c in columns
        if c.role is used[0].role and c.cells != used[0].cells and any(c.cells)
    ]
    if rivals:
        message = (
            f"Ratings are taken from {used[0].label}, not from {words.listed(rivals, last='or')}."
        )
    elif used[0].guessed:
        message = (
            f"No header says which column has the ratings; by its cells it is {used[0].label}."
        )
    else:
        return []
    return [Finding("warning", "rating-column", used[0].locate(0), f"{message} {cure}")]


def _outliers(
    found: list[int | None], printed: list[str], origins: dict[int, Column]
) -> list[Finding]:
    """A digit too few, or a wrong first digit."""
    rated = sorted(filter(None, found))
    if len(rated) < 4:
        return []
    usual = median(rated)
    return [
        Finding(
            "warning",
            "odd-rating",
            origins[player].locate(player),
            f"{printed[player]} is rated {rating}, far from everyone else. Is it a typing slip?",
        )
        for player, rating in enumerate(found)
        if rating and (rating < min(usual / 5, rated[1] / 3) or rating > max(3100, rated[-2] + 500))
    ]


def cells(draft: Draft, role: Role) -> list[str]:
    """What the table says under a role, and what the list of players adds to it."""
    found = [""] * len(draft.names)
    for column in draft.columns + draft.list_columns:
        if column.role is role:
            found = [own or other for own, other in zip(found, column.cells, strict=True)]
    return found


def each(draft: Draft, role: Role, read: Callable[[str], Value]) -> list[Value | None]:
    found = cells(draft, role)
    meanings = {cell: read(cell) if cell.strip("-?0. ") else None for cell in set(found)}
    return [meanings[cell] for cell in found]


def names_and_titles(draft: Draft) -> tuple[list[str], list[str | None], list[Finding]]:
    split = [names.split_title(name) for name in draft.names]
    columned = each(draft, Role.TITLE, names.title_of)
    titles = [own or title for own, (_, title) in zip(columned, split, strict=True)]
    printed = [name or f"No. {n}" for (name, _), n in zip(split, draft.numbers, strict=True)]
    findings = [
        Finding(
            "warning", "no-name", None, f"Player {number} has no name, and is called No. {number}."
        )
        for (name, _), number in zip(split, draft.numbers, strict=True)
        if not name
    ]
    findings += [
        Finding(
            "warning",
            "same-name",
            None,
            f"{times} rows are named {name}; each is taken as a player.",
        )
        for name, times in Counter(printed).items()
        if times > 1
    ]
    return printed, titles, findings


def sexes(draft: Draft, titles: list[str | None]) -> list[str | None]:
    found = each(draft, Role.SEX, values.sex)
    letters = [cell.casefold() for cell in cells(draft, Role.SEX)]
    if "h" in letters:  # beside hombre or homem, M is mujer or mulher
        found = ["w" if letter == "m" else sex for letter, sex in zip(letters, found, strict=True)]
    if set(found) == {"w", None}:  # Chess-Results marks the women only
        known = [True] * len(found) if draft.column(Role.SEX) else draft.listed
        found = [
            sex or ("m" if is_known else None) for sex, is_known in zip(found, known, strict=True)
        ]
    return [
        "w" if (title or "").startswith("W") else sex
        for sex, title in zip(found, titles, strict=True)
    ]


def rating_or_none(cell: str) -> int | None:
    try:
        return values.rating(cell)
    except ValueError:
        return None
