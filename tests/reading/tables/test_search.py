"""Where a table begins and ends, each rule on a table that is misread without it."""

import pytest

from crosstab.reading.tables.search import tables_in
from crosstab.sources.grid import from_values
from tests.support import containers, invented, layouts
from tests.support.opened import draft, games
from tests.support.small import CLUB, rows
from tests.support.truth import true_games

HEADER, *BODY = rows(CLUB)
NAMES = [row[1] for row in BODY]


def names(*table):
    return [found.column(1) for found in tables_in(from_values("Sheet", table))]


def test_a_header_repeated_on_a_new_page_does_not_end_the_table():
    event = invented.swiss(20, 5)
    table = layouts.swiss_table(event)
    assert games(draft(containers.csv([*table[:11], table[0], *table[11:]]))) == true_games(event)


def test_the_same_header_begins_a_new_table_if_the_numbers_begin_again():
    assert names(HEADER, *BODY, HEADER, *BODY) == [NAMES, NAMES]


def test_the_same_header_begins_a_new_table_if_the_numbers_leap():
    later = [[f"10{row[0]}", *row[1:]] for row in BODY]
    assert names(HEADER, *BODY, HEADER, *later) == [NAMES, NAMES]


def test_another_header_ends_the_table_though_the_numbers_go_on():
    more = rows("No.,Name,Club,Phone,Born,FED,Sex\n6,Fay Orm,Mill,55 12,1990,NOR,w")
    assert names(HEADER, *BODY, *more) == [NAMES, ["Fay Orm"]]


def test_sections_with_no_header_between_them():
    assert names(HEADER, *BODY, *BODY) == [NAMES, NAMES]


@pytest.mark.parametrize("numbers", ["12312", "12323", "45123"])
def test_a_slip_in_the_numbers_begins_no_section(numbers):
    body = [[number, *row[1:]] for number, row in zip(numbers, BODY, strict=True)]
    assert names(HEADER, *body) == [NAMES]


def test_a_rule_is_no_row():
    assert names(HEADER, ["---"] * 7, *BODY, ["==="] * 7) == [NAMES]


def test_a_row_of_averages_is_no_player():
    assert names(HEADER, *BODY, ["", "Average", "1892", "", "", "", "1.5"]) == [NAMES]


def test_a_player_may_be_called_sum():
    assert names(HEADER, *BODY, ["6", "Sum", "1500", "7w1", "", "", "1"]) == [[*NAMES, "Sum"]]


def test_a_small_table_further_down_is_not_taken_in():
    assert names(HEADER, *BODY, [], ["Prize fund", "300"]) == [NAMES]


def test_a_small_table_above_is_not_taken_in():
    assert names(["Prize fund", "300"], [], *BODY) == [NAMES]


@pytest.mark.parametrize("row", [["6", "Fay Orm"], ["", "Fay Orm", "", "2w0"]])
def test_a_short_row_after_a_gap_stays_if_it_is_numbered_or_has_a_game(row):
    assert names(HEADER, *BODY, [], row) == [[*NAMES, "Fay Orm"]]


def test_empty_lines_throughout_part_nothing():
    spaced = [line for row in [*BODY, ["", "Fay Orm", "1500"]] for line in (row, [])]
    assert names(HEADER, *spaced) == [[*NAMES, "Fay Orm"]]


def test_a_second_line_that_holds_only_the_rating():
    lines = ["Pair|Player Name|Total|Round|Round|", "Num|USCF ID / Rtg (Pre->Post)|Pts|1|2|"]
    lines += ["1|AL ASH|2.0|W 2|W 2|", "MI|12345678 / R: 1900->1905||W|B|"]
    lines += ["2|BO BAY|0.0|L 1|L 1|", "MI|12345679 / R: 1800->1795||B|W|"]
    lines += ["3|CY COX|1.0|B|U|", " |12345670 / R: 1700->1700||||"]
    ratings = next(c.cells for c in draft("\n".join(lines)).columns if "Rtg" in c.header)
    assert [cell[-10:-6] for cell in ratings] == ["1900", "1800", "1700"]


def test_tables_side_by_side_keep_their_addresses():
    left, right = tables_in(from_values("Sheet", [[*row, "", *row] for row in [HEADER, *BODY]]))
    assert (left.where(), right.where(), right.rows) == ("Sheet!A2", "Sheet!I2", BODY)
