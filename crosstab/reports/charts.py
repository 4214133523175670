"""Where the marks of the pages' pictures go. The templates draw them."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from crosstab.analysis import Analysis
from crosstab.figures.records import Player

LEFT, RIGHT, TOP, BOTTOM = 58, 470, 12, 372
_LETTER, _LINE = 8, 17  # the room that a label takes
_MOST_NAMED = 7
_Box = tuple[float, float, float, float]


class Label(NamedTuple):
    text: str
    x: int
    y: int
    mark: tuple[int, int]
    line: tuple[int, int]  # where the line from the mark ends


class Scatter(NamedTuple):
    across: list[tuple[int, int]]  # each tick's rating and position
    up: list[tuple[int, int]]
    diagonal: tuple[int, int, int, int]
    others: list[tuple[int, int]]
    notional: list[tuple[int, int]]
    winners: list[tuple[int, int]]
    labels: list[Label]


def _axis(values: Sequence[int], start: int, end: int) -> tuple[Callable[[int], int], range]:
    low, high = min(values) - 20, max(values) + 20
    step = next((step for step in (50, 100, 200, 400) if (high - low) / step <= 6), 1000)
    low, high = low // step * step, -(-high // step) * step
    return lambda value: round(start + (end - start) * (value - low) / (high - low)), range(
        low, high + 1, step
    )


def scatter(analysis: Analysis) -> Scatter | None:
    """Performance against rating, for the ranked players and the winners."""
    winners = list(dict.fromkeys(award.player for award in analysis.prizes.awards))
    points = {
        p: (p.rating, p.tpr)
        for p in analysis.players
        if p.rating and p.tpr is not None and (p.rank or p in winners)
    }
    if len(points) < 3:
        return None
    ratings = [rating for rating, _ in points.values()]
    x, across = _axis(ratings, LEFT, RIGHT)
    y, up = _axis([*ratings, *(tpr for _, tpr in points.values())], BOTTOM, TOP)
    spots = {player: (x(rating), y(tpr)) for player, (rating, tpr) in points.items()}
    low, high = max(across[0], up[0]), min(across[-1], up[-1])
    named = [player for player in winners if player in spots]
    firsts = {award.player for award in analysis.prizes.awards if award.place == 1}
    labelled = named if len(named) <= _MOST_NAMED else [p for p in named if p in firsts]
    rest = [player for player in spots if player not in named]
    notional = {player for player in rest if player.performance and player.performance.notional}
    return Scatter(
        [(tick, x(tick)) for tick in across],
        [(tick, y(tick)) for tick in up],
        (x(low), y(low), x(high), y(high)),
        [spots[player] for player in rest if player not in notional],
        [spots[player] for player in rest if player in notional],
        [spots[player] for player in named],
        _labels(labelled[: 2 * _MOST_NAMED], named, spots),
    )


def _overlap(one: _Box, other: _Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _labels(
    named: list[Player], winners: list[Player], spots: dict[Player, tuple[int, int]]
) -> list[Label]:
    """Each name as near its mark as it can be, off the other names and off most marks."""
    taken: list[_Box] = []
    labels = []
    for player in sorted(named, key=lambda player: spots[player][1]):
        text = player.name if len(player.name) <= 22 else player.name[:21] + "…"
        (x, y), width = spots[player], round(len(text) * _LETTER)
        # A name next to another winner's mark would seem to be theirs.
        rivals = (spots[other] for other in winners if other is not player)
        barred = [*taken, *((a - 26, b - 5, a + 26, b + 5) for a, b in rivals)]
        choices = []
        for rise, reach in product(
            range(-5 * _LINE, 9 * _LINE, _LINE), (-12, 12, -30, 30, -60, 60, -100)
        ):
            left = x + reach - (width if reach < 0 else 0)
            box = (left, y - rise - _LINE / 2, left + width, y - rise + _LINE / 2)
            inside = box[0] > LEFT and box[2] < RIGHT + 8 and box[1] > 0 and box[3] < BOTTOM
            if inside and not any(_overlap(box, other) for other in barred):
                hidden = sum(
                    box[0] - 3 < a < box[2] + 3 and box[1] - 3 < b < box[3] + 3
                    for a, b in spots.values()
                )
                label = Label(
                    text,
                    x + reach + (2 if reach > 0 else -2),
                    y - rise + 4,
                    (x, y),
                    (x + reach, y - rise),
                )
                choices.append((30 * hidden + 1.5 * abs(rise) + abs(reach), box, label))
        if choices:
            _, box, label = min(choices)
            taken.append(box)
            labels.append(label)
    return labels


def above_expectation(analysis: Analysis, most: int = 10) -> list[tuple[Player, float, int]]:
    """The players, their W − We, and the length of their bar in percent."""
    gains = [
        (p, p.change.w_we)
        for p in analysis.players
        if p.change and p.change.w_we >= 0.005 and len(p.counted) >= analysis.needed
    ]
    best = sorted(gains, key=lambda gain: -gain[1])[:most]
    return [(player, gain, round(100 * gain / best[0][1])) for player, gain in best]


def trend(values: Sequence[int], width: int = 120, height: int = 28) -> list[tuple[int, int]]:
    """A small line. It spans at least 400 points, so that a steady player looks steady."""
    middle, span = (max(values) + min(values)) / 2, max(400, max(values) - min(values))
    step = (width - 8) / max(1, len(values) - 1)
    return [
        (round(4 + n * step), round(height / 2 - (height - 8) * (value - middle) / span))
        for n, value in enumerate(values)
    ]
