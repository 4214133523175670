"""The final order that a file shows: by a column of places, by its rows, or by its tie-breaks."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import inf
from typing import NamedTuple

from crosstab.base import numbers
from crosstab.base.findings import Code, Finding
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.event.totals import Totals
from crosstab.reading.draft import Column, Draft, Shape
from crosstab.reading.vocabulary import cells

Places = dict[int, int]  # by player
_CORRECTED = 2  # players whom one corrected result moves
_ONE_IN = 10  # players may have been moved in a large table; a starting order misplaces far more
_PAIRS_IN_ORDER = 5  # level pairs that an unnamed column must put in order to be a tie-break
_STRAY = 5  # for so many pairs in order, one may be out of it, as after a correction


class Order(NamedTuple):
    """Each player's final place, and how far the file settles it."""

    standing: list[int]
    is_known: bool  # the file parts those who are level on points
    findings: list[Finding]
    moved: Sequence[int] = ()  # the players who seem out of place


def final(draft: Draft, totals: Totals, names: list[str], ratings: list[int | None]) -> Order:
    """The final places: as shown, else by the printed tie-breaks, else by points alone."""
    ranks = [column for column in draft.columns if column.role is Role.RANK]
    shown = [_places(column, totals.points) for column in ranks] + [_by_rows(draft, totals)]
    of_most = [places for places in shown if 2 * len(places) > len(names)]
    for places in of_most:
        # One mistyped total must not cost the file its final order.
        if not _misplaced(places, totals.points) or not _misplaced(places, totals.summed):
            return _as_shown(draft, totals, places, names)
    for places in of_most:
        if _seems_corrected(places, totals.points) and not _is_starting_order(
            places, names, ratings
        ):
            return _after_a_correction(draft, totals, places, names)
    return _by_tie_breaks(draft, totals) or _by_points(totals, shown, ranks)


def _as_shown(draft: Draft, totals: Totals, places: Places, names: list[str]) -> Order:
    standing = _with_unplaced(places, totals.points)
    is_known = standing != numbers.shared_places(totals.points) or len(set(standing)) == len(names)
    strays = _strays(draft, totals, places)
    return Order(standing, is_known, _doubts(draft, totals, strays, names), strays)


def _seems_corrected(places: Places, points: list[float]) -> bool:
    """Whether so few are out of place that a result was corrected after the table was sorted."""
    most = min(max(_CORRECTED, len(places) // _ONE_IN), len(places) // 3)
    return len(_misplaced(places, points)) <= most


def _after_a_correction(draft: Draft, totals: Totals, places: Places, names: list[str]) -> Order:
    moved = _misplaced(places, totals.points)
    kept = [(own, -places.get(at, inf)) for at, own in enumerate(totals.points)]
    text = Phrase(
        "The printed order does not fit the points of {players:and}, as after a "
        "correction. Places go by points, and among those who are level by the "
        "printed order. To work the tie-breaks out afresh, use {@tie_breaks}.",
        players=[names[at] for at in moved],
    )
    strays = _strays(draft, totals, {at: place for at, place in places.items() if at not in moved})
    findings = [Finding.warning(Code.PLACES, text), *_doubts(draft, totals, strays, names)]
    return Order(numbers.shared_places(kept), True, findings, moved + strays)


def _by_points(totals: Totals, shown: list[Places], ranks: list[Column]) -> Order:
    """With the first few places as shown, where the file gives those alone."""
    for places in shown:
        if _are_leaders(places, totals.points):
            return Order(_with_unplaced(places, totals.points), False, [])
    findings = []
    if printed := [rank for rank in ranks if any(map(numbers.place, rank.cells))]:
        text = Phrase(
            "{column} does not follow the points, so final places go by points alone.",
            column=printed[0].label,
        )
        findings.append(Finding.note(Code.PLACES, text))
    return Order(numbers.shared_places(totals.points), False, findings)


def _places(column: Column, points: list[float]) -> Places:
    """The places in a column. An empty cell shares the one above, if the points are the same."""
    places: Places = {}
    printed = {at: place for at, cell in enumerate(column.cells) if (place := numbers.place(cell))}
    if _are_leaders(printed, points) and min(points) < min(points[at] for at in printed):
        return printed
    for at, cell in enumerate(column.cells):
        if place := numbers.place(cell):
            places[at] = place
        elif cell != "0" and at - 1 in places and points[at] == points[at - 1]:
            places[at] = places[at - 1]
    return places


def _are_leaders(places: Places, points: list[float]) -> bool:
    """Whether these are the first few places, where a file gives no more."""
    rest = [own for at, own in enumerate(points) if at not in places]
    if not places or not rest or _misplaced(places, points):
        return False
    return max(places.values()) <= len(places) and min(points[at] for at in places) >= max(rest)


def _with_unplaced(places: Places, points: list[float]) -> list[int]:
    """Everyone's place. Those to whom the file gives none come after all others."""
    rest = [at for at in range(len(points)) if at not in places]
    last = max(len(places), *places.values())
    behind = zip(rest, numbers.shared_places([points[at] for at in rest]), strict=True)
    everyone = places | {at: last + place for at, place in behind}
    return [everyone[at] for at in range(len(points))]


def _misplaced(places: Places, points: Sequence[float]) -> list[int]:
    """The fewest players without whom the places follow the points, and are shared on equal."""
    in_order = sorted(places, key=lambda at: (places[at], points[at]))
    ends: list[int] = []  # for each length, the player with most points who ends a run of it
    before: dict[int, int | None] = {}
    for player in in_order:
        length = bisect_right(ends, -points[player], key=lambda at: -points[at])
        before[player] = ends[length - 1] if length else None
        ends[length : length + 1] = [player]
    run, last = set(), ends[-1] if ends else None
    while last is not None:
        run.add(last)
        last = before[last]
    return [player for player in in_order if player not in run]


def _is_starting_order(places: Places, names: list[str], ratings: list[int | None]) -> bool:
    in_order = sorted(places, key=places.__getitem__)
    rated = [rating for at in in_order if (rating := ratings[at])]
    by_rating = len(rated) > 1 and all(a >= b for a, b in pairwise(rated))
    return by_rating or all(names[a] <= names[b] for a, b in pairwise(in_order))


def _figures(column: Column) -> list[float] | None:
    found = [cells.points(cell) if cell else 0.0 for cell in column.cells]
    known = [figure for figure in found if figure is not None]
    return known if len(known) == len(found) and any(known) else None


def _tie_breaks(draft: Draft, totals: Totals, *roles: Role | None) -> dict[Column, list[float]]:
    beside = (c for c in draft.columns if c.role in roles and c is not totals.column)
    return {column: figures for column in beside if (figures := _figures(column))}


def _strays(draft: Draft, totals: Totals, places: Places) -> list[int]:
    """The players whose place follows the points but not the printed tie-breaks.

    A correction can take a player from the foot of one score to the head of the next, or back.
    """
    printed = _tie_breaks(draft, totals, Role.TIE_BREAK)
    keys = {at: [own[at] for own in printed.values()] for at in places}
    falling, rising, strays = 0, 0, []
    for _, level in groupby(sorted(places, key=places.__getitem__), totals.points.__getitem__):
        pairs = [(a, b) for a, b in pairwise(level) if places[a] < places[b]]
        against = [(a, b) for a, b in pairs if keys[a] < keys[b]]
        falling += sum(keys[a] > keys[b] for a, b in pairs)
        rising += len(against)
        strays += [a for a, b in against if (a, b) == pairs[0]]
        strays += [b for a, b in against if (a, b) == pairs[-1] != pairs[0]]
    another_decides = rising > _CORRECTED or falling <= rising
    return [] if another_decides else strays


def _doubts(draft: Draft, totals: Totals, strays: list[int], names: list[str]) -> list[Finding]:
    if not strays:
        return []
    columns = [column.label for column in _tie_breaks(draft, totals, Role.TIE_BREAK)]
    players = [names[at] for at in strays]
    text = Phrase(
        "The printed tie-breaks ({columns:and}) do not explain the place of "
        "{players:and}. The file's order is kept. If a result was corrected, work the "
        "order out afresh with {@tie_breaks}.",
        players=players,
        columns=columns,
    )
    return [Finding.note(Code.PLACES, text)]


def _by_rows(draft: Draft, totals: Totals) -> Places:
    """The rows' own order, if a printed tie-break explains it among those who are level."""
    if draft.shape is Shape.GAMES:
        return {}
    points = totals.points
    printed = _tie_breaks(draft, totals, Role.TIE_BREAK, Role.PERFORMANCE, Role.OTHER, None)
    printed = {c: own for c, own in printed.items() if c.after_results or c.role is Role.TIE_BREAK}
    level = [(a, b) for a, b in pairwise(range(len(points))) if points[a] == points[b]]
    if not any(_puts_in_order(column, own, level) for column, own in printed.items()):
        return {}
    places = {at: at + 1 for at in range(len(points))}
    for a, b in level:
        if all(own[a] == own[b] for own in printed.values()):
            places[b] = places[a]
    return places


def _puts_in_order(column: Column, figures: list[float], level: list[tuple[int, int]]) -> bool:
    """Whether a column's figures fall from one row to the next, among those level on points."""
    falling = sum(figures[a] > figures[b] for a, b in level)
    rising = sum(figures[a] < figures[b] for a, b in level)
    needed = 1 if column.role is Role.TIE_BREAK else _PAIRS_IN_ORDER
    return falling >= needed and rising <= falling // _STRAY


def _by_tie_breaks(draft: Draft, totals: Totals) -> Order | None:
    """The order by the printed tie-breaks, left to right, where the rows are in another."""
    printed = _tie_breaks(draft, totals, Role.TIE_BREAK)
    is_sorted = all(a >= b for a, b in pairwise(totals.points))  # then the rows contradict them
    places = numbers.shared_places(list(zip(totals.points, *printed.values(), strict=True)))
    if is_sorted or places == numbers.shared_places(totals.points):
        return None
    told = Finding.note(
        Code.PLACES,
        Phrase(
            "The file shows no final places, so they go by points and then by {columns:and}, in "
            "that order.",
            columns=[column.label for column in printed],
        ),
    )
    return Order(places, True, [told])
