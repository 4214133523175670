"""A name's cell is taken apart in one way, and other people's names stay out of it."""

import pytest

from crosstab.reading.tables import name_cells
from tests.support.truth import by_name, codes, read

TABLE = """No.,Name,{},Rtg,1.Rd,2.Rd,3.Rd
1,Alma Reed,{},2100,4w1,3b1,2w1
2,Ben Toft,{},1950,3w1,4b1,1b0
3,Cleo Marsh,{},1820,2b0,1w0,4w½
4,Dan Ulven,{},1700,1b0,2w0,3b½
"""
RATINGS = {"Alma Reed": 2100, "Ben Toft": 1950, "Cleo Marsh": 1820, "Dan Ulven": 1700}


@pytest.mark.parametrize(
    ("cell", "parts"),
    [
        ("Reed,Alma 8 - 725", {"name": "Reed,Alma", "number": "8", "rating": "725"}),
        ("Reed,Alma 120 CM 2050", {"name": "CM Reed,Alma", "number": "120", "rating": "2050"}),
        ("Reed,Alma 120 -", {"name": "Reed,Alma", "number": "120"}),
        ("Alma Reed 90001117 / R 950 980 /14", {"id": "90001117", "rating": "950"}),
        ("Alma Reed 950 -> 980", {"rating": "950"}),
        ("Alma Reed 1847 NOR", {"rating": "1847", "federation": "NOR"}),
        ("Alma Reed (1847) (2½)", {"rating": "1847"}),
        ("Alma Reed (Cap)", {}),
        ("FM WGM Alma Reed", {"name": "FM Alma Reed", "titles": "FM WGM"}),
        ("Alma Reed (New York)", {"name": "Alma Reed (New York)"}),
        ("Alma Reed 2nd", {"name": "Alma Reed 2nd"}),
        ("reed42", {"name": "reed42"}),
    ],
)
def test_a_cell_taken_apart(cell, parts):
    found = name_cells.taken_apart(cell)._replace(in_brackets=False)
    assert found == name_cells.NameCell(**{"name": "Alma Reed", **parts})


def test_a_figure_that_alone_tells_players_apart_is_their_name():
    column = [f"Player {number}" for number in range(101, 109)]
    assert [one.name for one in name_cells.apart(column)] == column


@pytest.mark.parametrize("header", ["Parent name", "Coach's name", "School name", "Sponsor name"])
def test_another_name_is_no_part_of_the_players(header):
    text = TABLE.format(header, "Patricia Reed", "Rosalind Toft", "Samantha Marsh", "Tia Oake")
    assert by_name(read(text), "rating") == RATINGS


@pytest.mark.parametrize("header", ["Parent name", "Sponsor name"])
def test_another_name_may_stand_first(header):
    rows = [line.split(",") for line in TABLE.format(header, *["Pat Quell"] * 4).splitlines()]
    text = "\n".join(",".join([row[0], row[2], row[1], *row[3:]]) for row in rows)
    assert by_name(read(text), "rating") == RATINGS


def test_a_rating_band_is_no_rating():
    event = read(TABLE.format("Rating band", 2200, 2000, 2000, 1800))
    assert (by_name(event, "rating"), codes(event)) == (RATINGS, [])


def test_a_second_title_shows_a_woman():
    event = read(TABLE.format("Club", *"ABCD").replace("Alma", "FM WGM Alma"))
    assert by_name(event, "sex")["Alma Reed"] == "w"
