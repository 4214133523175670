"""Each player's points and place, and whether the printed totals agree with the games."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from crosstab import names, values, words
from crosstab.model import BYES, Column, Draft, Finding, Kind, Role

Scale = tuple[float, float, float]  # for a loss, a draw and a win
_SCALES: tuple[Scale, ...] = ((0, 0.5, 1), (0, 1, 3), (0, 1, 2), (1, 2, 3))
_SAID_SINGLY = 12


@dataclass
class _Account:
    """How many losses, draws and wins a player's row holds."""

    scored: list[int] = field(default_factory=lambda: [0, 0, 0])
    booked: list[int] = field(default_factory=lambda: [0, 0, 0])  # byes in rounds still to come
    unvalued: int = 0  # byes whose cell does not say what they are worth

    def total(self, scale: Scale) -> float:
        return self.scored[0] * scale[0] + self.scored[1] * scale[1] + self.scored[2] * scale[2]

    def allows(self, printed: float | None, scale: Scale) -> bool:
        if printed is None:
            return False
        total = self.total(scale)
        booked = self.booked[1] * scale[1] + self.booked[2] * scale[2]
        return total - self.unvalued * scale[2] <= printed <= total or printed == total + booked


@dataclass
class Totals:
    points: list[float]
    standing: list[int]
    column: Column | None  # the one with the printed points
    differing: int = 0
    findings: list[Finding] = field(default_factory=list)
    unsettled: set[int] = field(default_factory=set)  # a repair that the total does not bear out


def _accounts(draft: Draft, rounds: int) -> list[_Account]:
    accounts = [_Account() for _ in draft.names]
    for player, slot, _, (kind, halves, _, _), text, _ in draft.claims:
        if kind is Kind.PLAYED:
            accounts[player].scored[halves or 0] += 1
        elif halves and draft.has_rounds and slot > rounds:
            accounts[player].booked[halves] += 1
        elif halves:
            accounts[player].scored[halves] += 1
            accounts[player].unvalued += kind in BYES and halves == 2 and _is_unvalued(text)
    return accounts


def _is_unvalued(text: str) -> bool:
    return (len(text) > 2 and text[0].isalpha() and text[-1].isalpha()) or text.endswith("U")


def _printed(draft: Draft, accounts: list[_Account]) -> tuple[Column | None, Scale]:
    """The column and the scale that agree best with the games. TB1 may or may not be points."""
    best: tuple[int, Column | None, Scale] = (-1, None, _SCALES[0])
    headed = [column for column in draft.columns if column.role is Role.POINTS]
    for column in headed + [c for c in draft.columns if c.role in (None, Role.OTHER)]:
        printed = [values.points(cell) for cell in column.cells]
        for scale in _SCALES:
            agreeing = sum(a.allows(p, scale) for a, p in zip(accounts, printed, strict=True))
            is_usual = column.role is Role.POINTS and scale is _SCALES[0]
            needed = 0 if is_usual else (0.5 if column.role is Role.POINTS else 0.8) * len(accounts)
            if agreeing >= needed and agreeing > best[0]:
                best = agreeing, column, scale
            if best[0] > len(accounts) / 2 and (best[1] in headed or best[0] == len(accounts)):
                return best[1:]
    return best[1:]


def of(draft: Draft, rounds: int, withheld: set[int]) -> Totals:
    accounts = _accounts(draft, rounds)
    column, scale = _printed(draft, accounts)
    totals = Totals([account.total(scale) for account in accounts], [], column)
    if scale is not _SCALES[0]:
        scoring = "-".join(f"{points:g}" for points in scale[::-1])
        message = f"Points are scored {scoring}. Performances count 1, ½ and 0 all the same."
        totals.findings.append(Finding("note", "scoring", None, message))
    summed = list(totals.points)
    if column:
        _compare(
            draft,
            totals,
            column,
            [
                a.allows(values.points(cell), scale) or at in withheld
                for at, (a, cell) in enumerate(zip(accounts, column.cells, strict=True))
            ],
        )
    # One mistyped total must not cost the file its final order.
    printed = _printed_places(draft, totals.points) or _printed_places(draft, summed)
    totals.standing = printed or shared_places(totals.points)
    if not printed and (ranks := draft.column(Role.RANK)):
        message = f"{ranks.label} does not follow the points, so final places go by points alone."
        totals.findings.append(Finding("note", "places", None, message))
    return totals


def _compare(draft: Draft, totals: Totals, column: Column, excused: list[bool]) -> None:
    differences = []
    for player, cell in enumerate(column.cells):
        printed, summed = values.points(cell), totals.points[player]
        totals.points[player] = summed if printed is None else printed
        if excused[player] or (not cell and not summed):
            continue
        totals.differing += 1
        message = (
            f"{names.split_title(draft.names[player])[0]} has {words.quoted(cell)} points, "
            f"but the results add up to {words.score(summed)}."
        )
        if player in draft.repaired:
            message += " A cell of this row was repaired, perhaps wrongly: type it again."
            totals.unsettled.add(player)
            totals.findings.append(Finding("error", "total", column.locate(player), message))
        else:
            message += (
                " Check the row: the performance goes by the results, but a prize by points by "
                "this total."
            )
            differences.append(Finding("warning", "total", column.locate(player), message))
    if len(differences) > _SAID_SINGLY:
        message = (
            f"{len(differences)} of {len(column.cells)} printed totals differ from the results. "
            "A round may be missing, or byes may have another value."
        )
        totals.findings.append(Finding("warning", "totals", None, message))
    totals.findings += differences


def shared_places(figures: list[float]) -> list[int]:
    """The highest is first, and equal figures share a place."""
    rising = sorted(figures)
    return [len(rising) - bisect_right(rising, figure) + 1 for figure in figures]


def _printed_places(draft: Draft, points: list[float]) -> list[int] | None:
    for column in (column for column in draft.columns if column.role is Role.RANK):
        places: list[int] = []
        for cell in column.cells:
            places.append(values.place(cell) or (places[-1] if places else 0))
        in_order = [
            p for _, p in sorted(zip(places, points, strict=True), key=lambda e: (e[0], -e[1]))
        ]
        # "Rank" may also be the starting rank, which does not follow the points.
        if all(places) and sum(a < b for a, b in pairwise(in_order)) <= len(points) // 20:
            return places
    return None
