"""Cells that only look like a result of some notation."""

import pytest

from crosstab.reading.vocabulary import notations
from tests.support.small import CLUB, GRID_GAMES
from tests.support.truth import finding, games, read


@pytest.mark.parametrize("cell", ["#w1", "4@1"])
def test_a_slip_of_the_shift_key_is_no_result(cell):
    assert notations.meanings(cell) == {}
    assert cell in finding(read(CLUB.replace("4w1", cell)), "unreadable").message


def test_a_ruled_line_in_a_grids_cell_is_no_run_of_games():
    assert not any(notation.read("=" * 30) for notation in notations.for_grids())


def test_a_stroke_among_scores_is_not_taken_for_an_empty_cell():
    text = (
        "Name,Elo,1,2,3\nAlma Reed,2100,*,/,1-0\nBen Toft,1950,/,*,0-1\nCleo Marsh,1820,0-1,1-0,*\n"
    )
    assert games(read(text)) == GRID_GAMES


@pytest.mark.parametrize("cell", ["-BYE", "bye -"])
def test_the_minus_beside_a_bye_is_its_score_and_no_padding(cell):
    assert {result.halves for result in notations.meanings(cell).values()} == {0}
