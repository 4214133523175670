"""Tables of one file that show the same event, as a copied sheet does."""

from collections import Counter
from dataclasses import dataclass

from crosstab.base import names
from crosstab.base.findings import Code, Finding
from crosstab.base.results import Kind
from crosstab.base.roles import RATING_ROLES
from crosstab.base.words import Phrase
from crosstab.reading.draft import Draft
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells

_MOSTLY = 0.9  # of the shorter table's games; two events of one field share far fewer results
_FEWEST_RESULTS = 12  # six games, from both sides; fewer may well turn out alike twice


@dataclass(eq=False)
class _Shown:
    """What a table shows, whatever the order of its rows."""

    table: Table
    draft: Draft
    games: Counter[tuple[names.Key, names.Key, int | None]]
    ratings: dict[names.Key, int]


def _shown(table: Table, draft: Draft) -> _Shown:
    keys = [names.key(name) for name in draft.names]
    games = Counter(
        (keys[claim.player], keys[claim.opponent], claim.result.halves)
        for claim in draft.claims
        if claim.opponent is not None and claim.result.kind is Kind.PLAYED
    )
    values = zip(keys, map(cells.rating_value, draft.cells(*RATING_ROLES)), strict=True)
    return _Shown(table, draft, games, {key: value for key, value in values if value})


def counted_once(found: list[tuple[Table, Draft]]) -> list[tuple[Table, Draft]]:
    """Without the copies. A table that is nearly one stays, with a warning."""
    if len(found) < 2:  # only to save time
        return found
    kept: list[_Shown] = []
    for later in (_shown(table, draft) for table, draft in found):
        earlier = next((other for other in kept if _is_copy(other, later)), None)
        if earlier is None:
            if like := next((other for other in kept if _is_mostly(other, later)), None):
                later.draft.findings.append(_mostly_twice(later, like))
            kept.append(later)
        elif later.ratings and not earlier.ratings:
            later.draft.findings.append(_twice(earlier, later))
            kept[kept.index(earlier)] = later
        else:
            earlier.draft.findings.append(_twice(later, earlier))
    return [(shown.table, shown.draft) for shown in kept]


def _is_copy(one: _Shown, other: _Shown) -> bool:
    rated_alike = one.ratings == other.ratings or not one.ratings or not other.ratings
    return rated_alike and bool(one.games) and one.games == other.games


def _is_mostly(one: _Shown, other: _Shown) -> bool:
    fewest = min(one.games.total(), other.games.total())
    return fewest >= _FEWEST_RESULTS and (one.games & other.games).total() >= _MOSTLY * fewest


def _twice(copy: _Shown, first: _Shown) -> Finding:
    return Finding.warning(
        Code.SHEET_TWICE,
        Phrase(
            "This table has the same players and games as the one at {first}, so it is a copy and "
            "counts once.",
            first=first.table.place(),
        ),
        copy.table.place(),
    )


def _mostly_twice(copy: _Shown, first: _Shown) -> Finding:
    return Finding.warning(
        Code.SHEET_TWICE,
        Phrase(
            "Most of this table's games are also in the one at {first}. Both are reported: if one "
            "is an older copy, delete it or choose with {@section}.",
            first=first.table.place(),
        ),
        copy.table.place(),
    )
