"""Where the gaps belong in rows that only spaces part."""

import pytest

from crosstab.sources import pasted
from crosstab.sources.grid import Lines
from tests.support import containers
from tests.support.small import rows


def cut(table):
    (grid,) = pasted.split(Lines.numbered(containers.pasted(table).decode().splitlines()), "Rd")
    return grid.rows


@pytest.mark.parametrize(
    "text",
    [
        "1,Al Ash,1900,2w1,3b1,2\n2,Bo Bay,1800,1b0,,0",
        "1,Al Ash,1900,2w1,3b1,2,1950\n2,Bo Bay,1800,1b0,,0.5",
        "1,Al Ash,1900,2w1,3b1,2,1950\n2,Bo Bay,1800,1b0,,½",
        "1,Al Ash,1900,NOR,Old Mill,2w1,1\n2,Bo Bay,1800,,Riverside,1b0,0",
    ],
    ids=["a round", "points with a decimal", "half a point", "a federation"],
)
def test_a_short_rows_cells_go_under_those_that_look_like_them(text):
    assert cut(rows(text)) == rows(text)


def test_a_row_of_very_many_games_loses_none():
    table = [["1", "Al Ash", *["2w1"] * 70], ["2", "Bo Bay", *["1b0"] * 70]]
    assert cut(table) == table
