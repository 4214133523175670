import pytest

from crosstab.base import numbers


@pytest.mark.parametrize("text", ["3", "3.", "=3", "3rd", "3º", "3.º", "3°", "3e", "3-5", "T3"])
def test_a_place_as_people_print_it(text):
    assert numbers.place(text) == 3


@pytest.mark.parametrize("text", ["4.5", "4,5", "4½", "4 1/2", "4½/7", "4,5 Pkt."])
def test_points_as_people_print_them(text):
    assert numbers.points(text) == 4.5
