"""The report's workbook as it is written: its sheets, its ranking and its prizes."""

import io
import re
import zipfile

import pytest

import crosstab
from tests.support.four import (
    BOTH_WIN,
    DETAILED,
    FOUR,
    ODD_NAMES,
    SAMPLES,
    TPRS,
    UNFINISHED,
    WITH_ODD_NAMES,
)
from tests.support.pages import TEAMS
from tests.support.workbooks import in_another_language, load, records, workbook_of

TWO_PRIZES = {
    "currency": "€",
    "prize": [
        {"name": "Main", "by": "points", "amounts": [100, 50]},
        {"name": "Extra", "amounts": [25], "stack": True},
    ],
}


def test_the_ranking_has_what_organizers_filter_by():
    sheet = load(workbook_of(DETAILED.encode(), prizes=TWO_PRIZES), values=False)["Ranking"]
    una, tor, _, rae = records(sheet)
    wanted = ["Title", "Fed", "Club", "Sex", "Born", "Typ", "Prize", "Amount (€)"]
    assert [tor[name] for name in wanted] == [
        "CM",
        "NOR",
        "Northgate",
        "m",
        1961,
        None,
        "Main, 2nd",
        50,
    ]
    assert [rae[name] for name in wanted] == [None, "NOR", "Old Mill", "w", 2011, "U18", None, None]
    assert (una["Prize"], una["Amount (€)"]) == ("Main, 1st; Extra, 1st", 125)
    assert sheet.auto_filter.ref == sheet.dimensions
    assert not [cell for row in sheet.rows for cell in row if cell.data_type == "f"]


def test_a_school_is_shown_beside_the_club_and_a_team_is_not_repeated():
    table = b"No.,Name,Club,School,1.Rd\n1,Ann Ash,Northgate,Hill,2w1\n2,Bo Birch,Quay,Brook,1b0\n"
    ann = records(load(workbook_of(table))["Ranking"])[0]
    assert (ann["Club"], ann["School"]) == ("Northgate", "Hill")
    ann = records(load(workbook_of(TEAMS))["Ranking"])[0]
    assert ann["Team"] == "Mill" and "Club" not in ann


def test_the_rare_figures_come_last_and_are_not_printed_unless_they_decide():
    for by, is_printed in (("tpr", False), ("linear", True)):
        sheet = load(workbook_of(FOUR.encode(), by=by))["Ranking"]
        printed = {cell.value for cell in sheet[sheet.print_area.partition("!")[2]][0]}
        assert {"Player", "TPR", "Prize"} <= printed and ("Linear" in printed) is is_printed
        assert list(records(sheet)[0])[-5:-1] == ["PTP", "APRO", "APPO", "Sum of ratings"]


def test_tie_breaks_have_their_columns():
    rows = records(load(workbook_of(FOUR.encode(), tie_breaks="SB,WIN"))["Ranking"])
    assert {row["Player"]: row["TPR"] for row in rows} == TPRS
    assert (rows[0]["SB"], rows[0]["WIN"]) == (3.25, 2)


@pytest.mark.parametrize("table", [FOUR, BOTH_WIN, re.sub(r",1\d00,", ",,", FOUR)])
@pytest.mark.parametrize("prizes", [None, TWO_PRIZES])
def test_no_sheet_has_an_empty_column(table, prizes):
    if prizes:
        prizes = prizes | {"prize": prizes["prize"][:1]}
    for sheet in load(workbook_of(table.encode(), prizes=prizes), values=False):
        if area := sheet.auto_filter.ref:
            columns = zip(*([cell.value for cell in row] for row in sheet[area]), strict=True)
            empty = {header for header, *cells in columns if set(cells) == {None}}
            assert empty <= {"Signature"}, sheet.title
        assert sheet.title != "Crosstable" or ("Rtg" in str(list(sheet.values))) is (
            "1900" in table
        )


@pytest.mark.parametrize(
    ("unrated", "counts_as"), [(1300, {1300}), ("estimate", range(1000, 1800))]
)
def test_it_shows_what_an_unrated_opponent_counted_as(unrated, counts_as):
    book = load(workbook_of(FOUR.replace(",1500,", ",,").encode(), unrated=unrated))
    (rae,) = [row["Counts as"] for row in records(book["Ranking"]) if row["Counts as"]]
    used = {row["Rating used"] for row in records(book["Games"]) if row["Opponent"] == "Rae Zinn"}
    assert used == {rae} and rae in counts_as


def test_each_game_has_what_it_did_to_the_rating():
    games = records(load(workbook_of(FOUR.encode(), k=20))["Games"])
    (win,) = [row for row in games if (row["Player"], row["Opponent"]) == ("Una Vale", "Tor Wren")]
    # FIDE's table expects 0.36 of a player rated 100 less.
    assert win["Expected in the report"] == pytest.approx(0.36)
    assert win["Change in the report"] == pytest.approx(20 * 0.64)


def test_the_chart_says_what_it_shows_and_does_not_hang_on_the_ranking():
    chart = zipfile.ZipFile(io.BytesIO(workbook_of(FOUR.encode()))).read("xl/charts/chart1.xml")
    for said in (b"Own rating before the event", b"Performance in the event", b"above the line"):
        assert said in chart
    assert set(re.findall(rb"<c:f>(\w+)!", chart)) == {b"Chart"}


def test_the_sheets_are_set_up_for_an_audit():
    content = workbook_of(SAMPLES / "open.xlsx", prizes=SAMPLES / "prizes.toml", cap=400)
    book = load(content, values=False)
    assert book.sheetnames == [
        "Prizes",
        "Treasurer",
        "Ranking",
        "Crosstable",
        "Working",
        "Games",
        "Passed over",
        "Findings",
        "Chart",
        "Method",
    ]
    assert [sheet.title for sheet in book if not sheet.freeze_panes] == ["Chart"]
    assert [sheet.title for sheet in book if not sheet.auto_filter.ref] == ["Crosstable", "Chart"]
    assert "xl/charts/chart1.xml" in zipfile.ZipFile(io.BytesIO(content)).namelist()
    formulas = " ".join(
        c.value for sheet in book for row in sheet.rows for c in row if c.data_type == "f"
    )
    of_excel_2016 = "AND COUNTIF COUNTIFS IF IFERROR INDEX INT ISNUMBER MATCH MEDIAN N NA OR SUM"
    assert set(re.findall(r"(\w+)\(", formulas)) == {*of_excel_2016.split(), "SUMIFS", "VLOOKUP"}


def test_the_treasurers_total():
    prizes = b'[[prize]]\nname = "Best"\namounts = [100, 49.5, 20, 10, 5]'
    rows = list(load(workbook_of(FOUR.encode(), prizes=prizes))["Prizes"].values)
    totals = {row[3]: row[4] for row in rows}
    assert (totals["Total to pay"], totals["Not awarded"], totals["Prize fund"]) == (
        179.5,
        5,
        184.5,
    )
    assert "values, not formulas" in rows[2][0]


def test_a_game_in_doubt_gives_no_figure_by_formula_either():
    book = load(workbook_of(BOTH_WIN.encode()), values=False)
    for sheet in (book["Ranking"], book["Working"]):
        unknown = [row for row in records(sheet) if row["TPR"] is None]
        assert [row["Player"] for row in unknown] == ["Tor Wren", "Sol Yorke"]
        # Only an empty cell sorts last, both up and down.
        assert {row[name] for row in unknown for name in ("Games", "Score", "Ra")} == {None}
    assert book["Prizes"]["A4"].value.startswith("PROVISIONAL")


def test_names_are_inert_text_and_births_are_absent():
    book = load(workbook_of(WITH_ODD_NAMES.encode()), values=False)
    cells = [cell for sheet in book for row in sheet.rows for cell in row]
    assert {c.value for c in cells if c.value in ODD_NAMES and c.data_type == "s"} == set(ODD_NAMES)
    assert not [c for c in cells if c.value in ODD_NAMES and c.data_type != "s"]
    assert not [c for c in cells if "1987-" in str(c.value)]


def test_every_heading_is_translated():
    book = load(in_another_language(UNFINISHED.encode(), prizes=TWO_PRIZES))
    reports = [sheet for sheet in book if "Crosstable" not in sheet.title]
    headings = {cell.value for s in reports for row in s.rows for cell in row if cell.font.bold}
    texts = {text for text in headings if isinstance(text, str) and "l'" not in text}
    assert texts == {"crosstable", "%", "dp", "K", "PTP", "APRO", "APPO"}
    assert all(name.startswith("l'") for name in book.sheetnames)


def test_the_treasurer_has_a_line_for_each_person():
    listed = b"Name,Club,FideID\nUna Vale,Northgate,991100036\n"
    events = crosstab.read(FOUR.encode(), players=listed)
    sheet = load(crosstab.analyse(events, prizes=TWO_PRIZES).render("xlsx"))["Treasurer"]
    header, tor, una, _, total = list(sheet.values)[2:]
    assert header == ("Player", "FIDE ID", "Club", "Prizes", "Total (€)", "Signature")
    won = "Main, 1st: €100; Extra, 1st: €25"
    assert una == ("Una Vale", "991100036", "Northgate", won, 125, None)
    assert (tor[4], total[3:5]) == (50, ("Total to pay", 175))


def test_trophies_alone_have_no_totals():
    prizes = b'[[prize]]\nname = "Best"\nlabels = ["cup"]'
    rows = list(load(workbook_of(FOUR.encode(), prizes=prizes))["Treasurer"].values)
    assert rows[2:] == [("Player", "Prizes", "Signature"), ("Una Vale", "Best, 1st: cup", None)]


def test_the_rule_is_named_and_a_shared_sum_is_worked_out():
    level = b"No.,Name,Rtg,1.Rd\n1,Ann Ash,1800,2w=\n2,Bo Birch,1700,1b=\n"
    prizes = b'allocation = "uschess"\n[[prize]]\nname = "Main"\nby = "points"\namounts = [70, 30]'
    said = [
        str(cell)
        for row in load(workbook_of(level, prizes=prizes))["Prizes"].values
        for cell in row
    ]
    assert any("32B" in text for text in said)
    assert any("70" in text and "30" in text for text in said)


def test_sheets_that_an_event_has_no_use_for_are_absent():
    assert not {"Treasurer", "Last round"} & set(load(workbook_of(FOUR.encode())).sheetnames)
    sheet = load(workbook_of(UNFINISHED.encode()))["Last round"]
    assert any("Una Vale" in row[1] for row in sheet.values)
