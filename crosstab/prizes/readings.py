"""Whether another reading of the regulations would name another winner."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from crosstab import words
from crosstab.figures.ranking import LABELS
from crosstab.figures.records import Player
from crosstab.figures.sums import Sums, Unrated
from crosstab.model import Finding
from crosstab.options import MEASURES, Rules
from crosstab.prizes.allocation import allocate
from crosstab.prizes.awards import PrizeList
from crosstab.prizes.contests import Contest, entries
from crosstab.rules.performance import Performance
from crosstab.rules.rating import WIDEST_GAP

_RIVALS = {"gain": "w-we", "w-we": "gain"}
_SETTLE = "If the regulations are clear, add settled = true to the prize in a prize file."


class _Reading(NamedTuple):
    condition: str
    cure: str
    concerns: list[int]  # the contests that it bears on directly
    contests: Sequence[Contest]
    players: list[Player]


def compare(
    prizes: PrizeList,
    contests: Sequence[Contest],
    players: list[Player],
    sums: Sums,
    rules: Rules,
    unrated: Unrated,
) -> list[Finding]:
    findings = []
    for reading in _readings(contests, players, sums, rules, unrated):
        winners = defaultdict(list)
        for share in allocate(
            reading.contests, [entries(c, reading.players) for c in reading.contests]
        ):
            winners[share.contest].append((share.place, share.entry.player.at))
        for number in reading.concerns:
            ours = [(award.place, award.player.at) for award in prizes.outcomes[number].awards]
            if set(ours) != set(theirs := winners[number]):
                several = contests[number].prize.place_count > 1
                message = (
                    f"{contests[number].name}: {reading.condition}, it would go to "
                    f"{_named(theirs, players, several)}, not to {_named(ours, players, several)}. "
                    f"{reading.cure}"
                )
                findings.append(Finding("warning", "winner-depends", None, message))
    return findings


def _named(winners: list[tuple[int, int]], players: list[Player], with_places: bool) -> str:
    each = [
        players[at].name + (f" ({words.ordinal(n)})" if with_places else "") for n, at in winners
    ]
    return words.listed(each) or "nobody"


def _readings(
    contests: Sequence[Contest], players: list[Player], sums: Sums, rules: Rules, unrated: Unrated
) -> Iterator[_Reading]:
    unsettled = [(number, c) for number, c in enumerate(contests) if not c.prize.settled]
    for by, rival in _RIVALS.items():
        if concerns := [n for n, c in unsettled if c.by == by != rules.by]:
            swapped = [replace(c, by=rival) if n in concerns else c for n, c in enumerate(contests)]
            yield _Reading(
                f"by {LABELS[rival]} instead of {LABELS[by]}", _SETTLE, concerns, swapped, players
            )
    # W − We is the same in every reading, but the games that count for a minimum are not.
    concerns = [n for n, c in unsettled if c.by in MEASURES or "tpr" in c.prize.ties]
    if not concerns:
        return
    ours = [player.performance for player in players]
    others: list[tuple[str, str, list[Performance | None]]] = []
    if rules.unrated is None:
        cure = f"Settle it with --unrated {unrated} or --unrated skip."
        others.append(
            ("with unrated opponents left out", cure, sums.performances("skip", rules.cap))
        )
    if rules.cap is None:
        cure = f"Settle it with --cap none or --cap {WIDEST_GAP}."
        condition = f"with opponents capped at {WIDEST_GAP} points from the player"
        others.append((condition, cure, sums.performances(unrated, WIDEST_GAP)))
    plain = [f._replace(tpr=f.ra + 400) if f and f.percent == 100 else f for f in ours]
    others.append(("with 100% worth Ra + 400 instead of the notional Ra + 800", _SETTLE, plain))
    for condition, cure, theirs in others:
        if theirs != ours:
            changed = [
                player if found == player.performance else replace(player, performance=found)
                for player, found in zip(players, theirs, strict=True)
            ]
            yield _Reading(condition, cure, concerns, contests, changed)
