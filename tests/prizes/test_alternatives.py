"""The warning when another reading of the regulations would name another winner."""

import pytest

from tests.support.analysed import EIGHT, prize_file, report, said

# Amy: 2/3 against 1900, 1900 and an unrated player. Ben: 2/3 against 1800.
TWO = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd
1,Amy,{own},3w1,4b{0},5w1
2,Ben,1800,6w1,7b0,8w1
3,Cas,{first},1b0,-0,-0
4,Dee,1900,-0,1w{1},-0
5,Eli,{third},-0,-0,1b0
6,Fay,{theirs},2b0,-0,-0
7,Gus,{theirs},-0,2w1,-0
8,Hal,{theirs},-0,-0,2b0
"""


def two(results="01", own=1800, first=1900, third=1900, theirs=1800):
    return TWO.format(*results, own=own, first=first, third=third, theirs=theirs).encode()


def warnings(table, *prizes, rules=None, **options):
    event = report(table, prizes=prize_file(*prizes, **rules or {}), **options)
    return said(event, "winner-depends")


def test_nothing_is_said_when_all_readings_agree():
    assert warnings(two()) == []


def test_unrated_opponents():
    table = two(third=0)  # Amy has 1733 + 125, or without Eli 1900; Ben has 1750 + 125
    table = table.replace(b"Fay,1800", b"Fay,1650")
    (message,) = warnings(table)
    assert "unrated opponents left out, it would go to Amy, not to Ben" in message
    assert warnings(table, unrated=1400) == warnings(table, rules={"unrated": "skip"}) == []


def test_unrated_opponents_decide_who_has_games_enough_for_w_we():
    prize = {"name": "P", "by": "w-we", "min_games": 3}
    found = warnings(two("10", third=0), prize, by="w-we")
    assert ["left out, it would go to Ben, not to Amy" in message for message in found] == [True]


def test_the_cap():
    table = two(own=2300, third=1500)  # capped, Amy's opponents are 1900 and not 1767
    (message,) = warnings(table)
    assert "capped at 400 points from the player, it would go to Amy, not to Ben" in message
    assert warnings(table, cap="none") == warnings(table, rules={"cap": 400}) == []


def test_a_notional_100_percent():
    table = two("10", theirs=2200)  # 1900 + 800, or + 400, against 2200 + 125
    (message,) = warnings(table)
    assert "notional Ra + 800, it would go to Ben, not to Amy" in message
    assert warnings(table, {"name": "P", "settled": True}) == []


@pytest.mark.parametrize(
    ("by", "change"), [("gain", "Lu Zane, not to Ann Tate"), ("w-we", "Ann Tate, not to Lu Zane")]
)
def test_gain_against_w_we(by, change):
    prize = {"name": "P", "by": by}
    assert change in warnings(EIGHT, prize)[0]
    assert warnings(EIGHT, prize | {"settled": True}) == []
    assert not any("instead of W" in m or "instead of TPR" in m for m in warnings(EIGHT, by=by))


def test_a_prize_by_points_hangs_on_none_of_these():
    assert warnings(two("10", own=2300, third=0), {"name": "P", "by": "points"}) == []
