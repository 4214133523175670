"""A place says its own address."""

import pytest

from crosstab.base.place import Place


@pytest.mark.parametrize(
    ("place", "address"),
    [
        (Place(sheet="Open", row=7, column=28), "Open!AB7"),
        (Place(table=2, row=7, column=3), "table 2, row 7, column 3"),
        (Place(page=2, row=7, column=3, character=40), "page 2, line 7"),
        (Place(row=7, column=3, character=40), "line 7, column 40"),
        (Place(row=7).in_file("round-3.pgn"), "round-3.pgn, line 7"),
        (Place().in_file("list.csv"), "list.csv"),
    ],
)
def test_an_address(place, address):
    assert str(place) == address
