"""Which columns make up each round's cell."""

from tests.support.truth import codes, games, of_players, read

PLAYERS = ["1,Al Ash,1900", "2,Bo Bay,1800", "3,Cy Cox,1700", "4,Di Day,1600"]
AL = [("bay bo", 0.5), ("cox cy", 1)]


def table(labels, *cells):
    body = (f"{who},{own}" for who, own in zip(PLAYERS, cells, strict=True))
    return "\n".join([f"No,Name,Rtg,{labels}", *body])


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
