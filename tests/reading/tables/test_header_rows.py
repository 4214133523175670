"""Which rows are headers, and what their words say."""

import pytest

from crosstab.base.roles import Role
from crosstab.reading.tables import header_rows
from crosstab.reading.vocabulary import headers


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("No.,Name,Rtg,1.Rd,2.Rd,Pts.", True),
        ("Név,Abc,Def,Elo", True),  # a name and one more known word
        ("Rtg,Pts,Abc,Def", True),  # no name, but half are known
        ("Rtg,Pts,Abc,Def,Ghi", False),
        ("Name,Pts,Abc,Def,Ghi", True),  # beside a name, fewer will do
        ("Rtg,,,Pts,,Abc", True),  # empty cells do not count
        ("Tom Player,U12,Mill 2", False),  # numbers that do not count from 1 are no labels
        ("Abc,Def,1,2,3", True),
        ("Abc,1.ford,2.ford,3.ford", True),
        ("Abc,W1,W2,W3", False),  # results, with a letter that names no round
        ("1 2 3 4 5 6 7 8 9 0 1,x", True),
        ("4,Name,Elo,Club", False),  # a player's number comes first
        ("Name,Elo,Pts,0", False),
        ("Abc,1,2,3,1,1", False),  # scores repeat more often than a label does
        ("Name,Rtg,Pts,+/-", True),
        ("Name,1,½,=", False),
    ],
)
def test_a_header_is_made_of_known_words_and_labels(row, expected):
    assert header_rows.is_header(row.split(",")) is expected


def test_names_head_a_grid_only_above_rows_of_scores():
    top = ["Rating", "Ash", "Bay"]
    assert header_rows.is_header_of_names([top, ["Ash", "1900", "1"], ["Bay", "1800", "0"]])
    assert not header_rows.is_header_of_names([top, ["Ash", "in"], ["Bay", "out"]])


def test_the_corner_above_the_names_may_be_empty():
    below = [["Ash", "1900", "x", "1"], ["Bay", "1800", "0", "x"]]
    assert header_rows.is_header_of_names([["", "Rating", "Ash", "Bay"], *below])


def test_an_unrated_players_results_in_letters_are_no_header():
    below = [["Bay", "1800", "L", "X", "W"], ["Cox", "1700", "L", "L", "X"]]
    assert not header_rows.is_header_of_names([["Ash", "", "X", "W", "W"], *below])


def test_two_rows_make_one_header():
    rows = [["Round", "FIDE", "Total", "Abc", "Player"], ["1", "Rating", "", "Def", "Abc"]]
    assert header_rows.in_one_row(rows) == ["1", "FIDE Rating", "Total", "Def", "Player"]


@pytest.mark.parametrize(
    ("row", "starts"),
    [
        ("No,Name,1,2,,No,Name,1,2", [5]),
        (",No,Name,1,2,,No,Name,1,2", [6]),
        ("Pts,Name,1,2,Pts,Club", []),
        ("Pts,Name,1,2,Pts,W,B", []),  # how often each had White and Black
    ],
)
def test_a_table_beside_another_has_a_whole_header(row, starts):
    assert header_rows.second_tables(row.split(",")) == starts


@pytest.mark.parametrize(
    ("header", "role"),
    [
        ("FIDE No.", Role.FIDE_ID),
        ("Club rating", Role.NATIONAL_RATING),
        ("i-Elo", Role.FIDE_RATING),
        ("Elo Leistung", Role.PERFORMANCE),
        ("Ny elo", Role.OTHER),
        ("Opponent rating", Role.OTHER),
        ("Rtg (Pre->Post)", Role.RATING),
        ("Pl (overall)", Role.RANK),
    ],
)
def test_words_together(header, role):
    assert headers.roles(header)[0] is role


@pytest.mark.parametrize(
    ("header", "is_round"),
    [("3.Rd", True), ("3rd Round", True), ("-3-", True), ("-3", False), ("TB3", False)],
)
def test_the_label_of_a_round(header, is_round):
    assert headers.is_round(header) is is_round
