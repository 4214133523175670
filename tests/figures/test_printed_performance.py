"""A file's own performance column, as other programs work it out."""

from fractions import Fraction
from math import floor

import pytest

from tests.support import containers, invented, layouts, published
from tests.support.analysed import report, said

EVENT = invented.swiss(40, 5, 3, unrated=0.15)
DP = [int(dp) for dp in published.DP.split()]


def figure(at, unrated=1400, cap=None, way="FIDE"):
    own = EVENT.players[at].rating
    games = [(EVENT.players[e.opponent].rating or unrated, e.halves) for e in EVENT.played(at)]
    games = [(r, halves) for r, halves in games if r]
    if not games:
        return 0
    ratings = [min(own + cap, max(own - cap, r)) if cap and own else r for r, _ in games]
    mean = Fraction(sum(ratings), len(games))
    percent = Fraction(50 * sum(halves for _, halves in games), len(games))
    if way in ("677", "interpolated"):
        percent = min(99, max(1, percent))
    row, half = floor(percent), Fraction(1, 2)
    if way == "interpolated":
        return round(mean + DP[row] + (percent - row) * (DP[row + 1] - DP[row]))
    if way == "linear":
        return round(mean + 8 * (percent - 50))
    return floor(mean + half * (way != "down")) + DP[floor(percent + half)]


def note(printed):
    header, *rows = layouts.swiss_table(EVENT, by_rank=False)
    table = [[*header, "Rp"], *([*row, str(printed(at))] for at, row in enumerate(rows))]
    (message,) = said(report(containers.csv(table)), "printed-performance")
    return message


@pytest.mark.parametrize(
    ("convention", "words"),
    [
        ({}, "agrees with the TPR for all 40"),
        ({"unrated": None}, "leaves unrated opponents out and has no cap: 40 of 40"),
        ({"unrated": 1000, "cap": 400}, "as 1000 and caps at 400: 40 of 40"),
        ({"cap": 400, "way": "677"}, "takes ±677"),
        ({"cap": 400, "way": "interpolated"}, "interpolates"),
        ({"cap": 350, "way": "down"}, "rounds Ra down"),
        ({"way": "linear"}, "linear formula"),
    ],
)
def test_the_convention_is_named(convention, words):
    assert words in note(lambda at: figure(at, **convention))


def test_no_convention_is_claimed_for_figures_that_none_gives():
    assert note(lambda at: figure(at) + 17).endswith("none of the usual conventions reproduces it.")


def test_a_convention_that_fits_only_some_is_called_the_nearest():
    message = note(lambda at: figure(at, way="linear") + 17 * (at % 2))
    assert "reproduces it. The nearest uses the linear formula" in message


def test_a_printed_zero_is_no_figure():
    assert "all 30 players" in note(lambda at: figure(at) if at < 30 else 0)
