"""Where a table begins and ends, each rule on a table that is misread without it."""

import pytest

from crosstab.reading.tables.search import tables_in
from crosstab.sources.grid import from_values
from tests.support import containers, invented, layouts
from tests.support.opened import draft, drafts, games, said
from tests.support.sheets import beside
from tests.support.small import CLUB, GAMES, rows
from tests.support.truth import true_games

HEADER, *BODY = rows(CLUB)
NAMES = [row[1] for row in BODY]


def names(*table):
    return [found.column(1) for found in tables_in(from_values("Sheet", table))]


def table_of(text):
    (found,) = tables_in(from_values("Sheet", rows(text)))
    return found


def test_a_header_repeated_on_a_new_page_does_not_end_the_table():
    event = invented.swiss(20, 5)
    table = layouts.swiss_table(event)
    assert games(draft(containers.csv([*table[:11], table[0], *table[11:]]))) == true_games(event)


def test_a_year_at_the_foot_of_a_page_is_no_players_number():
    assert names(HEADER, *BODY[:3], ["2025 Spring Open"], HEADER, *BODY[3:]) == [NAMES]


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


def test_such_sections_may_begin_in_column_b():
    assert names(*(["", *row] for row in [HEADER, *BODY, *BODY])) == [NAMES, NAMES]


def test_the_players_names_may_head_a_grid():
    found = table_of(",Rating,Ash,Bay,Cox\nAsh,1900,x,1,1\nBay,1800,0,x,½\nCox,1700,0,½,x")
    assert (found.header[1], found.column(0)) == ("Rating", ["Ash", "Bay", "Cox"])


def test_a_header_of_two_rows_above_players_of_one():
    found = table_of("Start,Player,FIDE,Round,Round,Round,Total\n" + CLUB)
    assert found.header[2:6] == ["FIDE Rtg", "1.Rd", "2.Rd", "3.Rd"]


def test_tie_breaks_without_labels_do_not_spread_the_rounds():
    found = draft(containers.csv([HEADER, *([*row, "4.5", "3", "2.25"] for row in BODY)]))
    points = next(column.cells for column in found.columns if column.header == "Pts.")
    assert (games(found), points) == (GAMES, [row[-1] for row in BODY])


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


@pytest.mark.parametrize("margin", ["", ","], ids=["from column A", "from column B"])
@pytest.mark.parametrize("label", ["Name/Rating/ID", "Name/ID/Rating"])
def test_a_label_in_parts_names_the_rating_under_the_name(label, margin):
    lines = [f"No.,{label},Rd 1,Rd 2", "1,Al Ash,W2,B2", ",1900,1,2", "2,Bo Bay,B1,W1", ",1800,0,0"]
    found = table_of("\n".join(margin + line for line in lines))
    assert found.header[1:3] == ["Name", "Rating"]
    assert [row[1:3] for row in found.rows] == [["Al Ash", "1900"], ["Bo Bay", "1800"]]


def test_a_label_goes_with_the_second_lines_if_only_they_fill_its_column():
    found = table_of("No.,Name,Rtg,1,2\n1,Al Ash,,W2,B2\n,,1900,1,2\n2,Bo Bay,,B1,W1\n,,1800,0,0")
    assert found.column(found.header.index("Rtg")) == ["1900", "1800"]


def test_total_over_pts_heads_one_column():
    found = table_of(
        "Pair,Name,Total,Round,Round\nNum,Rating,Pts,1,2\n"
        "1,Al Ash,2.0,W 2,W 2\nMI,1900,,W,B\n2,Bo Bay,0.0,L 1,L 1\nMI,1800,,B,W"
    )
    totals = [found.column(at) for at, cell in enumerate(found.header) if cell in ("Total", "Pts")]
    assert totals == [["2.0", "0.0"]]


def test_tables_side_by_side_keep_their_addresses():
    left, right = tables_in(from_values("Sheet", [[*row, "", *row] for row in [HEADER, *BODY]]))
    assert (str(left.place()), str(right.place()), right.rows) == ("Sheet!A2", "Sheet!I2", BODY)


# Tables beside each other are not one table.


EVENTS = invented.swiss(8, 3, seed=1), invented.swiss(10, 3, seed=2)
LEFT, RIGHT = map(layouts.swiss_table, EVENTS)
BOTH = [true_games(event) for event in EVENTS]


def read(table, save=containers.csv):
    return [games(one) for one in drafts(save(table))]


@pytest.mark.parametrize("save", [containers.xlsx, containers.fixed_width, containers.pdf])
def test_the_header_begins_again(save):
    assert read(beside(LEFT, RIGHT, gap=0), save) == BOTH


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (LEFT, [["No.", *RIGHT[0][1:]], *RIGHT[1:]]),
        (LEFT, [[], [], ["Group B"], *RIGHT]),
        (LEFT[1:], RIGHT[1:]),
    ],
    ids=["another header", "further down", "no headers"],
)
def test_a_gutter_between_them(left, right):
    assert read(beside(left, right)) == BOTH


@pytest.mark.parametrize("gutter", [0, 1])
@pytest.mark.parametrize(
    "header",
    [
        "No.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.\n,,FIDE,,,,Total",
        "Start,Player,FIDE,Round,Round,Round,Total\nNo.,Name,Rating,1,2,3,Pts",
        "No.,Name,Rating,Round,,,Total\n,,,1,2,3,",
    ],
    ids=["rounds above", "rounds below", "only rounds below"],
)
def test_headers_of_two_rows(header, gutter):
    left, right = rows(CLUB)[1:], rows(CLUB.replace("Reed", "Rowe"))[1:]
    found = drafts(containers.csv(beside(rows(header) + left, rows(header) + right, gutter)))
    assert [one.names for one in found] == [[row[1] for row in own] for own in (left, right)]
    assert games(found[0]) == GAMES


def test_a_wider_table_below_them_is_not_cut():
    small = rows(CLUB)
    other = rows(CLUB.replace("Reed", "Rowe"))
    assert read([*beside(small, other), [], ["Open"], *RIGHT])[2:] == BOTH[1:]


def test_a_list_of_prizes_beside_the_table_is_no_part_of_it():
    prizes = [["Prize", "Name", "Rating", "Sum"], ["1st", "Al Ash", "2222", "100"]]
    found = draft(containers.csv(beside(rows(CLUB), prizes)))
    assert ([column.header for column in found.columns], said(found)) == (
        ["No.", "Rtg", "Pts."],
        [],
    )


def test_a_table_that_gives_its_names_again_is_one():
    table = [[*row[:4], "", *row[:2], *row[4:]] for row in rows(CLUB)]
    assert read(table) == [GAMES]


def test_its_first_tie_break_is_not_a_first_round():
    tie_breaks = rows("TB1\n3\n4\n1.5\n4\n3.5")
    table = [[*row[:4], "", *row[:2], *row[4:]] for row in rows(CLUB)]
    assert read(beside(table, tie_breaks, gap=0)) == [GAMES]


def test_notes_under_its_left_half_do_not_part_it():
    table = [[*row[:4], "", *row[:2], *row[4:]] for row in rows(CLUB)]
    notes = [["Fee", row[1], "paid", day] for row in table[1:] for day in ("Friday", "Sunday")]
    assert read([*table, [], *notes]) == [GAMES]


@pytest.mark.parametrize(
    "more",
    [
        "W,B,Buchholz,SB\n1,1,3,2\n1,2,4,1\n1,0,2,0\n1,1,4,2\n1,1,3,0",
        ",,,\n1,3,2,1\n3,4,1,1\n2,2,0,1\n4,4,2,1\n5,3,0,0",
    ],
    ids=["colours counted", "places without names"],
)
def test_figures_beyond_an_empty_column_belong_to_the_table(more):
    found = draft(containers.csv(beside(rows(CLUB), rows(more))))
    assert found.columns[-1].cells == [row[-1] for row in rows(more)[1:]]


def test_an_empty_column_between_white_and_black_is_no_gutter():
    table = [["Round", "White", "Elo", "Result", "", "Black", "Elo", "Date", "Place"]]
    table += [["1", "Al Ash", "1900", "1-0", "", "Bo Bay", "1800", "1.3.2025", "Mill"]]
    table += [["2", "Cy Cox", "1700", "0-1", "", "Al Ash", "1900", "2.3.2025", "Mill"]]
    assert len(draft(containers.csv(table)).names) == 3


def test_two_events_of_one_field():
    people = invented.people(6)
    events = [invented.round_robin(people, seed=seed) for seed in (1, 2)]
    tables = (layouts.swiss_table(event, by_rank=False) for event in events)
    assert read(beside(*tables)) == [true_games(event) for event in events]
