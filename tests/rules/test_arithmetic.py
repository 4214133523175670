"""The tables and formulas, clause by clause."""

from fractions import Fraction
from math import floor

import pytest

from benchmarks import likely_range
from crosstab.rules import performance, rating, tables
from tests.support import published


def test_b02_8_1_1_is_the_whole_dp_table():
    assert list(tables.DP) == [int(dp) for dp in published.DP.split()]


def test_b02_8_1_2_is_the_whole_pd_table():
    bounds = [tuple(map(int, span.split("-"))) for span in published.PD.split()] + [(736, 3000)]
    assert len(bounds) == 51
    for hundredths, (low, high) in enumerate(bounds, 50):
        gaps = range(low, high + 1)
        assert {(tables.expectation(gap), tables.expectation(-gap)) for gap in gaps} == {
            (hundredths, 100 - hundredths)
        }


@pytest.mark.parametrize(
    ("ratings", "score", "ra", "tpr", "linear"),
    [
        ([1800, 1900, 2000, 2100], 3, 1950, 2143, 2150.0),
        ([1850, 1920, 2010, 1760, 1885, 1990, 2050], 4.5, 1924, 2026, 2037.9),
        ([1800, 1900, 2000, 2100], 4, 1950, 2750, 2350.0),
        ([2000, 2100, 2200], 0, 2100, 1300, 1700.0),
        ([1800] * 7, 4, 1800, 1850, 1857.1),  # floats take the wrong row for these three
        ([1800] * 6, 3.5, 1800, 1857, 1866.7),
        ([1800] * 9, 2.5, 1800, 1634, 1622.2),
        ([1800] * 8, 5, 1800, 1895, 1900.0),  # 62.5% is 63
        ([1800, 1801], 1, 1801, 1801, 1800.5),  # and 1800.5 is 1801
    ],
)
def test_c07_10_1_and_10_2_tpr_is_ra_plus_dp(ratings, score, ra, tpr, linear):
    found = performance.against(ratings, int(2 * score))
    assert (found.ra, found.tpr, found.linear) == (ra, tpr, linear)
    assert found.notional == (score in (0, len(ratings)))


def test_every_score_is_rounded_half_up():
    for games in range(1, 41):
        for halves in range(2 * games + 1):
            exact = Fraction(100 * halves, 2 * games)
            assert performance.against([1500] * games, halves).percent == floor(
                exact + Fraction(1, 2)
            )


def test_c07_10_4_averages_round_half_up():
    assert performance.average([1812, 1813]) == 1813


@pytest.mark.parametrize(
    ("own", "opponent", "standard", "hundredths"),
    [(2649, 2000, True, 92), (2650, 2000, True, 99), (2650, 2000, False, 92),
     (2000, 2650, True, 8), (2650, 3100, True, 6)],
)  # fmt: skip
def test_b02_8_3_1_the_400_point_rule(own, opponent, standard, hundredths):
    assert rating.expected(own, opponent, standard) == hundredths


@pytest.mark.parametrize(
    ("own", "opponent", "standard", "rated"),
    [(2601, 2001, False, False), (2001, 2601, False, False), (2601, 2002, False, True),
     (2600, 1900, False, True), (2700, 1900, True, True)],
)  # fmt: skip
def test_rapid_7_3_1_the_600_point_rule(own, opponent, standard, rated):
    assert rating.is_rated(own, opponent, standard) == rated


@pytest.mark.parametrize(
    ("own", "age", "k"),
    [(2400, 15, 10), (2399, None, 20), (2299, 18, 40), (2300, 18, 20), (2299, 19, 20)],
)
def test_b02_8_3_3_k(own, age, k):
    assert rating.estimated_k(own, age) == k


def test_b02_8_3_3_k_times_games_is_at_most_700():
    assert [rating.limited_k(20, games) for games in (35, 36, 39)] == [20, 19, 17]


@pytest.mark.parametrize(
    ("opponents", "score", "first", "reason"),
    [
        ([1902, 1877, 1884, 2012, 1832], 3, 1922, "1872 + 50 = 1922"),  # on FIDE's list
        ([2400] * 5, 4, 2200, "= 2387"),
        ([1420] * 5, 0.5, None, "= 1299"),
        ([1700] * 5, 0, None, "zero score"),
        ([1700] * 4, 2, None, "5 needed"),
    ],
)
def test_b02_8_2_first_rating(opponents, score, first, reason):
    found = rating.first_rating(len(opponents), int(2 * score), sum(opponents))
    assert found.rating == first
    assert reason in str(found.reason)


def test_plain_elo():
    assert rating.plain_expected(1450, 1600) == pytest.approx(0.297, abs=0.0005)
    assert rating.plain_expected(2000, 1600) == pytest.approx(10 / 11)


def test_the_likely_range_holds_the_tpr_and_is_open_at_the_extremes():
    assert performance.likely_range(performance.against([1800] * 5, 0))[0] is None
    assert performance.likely_range(performance.against([1800] * 5, 10))[1] is None
    for halves in range(1, 18):
        found = performance.against([1800] * 9, halves)
        low, high = performance.likely_range(found)
        assert low < found.tpr < high


@pytest.mark.parametrize("games", [5, 9])
def test_the_likely_range_holds_the_strength_about_as_often_as_stated(games):
    held = [likely_range.coverage(field, games, 1000)[0] for field in likely_range.FIELDS]
    assert abs(sum(held) / len(held) - performance.LIKELY) < 3
    assert all(abs(each - performance.LIKELY) < 10 for each in held)
