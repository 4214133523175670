"""Results that a spreadsheet or a wrong encoding has changed."""

import pytest

from tests.support.named_games import FOUR_PLAYERS, LIST
from tests.support.small import CLUB, GAMES, GRID, GRID_GAMES, with_rounds
from tests.support.truth import codes, games, read


@pytest.mark.parametrize(
    "day", ["2025-01-02", "2025-02-01 00:00:00", "1/2/2025", "01.02.25", "01.02.", "45689"]
)
def test_a_draw_typed_as_1_over_2_that_became_a_date(day):
    event = read(GRID.replace("½", day))
    assert games(event) == GRID_GAMES
    assert "repaired" in codes(event, "warning", "note")


def test_a_win_typed_as_1_0_that_became_january_2000():
    assert games(read(LIST.replace("1-0", "2000-01-01"))) == FOUR_PLAYERS


@pytest.mark.parametrize("sign", ["\ufffd", "«"])
def test_a_half_that_a_wrong_encoding_garbled(sign):
    assert games(read(LIST.replace("½", sign))) == FOUR_PLAYERS


def test_a_half_that_became_a_question_mark():
    event = read(CLUB.replace("½", "?"))
    assert games(event) == GAMES
    assert "repaired" in codes(event, "warning", "note")


def test_a_win_or_a_draw_whose_sign_a_spreadsheet_swallowed():
    # Typed as +4, =2 and so on.
    text = with_rounds("4|2|+F3", "5|1|-4", "+BYE|5|-F1", "-1|=BYE|2", "-2|-3|--")
    assert games(read(text)) == GAMES
