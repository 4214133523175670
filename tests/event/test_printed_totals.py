"""Totals rank below the games: they teach unknown marks, and never overrule plain ones."""

import pytest

import crosstab
from tests.support.analysed import awards, prize_file, report
from tests.support.truth import answers, codes, finding, games, of_players, read

ROWS = [
    "1,Nia Holt,2010,4w1,3b½,2w1",
    "2,Oz Perry,1930,5b1,6w1,1b0",
    "3,Pia Quist,1820,6w1,1w½,4b½",
    "4,Ray Sole,1740,1b0,5w½,3w½",
    "5,Sam Tuck,1610,2w0,4b½,6w0",
    "6,Tia Usher,1505,3b0,2b0,5b1",
]
POINTS = [2.5, 2, 2, 1, 0.5, 1]
WINS = [2, 2, 1, 0, 0, 1]
BY_POINTS = prize_file({"name": "Main", "by": "points", "amounts": [100]})


def table(points, rows=ROWS):
    lines = [f"{row},{own},{wins}" for row, own, wins in zip(rows, points, WINS, strict=True)]
    return "\n".join(["No.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.,Vict.", *lines]).encode()


GAMES = games(read(table(POINTS)))


@pytest.mark.parametrize(
    "points",
    [
        pytest.param([8, 7, 7, 5, 4, 5], id="3-2-1"),
        pytest.param([13, 11, 11, 7, 5, 7], id="5-3-1"),
        pytest.param([1120, 1064, 1051, 950, 901, 914], id="ladder"),
        pytest.param([14.3, 12.7, 11.25, 8.1, 5, 7.9], id="keizer"),
    ],
)
def test_other_points_leave_the_draws_alone_and_raise_no_alarm(points):
    event = read(table(points))
    assert (games(event), codes(event), codes(event, "note")) == (GAMES, [], ["scoring"])
    assert of_players(event, "points") == points


def test_totals_that_count_wins_alone_do_not_make_forfeits_of_the_draws():
    event = read(table(WINS))
    assert games(event) == GAMES and "total" in codes(event)


def test_on_3_2_1_0_the_totals_value_an_absence_and_a_bye():
    rows = [*ROWS[:4], "5,Sam Tuck,1610,2w0,4b½,A", "6,Tia Usher,1505,3b0,2b0,B"]
    event = read(table([8, 7, 7, 5, 3, 5], rows))
    assert codes(event) == []
    assert [player.rounds[2].kind for player in event.players[4:]] == ["not paired", "bye"]


def test_a_lone_mark_beside_ladder_points_is_no_alarm():
    rows = [*ROWS[:4], "5,Sam Tuck,1610,2w0,4b½,A", "6,Tia Usher,1505,3b0,2b0,B"]
    event = report(table([1120, 1064, 1051, 950, 901, 914], rows))
    assert {one["severity"] for one in event["findings"]} == {"note"}


def test_x_for_a_half_is_learnt_from_totals_that_have_it_too():
    data = table(["2½", 2, 2, 1, "½", 1]).decode().replace("½", "x")
    event = read(data)
    assert (games(event), codes(event), of_players(event, "points")) == (GAMES, [], POINTS)


def test_a_total_that_no_results_could_give_wins_nothing():
    event = report(table([2.5, 2, 2, 1, 5, 1]), prizes=BY_POINTS)
    assert (awards(event), event["provisional"]) == ([("Main", 1, "Nia Holt", 100)], False)
    assert "no results could give" in finding(read(table([2.5, 2, 2, 1, 5, 1])), "total").message


def test_a_possible_total_that_differs_is_a_question():
    data = table([2.5, 3, 2, 1, 0.5, 1])
    assert answers(read(data), "total") == ["answers totals=results", "answers totals=printed"]
    assert report(data, prizes=BY_POINTS)["provisional"]
    for word, winner in (("results", "Nia Holt"), ("printed", "Oz Perry")):
        event = report(crosstab.read(data, answers={"totals": word}), prizes=BY_POINTS)
        assert (awards(event)[0][2], event["provisional"]) == (winner, False)


def test_beside_a_bye_the_printed_total_is_the_likelier():
    rows = [*ROWS[:4], "5,Sam Tuck,1610,2w0,4b½,-0", "6,Tia Usher,1505,3b0,2b0,-1"]
    assert answers(read(table([*POINTS[:5], 0.5], rows)), "total")[0] == "answers totals=printed"
