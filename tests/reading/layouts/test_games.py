"""Which columns of a list of games hold the players, the result, the board and the date."""

import pytest

from crosstab import CrosstabError
from tests.support import containers, teams
from tests.support.named_games import FOUR_PLAYERS, HEADER, LIST, ROWS, results_of, rewritten
from tests.support.truth import by_name, codes, games, of_players, read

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


# The columns of a list of games that give each player's rating, title, club and team.


def test_the_table_of_a_match_and_its_board_are_not_one_for_each_player():
    league = teams.league()
    header, *rows = teams.game_list(league)
    table = [
        [row[0], str(game.match), *row[1:]] for game, row in zip(league.games, rows, strict=True)
    ]
    event = read(containers.csv([[header[0], "Table", *header[1:]], *table]))
    assert sorted(of_players(event, "board")) == sorted(league.places)


def test_a_column_of_names_is_not_also_the_clubs():
    event = read(rewritten("White name/club,Black name/club,Result", "{w},{b},{result}"))
    assert (event.size, any(of_players(event, "club"))) == (4, False)


def test_the_opponents_rating_under_another_word_is_the_same_rating():
    text = rewritten("Player,Rating,Opponent,Opponent Elo,Result", "{w},{wr},{b},{br},{result}")
    event = read(text + "Eli Frost,1500,Fay Holm,1400,1-0\n")
    assert by_name(event, "rating").items() >= {("Eli Frost", 1500), ("Fay Holm", 1400)}
    assert codes(event, "error", "warning", "note") == []


def test_fide_above_ratings_is_a_rating_and_no_id():
    header = "White,White DWZ,White FIDE,Black,Black DWZ,Black FIDE,Result"
    assert games(read(rewritten(header, "{w},1600,{wr},{b},1600,{br},{result}"))) == FOUR_PLAYERS


def test_a_clubs_initials_before_the_names_are_no_title():
    event = read(rewritten("Club,White,Club,Black,Result", "CM,{w},CM,{b},{result}"))
    assert (set(of_players(event, "club")), any(of_players(event, "title"))) == ({"CM"}, False)


def test_initials_without_a_header_are_no_titles_unless_most_are():
    text = rewritten(",White,,Black,Result", "NG,{w},NG,{b},{result}").replace("NG,Alma", "CM,Alma")
    assert not any(of_players(read(text), "title"))


@pytest.mark.parametrize("row", ["WFM,Eli Frost,1900,,Ben Toft", ",Ben Toft,1950,WFM,Eli Frost"])
def test_the_only_title_may_be_on_either_side(row):
    text = rewritten(",White,Elo,,Black,Elo,Result", ",{w},{wr},,{b},{br},{result}")
    titles = by_name(read(f"{text}{row},,1-0\n"), "title")
    assert {name: title for name, title in titles.items() if title} == {"Eli Frost": "WFM"}


def test_empty_boards_on_both_sides_do_not_hide_the_teams():
    event = read(
        "Board,Home,Player,Away,Player,Result\n"
        "1,Northgate,Alma Reed,Old Mill,Ben Toft,1-0\n"
        "2,Northgate,Cleo Marsh,Old Mill,Dan Ulven,0-1\n"
        "3,Northgate,Eli Frost,Old Mill,,+/-\n"
        "4,Northgate,,Old Mill,Fay Holm,-/+\n"
    )
    home = {name for name, team in by_name(event, "team").items() if team == "Northgate"}
    assert home == {"Alma Reed", "Cleo Marsh", "Eli Frost"}


# The game in each row of a list.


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


# The two columns of players, where no header names them.


OPENINGS = ["Sicilian", "French", "English", "Dutch", "Catalan", "Slav"]


def test_the_players_columns_are_those_with_names_in_common():
    lines = rewritten("", "{w},{wr},{b},{br},{result}").splitlines()
    text = "\n".join(map(",".join, zip(lines, OPENINGS, strict=True)))
    assert games(read(text)) == FOUR_PLAYERS


def test_one_round_without_a_header_may_have_two_byes():
    event = read(
        "Alma Reed,1-0,Dan Ulven\nBen Toft,0-1,Cleo Marsh\nEli Frost,1-0,bye\nFay Holm,1-0,bye\n"
    )
    winners = {name for name, points in by_name(event, "points").items() if points}
    assert winners == {"Alma Reed", "Cleo Marsh", "Eli Frost", "Fay Holm"}


def test_both_names_in_one_cell_do_not_play_against_the_opening():
    lines = rewritten("", "{w} ({wr}) - {b} ({br});{result}").splitlines()
    text = "\n".join(map(";".join, zip(lines, OPENINGS, strict=True)))
    assert games(read(text)) == FOUR_PLAYERS


def test_opponents_do_not_play_against_the_colours_beside_them():
    with pytest.raises(CrosstabError):
        read("Ben Toft,1-0,White\nCleo Marsh,0-1,Black\nDan Ulven,1-0,White\n")
