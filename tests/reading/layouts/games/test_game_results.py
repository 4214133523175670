"""When a column of a list of games holds the results."""

import pytest

from tests.support.named_games import FOUR_PLAYERS, results_of, rewritten
from tests.support.truth import games, read

RETURNS = "{b},{br},{w},{wr},{result}"


def test_the_user_explains_one_x_two_as_on_the_pools():
    text = rewritten("White,Elo,Black,Elo,Toto", "{w},{wr},{b},{br},{result}", "2X1")
    assert games(read(text, marks={"1": "win", "X": "draw", "2": "loss"})) == FOUR_PLAYERS


@pytest.mark.parametrize("open_", ["", "-", "*"])
def test_half_of_the_games_may_be_still_to_play(open_):
    played = rewritten("Player,Elo,Player,Elo,Result", "{w},{wr},{b},{br},{result}")
    assert games(read(played + rewritten("", RETURNS, [open_] * 3))) == FOUR_PLAYERS


def test_half_of_the_winners_may_be_still_to_come():
    header, results = "White,Elo,Black,Elo,Winner", ("Black", "Draw", "White")
    played = rewritten(header, "{w},{wr},{b},{br},{result}", results)
    assert games(read(played + rewritten("", RETURNS, [""] * 3))) == FOUR_PLAYERS


def _second_round(points, byes):
    """After a first round, the pairings of the next, with the points so far on each board."""
    firsts = ("Al", "Bo", "Cy", "Di", "Ed", "Flo")
    names = [f"{first} {last}" for last in ("Reed", "Toft") for first in firsts]
    header, boards = "White,Pts.,Result,Pts.,Black", len(points)
    first = [f"{names[at]},0,½-½,0,{names[at + 6]}" for at in range(6)]
    second = [f"{names[2 * at]},{own},,{own},{names[2 * at + 1]}" for at, own in enumerate(points)]
    second += [f"{name},½,,,bye" for name in names[2 * boards :][:byes]]
    return "\n".join(["Round 1", header, *first, "Round 2", header, *second])


@pytest.mark.parametrize(
    ("points", "byes"), [("1½½½½0", 0), ("1½", 0), ("1", 1)], ids=["most boards", "half", "a bye"]
)
def test_half_a_point_so_far_is_no_draw(points, byes):
    assert results_of(_second_round(points, byes), "Al Reed")[1] == ("unfinished", None)
    assert len(games(read(_second_round(points, byes)))["cy reed"][1]) == 1
