"""The same table, however it was saved."""

import quopri

import pytest

from crosstab.model import CrosstabError
from tests.support import FILES, containers
from tests.support.small import CLUB, GAMES, GRID, GRID_GAMES, rows
from tests.support.truth import by_name, codes, finding, games, read, read_all

TABLE = rows(CLUB)
SAVED = {
    "semicolons and decimal commas": CLUB.replace(",", ";").replace(".5", ",5"),
    "tabs": CLUB.replace(",", "\t"),
    "Windows line ends": CLUB.replace("\n", "\r\n"),
    "old Mac line ends": CLUB.replace("\n", "\r"),
    "byte-order mark": CLUB.encode("utf-8-sig"),
    "UTF-16": CLUB.encode("utf-16"),
    "UTF-16 without a mark": CLUB.encode("utf-16-le"),
    "Windows-1252": CLUB.encode("cp1252"),
    "separator line": "sep=,\n" + CLUB,
    "capitals": CLUB.upper(),
    "spaces": CLUB.replace(",", " , "),
    "empty rows": CLUB.replace("\n", "\n,,,,,,\n"),
    "titles and a footer": f"Spring Cup\nDate : 2025/03/01\n\n{CLUB}\nPrinted by the club,1\n",
    "terminal colours": CLUB.replace("Ben Toft", "\x1b[32mBen Toft\x1b[0m"),
    "pasted with tabs and no header": CLUB.replace(",", "\t").partition("\n")[2],
    "pasted with spaces": containers.pasted(TABLE),
    "pasted into one column": containers.xlsx([[line] for line in CLUB.splitlines()]),
    "preformatted": b"<html><pre>" + containers.fixed_width(TABLE) + b"</pre></html>",
    "page in a single file": b'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n'
    b"--b\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    + quopri.encodestring(containers.html(TABLE))
    + b"\n--b--\n",
    "xls": (FILES / "club.xls").read_bytes(),
    "ods from a spreadsheet": (FILES / "club.ods").read_bytes(),
}


@pytest.mark.parametrize("how", SAVED)
def test_the_same_games(how):
    event = read(SAVED[how])
    assert games(event) == GAMES
    assert set(codes(event)) <= {"rating-column"}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Zoë Brändt", "cp1252"), ("Łukasz Wąsik", "cp1250"), ("Иван Петров", "cp1251")],
)
def test_the_code_page_is_told_from_the_letters(name, encoding):
    event = read(CLUB.replace("½", "=").replace("Ben Toft", name).encode(encoding))
    assert name in by_name(event, "rating")
    assert encoding[2:] in finding(event, "encoding").message


def test_an_encoding_can_be_named():
    data = CLUB.replace("Ben Toft", "Νίκος Παππάς").encode("cp1253")
    assert "Νίκος Παππάς" in by_name(read(data, encoding="cp1253"), "rating")


def test_long_names_in_lined_up_text_keep_their_initials():
    table = rows(CLUB.replace("Cleo Marsh", "Cleo Marshington L"))
    assert "Cleo Marshington L" in by_name(read(containers.fixed_width(table)), "rating")


def test_a_forfeit_that_a_page_marks_only_by_its_style():
    def cell(score, opponent, style):
        return f'<td><div>{score}</div><div class="{style}">{opponent}</div></td>'

    page = f"""<title>Bay Open</title><table><tr><th>Name<th>Rtg<th>1<th>2
        <tr><td>1 Alma Reed<td>2100{cell(1, 3, "cw")}{cell(1, 2, "cf")}
        <tr><td>2 Ben Toft<td>1950{cell("½", 4, "cb")}{cell(0, 1, "cf")}
        <tr><td>3 Cleo Marsh<td>1820{cell(0, 1, "cb")}{cell(1, 4, "cw")}
        <tr><td>4 Dan Ulven<td>1700{cell("½", 2, "cw")}{cell(0, 3, "cb")}</table>"""
    event = read(page)
    assert games(event)["alma reed"] == (2100, [("cleo marsh", 1)])
    assert event.name == "Bay Open"


SECTIONS = {
    "sheets": containers.xlsx([["Prizes"]], Masters=TABLE, Juniors=rows(GRID)),
    "page": b"".join(
        containers.html([[name], *rows(text)])
        for name, text in [("Masters", CLUB), ("Prizes", "First,100\nNext,50"), ("Juniors", GRID)]
    ),
    "text": f"Masters\n{CLUB}\nJuniors\n{GRID}",
}


@pytest.mark.parametrize("how", SECTIONS)
def test_each_section_is_an_event(how):
    events = read_all(SECTIONS[how])
    assert [(e.name, games(e)) for e in events] == [("Masters", GAMES), ("Juniors", GRID_GAMES)]


@pytest.mark.parametrize("wanted", ["juniors", "2", "Jun"])
def test_a_section_can_be_picked(wanted):
    assert games(read(SECTIONS["sheets"], section=wanted)) == GRID_GAMES


def test_an_unknown_section_lists_the_choices():
    with pytest.raises(CrosstabError, match=r"1 \(Masters\) or 2 \(Juniors\)"):
        read(SECTIONS["sheets"], section="Seniors")


def test_a_column_of_sections():
    header, *body = CLUB.splitlines()
    lines = [f"Section,{header}", *(f"{name},{line}" for name in ("Open", "U16") for line in body)]
    events = read_all("\n".join(lines))
    assert [(event.name, games(event)) for event in events] == [("Open", GAMES), ("U16", GAMES)]
