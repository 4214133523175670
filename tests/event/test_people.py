"""What the columns beside the results say about a player."""

from datetime import date

import pytest

from tests.support.small import CLUB
from tests.support.truth import answers, codes, finding, of_players, read


def with_column(header, *cells, **options):
    lines = zip(CLUB.splitlines(), [header, *cells], strict=True)
    return read("".join(f"{line},{cell}\n" for line, cell in lines), **options)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Sexo", "M V M V V"),
        ("Sexo", "M H M H H"),
        ("Sexo", "F M F M M"),
        ("Geslacht", "V M V M M"),
        ("sex", "w - w - -"),
        ("Cat.", "SenF VetM JunF SenM SepM"),
        ("Attr.", "W M W M M"),
    ],
)
def test_the_sexes_are_read_from_the_column_as_a_whole(header, cells):
    event = with_column(header, *cells.split())
    assert (of_players(event, "sex"), codes(event)) == (list("wmwmm"), [])


def test_v_and_m_under_a_header_of_no_telling_language_are_queried():
    event = with_column("Sex", *"MVMVV")
    assert of_players(event, "sex") == list("wmwmm")
    assert '"M" is taken for a woman' in finding(event, "sex").message


def test_a_value_that_is_neither_sex_is_named_and_makes_no_man():
    event = with_column("Sex", "w", "", "q", "", "")
    assert of_players(event, "sex") == ["w", "m", None, "m", "m"]
    assert (finding(event, "sex").where, '"q"' in finding(event, "sex").message) == (
        "line 4, column 8",
        True,
    )


def test_fide_ids_as_spreadsheets_leave_them():
    event = with_column("FideID", "'9900001", "009900002", "9900003.0", "0", "pending")
    assert of_players(event, "fide_id") == ["9900001", "9900002", "9900003", None, None]
    assert '"pending"' in finding(event, "fide-id").message


@pytest.mark.parametrize(
    "cells",
    [
        ("2010-03-04", "1958-12-25"),
        ("04.03.2010", "1958-12-25"),
        ("04/03/2010", "25/12/1958"),
        ("03/04/2010", "12/25/1958"),
        ("04.03.10", "25.12.58"),
        ("3/4/10", "12/25/58"),
        ("4-Mar-10", "25-Dec-58"),
    ],
)
def test_a_column_of_birthdays_is_read_as_a_whole(cells):
    event = with_column("Born", *cells, "2011", "", "")
    assert of_players(event, "birthday")[:3] == [date(2010, 3, 4), date(1958, 12, 25), None]
    assert (of_players(event, "born")[:3], codes(event)) == ([2010, 1958, 2011], [])


def test_birthdays_that_may_be_either_of_two_days_are_a_question():
    cells = ("Born", "03/04/2010", "01/02/2010", "", "", "")
    assert codes(with_column(*cells)) == ["born"]
    event = with_column(*cells, answers={"births": "month-first"})
    assert (of_players(event, "birthday")[0], codes(event)) == (date(2010, 3, 4), [])


def test_a_year_in_which_no_player_was_born_is_no_birth():
    event = with_column("Born", "1900", "2071", "2010", "1999", "1988")
    assert of_players(event, "born") == [None, None, 2010, 1999, 1988]
    assert "2071 (Ben Toft)" in finding(event, "born").message


@pytest.mark.parametrize(
    ("header", "cells"), [("Title", ["FM WGM", "", "", "", ""]), ("Tit,WTit", ["FM,WGM", *",,,,"])]
)
def test_of_two_titles_the_one_that_counts_for_more_in_a_norm_is_kept(header, cells):
    (alma, *_) = with_column(header, *cells).players
    assert (alma.title, alma.sex) == ("WGM", "w")


def test_a_failed_formula_is_no_name():
    event = read(CLUB.replace("Ben Toft", "#N/A"))
    assert (event.players[1].name, codes(event)) == ("No. 2", ["no-name"])


def test_letters_that_may_mean_either_sex_are_a_question():
    cells = ["V", "M", "V", "M", "M"]
    assert answers(with_column("Sex", *cells), "sex") == [
        "answers sex V=woman",
        "answers sex V=man",
    ]
    event = with_column("Sex", *cells, answers={"sex V": "man"})
    assert (of_players(event, "sex"), codes(event)) == (list("mwmww"), [])


def test_years_of_birth_may_be_shown_with_their_thousands():
    event = with_column("Born", '"1,974"', "1.980", "2 001", "2'010", "1999")
    assert of_players(event, "born") == [1974, 1980, 2001, 2010, 1999]
