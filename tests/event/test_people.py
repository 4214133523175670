"""What the columns beside the results say about a player."""

from datetime import date

import pytest

from tests.support.small import CLUB
from tests.support.truth import codes, finding, of_players, read


def with_column(header, *cells):
    lines = zip(CLUB.splitlines(), [header, *cells], strict=True)
    return read("".join(f"{line},{cell}\n" for line, cell in lines))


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


def test_a_birthday_that_may_be_either_of_two_days_gives_only_the_year():
    event = with_column("Born", "2010-03-04", "04.03.2010", "03/04/2010", "2010", "")
    assert of_players(event, "born") == [2010] * 4 + [None]
    assert of_players(event, "birthday") == [date(2010, 3, 4)] * 2 + [None] * 3
