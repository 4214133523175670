"""Which rows are players, what their names are, and what the columns beside them hold."""

import pytest

from crosstab.base.findings import Refusal
from crosstab.base.roles import Role
from crosstab.reading import files
from crosstab.reading.tables import roles
from crosstab.sources.files import Source
from tests.support import containers, invented, layouts, opened
from tests.support.small import CLUB, GAMES, GRID, GRID_GAMES, rows
from tests.support.truth import by_name, codes, games, of_players, read

HEADER, *BODY = rows(CLUB)
NAMES = [row[1] for row in BODY]


def draft(table, **hints):
    return opened.draft(containers.csv(table), **hints)


def role_of(header, cells, after=False, without_rating=False, **hints):
    """Of a column that is added to the club's table."""
    table = [[*row[:2], *row[3:]] if without_rating else row for row in rows(CLUB)]
    at = len(table[0]) if after else 2
    table = [[*r[:at], c, *r[at:]] for r, c in zip(table, [header, *cells.split(",")], strict=True)]
    return next(c.role for c in draft(table, **hints).columns if c.position == at + 1)


@pytest.mark.parametrize(
    "cell",
    ["{0}. {1} ({2})", "{0} {1} [{2}]", "{0}.{1} {2}", "{1} {0} - {2}", "{1} {2} NOR", "{1}, {2}"],
)
def test_the_number_and_the_rating_inside_the_names_cell(cell):
    table = [["Player", *HEADER[3:]], *([cell.format(*row), *row[3:]] for row in BODY)]
    event = read(containers.csv(table))
    assert (of_players(event, "name"), games(event)) == (NAMES, GAMES)


def test_a_number_that_tells_the_players_apart_stays_in_the_name():
    table = [HEADER, *([row[0], f"Player 10{row[0]}", *row[2:]] for row in BODY)]
    assert draft(table).names[0] == "Player 101"


def test_one_name_that_begins_with_a_number_keeps_it():
    assert draft(rows(CLUB.replace("Eli Frost", "4 Knights"))).names[-1] == "4 Knights"


def test_a_title_between_the_name_and_the_rating_is_kept():
    titles = ["WFM", "CM", "-", "-", "-"]
    cells = (f"{row[1]} {row[0]} {title} {row[2]}" for row, title in zip(BODY, titles, strict=True))
    table = [["Player", *HEADER[3:]], *([c, *r[3:]] for c, r in zip(cells, BODY, strict=True))]
    found = by_name(read(containers.csv(table)), "title")
    assert [found[name] for name in NAMES] == ["WFM", "CM", None, None, None]


def test_a_name_without_a_rating_loses_its_number_too():
    cells = (f"{row[1]} {row[0]} - {row[2]}".removesuffix(" 0") for row in BODY)
    table = [["Player", *HEADER[3:]], *([c, *r[3:]] for c, r in zip(cells, BODY, strict=True))]
    assert draft(table).names == NAMES


@pytest.mark.parametrize("cell", ["{0}. {1}", "({0}) {1}", "{1} ({0})", "{1} {0} - {2}"])
def test_opponents_go_by_the_number_inside_the_names_cell(cell):
    table = [HEADER[1:], *([cell.format(*row), *row[2:]] for row in BODY[::-1])]
    assert games(read(containers.csv(table))) == GAMES


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Name,Name", "{f[0]}. {l},{f} {l}"),
        ("Name,Name", "{f} {l},{l}"),
        ("Name,Name", "{f},{l}"),
        ("First name,Name", "{f},{l}"),
        ("First name,Name", "{f},{f} {l}"),
    ],
)
def test_two_columns_make_one_name(header, cells):
    table = [[HEADER[0], *header.split(","), *HEADER[2:]]]
    for row in BODY:
        first, last = row[1].split()
        table.append([row[0], *cells.format(f=first, l=last).split(","), *row[2:]])
    assert draft(table).names == NAMES


def test_the_dates_under_the_rounds_are_no_player():
    dates = ["", "", "", "4.3.2025", "11.3.2025", "18.3.2025"]
    assert draft([HEADER, dates, *BODY]).names == NAMES


@pytest.mark.parametrize("last", [",Keskiarvo,1893,,,,", ",Snitt,1900,,,,", ",Yhteensä,,,,,7.5"])
def test_a_row_of_averages_under_any_word_is_no_player(last):
    assert draft(rows(CLUB + last)).names == NAMES


@pytest.mark.parametrize("last", ["Keskiarvo,1957,,,,", "Yhteensä,,0.5,1.5,1,3"])
def test_nor_is_it_in_a_grid_without_numbers(last):
    event = read(GRID + last)
    assert (games(event), len(of_players(event, "name")), codes(event)) == (GRID_GAMES, 3, [])


@pytest.mark.parametrize("last", ["6,Fay Orm,1893,,,,0", ",Fay Orm,1893,-0,-½,-0,0.5"])
def test_but_a_player_of_average_rating_is_one(last):
    assert draft(rows(CLUB + last)).names[-1] == "Fay Orm"


@pytest.mark.parametrize(
    ("header", "cells", "role"),
    [
        ("Rat.", "2100,1950,1820,1700,", Role.RATING),
        ("Rat.", "2100,1950!,1820,1700,", Role.RATING),
        ("2015 Blitz", "18,12,23,11,", None),
        ("", "2100,1950,1820,1700,", Role.RATING),
        ("", "GM,,IM,,", Role.TITLE),
        ("", "NOR,SWE,NOR,DEN,NOR", Role.FEDERATION),
        ("", "w,,w,,", Role.SEX),
        ("Sex", "w,-,q,x,-", Role.SEX),
        ("S", "w,-,w,-,-", Role.SEX),
        ("S", "w,1,2,3,4", None),
        ("Bo.", "1,2,3?,4,5", Role.BOARD),
        ("Bo.", "1,2,3,4,", Role.BOARD),
        ("#", "3,3,3,3,3", None),
        ("K", "20,20,40,40,0", Role.K),
        ("K", "1,2,1,2,3", None),
        ("FIDE", "2100,1950,1820,1700,", Role.FIDE_RATING),
        ("FIDE", "1503014,1503015,1503016,,", Role.FIDE_ID),
        ("FIDE", "1503014,1503015,0,0,-", Role.FIDE_ID),
        ("Rg", "2100,1950,1820,1700,", Role.RATING),
        ("Rg", "1,2,3,4,5", Role.RANK),
    ],
)
def test_a_header_is_a_hint_and_the_cells_decide(header, cells, role):
    assert role_of(header, cells, without_rating=True) is role


@pytest.mark.parametrize("blank", ["", "0"])
def test_a_column_that_is_filled_only_far_down_keeps_its_role(blank):
    header, *body = layouts.swiss_table(invented.swiss(230, 2))[-231:]
    ids = [blank] * 220 + [str(1503014 + at) for at in range(10)]
    table = [[*header, "FIDE ID"], *([*row, own] for row, own in zip(body, ids, strict=True))]
    assert draft(table).cells(Role.FIDE_ID) == ids


def test_unheaded_figures_after_the_results_are_no_ratings():
    assert role_of("", "2100,1950,1820,1700,1500", after=True, without_rating=True) is None


@pytest.mark.parametrize("header", ["Rtg", "Elo", "DWZ"])
def test_nor_are_they_where_another_column_is_headed_as_the_rating(header):
    figures = ["", "1412", "2290", "875", "1630", "1118"]
    table = rows(CLUB.replace("Rtg", header))
    table = [[*row[:2], cell, *row[2:]] for row, cell in zip(table, figures, strict=True)]
    assert next(c.role for c in draft(table).columns if c.position == 3) is None


def test_an_empty_column_before_the_names_holds_no_titles():
    table = [[row[0], "Paid" if row is HEADER else "", *row[1:]] for row in [HEADER, *BODY]]
    assert next(c.role for c in draft(table).columns if c.header == "Paid") is None


def test_years_of_birth_are_no_ratings_though_one_is_missing():
    years = ["1961", "1987", "2009", "", "2011", "1975", "1998"]
    assert roles.from_cells(years, beside_name=False) is Role.BORN


@pytest.mark.parametrize("header", ["TB1", "Buchholz-1", "SoBerg", "Kvalitet", "Res."])
def test_tie_breaks(header):
    assert role_of(header, "5,4.5,4,4,3", after=True) is Role.TIE_BREAK


def test_the_users_column_takes_the_role_alone():
    found = draft([[*row, row[-1]] for row in rows(CLUB)], columns={"H": "points"})
    assert [c.position for c in found.columns if c.role is Role.POINTS] == [8]


def test_a_number_that_is_not_yet_taken_is_no_player_of_a_list():
    text = b"No.,Name,Rtg\n1,Alma Reed,2100\n2,,0\n3,Ben Toft,1950\n"
    (found,) = files.player_lists(Source("list", text))
    assert found.names == ["Alma Reed", "Ben Toft"]


def test_ratings_without_names_are_no_list_of_players():
    with pytest.raises(Refusal) as raised:
        files.player_lists(Source("list", b"No.,Rtg,Born\n1,2100,1961\n2,1950,1987\n"))
    assert "no list of players was found" in str(raised.value)


# What the opponents' numbers refer to, and how that is said.


# The second group of an event, whose places go on from those of the first.
GROUP = """\
11,Al Ash,1900,14w1,12b1,13w1,3
12,Bo Bay,1800,13b½,11w0,14b1,1.5
13,Cy Cox,1700,12w½,14b1,11b0,1.5
14,Di Day,1600,11b0,13w0,12w0,0
"""


def test_a_shared_place_that_is_left_blank_counts_on_from_the_one_above():
    event = read("Rank,Name,Rtg,R1,R2,R3,Pts\n" + GROUP.replace("13,Cy", ",Cy"))
    assert games(event)["al ash"][1] == [("bay bo", 1), ("cox cy", 1), ("day di", 1)]


def test_numbers_without_a_header_are_called_numbers():
    assert str(read(GROUP).layout).endswith("opponents by number")
