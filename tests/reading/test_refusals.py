"""What is no crosstable, and what is too large: a message with the cause and the cure."""

import io
import zipfile
from itertools import islice

import pytest

from crosstab import limits
from crosstab.loading import Request, Source, load
from crosstab.model import CrosstabError
from tests.support import FILES, containers, invented, layouts
from tests.support.small import CLUB, GAMES, rows
from tests.support.truth import games, read
from tools import fuzz

EVENT = invented.swiss(12, 4)
TABLE = layouts.swiss_table(EVENT)
SHEET = "xl/worksheets/sheet1.xml"
REFUSED = {
    "it is empty": b" \n",
    "damaged": containers.xlsx(TABLE)[:900],
    "no crosstable was": (b"1" + b" " * 2900 + b"2\n") * 100,  # must not take squared time
    "a PDF file": b"%PDF-1.7 ...",
    "a program's own file": bytes(range(9)) * 50,
    "no crosstable was found": b"Dear members,\nthe club is closed on Friday.\n",
    "a starting list of 12 players.*--players": containers.csv(layouts.starting_list(EVENT)),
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


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    (tmp_path / "open.csv").touch()
    with pytest.raises(CrosstabError, match=r'no such file\. Did you mean "open\.csv"'):
        load(Source(str(tmp_path / "opne.csv")), Request())


def test_an_xls_whose_sectors_form_a_loop():
    data = bytearray((FILES / "club.xls").read_bytes())
    short_sectors = 512 * (1 + int.from_bytes(data[60:64], "little"))
    data[short_sectors : short_sectors + 4] = bytes(4)  # the first is followed by itself
    with pytest.raises(CrosstabError, match="damaged"):
        read(bytes(data))


def with_part(data, name, change):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w") as new:
        for part in old.namelist():
            own = change(old.read(part)) if part == name else old.read(part)
            new.writestr(part, own, zipfile.ZIP_DEFLATED)
    return changed.getvalue()


def with_rows(xml):
    end = b"</sheetData>"
    return with_part(containers.xlsx(rows(CLUB)), SHEET, lambda old: old.replace(end, xml + end))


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
        ("PLAYERS", 4, CLUB, "4 players"),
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


def test_a_hundred_rounds():
    tournament = invented.round_robin(11, cycles=10)
    assert read(containers.csv(layouts.swiss_table(tournament))).rounds == 110


def test_damaged_files_are_read_or_refused():
    assert set(map(fuzz.try_reading, islice(fuzz.inputs(1, []), 80))) == {True, False}
