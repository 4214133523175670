"""The columns of a list of games that give each player's rating, title, club and team."""

import pytest

from tests.support import containers, teams
from tests.support.named_games import FOUR_PLAYERS, rewritten
from tests.support.truth import by_name, codes, games, of_players, read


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
