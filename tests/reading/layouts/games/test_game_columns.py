"""Which columns of a list of games hold the players, the result, the board and the date."""

import pytest

from crosstab import CrosstabError
from tests.support.named_games import FOUR_PLAYERS, LIST, results_of, rewritten
from tests.support.truth import by_name, codes, games, read

ROUND_ONE = {"Alma Reed": 1, "Dan Ulven": 0, "Ben Toft": 0.5, "Cleo Marsh": 0.5}


def test_a_teams_name_is_not_a_players():
    header = "White team name,White,Elo,Black team name,Black,Elo,Result"
    text = rewritten(header, "Northgate,{w},{wr},Old Mill,{b},{br},{result}")
    assert games(read(text)) == FOUR_PLAYERS


def test_a_players_number_is_not_their_name():
    header = "White player no.,White,Elo,Black player no.,Black,Elo,Result"
    assert games(read(rewritten(header, "1,{w},{wr},2,{b},{br},{result}"))) == FOUR_PLAYERS


def test_round_one_and_a_rating_of_nought_are_no_win():
    event = read(
        "Round,White,Elo,Black,Elo,Result\n1,Alma Reed,0,Dan Ulven,0,1-0\n"
        "1,Ben Toft,0,Cleo Marsh,0,0-1\n1,Eli Frost,0,Fay Holm,0,\n"
    )
    points = by_name(event, "points")
    assert (points["Ben Toft"], points["Cleo Marsh"], points["Eli Frost"]) == (0, 1, 0)


def test_the_players_own_column_does_not_name_the_winner():
    text = rewritten(
        "Player / points,Elo,Opponent,Opponent Elo,Score", "{w},{wr},{b},{br},{result}", "0½1"
    )
    assert games(read(text)) == FOUR_PLAYERS


def test_each_side_may_have_a_result_of_its_own():
    header = "White,Black,White result,Black result"
    text = rewritten(header, "{w},{b},{result}", ("0,1", "0.5,0", "1,0"))
    assert results_of(text, "Ben Toft")[0] == ("played", 0.5)
    assert results_of(text, "Cleo Marsh")[0] == ("played", 0)


def test_the_two_scores_of_a_game_are_not_the_points_before_a_round():
    event = read(
        "White,Black,White score,Black score\nAlma Reed,Dan Ulven,1,0\nBen Toft,Cleo Marsh,½,½\n"
    )
    assert by_name(event, "points") == ROUND_ONE


def test_the_players_places_in_their_lists_are_not_the_board_of_a_pairing():
    event = read(
        "White,White board,Black,Black board,Result\n"
        "Alma Reed,1,Dan Ulven,2,1-0\nBen Toft,3,Cleo Marsh,3,½-½\n"
    )
    assert by_name(event, "points") == ROUND_ONE


@pytest.mark.parametrize("win", ["1-0", "2000-01-01"], ids=["as typed", "made a date"])
def test_the_same_result_on_another_day_is_another_game(win):
    text = rewritten("White,Black,Result,Date", "{w},{b},{result},2025-03-04", ("0-1", "½-½", win))
    again = f"Alma Reed,Dan Ulven,{win},2025-03-11\n"
    assert by_name(read(text + again), "points")["Dan Ulven"] == 1
    assert len(games(read(text + again))["dan ulven"][1]) == 4


def test_a_column_headed_result_must_hold_at_least_one():
    with pytest.raises(CrosstabError):
        read(rewritten("White,Black,Result", "{w},{b},see the notice board"))


def test_a_blank_card_of_opponents_adds_no_games():
    card = "Player,Opponent,Result\nAlma Reed,Ben Toft,\nCleo Marsh,Dan Ulven,\n"
    event = read(f"{LIST}\nRound 4\n{card}")
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])
