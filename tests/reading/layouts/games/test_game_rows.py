"""The game in each row of a list."""

from tests.support.named_games import FOUR_PLAYERS, HEADER, ROWS, results_of, rewritten
from tests.support.truth import by_name, codes, games, read


def test_a_week_without_play_does_not_cost_the_list_its_rounds():
    event = read("".join([HEADER, *ROWS[:4], "Easter,-,,-,,no play\n", *ROWS[4:]]))
    assert (games(event), event.has_rounds, codes(event)) == (FOUR_PLAYERS, True, [])


def test_blacks_score_alone_is_no_win_for_white():
    header = "White,Black,White score,Black score"
    text = rewritten(header, "{w},{b},{result}", ("0,1", "½,½", "1,0")) + "Eli Frost,Ben Toft,,1\n"
    assert ("played", 1) not in results_of(text, "Eli Frost")


def test_a_reserve_with_one_game_plays_for_the_team_that_the_opponent_does_not():
    event = read(
        "Round,Home team,Away team,Board,White,Black,Result\n"
        "1,Northgate,Old Mill,1,Alma Reed,Ben Toft,1-0\n"
        "1,Northgate,Old Mill,2,Dan Ulven,Cleo Marsh,1-0\n"
        "2,Old Mill,Quay,1,Ben Toft,Eli Frost,0-1\n"
        "2,Old Mill,Quay,2,Fay Holm,Dan Ulven,1-0\n"
        "3,Quay,Northgate,1,Eli Frost,Alma Reed,½-½\n"
        "3,Quay,Northgate,2,Gus Wick,Fay Holm,0-1\n"
    )
    teams = by_name(event, "team")
    assert (teams["Cleo Marsh"], teams["Gus Wick"]) == ("Northgate", "Northgate")
