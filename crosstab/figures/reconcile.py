"""Why the file's own performance column says what it says."""

from collections.abc import Callable, Iterator
from itertools import product

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Rules, Unrated
from crosstab.base.roles import Role
from crosstab.event.event import Event
from crosstab.figures.counting import unrated_in
from crosstab.figures.performances import Convention
from crosstab.figures.records import Player, met
from crosstab.rules.performance import Performance
from crosstab.rules.tables import DP

# Shares of the printed figures. Programs also estimate unrated players in their own ways.
_REPRODUCED, _WORTH_NAMING = 0.8, 0.25
_BEYOND_CHANCE = 3  # figures that match
_USUAL_UNRATED: tuple[Unrated, ...] = (1400, 1000, 1200, "skip")
_USUAL_CAPS = (None, 400, 350)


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


def compare(event: Event, players: list[Player], rules: Rules, under: Convention) -> list[Finding]:
    shown = (p for p in players if p.games and not p.withheld)
    printed = {p.at: p.printed_performance for p in shown if p.printed_performance}
    if not printed:
        return []
    header = next((own.header for own in event.columns if own.role is Role.PERFORMANCE), "")
    ours = sum(players[at].tpr == figure for at, figure in printed.items())
    best, how = ours, ""
    for unrated, cap, said in _conventions(event, players, rules):
        if best == len(printed):
            break
        found = under(unrated, cap)
        pairs = [(own, figure) for at, figure in printed.items() if (own := found[at])]
        for habit, (formula, slack) in _FORMULAS.items():
            matches = sum(abs(formula(own) - figure) <= slack for own, figure in pairs)
            if matches > best:
                best, how = matches, " and ".join(filter(None, [habit, *said]))
    case = _verdict(len(printed), ours, best)
    told = {"ours": ours, "printed": len(printed), "best": best}
    return [
        Finding(
            Code.PRINTED_PERFORMANCE, case, None, column=header or "performance", how=how, **told
        )
    ]


def _conventions(
    event: Event, players: list[Player], rules: Rules
) -> Iterator[tuple[Unrated | None, int | None, list[str]]]:
    """Those in force first, each with what it does in words."""
    met_unrated = any(not p.rating and met(p, players) for p in players)
    stand_ins = dict.fromkeys([rules.unrated, *(_USUAL_UNRATED if met_unrated else ())])
    for cap, unrated in product(dict.fromkeys([rules.cap or None, *_USUAL_CAPS]), stand_ins):
        said = [f"caps at {cap}" if cap else "has no cap"]
        if met_unrated and (rating := unrated_in(event, unrated)) != "skip":
            said.insert(0, f"counts unrated opponents as {rating}")
        elif met_unrated:
            said.insert(0, "leaves unrated opponents out")
        yield unrated, cap, said


def _verdict(printed: int, ours: int, best: int) -> str:
    if ours == printed:
        return "text"
    if best >= _REPRODUCED * printed:
        return "explained" if best > ours else "nearest"
    is_near = best > ours and best >= max(_BEYOND_CHANCE, _WORTH_NAMING * printed)
    return "half-explained" if is_near else "unexplained"
