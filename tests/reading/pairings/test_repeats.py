"""Games that are listed twice."""

from tests.support.named_games import FOUR_PLAYERS, HEADER, LIST, ROWS, rewritten, without_rounds
from tests.support.truth import codes, finding, games, read, told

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
