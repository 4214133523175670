"""What holds for every condition and measure, because each is defined in one place."""

import pickle

import pytest

from crosstab.base.measures import MEASURES, UPSET_OR_DRAW
from crosstab.prizes import keys
from crosstab.prizes.conditions import CONDITIONS
from tests.support.analysed import EIGHT
from tests.support.standings import by_points, decided, paid, sections_of, standings


@pytest.mark.parametrize("kind", CONDITIONS)
def test_a_condition_is_compared_by_every_one_of_its_keys(kind):
    compared = set(kind.__struct_fields__)
    assert compared == set(keys.of(kind))
    assert all(kind(**{name: "other"}) != kind() for name in compared)


def test_prizes_that_differ_in_one_condition_are_judged_apart():
    prizes = by_points("A", 10, stack=True), by_points("B", 5, stack=True, min_points=4)
    assert paid(*decided(standings(("Ann", 3, 1800)), *prizes)) == {"Ann": 10}


@pytest.mark.parametrize("measure", [*MEASURES.values(), UPSET_OR_DRAW])
def test_a_measure_is_itself_in_another_process(measure):
    assert pickle.loads(pickle.dumps(measure)) is measure


def test_a_prize_list_can_come_from_another_process():
    prize = by_points("A", 30, 20, ties=["more-games", "tpr", "BH"], require="last-round")
    (found,) = decided(sections_of(EIGHT), prize)
    assert paid(pickle.loads(pickle.dumps(found))) == paid(found) != {}
