"""Why the file's own performance column says what it says."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Unrated
from crosstab.base.roles import Role
from crosstab.base.words import Phrase, Text
from crosstab.event.model import Event, Player, met
from crosstab.figures.performances import Convention
from crosstab.rules.performance import Performance
from crosstab.rules.tables import DP

# Shares of the printed figures. Programs also estimate unrated players in their own ways.
_REPRODUCED, _WORTH_NAMING = 0.8, 0.25
_FEWEST_MATCHES = 3  # figures that match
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
_FORMULAS: dict[Text, tuple[Callable[[Performance], float], float]] = {
    "": (lambda found: found.tpr, 0),
    Phrase("takes ±677 for 0% and 100%"): (_without_800, 0),
    Phrase("rounds Ra down"): (_rounded_down, 0),
    Phrase("interpolates between the rows of the dp table, with ±677 at its ends"): (
        _interpolated,
        1,
    ),
    Phrase("uses the linear formula"): (lambda found: found.linear, 1),
}


def compare(
    event: Event,
    unrated_as: Unrated,
    capped_at: int | None,
    under: Convention,
) -> list[Finding]:
    """A note on how far the printed performances are ours, and which convention gives them."""
    players = event.players
    shown = (p for p in players if p.games and not p.withheld)
    printed = {p.at: p.printed_performance for p in shown if p.printed_performance}
    if not printed:
        return []
    header = next((own.header for own in event.columns if own.role is Role.PERFORMANCE), "")
    ours = sum(players[at].tpr == figure for at, figure in printed.items())
    conventions = _conventions(players, unrated_as, capped_at)
    best, habits = _nearest(players, printed, ours, conventions, under)
    text = _verdict(header or Phrase("performance"), len(printed), ours, best, habits)
    return [Finding.note(Code.PRINTED_PERFORMANCE, text)]


def _nearest(
    players: Sequence[Player],
    printed: dict[int, int],
    ours: int,
    conventions: Iterable[tuple[Unrated | None, int | None, list[Text]]],
    under: Convention,
) -> tuple[int, list[Text]]:
    """How many printed figures the best convention gives, and what it does, in words."""
    best = ours
    habits: list[Text] = []
    for unrated, cap, said in conventions:
        if best == len(printed):
            break
        found = {at: players[at].performance for at in printed} | under(unrated, cap)
        pairs = [(own, figure) for at, figure in printed.items() if (own := found[at])]
        for habit, (formula, slack) in _FORMULAS.items():
            matches = sum(abs(formula(own) - figure) <= slack for own, figure in pairs)
            if matches > best:
                best, habits = matches, [habit, *said] if habit else said
    return best, habits


def _conventions(
    players: Sequence[Player], unrated_as: Unrated, capped_at: int | None
) -> Iterator[tuple[Unrated | None, int | None, list[Text]]]:
    """Those in force first, each with what it does in words."""
    met_unrated = any(not p.rating and met(p, players) for p in players)
    stand_ins = dict.fromkeys([unrated_as, *(_USUAL_UNRATED if met_unrated else ())])
    for cap, unrated in product(dict.fromkeys([capped_at or None, *_USUAL_CAPS]), stand_ins):
        said: list[Text] = [Phrase("caps at {gap}", gap=cap) if cap else Phrase("has no cap")]
        if met_unrated and unrated == "estimate":
            said.insert(0, Phrase("estimates unrated opponents"))
        elif met_unrated and unrated != "skip":
            said.insert(0, Phrase("counts unrated opponents as {rating}", rating=unrated))
        elif met_unrated:
            said.insert(0, Phrase("leaves unrated opponents out"))
        yield unrated, cap, said


def _verdict(column: Text, printed: int, ours: int, best: int, habits: list[Text]) -> Phrase:
    """Of the printed figures, `ours` are our TPR, and `best` come out with those habits."""
    how = habits[0] if habits else ""
    for habit in habits[1:]:
        how = Phrase("{some} and {last}", some=how, last=habit)
    told = {"column": column, "printed": printed, "ours": ours, "best": best, "how": how}
    if ours == printed:
        return Phrase(
            "The file's {column} column agrees with the TPR for all {ours} players who have one.",
            **told,
        )
    if best >= _REPRODUCED * printed:
        if best > ours:
            return Phrase(
                "The file's {column} column {how}: {best} of {printed} match that way. It agrees "
                "with the TPR here for {ours} of {printed} players.",
                **told,
            )
        return Phrase(
            "The file's {column} column agrees with the TPR here for {ours} of {printed} players. "
            "No other convention comes nearer.",
            **told,
        )
    if best > ours and best >= max(_FEWEST_MATCHES, _WORTH_NAMING * printed):
        return Phrase(
            "The file's {column} column agrees with the TPR here for {ours} of {printed} players, "
            "and none of the usual conventions reproduces it. The nearest {how}: {best} match.",
            **told,
        )
    return Phrase(
        "The file's {column} column agrees with the TPR here for {ours} of {printed} players, and "
        "none of the usual conventions reproduces it.",
        **told,
    )
