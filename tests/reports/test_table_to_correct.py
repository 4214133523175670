"""The workbook of `check -o` holds the crosstable as read, and reads back."""

import io

import openpyxl
import pytest

from crosstab.reports import table
from tests.support import containers, invented, layouts
from tests.support.small import CLUB, GAMES, GRID, GRID_GAMES, with_rounds
from tests.support.truth import by_name, codes, games, read, read_all, true_games

SWISS = invented.swiss(15, 5, seed=2, forfeits=0.08, byes=0.05, unfinished=0.3)
DOUBLE = invented.round_robin(5, 2, forfeits=0.1, unfinished=0.5)
FILES = {
    "by rank": (SWISS, containers.csv(layouts.swiss_table(SWISS, "letter-first", details=True))),
    "by number": (SWISS, containers.csv(layouts.swiss_table(SWISS, "papi", by_rank=False))),
    "TRF": (SWISS, layouts.trf(SWISS)),
    "PGN": (SWISS, layouts.pgn(SWISS)),
    "grid": (DOUBLE, containers.csv(layouts.grid(DOUBLE, "013"))),
    "no rounds": (DOUBLE, containers.csv([row[1:] for row in layouts.game_list(DOUBLE)])),
}


@pytest.mark.parametrize("how", FILES)
def test_it_reads_back_the_same(how):
    tournament, data = FILES[how]
    event = read(data)
    again = read(table.workbook([event]))
    assert games(again) == true_games(tournament)
    for column in ("points", "standing", "title", "federation", "sex", "born", "club", "fide_id"):
        assert by_name(again, column) == by_name(event, column)
    assert (again.name, again.summary, codes(again)) == (event.name, event.summary, codes(event))


def test_a_sheet_for_each_event():
    events = read_all(table.workbook([read(CLUB), read(GRID)]))
    assert list(map(games, events)) == [GAMES, GRID_GAMES]


def test_joined_ratings_replace_the_tables():
    listed = "Name,Rating,Club\nAlma Reed,2222,Northgate\n"
    again = read(table.workbook([read(CLUB, players=listed)]))
    assert list(by_name(again, "rating").values()) == [2222, 1950, 1820, 1700, None]
    assert by_name(again, "club")["Alma Reed"] == "Northgate"
    assert codes(again) == []


def test_faulty_cells_are_marked_and_can_be_corrected():
    damaged = with_rounds("W4|D2|X3", "W15|D1|L4", "B|won|F1", "L1|H|W2", "L2|L3|U")
    book = openpyxl.load_workbook(io.BytesIO(table.workbook([read(damaged)])))
    marked = {c.value: c for row in book.active for c in row if c.fill.fill_type}
    assert set(marked) == {"15u1", "2u0", "?won", "3u0"}
    marked["15u1"].value, marked["?won"].value = "5u1", "5w1"
    book.save(file := io.BytesIO())
    corrected = read(file.getvalue())
    assert (games(corrected), codes(corrected)) == (GAMES, [])


def test_a_name_is_never_written_as_a_formula():
    book = openpyxl.load_workbook(io.BytesIO(table.workbook([read(CLUB.replace("Ben", "=Ben"))])))
    assert [c.data_type for row in book.active for c in row if c.value == "=Ben Toft"] == ["s"]
