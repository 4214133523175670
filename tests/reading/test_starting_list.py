"""A list of players, joined to an event."""

import pytest

from crosstab.base.findings import Refusal
from crosstab.base.options import Hints
from crosstab.base.roles import Role
from crosstab.reading import files, starting_list
from tests.support import sheets
from tests.support.opened import draft, said, source
from tests.support.small import CLUB

EVERYONE = "Name,Rating\nAlma Reed,1\nBen Toft,2\nCleo Marsh,3\nDan Ulven,4\nEli Frost,5\n"


def joined(listed, table=CLUB, **answers):
    event = draft(table)
    starting_list.join(
        event, files.player_lists(source(listed)), "list.csv", Hints(answers=answers)
    )
    return event


def taken(event, role=Role.RATING):
    return next(column.cells for column in event.list_columns if column.role is role)


def with_column(header, *cells):
    return sheets.with_column(CLUB.replace("Ben Toft", "Alma Reed"), header, cells)


def test_a_corrected_rating_does_not_warn_about_everyone_else():
    event = joined('Name,Rating\n"TÖFT, Ben",2001\n')
    assert (taken(event), said(event)) == (["", "2001", "", "", ""], [])
    assert event.listed == [False, True, False, False, False]
    assert "names 1 of the 5 players" in said(event, "note")[-1]


def test_a_misspelt_correction_is_a_warning_that_suggests_the_name():
    (warning,) = said(joined("Name,Rating\nBen Tuft,2001\n"))
    assert "Ben Tuft of list.csv is not in this event" in warning
    assert '"Ben Toft"' in warning


def test_a_correction_for_nobody_is_a_warning():
    (warning,) = said(joined("Name,Rating\nZed Quill,2001\n"))
    assert "Zed Quill" in warning


def test_a_full_list_is_asked_about_those_it_lacks():
    (warning,) = said(joined(EVERYONE.replace("Marsh", "Marsch")))
    assert "Cleo Marsh is not in list.csv" in warning
    assert '"Cleo Marsch"' in warning


def test_the_list_of_another_event_is_one_warning():
    (warning,) = said(joined("Name,Rating\nZed Quill,1500\nYan Pike,1600\nXia Orr,1700\n"))
    assert "Nobody in list.csv" in warning


def test_ids_match_however_they_were_typed():
    table = with_column("FideID", "'0011111", "2222222", "", "", "")
    listed = "Name,FideID,Rating\nA. Reed,2222222.0,1602\nAlma B Reed,11111,1601\n"
    assert taken(joined(listed, table))[:2] == ["1601", "1602"]


def test_one_name_with_two_ids_is_two_people():
    table = with_column("FideID", "1111111", "2222222", "", "", "")
    assert not any(joined("Name,FideID,Rating\nAlma Reed,3333333,1600\n", table).listed)


def test_the_only_row_of_a_name_is_not_taken_if_its_id_is_anothers():
    table = with_column("FideID", "", "", "1111111", "", "")
    assert not any(joined("Name,FideID,Rating\nCleo Marsh,3333333,1600\n", table).listed)


def test_of_rows_with_one_id_the_one_with_the_players_name_is_taken():
    table = with_column("FideID", "", "", "1111111", "", "")
    listed = "Name,FideID,Rating\nCleo Marsh,1111111,1601\nZed Quill,1111111,1602\n"
    assert taken(joined(listed, table))[2] == "1601"


def test_namesakes_are_told_apart_by_birth():
    listed = "Name,Born,Rating\nAlma Reed,2010-03-04,1602\nAlma Reed,1980-01-02,1601\n"
    table = with_column("Born", "1980", "2010", "", "", "")
    assert taken(joined(listed, table))[:2] == ["1601", "1602"]


def test_namesakes_whom_nothing_tells_apart_take_no_row():
    event = joined("Name,Rating\nAlma Reed,1600\n", CLUB.replace("Ben Toft", "Alma Reed"))
    assert not any(event.listed)
    assert ["shares a name" in warning for warning in said(event)] == [True, True]


def test_a_player_listed_twice_alike_is_one():
    assert all(joined(EVERYONE + "Ben Toft,2\n").listed)


def test_a_player_listed_twice_under_two_numbers_is_one():
    listed = "No.,Name,Rating\n7,Ben Toft,2001\n8,Dan Ulven,1777\n9,Ben Toft,2001\n"
    assert taken(joined(listed)) == ["", "2001", "", "1777", ""]


def test_a_lists_points_and_places_are_not_the_events():
    event = joined("Rk.,Name,Rating,Pts\n1,Ben Toft,2001,9\n")
    assert [column.header for column in event.list_columns] == ["Rating"]


def test_a_title_in_the_lists_name_is_taken():
    assert joined("Name,Rating\nFM Ben Toft,2301\n").names[1] == "FM Ben Toft"


def test_a_list_without_a_header():
    assert taken(joined("Ben Toft,2001\nDan Ulven,1777\n")) == ["", "2001", "", "1777", ""]


def test_the_order_within_a_team_counts_those_who_did_not_play():
    listed = "Name,Team\nBen Toft,Mill\nZed Quill,Mill\nAlma Reed,Mill\nDan Ulven,Quay\n"
    assert joined(listed).team_order == [3, 1, 0, 1, 0]


def test_a_guess_at_the_lists_encoding_is_noted():
    event = joined("Name,Rating\nBen Töft,2001\n".encode("cp1252"))
    assert any(note.startswith("encoding at list.csv") for note in said(event, "note"))


def test_a_file_that_is_no_list():
    with pytest.raises(Refusal, match=r"^event: no list of players"):
        joined("nothing here")


@pytest.mark.parametrize(
    ("header", "own", "row"),
    [
        ("FIDE ID", "9900003", "Ivo Stray,2001,9900003"),
        ("Born", "2014", "Cleo Marsh,2001,1961"),
    ],
    ids=["another name", "another age"],
)
def test_somebody_else_is_joined_only_if_the_user_says_so(header, own, row):
    listed, table = f"Name,Rating,{header}\n{row}\n", with_column(header, "", "", own, "", "")
    event = joined(listed, table)
    assert not any(event.listed) and any(finding.answers for finding in event.findings)
    assert taken(joined(listed, table, **{"Cleo Marsh in the list": "same"}))[2] == "2001"


def test_an_id_joins_a_name_in_another_alphabet():
    table = with_column("FIDE ID", "", "", "9900003", "", "")
    assert taken(joined("Name,Rating,FIDE ID\nКлео Марш,2001,9900003\n", table))[2] == "2001"


@pytest.mark.parametrize(
    ("born", "rating"),
    [("25.12.90", "2001"), ("25.12.12", ""), ("30.12.1899", "2001"), ("1900", "2001")],
)
def test_a_namesake_is_told_by_a_birth_in_any_spelling_but_no_impossible_one(born, rating):
    lines = zip(CLUB.splitlines(), ["Born", born, *[born] * 4], strict=True)
    table = "\n".join(map(",".join, lines))
    assert taken(joined("Name,Rating,Born\nBen Toft,2001,1990\n", table))[1] == rating
