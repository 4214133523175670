"""Prizes for boards and teams."""

import pytest

from crosstab.base.findings import CrosstabError
from tests.support.analysed import EIGHT, awards, prize_file, report, said
from tests.support.standings import LEAGUE

# Bay and Cob never sit in one match, so either may be the reserve.
OPEN_ORDER = LEAGUE.replace(b"Quay,Bay,1900,Mill,1/2", b"Quay,Ash,2000,Mill,1/2")


def judged(table=LEAGUE, **keys):
    return report(table, prizes=prize_file({"name": "P", "by": "percent", **keys}))


def winners(**keys):
    return {award[0]: award[2] for award in awards(judged(**keys))}


def test_a_prize_for_each_board_goes_by_the_place_in_the_list():
    assert winners(per="board") == {"P (1)": "Ash", "P (2)": "Bay", "P (3)": "Cob"}
    assert winners(where={"board": [1, 2]}) == {"P": "Ash"}


def test_a_prize_for_each_team():
    assert winners(per="team") == {"P (Mill)": "Cob", "P (Quay)": "Dee"}


def test_reserves_may_need_fewer_games():
    assert winners(per="board", min_games=4) == {"P (1)": "Dee", "P (2)": "Elm"}
    assert winners(per="board", min_games=4, reserve_min_games="50%") == {
        "P (1)": "Dee",
        "P (2)": "Elm",
        "P (3)": "Cob",
    }


@pytest.mark.parametrize("keys", [{"per": "board"}, {"reserve_min_games": 2}])
def test_an_individual_event_has_no_boards(keys):
    with pytest.raises(CrosstabError, match=r'no column "board"|nobody is known to be a reserve'):
        judged(EIGHT, **keys)


def test_without_a_prize_file_the_best_on_each_board_is_named():
    assert [award[::2] for award in awards(report(LEAGUE))] == [
        ("Best performance", "Ash"),
        ("Best on board (1)", "Ash"),
        ("Best on board (2)", "Bay"),
    ]


def test_an_unsettled_board_is_warned_of_only_where_it_could_change_a_prize():
    warned = said(judged(OPEN_ORDER, per="board"), "prize-board")
    assert [text[:5] for text in warned] == ["P (2)", "P (3)"]
    assert all("Cob" in text for text in warned)
    assert not said(judged(OPEN_ORDER, per="board", min_games=3), "prize-board")
    assert not said(judged(OPEN_ORDER, per="team"), "prize-board")
    assert not said(judged(per="board"), "prize-board")
