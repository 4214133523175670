"""Grids: what each leaves open, and how it is settled."""

import pytest

from crosstab.base.findings import Refusal
from tests.support import containers, dialects, invented, layouts
from tests.support.sheets import grid
from tests.support.small import GRID, GRID_GAMES
from tests.support.truth import (
    answers,
    by_name,
    codes,
    finding,
    games,
    of_games,
    of_players,
    read,
    true_games,
)

SIX = invented.round_robin(6, seed=1)


def scores(event, name="al ash"):
    return [score for _, score in games(event)[name][1]]


def test_a_grid_scored_3_1_0_keeps_its_points():
    event = read(grid("x,1,3,4", "1,x,0,1", "0,3,x,3", more=",Points"))
    assert (scores(event), of_players(event, "points")) == ([0.5, 1], [4, 1, 3])
    assert "3-1-0" in finding(event, "scoring").message


def test_signs_are_games_where_nothing_else_is_won():
    assert scores(read(grid("*,=,+", "=,*,=", "-,=,*"))) == [0.5, 1]


def test_half_a_grid_is_read_with_a_warning():
    event = read("Name,Elo,1,2,3\nAlma Reed,2100,*,½,1\nBen Toft,1950,,*,0\nCleo Marsh,1820,,,*")
    assert (games(event), codes(event)) == (GRID_GAMES, ["half-grid"])


def test_half_a_grid_needs_labels():
    with pytest.raises(Refusal):
        read(grid("*,½,1", ",*,0", ",,*").replace("1,2,3", "Jan,Feb,Mar"))


def test_empty_cells_are_games_to_come_unless_the_event_is_swiss():
    sparse = GRID.replace("*,0,0.5", "*,,0.5").replace("0,1,*,1", "0,,*,0")
    assert str(read(sparse).unfinished) == "1 game without a result"
    assert not read("Kreuztabelle im Schweizer-System\n" + sparse).unfinished


def test_a_column_of_byes_counts_for_points():
    event = read(grid("*,½,1,1,2.5", "½,*,0,-,0.5", "0,1,*,½,1.5", more=",Bye,Pts"))
    assert (scores(event), codes(event)) == ([0.5, 1], [])


@pytest.mark.parametrize("lost", [1, 3, 6])
@pytest.mark.parametrize(("header", "first"), [("No;", "{place};"), ("", "")])
@pytest.mark.parametrize("label", ["{n}", "{last}"])
def test_a_missing_row_leaves_no_performance(lost, header, first, label):
    table = dialects.grid(
        SIX, header + "Name;Elo;@;Pts", first + "{name};{rating};@;{points}", label
    )
    del table[lost]
    event = read(containers.csv(table))
    assert finding(event, "missing-players").severity == "error"
    assert all(of_players(event, "withheld"))


def test_a_row_given_twice_does_not_share_its_column():
    table = layouts.grid(invented.round_robin(10))
    with pytest.raises(Refusal):
        read(containers.csv([*table[:5], *table[4:]]))


def test_the_top_of_a_swiss_grid_is_not_the_whole():
    event = read(grid("*,1,,1,5", "0,*,1,,4", ",0,*,½,3.5", "0,,½,*,3", more=",Pts"))
    assert "missing-players" in codes(event, "error")
    assert all(of_players(event, "withheld"))


def test_a_grid_from_which_a_player_was_struck_out():
    event = read(
        "No,Name,Elo,1,2,3,4\n1,Alma Reed,2100,*,,½,1\n3,Ben Toft,1950,½,,*,0\n"
        "4,Cleo Marsh,1820,0,,1,*\n"
    )
    assert (games(event), codes(event)) == (GRID_GAMES, [])


def test_rows_by_rank_and_columns_by_number():
    header, *body = layouts.grid(SIX, diagonal="")
    assert games(read(containers.csv([header, *body[::-1]]))) == true_games(SIX)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (("*,1½,2", "½,*,1", "0,1,*"), [0.5, 1, 1, 1]),
        (("*,2-0,1-1", "0-2,*,1-1", "1-1,1-1,*"), [1, 1, 0.5, 0.5]),
        (("*,2,3", "1,*,3", "0,0,*"), [0.5, 0.5, 1, 1, 1, 1]),
        (("*,4,0.5", "0,*,2", "3.5,2,*"), [1, 1, 1, 1, 0, 0, 0, 0.5]),
        (("*,5,+", "0,*,3", "-,2,*"), [1] * 5),
    ],
)
def test_cells_that_sum_several_games(cells, expected):
    event = read(grid(*cells))
    assert (scores(event), event.facts.summed) == (expected, True)
    assert finding(event, "notation").severity == "note"


def test_both_scores_in_a_cell_are_one_game_unless_their_sum_varies():
    assert scores(read(grid("*,1-0,½-½", "0-1,*,1-0", "½-½,0-1,*"))) == [1, 0.5]
    assert scores(read(grid("*,1-1,1-½", "0-0,*,1-0", "0-½,0-1,*"))) == [1, 1, 0.5, 1]


def test_a_match_that_was_cut_short_needs_the_totals():
    cells = ["*,3,1½,4.5", "1,*,2½,3.5", "½,1½,*,2"]
    event = read(grid(*cells, more=",Pts"))
    assert (scores(event), codes(event, "error")) == ([0.5, 0.5, 1, 1, 0.5, 1], [])
    assert codes(read(grid(*cells, more=",Age")), "error")
    assert codes(read(grid("*,3,1½,6.5", *cells[1:], more=",Pts")), "error") == ["total"]


def test_the_user_names_a_mark_among_sums():
    table = grid("*,1½,wo", "½,*,1", "-,1,*")
    assert codes(read(table), "error")
    assert codes(read(table, marks={"wo": "forfeit-win"})) == []


def test_two_games_or_two_points_is_asked():
    table = grid("*,1,2", "1,*,0", "0,2,*")
    asked = finding(read(table), "notation")
    assert asked.severity == "error"
    assert answers(read(table), "notation") == ["notation grid-2-1-0", "notation sums"]
    assert codes(read(table, notation="grid-2-1-0"), "error") == []
    assert scores(read(table, notation="grid-2-1-0")) == [0.5, 1]
    assert scores(read(table, notation="sums")) == scores(read(table, notation="grid-sums"))
    assert scores(read(table, notation="sums")) == [0.5, 0.5, 1, 1]


def test_the_board_points_of_teams_are_no_games():
    with pytest.raises(Refusal, match="teams"):
        read("Team,Elo,1,2,3\nOld Mill,1900,*,2½,4\nNorthgate,1800,1½,*,2\nRiverside,1700,0,2,*")


def test_nor_are_sums_without_a_sign_of_players():
    with pytest.raises(Refusal):
        read("Joukkue,1,2,3,Pts\nOld Mill,*,2½,4,4\nNorthgate,1½,*,2,1\nRiverside,0,2,*,1")


def test_many_dashes_are_players_who_never_met():
    event = read(grid("*,1,-,-,1", "0,*,1,-,-", "-,0,*,½,-", "-,-,½,*,1", "0,-,-,0,*"))
    assert (set(of_games(event, "kind")), codes(event)) == ({"played"}, [])


def test_one_pair_of_dashes_is_a_double_forfeit():
    assert of_games(read(grid("*,1,-", "0,*,1", "-,0,*")), "kind").count("forfeit") == 2


def test_a_cross_is_a_draw_only_with_totals():
    cells = ("*,x,1,1.5", "x,*,0,0.5", "0,1,*,1")
    assert scores(read(grid(*cells, more=",Pts"))) == [0.5, 1]
    assert "repaired" not in codes(read(grid(*cells, more=",Age")))


def test_a_lost_nought_is_restored_only_in_a_double_grid():
    assert scores(read(grid("*,10,11", "1,*,½½", "0,½½,*")), "bay bo") == [0, 1, 0.5, 0.5]
    assert "repaired" not in codes(read(grid("*,10,1", "1,*,½", "0,½,*")))


def test_a_diagonal_of_noughts():
    assert by_name(read(grid("0,½,1", "½,0,0", "0,1,0")), "points")["Al Ash"] == 1.5


@pytest.mark.parametrize(("copied", "to"), [(1, 2), (1, 4), (2, 3), (2, 4), (3, 4)])
def test_a_row_that_was_pasted_twice_is_named(copied, to):
    lines = GRID.splitlines()
    lines.insert(to, lines[copied])
    with pytest.raises(Refusal, match=f"line {to + 1},.* copy of the row at line {copied + 1},"):
        read("\n".join(lines))


def test_a_cell_that_is_no_result_is_named_in_half_a_grid_too():
    event = read(grid("*,½,1", ",*,adj", ",,*"))
    assert '"adj"' in finding(event, "unreadable").message
    assert scores(event) == [0.5, 1]


def test_a_cross_against_a_half_is_a_draw():
    event = read(grid("*,x,1,1.5", "½,*,0,0.5", "0,1,*,1", more=",Pts"))
    assert (scores(event), codes(event)) == ([0.5, 1], ["repaired"])


def test_crosses_for_attendance_are_not_all_draws():
    with pytest.raises(Refusal):
        read(grid("x,x,x,x,4", "x,x,x,x,4", "x,x,x,,3", "x,x,,x,3", more=",Total"))


def after_one_round(win, draw, loss, nothing):
    cells = [[nothing] * 6 for _ in range(6)]
    for at, text in enumerate((win, loss, draw, draw, win, loss)):
        cells[at][at], cells[at][at + (-1 if at % 2 else 1)] = "*", text
    return grid(*map(",".join, cells))


def test_a_grid_is_read_after_its_first_round():
    event = read(after_one_round("1", "½", "0", ""))
    assert (scores(event), scores(event, "cox cy"), codes(event)) == ([1], [0.5], ["unfinished"])


def test_only_those_who_met_a_missing_player_lose_their_performance():
    event = read(grid("*,1,½,1", "0,*,1,", "½,0,*,0", more=",4"))
    assert [bool(reason) for reason in of_players(event, "withheld")] == [True, False, True]


def test_a_swiss_grid_in_its_own_marks_is_mostly_empty():
    cells = ["*,S,,,,S,2", "N,*,S,,,,1", ",N,*,U,,,0.5"]
    cells += [",,U,*,S,,1.5", ",,,N,*,U,0.5", "N,,,,U,*,0.5"]
    event = read("Swiss system\n" + grid(*cells, more=",Pts"))
    assert (scores(event), scores(event, "cox cy"), codes(event)) == ([1, 1], [0, 0.5], [])


def test_two_points_for_byes_make_no_second_cycle():
    cells = ("*,S,S,U,2,4.5", "N,*,S,S,,2", "N,N,*,S,,1", "U,N,N,*,,0.5")
    event = read(grid(*cells, more=",Bye,Pts"))
    assert (scores(event), codes(event)) == ([1, 1, 0.5], [])


def test_two_games_in_a_cell_need_no_space_between_their_marks():
    cells = ("*,11,1½,SS", "00,*,11,½1", "0½,00,*,½1", "NN,½0,½0,*")
    event = read(grid(*cells), marks={"S": "forfeit-win", "N": "forfeit-loss"})
    assert (by_name(event, "points")["Al Ash"], codes(event)) == (5.5, [])


def test_a_grid_in_its_own_marks_is_described_by_its_played_games():
    cells = ("*,S,S,U,2.5", "N,*,S,S,2", "N,N,*,K,1", "U,N,Z,*,0.5")
    event = read(grid(*cells, more=",Pts"), marks={"K": "forfeit-win", "Z": "forfeit-loss"})
    assert str(event.layout).endswith("cells like S U N")


def test_both_scores_are_one_game_among_dashes_for_players_who_never_met():
    event = read(after_one_round("1-0", "½-½", "0-1", "-"))
    assert (scores(event), scores(event, "cox cy"), codes(event)) == ([1], [0.5], [])


# Which columns make up a grid, and whose column each one is.


def test_a_grid_of_two_players_needs_a_header():
    match = "Al Ash,1900,*,1\nBo Bay,1800,0,*"
    assert games(read("Name,Elo,1,2\n" + match))["al ash"] == (1900, [("bay bo", 1)])
    with pytest.raises(Refusal):
        read(match)


def test_columns_go_by_their_numbers_in_any_order():
    event = read("No,Name,Elo,3,1,2\n1,Al Ash,1900,1,,½\n2,Bo Bay,1850,,½,\n3,Cy Cox,1800,,0,")
    assert games(event)["al ash"][1] == [("bay bo", 0.5), ("cox cy", 1)]


def test_numbered_columns_are_not_taken_from_left_to_right_as_well():
    event = read("No,Name,Elo,3,2,1\n1,Al Ash,1900,,,\n2,Bo Bay,1850,1,,\n3,Cy Cox,1800,,0,")
    assert games(event) == {"bay bo": (1850, [("cox cy", 1)]), "cox cy": (1800, [("bay bo", 0)])}


def test_the_blanks_after_a_player_has_left_are_no_diagonal():
    with pytest.raises(Refusal):
        read("Name,Elo,R1,R2,R3\nAl Ash,1900,1,½,\nBo Bay,1850,0,,\nCy Cox,1800,,,")


def test_beside_numbered_columns_a_word_heads_no_missing_player():
    header, *body = (line.rpartition(",")[0] for line in GRID.splitlines())
    event = read("\n".join([f"{header},Paid", *(f"{line},1" for line in body)]))
    assert (games(event), codes(event)) == (GRID_GAMES, [])
