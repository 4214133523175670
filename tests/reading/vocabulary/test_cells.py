"""What the cells beside the results say."""

import pytest

from crosstab.reading.vocabulary import cells


@pytest.mark.parametrize("text", ["9999", "4001"])
def test_a_number_above_4000_is_no_rating(text):
    assert cells.rating(text) is None


@pytest.mark.parametrize("text", ["19OO", "185o"])
def test_a_letter_for_a_nought_does_not_leave_a_shorter_rating(text):
    assert cells.rating(text) is None


@pytest.mark.parametrize(
    ("header", "column", "woman"),
    [
        ("Sexo", "V,M,M", "M"),
        ("Sexo", "H,M,H", "M"),
        ("Sexo", ",M,", "M"),
        ("Sex", "V,M,V,", "M"),
        ("Sex", "M,V,M,", "V"),
        ("Geslacht", "V,M,V", "V"),
    ],
    ids=["varón", "hombre", "only women marked", "fewer M", "fewer V", "vrouw"],
)
def test_m_is_a_woman_in_spanish_and_a_man_in_dutch(header, column, woman):
    meanings = cells.sexes(header, column.split(",")).meanings
    assert [cell for cell, sex in meanings.items() if sex == "w"] == [woman]
