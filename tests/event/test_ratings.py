"""Where ratings come from: the table's columns, the user's word, and a list of players."""

import pytest

from crosstab import CrosstabError
from tests.support import containers, invented, layouts
from tests.support.small import CLUB, GAMES
from tests.support.truth import (
    by_name,
    codes,
    finding,
    games,
    of_players,
    read,
    told,
    true_games,
)

TWO_RATINGS = """\
No.;Name;RtgI;RtgN;1.Rd;2.Rd;TB1;TB2
1;Alma Reed;2100;2050;3w1;2b½;1890;1,5
2;Ben Toft;0;1950;4b1;1w½;1900;1,5
3;Cleo Marsh;1820;0;1b0;4w1;1900;1
4;Dan Ulven;1700;1730;2w0;3b0;1885;0
"""


def ratings(event):
    return list(by_name(event, "rating").values())


def test_fides_rating_comes_first_and_the_national_one_stands_in():
    event = read(TWO_RATINGS)
    assert ratings(event) == [2100, 1950, 1820, 1700]
    assert "Ben Toft" in finding(event, "fallback-rating").message
    assert of_players(event, "points") == [1.5, 1.5, 1, 0]


def test_the_rating_column_can_be_named():
    assert ratings(read(TWO_RATINGS, rating_column=["rtgn"])) == [2050, 1950, None, 1730]
    assert ratings(read(TWO_RATINGS, rating_column=["RtgN", "C"])) == [2050, 1950, 1820, 1730]
    with pytest.raises(CrosstabError, match='Did you mean "RtgN"'):
        read(TWO_RATINGS, rating_column=["RtgNN"])


@pytest.mark.parametrize("header", ["Loc Id", "Member No.", "Rp", "Opp. rating", "New rating"])
def test_what_only_looks_like_a_rating_is_not_taken(header):
    assert ratings(read(CLUB.replace("Rtg", header))) == [None] * 5


def test_an_unknown_header_is_told_by_its_cells_with_a_warning():
    event = read(CLUB.replace("Rtg", "Styrke"))
    assert (games(event), codes(event)) == (GAMES, ["rating-column"])


def test_a_column_can_be_given_its_role():
    event = read(CLUB.replace("Rtg", "Code"), columns={"Code": "rating"})
    assert (games(event), codes(event)) == (GAMES, [])


def test_a_notation_can_be_named():
    signs = "Name,1,2\nAl Reed,3w+,2b+\nBo Toft,4b+,1w-\nCy Marsh,1b-,4w+\nDi Ulven,2w-,3b-"
    assert len(games(read(signs))) == 4
    assert games(read(signs, notation="chess-results")) == {}


@pytest.mark.parametrize("save", [containers.csv, containers.xlsx, containers.html])
def test_a_starting_list_brings_ratings_and_columns(save):
    tournament = invented.swiss(20, 5)
    table = [
        [*row[:2], row[2].replace(",", ""), *row[5:]] for row in layouts.swiss_table(tournament)
    ]
    event = read(containers.csv(table), players=save(layouts.starting_list(tournament)))
    assert games(event) == true_games(tournament)
    assert sorted(of_players(event, "club")) == sorted(player.club for player in tournament.players)
    assert codes(event) == []


def test_the_lists_rating_replaces_the_tables_for_those_it_names():
    event = read(CLUB, players='Name,Rating\n"REED, Alma",2222\nTöft Ben,0\nCleo Marsch,1999\n')
    assert ratings(event) == [2222, None, 1820, 1700, None]
    unmatched = [f.message for f in told(event) if f.code == "not-listed"]
    assert len(unmatched) == 3
    assert 'If "Cleo Marsch" is the same person' in unmatched[0]


def test_namesakes_are_joined_by_fide_id_or_not_at_all():
    listed = "Name,FideID,Rating\nAlma Reed,9900001,1500\nAlma Reed,9900002,2300\n"
    assert ratings(read(CLUB, players=listed))[0] == 2100
    with_ids = CLUB.replace("Pts.", "Pts.,FideID").replace("2.5", "2.5,9900002")
    assert ratings(read(with_ids, players=listed))[0] == 2300


def test_a_list_without_players_is_refused_by_its_own_name():
    with pytest.raises(CrosstabError, match=r"list\.csv: no list of players"):
        read(CLUB, players="nothing here")
