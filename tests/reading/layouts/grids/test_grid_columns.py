"""Which columns make up a grid, and whose column each one is."""

import pytest

from crosstab.base.findings import Refusal
from tests.support.small import GRID, GRID_GAMES
from tests.support.truth import codes, games, read


def test_a_grid_of_two_players_needs_a_header():
    match = "Al Ash,1900,*,1\nBo Bay,1800,0,*"
    assert games(read("Name,Elo,1,2\n" + match))["al ash"] == (1900, [("bay bo", 1)])
    with pytest.raises(Refusal):
        read(match)


def test_columns_go_by_their_numbers_in_any_order():
    event = read("No,Name,Elo,3,1,2\n1,Al Ash,1900,1,,½\n2,Bo Bay,1850,,½,\n3,Cy Cox,1800,,0,")
    assert games(event)["al ash"][1] == [("bay bo", 0.5), ("cox cy", 1)]


def test_numbered_columns_are_not_taken_from_left_to_right_as_well():
    event = read("No,Name,Elo,3,2,1\n1,Al Ash,1900,,,\n2,Bo Bay,1850,1,,\n3,Cy Cox,1800,,0,")
    assert games(event) == {"bay bo": (1850, [("cox cy", 1)]), "cox cy": (1800, [("bay bo", 0)])}


def test_the_blanks_after_a_player_has_left_are_no_diagonal():
    with pytest.raises(Refusal):
        read("Name,Elo,R1,R2,R3\nAl Ash,1900,1,½,\nBo Bay,1850,0,,\nCy Cox,1800,,,")


def test_beside_numbered_columns_a_word_heads_no_missing_player():
    header, *body = (line.rpartition(",")[0] for line in GRID.splitlines())
    event = read("\n".join([f"{header},Paid", *(f"{line},1" for line in body)]))
    assert (games(event), codes(event)) == (GRID_GAMES, [])
