"""The rounds, boards and byes of games that name their players."""

import pytest

from tests.support.named_games import (
    FOUR_PLAYERS,
    HEADER,
    LIST,
    ROWS,
    results_of,
    rewritten,
    without_rounds,
)
from tests.support.truth import by_name, codes, finding, games, read, told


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


# Games that are listed twice.


BARE = without_rounds(LIST)
COPY = without_rounds(ROWS[0])
RETURNS = rewritten("", "{b},{br},{w},{wr},{result}")


def count(event):
    return len(games(event)["alma reed"][1])


def test_the_same_game_in_the_same_round_counts_once():
    event = read(LIST + ROWS[0])
    assert games(event) == FOUR_PLAYERS
    assert finding(event, "game-twice").where.startswith("line 8")
    assert count(read(HEADER + ROWS[0] + ROWS[1] + ROWS[0])) == 1


def test_without_rounds_a_copy_is_dropped_from_a_complete_round_robin():
    event = read(BARE + COPY)
    assert games(event) == FOUR_PLAYERS
    assert "line 2" in finding(event, "game-twice").message
    assert count(read(BARE + RETURNS + COPY)) == 6


def test_a_whole_list_pasted_twice_is_told_in_few_words():
    event = read(BARE + without_rounds("".join(ROWS)))
    assert games(event) == FOUR_PLAYERS
    assert [one.message[:13] for one in told(event) if one.code == "game-twice"][5:] == [
        "The same goes"
    ]


def test_elsewhere_both_count_with_a_warning():
    event = read(without_rounds(HEADER + "".join(ROWS[:5])) + COPY)
    assert count(event) == 4
    assert "Both count" in finding(event, "game-twice").message


def test_one_pair_that_meets_again_in_a_round_robin_is_pointed_out():
    event = read(BARE + "Dan Ulven,1700,Alma Reed,2100,0-1\n")
    assert (count(event), codes(event)) == (4, ["game-twice"])


def test_a_second_cycle_is_no_copy_even_when_half_played():
    assert codes(read(BARE + RETURNS)) == []
    assert codes(read(BARE + "".join(RETURNS.splitlines(keepends=True)[:2]))) == []


def test_games_on_different_days_are_no_copies():
    text = rewritten("Date,White,Black,Result", "2025-03-0{round},{w},{b},{result}")
    assert count(read(text + "2025-03-09,Alma Reed,Dan Ulven,1-0\n")) == 4


def test_results_repeat_in_a_match():
    for text in (HEADER + ROWS[0] * 3, without_rounds(HEADER + ROWS[0] * 3)):
        event = read(text)
        assert (count(event), codes(event)) == (3, [])


def test_without_colours_two_cycles_may_look_alike():
    own = rewritten("", "{w},{wr},{b},{result}", "0½1")
    assert count(read("Player,Rating,Opponent,Result\n" + own + own)) == 6


def test_a_match_has_a_game_in_each_round():
    assert read(HEADER + "".join(f"{number}{ROWS[0][1:]}" for number in (1, 2, 3))).has_rounds


def test_a_bye_does_not_keep_a_round_robin_from_being_complete():
    event = read(BARE + "Dan Ulven,1700,bye,,1-0\n" + COPY)
    assert games(event) == FOUR_PLAYERS


def test_two_games_of_unknown_rounds_are_not_of_the_same_round():
    play_off = "?,Alma Reed,2100,Ben Toft,1950,1-0\n"
    assert count(read(HEADER + "".join(ROWS[:4]) + play_off * 2)) == 4
