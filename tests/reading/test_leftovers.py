"""What is no crosstable, and what is too large: a message with the cause and the cure."""

import re
from itertools import islice

import pytest

from crosstab import CrosstabError
from crosstab.base import limits
from crosstab.base.options import Hints
from crosstab.reading import files, leftovers, refusals
from crosstab.reading.tables.search import tables_in
from crosstab.sources.files import Source
from crosstab.sources.grid import from_values
from tests.support import FILES, containers, invented, layouts
from tests.support.small import CLUB, GAMES, rows
from tests.support.truth import games, read
from tools import fuzz

EVENT = invented.swiss(12, 4)
TABLE = layouts.swiss_table(EVENT)
GRID = layouts.grid(invented.round_robin(8))
SHEET = "xl/worksheets/sheet1.xml"
REFUSED = {
    "it is empty": b" \n",
    "damaged": containers.xlsx(TABLE)[:900],
    "no crosstable was": (b"1" + b" " * 2900 + b"2\n") * 100,  # must not take squared time
    "a picture": b"\x89PNG ...",
    "a word processor's file": b"{\\rtf1 ...",
    "a zip file": b"PK\x03\x04" + b"PK\x05\x06" + bytes(18),
    "a ranking of 2": "Rk.,Name,Club,Team,Pts\n1,Al Reed,Mill,Mill A,2\n2,Bo Ek,Mill,Mill B,1\n",
    "with rounds but no games": "No.,Name,Rtg,1.Rd,2.Rd\n1,Al Reed,1900,,\n2,Bo Ek,1800,,\n",
    "a program's own file": bytes(range(9)) * 50,
    "no crosstable was found": b"Dear members,\nthe club is closed on Friday.\n",
    "a starting list of 12 players.*argument players": containers.csv(layouts.starting_list(EVENT)),
    "a ranking of 12 players": containers.csv([row[:5] + row[9:] for row in TABLE]),
    "no column of names": containers.csv([row[:2] + row[3:] for row in TABLE]),
    "sorted, deleted or added": containers.csv([row[1:] for row in TABLE[:1] + TABLE[:0:-1]]),
    "a table of teams": "Rk.,Team,1.Rd,Pts\n1,Northgate,2w3½,2\n2,Old Mill,1b½,0\n",
    "a list of games.*Result": "White,Black,Date\nAlma Reed,Ben Toft,May\nBen Toft,Alma Reed,May",
    "the pairings of one round": "Bo.,White,Result,Black\n1,Al Reed,1-0,Bo Ek\n2,Cy Lu,0-1,Di Ulm",
}


@pytest.mark.parametrize("says", REFUSED)
def test_the_message_names_the_file_and_what_it_holds(says):
    with pytest.raises(CrosstabError, match=f"^event: .*{says}"):
        read(REFUSED[says])


@pytest.mark.parametrize("win", "23")
def test_a_players_table_with_more_points_for_a_win_is_not_one_of_teams(win):
    table = [[re.sub(r"(?<=\d[wb])[01½]", win, cell) for cell in row] for row in TABLE]
    (found,) = tables_in(from_values("Sheet", table))
    assert not refusals.is_team_table(found)


def test_a_grid_with_a_row_too_many_looks_like_a_crosstable():
    (found,) = tables_in(from_values("Sheet", [*GRID[:3], *GRID[2:]]))
    assert leftovers.looks_like_crosstable(found)


def test_a_grid_drawn_up_before_the_first_game_has_no_games():
    blank = [GRID[0], *([*row[:5], *[""] * 8, "0"] for row in GRID[1:])]
    with pytest.raises(CrosstabError, match="8 players with rounds but no games"):
        read(containers.xlsx(blank))


def test_rows_with_fide_ids_are_players_though_only_their_teams_are_named():
    header, *body = rows(CLUB)
    table = [["No.", "Team", "FideID", *header[2:]]]
    table += [[row[0], "Mill", f"150000{row[0]}", *row[2:]] for row in body]
    with pytest.raises(CrosstabError, match="no column of names"):
        read(containers.xlsx(table))


def test_days_and_fees_in_a_list_of_members_name_no_opponent():
    members = """\
Name,Rtg,Paid on,Fee
Alma Reed,2100,12/1,12.5
Ben Toft,1950,19/1,12.5
Cleo Marsh,1820,26/1,7.5
"""
    with pytest.raises(CrosstabError, match="a starting list of 3 players"):
        read(members)


@pytest.mark.parametrize(
    "text",
    [
        "Rk.,Rtg,Pts\n1,2100,3\n2,1950,2\n3,1820,1\n",
        "Item,Cost\nHall rent,200\nScore sheets,15\nTea and coffee,40\n",
    ],
    ids=["ratings without names", "words without ratings"],
)
def test_not_every_table_is_a_list_of_players(text):
    with pytest.raises(CrosstabError, match="no crosstable was found"):
        read(text)


def test_a_paste_that_disagrees_with_itself_is_to_be_saved_as_a_page():
    upside_down = [row[1:] for row in TABLE[:1] + TABLE[:0:-1]]
    with pytest.raises(CrosstabError, match="rows have come apart"):
        read(containers.pasted(upside_down))


@pytest.mark.parametrize("between", ["\n", "\n\n"], ids=["line by line", "with empty lines"])
def test_a_paste_with_a_line_for_each_cell_has_come_apart(between):
    cells = [cell for row in rows(CLUB)[1:] for cell in row[1:-1]]
    with pytest.raises(CrosstabError, match="rows have come apart"):
        read(between.join(cells))


def test_short_lines_without_results_are_no_broken_paste():
    with pytest.raises(CrosstabError, match="no crosstable was found"):
        read("Present\nAlma\nBen\nCleo\nDan\nEli\nFay\nGus\nHal\n")


def test_a_file_without_a_table_is_not_said_to_lack_a_column():
    with pytest.raises(CrosstabError, match="it is empty"):
        read(" \n", columns={"Rtg": "rating"})


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    (tmp_path / "open.csv").touch()
    with pytest.raises(CrosstabError, match=r'no such file\. Did you mean "open\.csv"'):
        files.events(Source(str(tmp_path / "opne.csv")), Hints())


def test_an_xls_whose_sectors_form_a_loop():
    data = bytearray((FILES / "club.xls").read_bytes())
    short_sectors = 512 * (1 + int.from_bytes(data[60:64], "little"))
    data[short_sectors : short_sectors + 4] = bytes(4)  # the first is followed by itself
    with pytest.raises(CrosstabError, match="damaged"):
        read(bytes(data))


def with_rows(xml):
    end = b"</sheetData>"
    return containers.with_part(
        containers.xlsx(rows(CLUB)), SHEET, lambda old: old.replace(end, xml + end)
    )


@pytest.mark.parametrize(
    "data",
    [
        with_rows(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
        with_rows(b'<row r="999999999"><c r="A999999999"><v>1</v></c></row>'),
        containers.ods(
            rows(CLUB),
            '<table:table-row table:number-rows-repeated="1048569"/><table:table-row>'
            '<table:table-cell table:number-columns-repeated="16383"/>'
            "<table:table-cell><text:p>x</text:p></table:table-cell></table:table-row>",
        ),
    ],
    ids=["xlsx", "beyond the sheet", "ods"],
)
def test_a_stray_cell_far_away_is_passed_over(data):
    assert games(read(data)) == GAMES


@pytest.mark.parametrize(
    ("limit", "value", "data", "says"),
    [
        ("FILE_BYTES", 100, CLUB, "larger than"),
        ("PGN_BYTES", 100, layouts.pgn(EVENT), "larger than"),
        ("UNPACKED_BYTES", limits.MB, with_rows(b" " * 2 * limits.MB), "unpacked, it is larger"),
        ("TEXTS", 100, with_rows(b"<x/>" * 1000), "tags"),
        ("TEXTS", 20, containers.xlsx(TABLE), "20 different texts"),
        ("PLAYERS", 4, CLUB, "4 players"),
        ("PLAYERS", 5, containers.xlsx(rows(CLUB), Open=TABLE), "5 players"),
        ("PLAYERS", 4, layouts.trf(EVENT), "4 players"),
        ("ROUNDS", 2, CLUB, "2 rounds"),
        ("ROUNDS", 2, layouts.trf(EVENT), "2 rounds"),
        ("GAMES", 5, layouts.pgn(EVENT), "5 games"),
        ("LINES", 3, CLUB, "3 lines"),
        ("CELLS", 20, containers.ods(TABLE), "20 cells"),
        ("SHEET_ROWS", 5, containers.xlsx(TABLE), "5 rows"),
        ("SHEET_ROWS", 5, containers.html(TABLE), "5 rows"),
    ],
    ids=lambda value: value if str(value).isidentifier() else "",
)
def test_past_a_limit(monkeypatch, limit, value, data, says):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(CrosstabError, match=f"{says}.*which is the limit"):
        read(data)


def test_a_workbook_swollen_with_styles_is_past_the_limit():
    style = b'<cellStyle name="Normal 2" xfId="0"/>'
    more = style * (11 * limits.MB // len(style)) + b"</cellStyles>"
    data = containers.with_part(
        containers.xlsx(TABLE), "xl/styles", lambda xml: xml.replace(b"</cellStyles>", more)
    )
    with pytest.raises(CrosstabError, match="a part of it is larger than 10 MB"):
        read(data)


def test_a_hundred_rounds():
    tournament = invented.round_robin(11, cycles=10)
    assert read(containers.csv(layouts.swiss_table(tournament))).rounds == 110


def test_damaged_files_are_read_or_refused():
    assert set(map(fuzz.try_reading, islice(fuzz.inputs(1, []), 80))) == {True, False}
