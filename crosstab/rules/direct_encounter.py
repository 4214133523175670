"""Direct encounter (C.07 6): the games that the tied played against each other."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from crosstab.base.results import Kind
from crosstab.rules.tie_break_cards import Cards


def results(cards: Cards, player: int, tied: Sequence[int], forfeits: bool) -> dict[int, Fraction]:
    """6.1: by opponent. A pair that met more than once has the mean of its games."""
    points = defaultdict(list)
    for line in cards[player].lines:
        is_forfeit = line.kind is Kind.FORFEIT and (forfeits or cards.round_robin)
        counts = line.kind is Kind.PLAYED or is_forfeit
        if counts and line.opponent is not None and line.opponent in tied:
            points[line.opponent].append(line.points)
    return {other: sum(each, Fraction()) / len(each) for other, each in points.items()}


def order(cards: Cards, tied: Sequence[int], forfeits: bool = False) -> list[list[int]]:
    """The groups that stay level, from the first down. Each is tried again on its own."""
    groups = _split(cards, tied, forfeits)
    if len(groups) == 1:
        return groups
    return [part for group in groups for part in order(cards, group, forfeits)]


def _split(cards: Cards, tied: Sequence[int], forfeits: bool) -> list[list[int]]:
    scores, at_most = {}, {}
    for player in tied:
        met = results(cards, player, tied, forfeits)
        scores[player] = sum(met.values())
        at_most[player] = scores[player] + (len(tied) - 1 - len(met)) * cards.win
    falling = sorted(tied, key=lambda player: -scores[player])
    if cards.round_robin or scores == at_most:  # 6.2: all have met
        return [list(level) for _, level in groupby(falling, scores.__getitem__)]
    groups = []  # 6.3: first is only who would be, whatever the missing games had given
    while len(falling) > 1 and scores[falling[0]] > max(at_most[rival] for rival in falling[1:]):
        groups.append([falling.pop(0)])
    return [*groups, falling]
