"""Which cells add up several games, and which points can be byes."""

import pytest

from tests.support.small import GRID_GAMES
from tests.support.truth import codes, games, of_games, read


def test_one_slip_does_not_make_sums_of_three_points_a_win():
    event = read(
        "Name,Elo,1,2,3,4,Pts\nAl Ash,1900,*,3,3,3,9\nBo Bay,1850,0,*,3,3,6\n"
        "Cy Cox,1800,0,0,*,3,3\nDi Day,1750,0,0,1,*,0\n"
    )
    assert games(event)["al ash"][1] == [("bay bo", 1), ("cox cy", 1), ("day di", 1)]
    assert codes(event) == ["contradiction"]


def test_both_scores_in_a_cell_are_one_game_while_most_cells_are_still_empty():
    event = read(
        "Name,Elo,1,2,3,4\nAl Ash,1900,*,1-0,½-½,\nBo Bay,1850,0-1,*,1-0,\n"
        "Cy Cox,1800,½-½,0-1,*,\nDi Day,1750,,,,*\n"
    )
    assert games(event)["al ash"][1] == [("bay bo", 1), ("cox cy", 0.5)]


@pytest.mark.parametrize("cell", ["none", "0.8", "2025"])
def test_what_cannot_be_points_in_a_column_of_byes_is_no_bye(cell):
    event = read(
        "Name,Elo,1,2,3,Bye,Pts\nAlma Reed,2100,*,½,1,1,2.5\n"
        f"Ben Toft,1950,½,*,0,{cell},0.5\nCleo Marsh,1820,0,1,*,½,1.5\n"
    )
    assert (games(event), codes(event)) == (GRID_GAMES, [])
    assert of_games(event, "kind").count("bye") == 2
