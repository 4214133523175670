"""Lists in which a row adds up several games between its two players."""

import pytest

from crosstab import CrosstabError
from tests.support.named_games import results_of, rewritten
from tests.support.truth import by_name, codes, read

SUMS = ("½-1½", "1-1", "2-0")
TWO_GAMES = rewritten("Round,White,Black,Result", "{round},{w},{b},{result}", SUMS)
POINTS = {"Alma Reed": 4, "Ben Toft": 2.5, "Cleo Marsh": 3.5, "Dan Ulven": 2}


def test_half_of_the_matches_may_be_still_to_play():
    played = rewritten("White,Black,Result", "{w},{b},{result}", SUMS)
    event = read(played + rewritten("", "{b},{w},"))
    assert (by_name(event, "points"), event.facts.summed) == (POINTS, True)


def test_rating_points_are_not_the_scores_of_a_match():
    header = "White,Rating points,Score,Black,Rating points,Score"
    lines = rewritten("", "{w},{wr},{b},{br},{result}", ("½,1½", "1,1", "2,0")).splitlines()
    rows = ("{0},{1},{4},{2},{3},{5}".format(*line.split(",")) for line in lines)
    assert by_name(read("\n".join([header, *rows])), "points") == POINTS


def test_a_bye_is_worth_as_many_games_as_a_match():
    assert results_of(TWO_GAMES + "3,Eli Frost,bye,2\n", "Eli Frost")[-2:] == [("bye", 1)] * 2


def test_two_nil_among_matches_of_four_games_is_not_one_win():
    text = rewritten("White,Black,Result", "{w},{b},{result}", ("1½-2½", "2-2", "3-1"))
    assert codes(read(text)) == []
    event = read(text + "Eli Frost,Ben Toft,2-0\n")
    assert codes(event, "error")


def test_one_score_among_remarks_makes_no_column_of_sums():
    text = rewritten("White,Black,Result", "{w},{b},see the notice board")
    with pytest.raises(CrosstabError):
        read(text + "Ben Toft,Alma Reed,1½-½\n")
