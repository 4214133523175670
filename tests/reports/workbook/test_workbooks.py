import io
import json
import re
import shutil
import subprocess
import zipfile

import openpyxl
import pytest

import crosstab
from crosstab.base.language import Language
from crosstab.reports import formats
from tests.support.four import BOTH_WIN, FOUR, ODD_NAMES, SAMPLES, TPRS, UNFINISHED, WITH_ODD_NAMES

FIGURES = {
    "Games": "counted_games",
    "Score": "counted_score",
    "Ra": "ra",
    "%": "percent",
    "dp": "dp",
    "TPR": "tpr",
    "Linear": "linear",
    "TPR−Rtg": "gain",
}
CASES = {
    "plain": {},
    "capped": {"cap": 200, "unrated": 1000},
    "skipping": {"unrated": "skip"},
    "capped and skipping": {"cap": 400, "unrated": "skip"},
    "estimating": {"unrated": "estimate"},
    "capped and estimating": {"cap": 200, "unrated": "estimate"},
}


TWO_PRIZES = {
    "currency": "€",
    "prize": [
        {"name": "Main", "by": "points", "amounts": [100, 50]},
        {"name": "Extra", "amounts": [25], "stack": True},
    ],
}


def workbook_of(*sources, **options):
    return crosstab.analyse(
        [e for source in sources for e in crosstab.read(source)], **options
    ).render("xlsx")


class Awkward(Language):
    """Its words hold whatever a sheet's name or a formula could trip over."""

    def text(self, english, plural="", number=1):
        return f'l\'{english} / "é": [{"x" * 20}]'


def in_another_language(*sources, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(formats, "language", lambda code: Awkward())
        return workbook_of(*sources, **options)


def load(content, values=True):
    return openpyxl.load_workbook(io.BytesIO(content), data_only=values)


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def figures_in(sheet):
    return {
        row["Player"]: [None if row[name] == "" else row[name] for name in FIGURES]
        for row in records(sheet)
    }


def our_figures(source, **options):
    report = crosstab.analyse(crosstab.read(source), **options)
    players = json.loads(report.render("json"))["events"][0]["players"]
    return {player["name"]: [player[field] for field in FIGURES.values()] for player in players}


@pytest.fixture(scope="module")
def recalculated(tmp_path_factory):
    """openpyxl saves formulas without their values, so LibreOffice has to work every one out."""
    if not (program := shutil.which("soffice") or shutil.which("libreoffice")):
        pytest.skip("LibreOffice is not on the PATH")
    folder = tmp_path_factory.mktemp("workbooks")
    books = {
        name: load(workbook_of(SAMPLES / "open.xlsx", **options), False)
        for name, options in CASES.items()
    }
    books["two events"] = load(workbook_of(FOUR.encode(), SAMPLES / "open.xlsx", cap=300), False)
    books["translated"] = load(in_another_language(FOUR.encode(), FOUR.encode(), cap=400), False)
    books["more columns"] = load(workbook_of(FOUR.encode(), tie_breaks="SB,WIN"), False)
    books["corrected"] = load(workbook_of(FOUR.encode()), False)
    books["corrected"]["Ranking"]["D5"] = 1800  # Rae Zinn, from 1500
    for name, book in books.items():
        book.save(folder / f"{name}.xlsx")
    assert load((folder / "plain.xlsx").read_bytes())["Ranking"]["M2"].value is None
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
    subprocess.run([*command, *folder.glob("*.xlsx")], check=True, capture_output=True, timeout=300)
    return {name: load((folder / "out" / f"{name}.xlsx").read_bytes()) for name in books}


@pytest.mark.parametrize("case", CASES)
def test_libreoffice_gets_our_figures_for_every_player(recalculated, case):
    assert figures_in(recalculated[case]["Ranking"]) == our_figures(
        SAMPLES / "open.xlsx", **CASES[case]
    )


def test_each_event_has_its_own_formulas(recalculated):
    assert figures_in(recalculated["two events"]["Ranking 1"]) == our_figures(
        FOUR.encode(), cap=300
    )
    assert figures_in(recalculated["two events"]["Ranking 2"]) == our_figures(
        SAMPLES / "open.xlsx", cap=300
    )


def test_a_corrected_rating_flows_through(recalculated):
    # 300 points more in one game of three.
    raised = {name: tpr + 100 * (name != "Rae Zinn") for name, tpr in TPRS.items()}
    assert {
        row["Player"]: row["TPR"] for row in records(recalculated["corrected"]["Ranking"])
    } == raised


@pytest.mark.parametrize("case", CASES)
def test_a_preview_shows_the_stored_values(case):
    book = load(workbook_of(SAMPLES / "open.xlsx", **CASES[case]))
    assert figures_in(book["Ranking"]) == our_figures(SAMPLES / "open.xlsx", **CASES[case])


def test_the_sheets_are_set_up_for_an_audit():
    content = workbook_of(SAMPLES / "open.xlsx", prizes=SAMPLES / "prizes.toml", cap=400)
    book = load(content, values=False)
    assert book.sheetnames == [
        "Prizes",
        "Treasurer",
        "Ranking",
        "Games",
        "Crosstable",
        "Passed over",
        "Findings",
        "Chart",
        "Method",
    ]
    assert all(
        sheet.freeze_panes and sheet.auto_filter.ref for sheet in book if sheet.title != "Chart"
    )
    assert "xl/charts/chart1.xml" in zipfile.ZipFile(io.BytesIO(content)).namelist()
    formulas = " ".join(
        c.value for sheet in book for row in sheet.rows for c in row if c.data_type == "f"
    )
    of_excel_2016 = {
        "AND",
        "COUNTIFS",
        "IF",
        "INT",
        "MEDIAN",
        "N",
        "SUM",
        "SUMIF",
        "SUMIFS",
        "VLOOKUP",
    }
    assert set(re.findall(r"(\w+)\(", formulas)) == of_excel_2016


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
    assert [row["Player"] for row in records(book["Ranking"]) if row["TPR"] is None] == [
        "Tor Wren",
        "Sol Yorke",
    ]
    assert book["Prizes"]["A4"].value.startswith("PROVISIONAL")


def test_names_are_inert_text_and_births_are_absent():
    book = load(workbook_of(WITH_ODD_NAMES.encode()), values=False)
    cells = [cell for sheet in book for row in sheet.rows for cell in row]
    assert {c.value for c in cells if c.value in ODD_NAMES and c.data_type == "s"} == set(ODD_NAMES)
    assert not [c for c in cells if c.value in ODD_NAMES and c.data_type != "s"]
    assert not [c for c in cells if "1987-" in str(c.value)]


def test_the_formulas_hold_in_another_language(recalculated):
    sheet = next(sheet for sheet in recalculated["translated"] if "Ranking" in sheet.title)
    assert {row[1]: row[12] for row in list(sheet.values)[1:]} == TPRS


def test_the_formulas_follow_their_columns(recalculated):
    rows = records(recalculated["more columns"]["Ranking"])
    assert {row["Player"]: row["TPR"] for row in rows} == TPRS
    assert (rows[0]["SB"], rows[0]["WIN"]) == (3.25, 2)


def test_every_heading_is_translated():
    book = load(in_another_language(UNFINISHED.encode(), prizes=TWO_PRIZES))
    headings = {cell.value for s in book for row in s.rows for cell in row if cell.font.bold}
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
