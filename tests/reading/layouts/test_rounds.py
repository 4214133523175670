"""Which columns are rounds, and what their numbers refer to."""

import pytest

from crosstab.base.findings import Refusal
from tests.support import containers, invented, layouts, sheets
from tests.support.small import CLUB, GAMES, rows, with_rounds
from tests.support.truth import (
    by_name,
    codes,
    finding,
    games,
    of_games,
    of_players,
    read,
    true_games,
)

PLAY_OFF = ["Play-off", "", "4w1", "", "2b0", ""]


def test_two_numberings_that_give_different_games_stop_the_reading():
    table = "No,Name,Rtg,1.Rd\n2,Al Ash,1900,3w1\n1,Bo Bay,1800,4w1\n"
    table += "4,Cy Cox,1700,1b0\n3,Di Day,1600,2b0"
    with pytest.raises(Refusal, match=r'two ways.*by row.*by "No".*does not number the players'):
        read(table)


def test_without_a_header_a_first_column_with_gaps_holds_the_places():
    lines = ["1,Al Ash,1900,4w1", "2,Bo Bay,1800,5w1", ",Cy Cox,1700,6w1"]
    lines += ["4,Di Day,1600,1b0", "5,Ed Elm,1500,2b0", "6,Fay Fir,1400,3b0"]
    assert list(by_name(read("\n".join(lines)), "standing").values()) == [1, 2, 2, 4, 5, 6]


def test_one_unlabelled_column_of_few_games_may_be_chance():
    with pytest.raises(Refusal):
        read("Name,Elo,Note\nAl Ash,1900,+2\nBo Bay,1800,-1\nCy Cox,1700,+4\nDi Day,1600,-3")


def test_bare_numbers_are_not_all_draws():
    with pytest.raises(Refusal):
        read("Name,Elo,R1,R2\nAl Ash,1900,2,3\nBo Bay,1800,1,4\nCy Cox,1700,4,1\nDi Day,1600,3,2")


@pytest.mark.parametrize(
    ("header", "ends"),
    [
        ("Pts,Res.", ("1,1", "1,0", "0,0", "0,1")),
        ("Res.,Pts", ("1,1", "0,1", "0,0", "1,0")),
        ("Pts,", ("1,1", "1,0", "0,0", "0,1")),
    ],
)
def test_a_tie_break_is_not_the_result_of_a_round_to_come(header, ends):
    starts = ["Al Ash,1900,3,w,1,2,b", "Bo Bay,1800,4,w,1,1,w"]
    starts += ["Cy Cox,1700,1,b,0,4,w", "Di Day,1600,2,b,0,3,b"]
    body = [f"{start},,{end}" for start, end in zip(starts, ends, strict=True)]
    event = read("\n".join([f"Name,Elo,1.Rd,,,2.Rd,,,{header}", *body]))
    assert games(event)["al ash"][1] == [("cox cy", 1)]
    assert str(event.unfinished) == "2 games without a result"


def test_a_play_off_is_no_round_unless_the_user_says_so():
    data = containers.csv([[*row, cell] for row, cell in zip(rows(CLUB), PLAY_OFF, strict=True)])
    event = read(data)
    assert (games(event), codes(event), finding(event, "unused").severity) == (GAMES, [], "note")
    assert read(data, columns={"Play-off": "round"}).rounds == 4


def test_without_totals_a_play_off_may_be_a_round():
    table = [[*row[:-1], cell] for row, cell in zip(rows(CLUB), PLAY_OFF, strict=True)]
    assert codes(read(containers.csv(table))) == ["unused"]


def test_a_round_under_another_header_is_read():
    event = invented.swiss(20, 5)
    table = layouts.swiss_table(event)
    table[0][9] = "Finale"
    assert games(read(containers.csv(table))) == true_games(event)


def test_rounds_go_by_their_headers():
    table = [[*row[:3], *row[5:2:-1], row[6]] for row in rows(CLUB)]
    assert list(of_games(read(containers.csv(table)), "cell")[:3]) == ["4w1", "2b½", "3w+"]


def test_scores_that_cannot_show_a_forfeit_are_warned_of():
    text = with_rounds("1 4|½ 2|1 3", "1 5|½ 1|0 4", "1|1 5|0 1", "0 1|½|1 2", "0 2|0 3|")
    assert codes(read(text)) == ["forfeits-unmarked"]


def test_opponents_by_name_cannot_tell_namesakes_apart():
    text = "Name,Elo,R1,,R2,\nAl Ash,1900,Cy Cox,1,Bo Bay,½\nBo Bay,1850,Di Day,1,Al Ash,½\n"
    text += "Cy Cox,1800,Al Ash,0,Di Day,1\nDi Day,1700,Bo Bay,0,Cy Cox,0\n"
    assert games(read(text))["al ash"][1] == [("bay bo", 0.5), ("cox cy", 1)]
    with pytest.raises(Refusal):
        read(text + "Al Ash,1400,Ed Elm,1,,\nEd Elm,1300,Al Ash,0,,\n")


def test_a_nought_among_signs_is_no_win_that_lost_its_plus():
    event = read(with_rounds("+4|=2|+3", "+5|=1|-4", "+|+5|-1", "-1|=|+2", "-2|-3|0"))
    assert (by_name(event, "points")["Eli Frost"], codes(event)) == (0, [])


def test_a_round_with_one_game_is_no_play_off():
    text = "Name,Elo,R1,R2,R3\nAl Ash,1900,3w1,2b½,4w1\nBo Bay,1800,4b1,1w½,\n"
    event = read(text + "Cy Cox,1700,1b0,4w1,\nDi Day,1600,2w0,3b0,1b0")
    assert games(event)["al ash"][1] == [("bay bo", 0.5), ("cox cy", 1), ("day di", 1)]


def test_marks_are_not_asked_about_where_most_opponents_are_strangers():
    text = "No,Name,Rtg,R1,R2\n1,Al Ash,1900,2 S,12 S\n2,Bo Bay,1800,1 N,15 S\n"
    with pytest.raises(Refusal, match="looks like a crosstable"):
        read(text + "3,Cy Cox,1700,14 S,4 N\n4,Di Day,1600,11 N,3 S")


def test_a_table_in_its_own_marks_is_described_by_a_played_game():
    text = "No,Name,Rtg,R1,R2,R3,Pts\n1,Al Ash,1900,4K,3S,2U,2.5\n2,Bo Bay,1800,3S,4S,1U,2.5\n"
    text += "3,Cy Cox,1700,2N,1N,4S,1\n4,Di Day,1600,1Z,2N,3N,0"
    event = read(text, marks={"K": "forfeit-win", "Z": "forfeit-loss"})
    assert "cells like 3S" in str(event.layout)


# Which columns make up each round's cell.


AL = [("bay bo", 0.5), ("cox cy", 1)]


def table(header, *cells):
    return sheets.swiss(*cells, header=header)


def test_opponents_are_found_in_a_round_that_half_the_field_sat_out():
    event = read(table(",,,,,", "3,w,1,2,b,½", ",,1,1,w,½", "1,b,0,4,w,1", ",,½,3,b,0"))
    assert (games(event)["al ash"][1], codes(event)) == (AL, [])


def test_the_labels_show_the_columns_of_a_round_in_which_nobody_played():
    cells = ("3,w,1,,,½,2,b,½", "4,b,1,,,½,1,w,½", "1,b,0,,,½,4,w,1", "2,w,0,,,½,3,b,0")
    event = read(table("R1,,,R2,,,R3,,", *cells))
    assert (games(event)["al ash"][1], of_players(event, "points")) == (AL, [2, 2, 1.5, 0.5])


def test_a_round_of_byes_between_two_rounds_needs_no_label():
    event = read(table(",,", "3w1,-½,2b½", "4w1,-½,1w½", "1b0,-½,4w1", "2b0,-½,3b0"))
    assert (event.rounds, of_players(event, "points")) == (3, [2, 2, 1.5, 0.5])


def test_a_result_belongs_to_the_pairing_above_it():
    cells = [("3w,-,2b", "1,½,½"), ("4b,-,1w", "1,0,½"), ("1b,-,4w", "0,½,1"), ("2w,-,3b", "0,0,0")]
    event = read(table("Mon,Tue,Wed", *(f"{upper}\n,,,{lower}" for upper, lower in cells)))
    assert games(event)["al ash"][1] == AL


def test_where_a_round_takes_one_column_the_next_column_is_not_its_result():
    event = read(table("R1,R2,Paid", "3w1,2b,1", "4b1,1w,0", "1b0,4w,0", "2w0,3b,1"))
    assert games(event)["al ash"][1] == [("cox cy", 1)]
    assert str(event.unfinished) == "2 games without a result"


def test_each_column_of_an_only_round_may_have_its_own_header():
    event = read(table("Round 1,Colour,Result", "3,w,1", "4,b,½", "1,b,0", "2,w,½"))
    assert (games(event)["al ash"][1], codes(event)) == ([("cox cy", 1)], [])


def test_few_results_may_fit_the_wrong_round_by_chance():
    cells = ("w,½,3,b,1,2,1.5,1", "b,1,4,w,0,1,1,3", "b,½,1,w,1,4,1.5,2", "w,0,2,b,0,3,0,4")
    event = read(table("1,,,2,,,Pts,TB", *cells))
    assert (games(event)["al ash"][1], codes(event)) == ([("bay bo", 1), ("cox cy", 0.5)], [])


def test_a_label_may_stand_above_the_middle_of_its_round():
    cells = ("3,w,1,4,w,1", "4,b,0,3,b,1", "1,b,0,2,w,0", "2,w,1,1,b,0")
    event = read(table(",Game 1,,,Game 2,", *cells))
    assert (games(event)["al ash"][1], codes(event)) == ([("cox cy", 1), ("day di", 1)], [])
