"""Swiss tables with several games a round, and those that only look so."""

import pytest

from crosstab.base.findings import Refusal
from tests.support.truth import answers, codes, games, of_players, read, told

PLAYERS = ["1,Tor Wren,1900", "2,Una Vale,1800", "3,Sol Yorke,1700", "4,Rae Zinn,1500"]
# Tor beats Sol 2-0 and loses to Una ½-1½; Una and Rae win one each; Sol beats Rae 1½-½.
TOR = [("sol yorke", 1), ("sol yorke", 1), ("una vale", 0), ("una vale", 0.5)]


def table(*cells, header="No,Name,Rtg,R1,R2"):
    return "\n".join([header, *(f"{who},{own}" for who, own in zip(PLAYERS, cells, strict=True))])


@pytest.mark.parametrize(
    "cells",
    [
        ("3w2,2b½", "4b1,1w1½", "1b0,4w1½", "2w1,3b½"),
        ("2 w3,0.5 b2", "1 b4,1.5 w1", "0 b1,1.5 w4", "1 w2,0.5 b3"),
        ("3/2,2/0.5", "4/1,1/1.5", "1/0,4/1.5", "2/1,3/0.5"),
        ("3w 2-0,2b ½-1½", "4b 1-1,1w 1½-½", "1b 0-2,4w 1½-½", "2w 1-1,3b ½-1½"),
    ],
)
def test_sums(cells):
    event = read(table(*cells))
    assert (games(event)["tor wren"][1], codes(event)) == (TOR, [])
    assert (event.rounds, event.facts.summed) == (4, True)


@pytest.mark.parametrize(
    "cells",
    [
        ("W3 W3,L2 D2", "W4 L4,W1 D1", "L1 L1,D4 W4", "L2 W2,D3 L3"),
        ("WW3,DL2", "WL4,WD1", "LL1,WD4", "WL2,DL3"),
        ("3w11,2b0½", "4b10,1w1½", "1b00,4w½1", "2w01,3b½0"),
        ("3w1/3b1,2b0/2w½", "4b1/4w0,1w1/1b½", "1b0/1w0,4w½/4b1", "2w0/2b1,3b½/3w0"),
        ("+3 +3,-2 =2", "+4 -4,+1 =1", "-1 -1,=4 +4", "-2 +2,=3 -3"),
    ],
)
def test_two_results_in_a_cell(cells):
    event = read(table(*cells))
    assert (games(event)["tor wren"][1], codes(event)) == (TOR, [])
    assert [score for _, score in games(event)["rae zinn"][1]] == [0, 0.5, 0, 1]
    assert not event.facts.summed


def test_byes_and_forfeits_among_sums():
    cells = ("3w2,2b½,4w+,4.5", "4b1,1w1½,-2,4.5", "1b0,4w1½,-1,2.5", "2w1,3b½,1b-,1.5")
    event = read(table(*cells, header="No,Name,Rtg,R1,R2,R3,Pts"))
    assert (games(event)["tor wren"][1], codes(event)) == (TOR, [])


def test_the_user_names_a_mark_among_sums():
    cells = ("3w2,2b½,4wK,4.5", "4b1,1w1½,Fri!,4.5", "1b0,4w1½,-1,2.5", "2w1,3b½,1b-,1.5")
    text = table(*cells, header="No,Name,Rtg,R1,R2,R3,Pts")
    assert codes(read(text), "error")
    assert codes(read(text, marks={"Fri!": "full-bye", "K": "forfeit-win"})) == []


def test_two_one_nought_in_another_shape_is_warned_of_too():
    cells = ("2:3,0:2,2", "1:4,2:1,3", "0:1,2:4,2", "1:2,0:3,1")
    event = read(table(*cells, header="No,Name,Rtg,R1,R2,Pts"))
    assert games(event)["tor wren"][1] == [("sol yorke", 1), ("una vale", 0)]
    assert answers(event, "notation")[1:] == ["notation sums"]


TWO_POINTS = table("3w2,2b0", "4b1,1w2", "1b0,4w2", "2w1,3b0")


def test_two_one_nought_is_one_game_with_a_warning():
    event = read(TWO_POINTS)
    assert games(event)["tor wren"][1] == [("sol yorke", 1), ("una vale", 0)]
    assert answers(event, "notation")[1:] == ["notation sums"]


@pytest.mark.parametrize(("notation", "count"), [("sums", 4), ("two-points", 2)])
def test_the_user_settles_it(notation, count):
    event = read(TWO_POINTS, notation=notation)
    assert (len(games(event)["tor wren"][1]), codes(event)) == (count, [])


def test_one_half_point_shows_that_they_are_sums():
    event = read(table("3w2,2b½", "4b1,1w1½", "1b0,4w2", "2w1,3b0"))
    assert games(event)["tor wren"][1] == TOR


@pytest.mark.parametrize(
    "header", ["No,Team,Rtg,R1,R2,MP", "No,Name,Kerroin,R1,R2,Pts", "No,Joukkue,Kerroin,R1,R2,Pts"]
)
def test_the_board_points_of_teams_are_no_games(header):
    cells = ("3w4,2b1½,2", "4b2,1w2½,3", "1b0,4w3,2", "2w2,3b1,1")
    with pytest.raises(Refusal):
        read(table(*cells, header=header))


@pytest.mark.parametrize(
    "cells",
    [
        ("W3 W3,L2 D2", "W4 L4,W1 D1", "L1 L1,D4 W4", "L2 W2,D3 L3"),
        ("3w2,2b½", "4b1,1w1½", "1b0,4w1½", "2w1,3b½"),
    ],
)
@pytest.mark.parametrize(("rounds", "in_games"), [(3, 6), (2, 4)])
def test_a_caption_counts_rounds_of_two_games(cells, rounds, in_games):
    event = read(f"Number of rounds : {rounds}\n{table(*cells)}")
    assert (event.rounds, event.facts.planned_rounds) == (4, in_games)
    assert bool(codes(event)) == (rounds == 3)


def test_a_word_for_a_bye_stands_for_both_games_among_sums():
    cells = ("3w2,2b½,4w1,3.5", "4b1,1w1½,bye,4.5", "1b0,4w1½,hpb,2.5", "2w1,3b½,1b1,2.5")
    event = read(table(*cells, header="No,Name,Rtg,R1,R2,R3,Pts"))
    assert (of_players(event, "points"), codes(event)) == ([3.5, 4.5, 2.5, 2.5], [])


def test_a_sum_without_an_opponent_is_no_result():
    event = read(table("3w2,2b½", "4b1,1w1½", "1b0,w1½", "2w1,b½"))
    unread = [one.message for one in told(event) if one.code == "unreadable"]
    assert any('"b½"' in message for message in unread)


def test_one_mark_for_a_bye_or_a_forfeit_stands_for_both_games():
    cells = ("W3 W3,L2 D2,X4,4.5", "W4 L4,W1 D1,B,4.5", "L1 L1,D4 W4,H,2.5", "L2 W2,D3 L3,F1,1.5")
    event = read(table(*cells, header="No,Name,Rtg,R1,R2,R3,Pts"))
    assert (games(event)["tor wren"][1], codes(event)) == (TOR, [])


def test_a_note_says_how_sums_became_games():
    event = read(table("3w2,2b½", "4b1,1w1½", "1b0,4w1½", "2w1,3b½"))
    assert any("the sum of 2 games" in one.message for one in told(event))
