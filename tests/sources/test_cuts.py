"""Each way of cutting text on its own, where no other way can make up for a fault."""

import pytest

from crosstab.reading import vocabulary
from crosstab.reading.tables import pasted
from crosstab.sources import aligned, containers, delimited
from crosstab.sources.grid import Lines
from tests.support.printing import Text, pdf, placed


def lined_up(*lines):
    (grid,) = aligned.split(Lines.numbered(lines), vocabulary.known("codes"))
    return grid.rows


def printed(*pages):
    (text,) = containers.binary_parts(pdf(*pages))
    return text


def test_one_long_name_does_not_join_two_columns():
    rows = lined_up(
        "1  Ash    NOR  12", "2  Baybaybay   34", "3  Cox    SWE  56", "4  Day    NOR  7"
    )
    assert rows[0] == ["1", "Ash", "NOR", "12"]


def test_a_code_is_not_joined_to_the_word_before_it():
    assert lined_up("1  Ash half 12", "2  Bay half 34")[0] == ["1", "Ash", "half", "12"]


def test_two_words_above_one_column_are_one_label():
    rows = lined_up("No  Name  White Elo  Pts", "1   Ash   1900       2", "2   Bay   1800       1")
    assert rows[0] == ["No", "Name", "White Elo", "Pts"]


def test_a_pair_of_scores_is_one_cell_only_if_it_stands_apart():
    assert lined_up("1  Ash  1 - 0", "2  Bay  0 - 1")[0][2:] == ["1 - 0"]
    assert lined_up("1  Ash  1 - 0 1", "2  Bay  0 - 1 0")[0][2:] == ["1", "-", "0", "1"]


def test_a_line_with_the_second_half_of_one_label_is_not_the_header():
    header, below = "No  Name  TB1  1  2", "          TB2"
    rows = lined_up(header, below, "1   Ash   4.5  1  0", "2   Bay   3.5  0  1")
    assert rows[0] == header.split()


ROWS = [[str(number), name, "1900", "2", "1"] for number, name in enumerate(["Ash", "Bay"] * 4, 1)]


def test_a_running_head_is_no_row():
    head = ["Cup", "2025", "1", "3", "4"]
    (grid,) = aligned.split(printed(placed([head, *ROWS[:4]]), placed([head, *ROWS[4:]])), ())
    second = [["7.", "Cup", "2025", "1", "3"], head]
    (numbered,) = aligned.split(
        printed(*(placed(second + part) for part in (ROWS[:4], ROWS[4:]))), ()
    )
    assert [row for row in grid.rows if len(row) > 1][1:] == ROWS
    assert [row for row in numbered.rows if len(row) > 1][1:] == ROWS


def test_a_footer_is_known_by_its_distance():
    assert len(printed([*placed(ROWS), Text(30, 800, "Printed today")]).lines) == len(ROWS)


def test_a_footer_is_known_by_its_return_on_the_next_page():
    pages = placed([*ROWS[:4], ["Page 1"]]), placed([*ROWS[4:], ["Page 2"]])
    assert len(printed(*pages).lines) == len(ROWS)


def test_text_that_runs_another_way_is_left_out():
    data = pdf([*placed(ROWS), Text(200, 64, "DRAFT")]).replace(b"1 0 0 1 200 ", b"1 1 -1 1 200 ")
    (text,) = containers.binary_parts(data)
    assert "".join(line.text for line in text.lines).replace(" ", "") == "".join(map("".join, ROWS))


def cells_of(table):
    (grid,) = containers.text_parts(f"<table>{table}</table>")
    return grid.rows


@pytest.mark.parametrize(("inner", "text"), [("<b class=w>53</b>", "1 53"), ("<b>53</b>", "153")])
def test_numbers_in_inline_tags_are_set_apart_by_a_style(inner, text):
    assert cells_of(f"<td><b>1</b>{inner}") == [[text]]


def test_where_each_record_takes_two_lines_a_tall_cell_is_given_once():
    records = "".join(f"<tr><td rowspan=2>{n}<td>Ash<tr><td>1900" for n in (1, 2))
    assert cells_of(records) == [["1", "Ash"], ["", "1900"], ["2", "Ash"], ["", "1900"]]


@pytest.mark.parametrize(
    ("lines", "second"),
    [(["1 | Ash", "  | Bay"], ["", "Bay"]), (["  | 1 | Ash", "  | 2 | Bay"], ["2", "Bay"])],
)
def test_an_indented_pipe(lines, second):
    assert next(delimited.splits(Lines.numbered(lines))).rows[1] == second


def test_in_a_paste_a_federation_is_no_part_of_the_name():
    (grid,) = pasted.split(Lines.numbered(["1 Al Ash NOR 1900 2", "2 Bo Bay SWE 1800 1"]))
    assert grid.rows[0] == ["1", "Al Ash", "NOR", "1900", "2"]
