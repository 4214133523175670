"""Which columns hold the players' ratings before the event."""

from collections.abc import Sequence
from typing import NamedTuple

from crosstab.base.errors import Refusal
from crosstab.base.findings import Code, Finding
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import fold
from crosstab.base.wording import suggestion
from crosstab.event import forecast
from crosstab.reading.draft import Column, Draft
from crosstab.reading.vocabulary import cells
from crosstab.sources.grid import column_letters

_NO_RATINGS = (Role.POINTS, Role.BORN, Role.RANK, Role.NUMBER, Role.PERFORMANCE, Role.TIE_BREAK)


class Choice(NamedTuple):
    used: list[Column]  # the first, and those that stand in for it
    sound: list[Column]  # all that may be ratings before the event
    findings: list[Finding]


def values(column: Column) -> list[int | None]:
    return list(map(cells.rating_value, column.cells))


def chosen(draft: Draft, wanted: Sequence[str]) -> tuple[Choice, Choice]:
    """Those of the table, and those of the list of players."""
    own, listed = _by_evidence(draft, draft.columns), _by_evidence(draft, draft.list_columns)
    if not wanted:
        return own, listed
    in_table, in_either = [], []
    for name in wanted:
        from_list = _headed(draft.list_columns, name)
        from_table = _headed(draft.columns, name) or (
            None if from_list else _at(draft.columns, name)
        )
        if not (column := from_list or from_table):
            hint = suggestion(name, [c.header for c in draft.columns + draft.list_columns])
            raise Refusal(Code.NO_SUCH_COLUMN, "rating", wanted=name, hint=hint)
        in_table += [from_table] if from_table else []
        in_either.append(column)
    odd = [
        Finding(Code.RATING_COLUMN, "something-else", c.locate(0), column=c.label, role=c.role)
        for c in in_either
        if c.role in _NO_RATINGS
    ]
    has_listed = any(column in draft.list_columns for column in in_either)
    return (
        Choice(in_table or own.used, own.sound, odd),
        Choice(in_either if has_listed else [], listed.sound, odd),
    )


def _headed(columns: list[Column], wanted: str) -> Column | None:
    return next((column for column in columns if fold(column.header) == fold(wanted)), None)


def _at(columns: list[Column], wanted: str) -> Column | None:
    for column in columns:
        place = column.position
        if place and wanted.upper() in (str(place), column_letters(place - 1)):
            return column
    return None


def _by_evidence(draft: Draft, columns: list[Column]) -> Choice:
    """FIDE's rating first and the national one last, of those that precede the event."""
    found = [c for role in RATING_ROLES for c in columns if c.role is role and any(c.cells)]
    if not found:
        return Choice([], [], [])
    ratings = {column: values(column) for column in found}
    later = [c for c in found if any(_is_later(draft, c, other, ratings) for other in found)]
    sound = [column for column in found if column not in later] or found
    filled = [column for column in sound if any(ratings[column])]
    best = [c for c in filled if not c.after_results] or filled or sound
    best = [column for column in best if forecast.is_elo_scale(ratings[column])] or best
    used = [next(c for c in best if c.role is role) for role in dict.fromkeys(c.role for c in best)]

    first, findings = used[0], []
    if passed := [column for column in later if column not in used]:
        case = "later" if all(column.after_results for column in passed) else "later-in-front"
        others = [column.label for column in passed]
        where = passed[0].locate(0)
        findings.append(Finding(Code.RATING_COLUMN, case, where, column=first.label, others=others))
    if rivals := _rivals(used, sound, ratings):
        findings.append(
            Finding(
                Code.RATING_COLUMN, "rivals", first.locate(0), column=first.label, others=rivals
            )
        )
    return Choice(used, sound, findings + _doubts(draft, first, ratings[first]))


def _is_later(
    draft: Draft, one: Column, other: Column, ratings: dict[Column, list[int | None]]
) -> bool:
    return one is not other and forecast.follows_from(draft, ratings[one], ratings[other])


def _rivals(
    used: list[Column], sound: list[Column], ratings: dict[Column, list[int | None]]
) -> list[str]:
    """The columns that would give other figures. A national rating beside FIDE's is usual."""
    first = used[0]
    usual = [first, *(column for column in used if column.role is Role.NATIONAL_RATING)]
    known = list(zip(*(ratings[column] for column in usual), strict=True))
    rivals = []
    for column in sound:
        pairs = zip(ratings[column], known, strict=True)
        # One that stands in is named for those players, and is a rival only for the others.
        if any(
            own and own not in others and (others[0] or column not in used) for own, others in pairs
        ):
            rivals.append(column.label)
    return rivals


def _doubts(draft: Draft, column: Column, ratings: list[int | None]) -> list[Finding]:
    where, label = column.locate(0), column.label
    if column.guessed:
        return [Finding(Code.RATING_COLUMN, "guessed", where, column=label)]
    if column.after_results and forecast.is_hindsight(draft, ratings):
        return [Finding(Code.RATING_COLUMN, "hindsight", where, column=label)]
    if favourites := forecast.fails_to_foretell(draft, ratings):
        return [
            Finding(Code.RATING_COLUMN, "no-forecast", where, column=label, **favourites._asdict())
        ]
    return []
