"""The rounds, boards and byes of games that name their players."""

import pytest

from tests.support.named_games import FOUR_PLAYERS, HEADER, LIST, ROWS, results_of
from tests.support.truth import by_name, codes, finding, games, read


def in_rounds(*rounds):
    return HEADER + "".join(f"{own}{row[1:]}" for own, row in zip(rounds, ROWS, strict=True))


def test_a_game_that_costs_the_event_its_rounds_is_named():
    event = read(in_rounds(1, 1, 2, 2, 3, "?"))
    assert (games(event), event.has_rounds) == (FOUR_PLAYERS, False)
    assert "Cleo Marsh – Dan Ulven" in finding(event, "unused").message


@pytest.mark.parametrize(
    "rounds", ["11????", "12345?"], ids=["most games have none", "the games are only numbered"]
)
def test_no_game_is_blamed_where_there_would_be_no_rounds_anyway(rounds):
    event = read(in_rounds(*rounds))
    assert (games(event), event.has_rounds, codes(event)) == (FOUR_PLAYERS, False, [])


def test_several_players_may_have_a_bye_in_one_round():
    byes = ["Alma Reed,2100", "Ben Toft,1950", "Cleo Marsh,1820", "Dan Ulven,1700"]
    event = read(LIST + "".join(f"4,{player},bye,,½-½\n" for player in byes))
    assert (games(event), event.has_rounds) == (FOUR_PLAYERS, True)


@pytest.mark.parametrize("result", ["", "1-0"])
def test_a_word_for_a_bye_scores_what_the_user_says(result):
    text = LIST + f"4,Alma Reed,2100,Ledig,,{result}\n"
    assert results_of(text, "Alma Reed", marks={"Ledig": "half-bye"})[-1] == ("bye", 0.5)


def test_a_match_without_board_numbers_is_in_the_order_of_its_boards():
    event = read(
        "Round,White,White Team,Black,Black Team,Result\n"
        "1,Alma Reed,North,Ben Toft,South,1-0\n"
        "1,Dan Ulven,South,Cleo Marsh,North,½-½\n"
        "2,Ben Toft,South,Alma Reed,North,1-0\n"
        "2,Cleo Marsh,North,Dan Ulven,South,1-0\n"
    )
    boards = {"Alma Reed": 1, "Ben Toft": 1, "Cleo Marsh": 2, "Dan Ulven": 2}
    assert by_name(event, "board") == boards
