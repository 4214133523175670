"""Where the marks of the pages' pictures go."""

from collections.abc import Callable, Collection, Sequence
from itertools import product
from math import inf
from typing import NamedTuple

from crosstab.base.entrant import Entrant
from crosstab.base.measures import ABOVE_EXPECTATION
from crosstab.event.model import Player
from crosstab.figures.ranking import rankable
from crosstab.reports.analysis import Analysis

LEFT, RIGHT, TOP, BOTTOM = 58, 470, 12, 372
_LETTER, _LINE = 8, 17  # the room that a label takes
_MOST_NAMED = 7  # winners; of more, only first places are named
_LONGEST_NAME = 22
_FEWEST_MARKS = 3
_HIDING_A_MARK = 30  # is as bad as this much distance between a name and its own mark
_MOST_TICKS = 6
_MOST_BARS = 10
_LEAST_GAIN = 0.005  # less would be shown as 0.00
_STEADY = 400  # rating points that a trend's height spans at least
_Box = tuple[float, float, float, float]  # left, top, right, bottom


class NameTag(NamedTuple):
    """A winner's name in the picture, with the line to their mark."""

    text: str
    x: int
    y: int
    mark: tuple[int, int]
    line: tuple[int, int]  # where the line from the mark ends

    @property
    def anchor(self) -> str:
        """Which end of the text stands at `x`, as SVG says it."""
        return "end" if self.line[0] < self.mark[0] else "start"


class Scatter(NamedTuple):
    """The picture of performance against rating, in the coordinates of its SVG."""

    across: list[tuple[int, int]]  # each tick's rating and position
    up: list[tuple[int, int]]
    diagonal: tuple[int, int, int, int]
    others: list[tuple[int, int]]
    notional: list[tuple[int, int]]
    winners: list[tuple[int, int]]
    labels: list[NameTag]

    # Each kind of mark is one SVG path, which keeps a thousand of them small.
    @property
    def grid(self) -> str:
        """The path of the grid's lines."""
        upright = [f"M{x} {TOP}V{BOTTOM}" for _, x in self.across]
        return "".join(upright + [f"M{LEFT} {y}H{RIGHT}" for _, y in self.up])

    @property
    def circles_and_crosses(self) -> str:
        """The path of the marks of those without a prize; a cross is a notional TPR."""
        circles = [f"M{x - 3} {y}a3 3 0 1 0 0-.01" for x, y in self.others]
        return "".join(circles + [f"M{x - 4} {y - 4}l8 8m0-8l-8 8" for x, y in self.notional])

    @property
    def diamonds(self) -> str:
        """The path of the winners' marks."""
        return "".join(f"M{x} {y - 7}l7 7-7 7-7-7z" for x, y in self.winners)

    @property
    def leaders(self) -> str:
        """The path of the lines from marks to names."""
        return "".join("M{} {} {} {}".format(*label.mark, *label.line) for label in self.labels)


def _axis(values: Sequence[int], start: int, end: int) -> tuple[Callable[[int], int], range]:
    """Where a value lies, and the ticks."""
    low, high = min(values) - 20, max(values) + 20
    step = next((step for step in (50, 100, 200, 400) if (high - low) / step <= _MOST_TICKS), 1000)
    low, high = low // step * step, -(-high // step) * step

    def position(value: int) -> int:
        return round(start + (end - start) * (value - low) / (high - low))

    return position, range(low, high + 1, step)


def _points(analysis: Analysis, winners: Collection[Entrant]) -> dict[Player, tuple[int, int]]:
    """The rating and the performance of the ranked players and the winners."""
    found = {}
    for player in analysis.players:
        if player.rating and player.tpr is not None and (player.rank or player in winners):
            found[player] = player.rating, player.tpr
    return found


def _to_be_named(analysis: Analysis, winners: list[Player]) -> list[Player]:
    if len(winners) <= _MOST_NAMED:
        return winners
    firsts = {award.player for award in analysis.prizes.awards if award.place == 1}
    return [player for player in winners if player in firsts][: 2 * _MOST_NAMED]


def scatter(analysis: Analysis) -> Scatter | None:
    """The picture of performance against rating, or None if it would have too few marks."""
    winners = dict.fromkeys(award.player for award in analysis.prizes.awards if not award.members)
    points = _points(analysis, winners)
    if len(points) < _FEWEST_MARKS:
        return None
    ratings, tprs = zip(*points.values(), strict=True)
    x, across = _axis(ratings, LEFT, RIGHT)
    y, up = _axis(ratings + tprs, BOTTOM, TOP)
    spots = {player: (x(rating), y(tpr)) for player, (rating, tpr) in points.items()}
    low, high = max(across[0], up[0]), min(across[-1], up[-1])
    shown = [player for player in winners if player in spots]
    others = [player for player in spots if player not in winners]
    return Scatter(
        [(tick, x(tick)) for tick in across],
        [(tick, y(tick)) for tick in up],
        (x(low), y(low), x(high), y(high)),
        [spots[player] for player in others if not player.notional],
        [spots[player] for player in others if player.notional],
        [spots[player] for player in shown],
        _labels(_to_be_named(analysis, shown), shown, spots),
    )


def _overlap(one: _Box, other: _Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _choices(text: str, mark: tuple[int, int]) -> list[tuple[float, _Box, NameTag]]:
    """The places for a name within the picture, each with its distance from the mark."""
    (x, y), width, found = mark, len(text) * _LETTER, []
    rises = range(-5 * _LINE, 9 * _LINE, _LINE)
    for rise, reach in product(rises, (-12, 12, -30, 30, -60, 60, -100)):
        left = x + reach - (width if reach < 0 else 0)
        box = (left, y - rise - _LINE / 2, left + width, y - rise + _LINE / 2)
        if box[0] > LEFT and box[2] < RIGHT + 8 and box[1] > 0 and box[3] < BOTTOM:
            start = x + reach + (2 if reach > 0 else -2)
            label = NameTag(text, start, y - rise + 4, mark, (x + reach, y - rise))
            found.append((1.5 * abs(rise) + abs(reach), box, label))
    return sorted(found)


def _best_place(
    text: str, mark: tuple[int, int], barred: list[_Box], marks: list[tuple[int, int]]
) -> tuple[_Box, NameTag] | None:
    """The place for a name that is nearest to its mark and hides the fewest others."""
    best, least = None, inf
    for distance, box, label in _choices(text, mark):
        if distance >= least:
            break
        if not any(_overlap(box, other) for other in barred):
            left, top, right, bottom = box[0] - 3, box[1] - 3, box[2] + 3, box[3] + 3
            hidden = len([x for x, y in marks if top < y < bottom and left < x < right])
            if (cost := distance + _HIDING_A_MARK * hidden) < least:
                best, least = (box, label), cost
    return best


def _labels(
    named: list[Player], winners: list[Player], spots: dict[Player, tuple[int, int]]
) -> list[NameTag]:
    """The names of some winners, placed from the top down. One that finds no room is left out."""
    taken: list[_Box] = []
    labels, marks = [], list(spots.values())
    for player in sorted(named, key=lambda player: spots[player][1]):
        name = player.name
        text = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        # A name next to another winner's mark would seem to be theirs.
        rivals = (spots[other] for other in winners if other is not player)
        barred = [*taken, *((x - 26, y - 5, x + 26, y + 5) for x, y in rivals)]
        if place := _best_place(text, spots[player], barred, marks):
            taken.append(place[0])
            labels.append(place[1])
    return labels


def above_expectation(analysis: Analysis) -> list[tuple[Player, float, int]]:
    """Those most above expectation, with their W − We and their bar's length in percent."""
    players = rankable(analysis.players, ABOVE_EXPECTATION, analysis.needed)
    gains = {player: gain for player in players if (gain := player.w_we or 0) >= _LEAST_GAIN}
    best = sorted(gains, key=lambda player: -gains[player])[:_MOST_BARS]
    return [(player, gains[player], round(100 * gains[player] / gains[best[0]])) for player in best]


def trend(tprs: Sequence[int]) -> list[tuple[int, int]]:
    """The points of a small line through a season's TPRs. A steady player looks steady."""
    width, height = 120, 28  # of its SVG
    middle, span = (max(tprs) + min(tprs)) / 2, max(_STEADY, max(tprs) - min(tprs))
    step = (width - 8) / max(1, len(tprs) - 1)
    return [
        (round(4 + n * step), round(height / 2 - (height - 8) * (tpr - middle) / span))
        for n, tpr in enumerate(tprs)
    ]
