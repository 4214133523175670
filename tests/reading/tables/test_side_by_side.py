"""Tables beside each other are not one table."""

from itertools import zip_longest

import pytest

from tests.support import containers, invented, layouts
from tests.support.opened import draft, drafts, games, said
from tests.support.small import CLUB, GAMES, rows
from tests.support.truth import true_games

EVENTS = invented.swiss(8, 3, seed=1), invented.swiss(10, 3, seed=2)
LEFT, RIGHT = map(layouts.swiss_table, EVENTS)
BOTH = [true_games(event) for event in EVENTS]


def beside(left, right, gutter=1):
    width, rest = len(max(left, key=len)) + gutter, len(max(right, key=len))
    return [
        own + [""] * (width - len(own)) + other + [""] * (rest - len(other))
        for own, other in zip_longest(left, right, fillvalue=[])
    ]


def read(table, save=containers.csv):
    return [games(one) for one in drafts(save(table))]


@pytest.mark.parametrize("save", [containers.xlsx, containers.fixed_width, containers.pdf])
def test_the_header_begins_again(save):
    assert read(beside(LEFT, RIGHT, gutter=0), save) == BOTH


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
    assert read(beside(table, tie_breaks, gutter=0)) == [GAMES]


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
