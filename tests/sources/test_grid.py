"""Cells keep their addresses, and what is known about them, when a table is cut out."""

import pytest

from crosstab.base import limits
from crosstab.base.findings import Code
from crosstab.sources.containers import text_parts
from crosstab.sources.grid import from_values
from tests.support import containers
from tests.support.opened import drafts
from tests.support.small import CLUB, rows

SIDE_BY_SIDE = [
    ["Masters"],
    ["Ash", "1", "", "Cox", "1"],
    ["Bay", "0", "", "Day", "0"],
]


def test_a_table_that_is_cut_out_has_no_row_where_only_its_neighbour_has_one():
    right = from_values("Cup", SIDE_BY_SIDE).between(range(3), 3, 5)
    assert [row[3:] for row in right.rows] == [["Cox", "1"], ["Day", "0"]]
    assert str(right.place(0, 3)) == "Cup!D2"


@pytest.mark.parametrize(
    ("known", "note"), [("formulas", "=W2"), ("styles", ["forfeit"]), ("scrambled", "Â½")]
)
def test_a_table_that_is_cut_out_keeps_what_is_known_of_its_own_cells(known, note):
    grid = from_values("Cup", SIDE_BY_SIDE)
    getattr(grid, known).update({(0, 0): note, (1, 4): note, (2, 4): note})
    assert getattr(grid.between([2], 3, 5), known) == {(0, 4): note}


@pytest.mark.parametrize(("side", "cell"), [(0, "Sheet1!B3"), (1, "Sheet1!J3")])
def test_a_scrambled_name_is_reported_for_its_own_table_and_not_the_one_beside_it(side, cell):
    tables = [rows(CLUB), rows(CLUB.replace("Reed", "Rowe"))]
    tables[side][2][1] = "Ben TÃ¶ft"
    found = drafts(containers.xlsx([[*a, "", *b] for a, b in zip(*tables, strict=True)]))
    repaired = [[str(f.where) for f in one.findings if f.code is Code.REPAIRED] for one in found]
    assert (found[side].names[1], repaired[side], repaired[1 - side]) == ("Ben Töft", [cell], [])


def test_a_place_on_a_web_page_names_the_table():
    _, second = text_parts("<table><td>Menu</table><table><tr><td>Name<tr><td>Ash<td>1900</table>")
    assert str(str(second.place(1, 1))) == "table 2, row 2, column 2"


def test_a_sheet_ends_at_a_long_gap_and_not_at_a_long_table():
    table = [["Ash"]] * (limits.EMPTY_ROWS + 5) + [[], ["Bay"]]
    grid = from_values("Cup", [*table, *[[]] * (limits.EMPTY_ROWS + 1), ["stray"]])
    assert grid.rows == [row for row in table if row]
