"""The same table, however it was saved."""

import quopri
import re

import pytest

from tests.support import FILES, containers
from tests.support.opened import draft, games, said
from tests.support.small import CLUB, GAMES, rows


def strict(xml):
    xml = xml.replace(
        b"schemas.openxmlformats.org/spreadsheetml/2006/", b"purl.oclc.org/ooxml/spreadsheetml/"
    )
    return xml.replace(
        b"schemas.openxmlformats.org/officeDocument/2006/", b"purl.oclc.org/ooxml/officeDocument/"
    )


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
    "strict xlsx": containers.with_part(containers.xlsx(TABLE), "", strict),
    "strict xlsx in the usual package": containers.with_part(containers.xlsx(TABLE), "xl/", strict),
    "PDF": containers.pdf(TABLE),
    "PDF after an empty line": b"\r\n" + containers.pdf(TABLE),
    "a stray quote": CLUB.replace("Pts.", '"Pts.'),
    "kept as text by a formula": re.sub(r",(\d[wb].)", r',="\1"', CLUB),
    "kept as text by a quote": CLUB.replace(",-", ",'-"),
    "Markdown with emphasis and links": containers.markdown(TABLE)
    .replace(b"Alma Reed", b"[Alma Reed](alma.html)")
    .replace(b"2100", b"**2100**")
    .replace("½".encode(), b"&frac12;"),
    "pipes without a border": CLUB.replace(",", " | "),
    "xls": (FILES / "club.xls").read_bytes(),
    "ods from a spreadsheet": (FILES / "club.ods").read_bytes(),
}


@pytest.mark.parametrize("how", SAVED)
def test_the_same_games(how):
    found = draft(SAVED[how])
    assert (games(found), said(found)) == (GAMES, [])


def test_a_line_break_in_a_workbooks_cell():
    data = containers.with_part(
        containers.xlsx(TABLE), "xl/shared", lambda xml: xml.replace(b"Ben ", b"Ben_x000D_\n")
    )
    assert draft(data).names[1] == "Ben Toft"


def page(old, new):
    return containers.html(TABLE).decode().replace(old, new)


@pytest.mark.parametrize(
    "name",
    [
        "<span>B</span><span class=SpellE>en</span> <b>To</b>ft<o:p></o:p>",
        "Ben<br>Toft",
        "<div>Ben</div><div>Toft</div>",
        "Ben To<!-- late -->ft<script>flag()</script>",
        "<table><tr><td><img src=x><td>Ben Toft</table>",
        "Ben Toft<table><tr><td>Round 1<td>won<tr><td>Round 2<td>drew</table>",
    ],
)
def test_a_name_is_read_as_a_browser_shows_it(name):
    assert draft(page("Ben Toft", name)).names[1] == "Ben Toft"


def test_a_comment_after_a_number():
    assert games(draft(page("1950", "1950<!-- May -->"))) == GAMES


def test_a_cell_that_spans_rows_holds_its_place_and_its_value():
    table = page("<td>1950</td>", "<td rowspan=2>1950</td>").replace("<td>1820</td>", "")
    found = games(draft(table))
    assert found["cleo marsh"] == (1950, GAMES["cleo marsh"][1])


def test_a_header_that_spans_two_rows():
    upper = "<tr><th rowspan=2>No.<th rowspan=2>Name<th rowspan=2>Rtg<th colspan=3>Round"
    header = upper + "<th rowspan=2>Pts.<tr><th>1<th>2<th>3</tr>"
    table = re.sub("<tr><td>No.*", header, page("", ""))
    assert games(draft(table)) == GAMES


def test_a_place_that_spans_the_rows_of_those_who_share_it():
    table = page("<td>No.</td>", "<td>Rk.</td>").replace(
        "<tr><td>2</td>", "<tr><td rowspan=2>2</td>"
    )
    assert games(draft(table.replace("<tr><td>3</td>", "<tr>"))) == GAMES


def test_a_forfeit_that_a_page_marks_only_by_its_style():
    def cell(score, opponent, style):
        return f'<td><div>{score}</div><div class="{style}">{opponent}</div></td>'

    table = f"""<title>Bay Open</title><table><tr><th>Name<th>Rtg<th>1<th>2
        <tr><td>1 Alma Reed<td>2100{cell(1, 3, "cw")}{cell(1, 2, "cf")}
        <tr><td>2 Ben Toft<td>1950{cell("½", 4, "cb")}{cell(0, 1, "cf")}
        <tr><td>3 Cleo Marsh<td>1820{cell(0, 1, "cb")}{cell(1, 4, "cw")}
        <tr><td>4 Dan Ulven<td>1700{cell("½", 2, "cw")}{cell(0, 3, "cb")}</table>"""
    event = draft(table)
    assert games(event)["alma reed"] == (2100, [("cleo marsh", 1)])
    assert event.facts.name == "Bay Open"
