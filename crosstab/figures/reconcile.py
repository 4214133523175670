"""Why the file's own performance column says what it says."""

from collections.abc import Callable
from itertools import product

from crosstab.event import Event
from crosstab.figures.records import Player
from crosstab.figures.sums import Sums, Unrated
from crosstab.model import Finding, Role
from crosstab.rules.performance import Performance
from crosstab.rules.tables import DP

# Shares of the printed figures. Programs also estimate unrated players in their own ways.
_REPRODUCED, _WORTH_NAMING = 0.8, 0.25


def _without_800(found: Performance) -> int:
    return found.ra + DP[min(99, max(1, found.percent))]


def _rounded_down(found: Performance) -> int:
    return found.total // found.games + found.dp


def _interpolated(found: Performance) -> float:
    row, part = divmod(min(99, max(1, 50 * found.halves / found.games)), 1)
    return found.total / found.games + DP[int(row)] + part * (DP[int(row) + 1] - DP[int(row)])


# Each formula with its slack, for those whose rounding is not known.
_FORMULAS: dict[str, tuple[Callable[[Performance], float], float]] = {
    "": (lambda found: found.tpr, 0),
    "takes ±677 for 0% and 100%": (_without_800, 0),
    "rounds Ra down": (_rounded_down, 0),
    "interpolates between the rows of the dp table, with ±677 at its ends": (_interpolated, 1),
    "uses the linear formula": (lambda found: found.linear, 1),
}


def compare(
    event: Event, players: list[Player], sums: Sums, unrated: Unrated, cap: int | None
) -> list[Finding]:
    printed = {
        p.at: p.printed_performance
        for p in players
        if p.printed_performance and p.played and not p.withheld
    }
    if not printed:
        return []
    header = next((kept.header for kept in event.columns if kept.role is Role.PERFORMANCE), "")
    column = f"The file's {header or 'performance'} column"
    ours = sum(players[at].tpr == figure for at, figure in printed.items())
    if ours == len(printed):
        return [_note(f"{column} agrees with the TPR for all {ours} players who have one.")]
    has_unrated = bool((sums.played & (sums.theirs == 0)).any())
    unrateds: list[Unrated] = [unrated, 1400, 1000, 1200, "skip"] if has_unrated else [unrated]
    best, how = ours, ""
    for its_cap, its_unrated in product(
        dict.fromkeys([cap, None, 400, 350]), dict.fromkeys(unrateds)
    ):
        found = sums.performances(its_unrated, its_cap)
        pairs = [(own, figure) for at, figure in printed.items() if (own := found[at])]
        for habit, (formula, slack) in _FORMULAS.items():
            matches = sum(abs(formula(own) - figure) <= slack for own, figure in pairs)
            if matches > best:
                best, how = matches, _in_words(its_unrated if has_unrated else None, its_cap, habit)
    agree = f"agrees with the TPR here for {ours} of {len(printed)} players"
    if best < _REPRODUCED * len(printed):
        is_near = how and best >= max(3, _WORTH_NAMING * len(printed))
        nearest = f" The nearest {how}: {best} match." if is_near else ""
        return [
            _note(f"{column} {agree}, and none of the usual conventions reproduces it.{nearest}")
        ]
    if not how:
        return [_note(f"{column} {agree}. No other convention comes nearer.")]
    return [_note(f"{column} {how}: {best} of {len(printed)} match that way. It {agree}.")]


def _in_words(unrated: Unrated | None, cap: int | None, habit: str) -> str:
    parts = [habit] if habit else []
    if unrated:
        skipped = unrated == "skip"
        parts.append(
            "leaves unrated opponents out" if skipped else f"counts unrated opponents as {unrated}"
        )
    parts.append(f"caps at {cap}" if cap else "has no cap")
    return " and ".join(parts)


def _note(message: str) -> Finding:
    return Finding("note", "printed-performance", None, message)
