"""What the words above a column say."""

import pytest

from crosstab.reading.vocabulary import headers


@pytest.mark.parametrize("header", ["Rating", "FIDE rating", "National rating", "Starting Elo"])
def test_whose_rating_it_is_or_that_it_is_the_earlier_one_raises_no_doubt(header):
    assert headers.is_only_a_rating(header)


@pytest.mark.parametrize("header", ["Final rating", "Elo 2026"])
def test_any_other_word_or_a_year_may_mean_a_later_rating(header):
    assert not headers.is_only_a_rating(header)


@pytest.mark.parametrize(
    "row",
    ["1st Round,2nd Round,3rd Round,4th Round", "1a Ronda,2a Ronda", "1e ronde,2e ronde"],
)
def test_rounds_counted_in_ordinals_are_one_series(row):
    stems, numbers = zip(*map(headers.label, row.split(",")), strict=True)
    assert stems == (row.split()[-1].lower(),) * len(stems)
    assert numbers == tuple(range(1, len(stems) + 1))
