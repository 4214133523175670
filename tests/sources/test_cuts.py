"""Each way of cutting text on its own, where no other way can make up for a fault."""

import re

import pytest

from crosstab.reading import vocabulary
from crosstab.sources import aligned, containers, delimited, pasted
from crosstab.sources.grid import Lines
from tests.support.printing import LETTER, Text, lefts, pdf, placed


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


def words_of(*pages):
    return [line.text.split() for line in printed(*pages).lines]


def test_a_page_of_figures_that_only_partly_lines_up_stays_a_page_of_its_own():
    figures = [Text(30, 46, "1500 7"), Text(30, 58, "1600 8"), Text(30, 76, "1700 9")]
    assert words_of(placed(ROWS), figures) == ROWS + [text.split() for *_, text in figures]


def test_a_title_one_space_before_the_name_has_its_own_column():
    table = [["1", "WIM", "Ash", "2"], ["2", "Dr.", "Bay", "1"], ["3", "WFM", "Cox", "0"]]
    (grid,) = aligned.split(printed(placed(table, [30, 50, 50 + 4 * LETTER, 120])), ())
    assert [row[1:3] for row in grid.rows[::2]] == [["WIM", "Ash"], ["WFM", "Cox"]]


def test_a_raised_half_belongs_to_the_figure_before_it():
    assert words_of([Text(30, 40, "2"), Text(30 + LETTER, 37, "½")]) == [["2½"]]


def test_two_letters_that_are_printed_as_one_do_not_break_a_name():
    ligature = b"<</BaseEncoding/WinAnsiEncoding/Differences[%d/fi]>>" % ord("#")
    data = pdf([Text(30, 40, "Ben Gar#eld")]).replace(b"/WinAnsiEncoding", ligature)
    (text,) = containers.binary_parts(data)
    assert text.lines[0].text == "Ben Garfield"


def test_the_second_line_of_a_name_is_not_also_a_row():
    page = [*placed(ROWS[:1]), Text(lefts(ROWS)[1], 49, "Jr")]
    assert words_of(page) == [["1", "Ash", "Jr", "1900", "2", "1"]]


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("Spring Cup", "Open"),
        ("1  Ash  1900  2", "   U12"),
        ("1  Ash  1900  2", "        est"),
        ("1  Ash  1900  2", "                  withdrew"),
        ("1  Ash  Mill  1900  2", "   left early"),
    ],
    ids=["below a title", "a figure", "below a figure", "below nothing", "below two cells"],
)
def test_a_close_line_that_is_not_the_end_of_a_name(above, below):
    page = [
        Text(30 + word.start() * LETTER, y, word[0])
        for y, line in ((40, above), (49, below))
        for word in re.finditer(r"\S+", line)
    ]
    assert words_of(page) == [above.split(), below.split()]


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
    (grid,) = pasted.split(Lines.numbered(["1 Al Ash NOR 1900 2", "2 Bo Bay SWE 1800 1"]), "Rd")
    assert grid.rows[0] == ["1", "Al Ash", "NOR", "1900", "2"]


def test_a_year_that_ends_many_clubs_names_is_no_rating():
    rows = lined_up(
        "1  Millbrook        1900  2",
        "2  Eck 1948               1",
        "3  Harbourside      1700  1",
        "4  Mill 1899        1600  0",
    )
    assert rows[1] == ["2", "Eck 1948", "", "1"]


def test_a_rounds_label_is_whole_where_only_its_number_stands_above_the_results():
    rows = lined_up("No  Name  Rd 1  Rd 2", "1   Ash      1     ½", "2   Bay      0     ½")
    assert rows[:2] == [["No", "Name", "Rd 1", "Rd 2"], ["1", "Ash", "1", "½"]]


def test_a_line_of_dashes_below_the_header_is_not_the_header():
    header = "No  Name  Rtg   Pts"
    rows = lined_up(header, "-" * len(header), "1   Ash   1900  2", "2   Bay   1800  1")
    assert rows[0] == header.split()


def test_a_year_that_ends_a_long_web_address_is_no_cell_of_its_own():
    address = "https://www.example.org/harbour-chess-club/tournaments/games/springcup2025"
    assert lined_up(f"1  Ash  2  {address}", f"2  Bay  1  {address}")[0][3:] == [address]


def test_angle_brackets_in_plain_text_are_no_tags():
    line = "2,Ben Toft <captain>,1950"
    (text,) = containers.text_parts(line)
    assert text.lines[0].text == line


def separated(*lines):
    return next(delimited.splits(Lines.numbered(lines))).rows


def test_a_quote_that_is_never_closed_does_not_swallow_the_rest_of_its_row():
    rows = separated('1,"Ash,1900', '2,"Bay, Bo",1800')
    assert rows == [["1", '"Ash', "1900"], ["2", "Bay, Bo", "1800"]]


def test_a_table_is_found_below_any_number_of_empty_lines():
    assert separated(*[""] * 5000, "1;Ash", "2;Bay") == [["1", "Ash"], ["2", "Bay"]]


def test_an_indented_table_with_borders_below_one_without():
    rows = separated("1 | Ash", "2 | Bay", "", "  | 1 | Cox |", "  | 2 | Day |")
    assert rows[2:] == [["1", "Cox"], ["2", "Day"]]


@pytest.mark.parametrize(
    ("cell", "club"),
    [('"Mill | Bay"', "Mill | Bay"), (r'"Mill" \| Bay', '"Mill" | Bay')],
    ids=["quoted", "escaped"],
)
def test_a_pipe_inside_a_cell(cell, club):
    assert separated(f"1|Ash|{cell}|2", "2|Cox|Harbour|1")[0] == ["1", "Ash", club, "2"]
