"""The means that all matching of people and of events shares."""

from crosstab.base import names
from crosstab.base.sameness import Games

SIDES = [("ash", "bay", 2), ("bay", "ash", 0), ("ash", "cox", 1), ("cox", "ash", 1)]


def test_an_overlap_is_of_the_fewer_games():
    others = [Games(SIDES[:2]), Games([SIDES[0], ("bay", "cox", 2)]), Games()]
    assert [Games(SIDES).overlap(other) for other in others] == [1, 0.5, 0]


def test_what_is_unknown_of_either_person_is_no_difference():
    one, other = {"id": "7", "born": 1990, "team": ""}, {"id": None, "born": 1991, "team": "Mill"}
    assert names.differences(one, other) == names.differences(other, one) == ["born"]
