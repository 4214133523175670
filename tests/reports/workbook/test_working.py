"""A workbook is edited and LibreOffice works it out: every figure is right, or shows an error."""

import json
import re
import shutil
import subprocess

import pytest

import crosstab
from tests.support import containers, invented, layouts
from tests.support.four import FOUR, SAMPLES, TPRS, UNFINISHED
from tests.support.workbooks import cells, in_another_language, load, records, workbook_of

OPEN = SAMPLES / "open.xlsx"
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
RULED = b"""Round,White,White Elo,Black,Black Elo,Result
1,Ann Ash,2000,Bo Birch,1900,1/2-0
2,Bo Birch,1900,Ann Ash,2000,1-0
"""
DOUBLE = invented.round_robin(5, 2, forfeits=0.1, unfinished=0.5)
CASES = {
    "plain": (OPEN, {}),
    "capped": (OPEN, {"cap": 200, "unrated": 1000}),
    "skipping": (OPEN, {"unrated": "skip"}),
    "capped and skipping": (OPEN, {"cap": 400, "unrated": "skip"}),
    "estimating": (OPEN, {"unrated": "estimate"}),
    "capped and estimating": (OPEN, {"cap": 200, "unrated": "estimate"}),
    "nobody rated": (re.sub(r",1\d00,", ",,", FOUR).encode(), {"unrated": "estimate", "cap": 99}),
    "a double round robin": (containers.csv(layouts.grid(DOUBLE, "013")), {}),
    "a ruled game": (RULED, {}),
    "an open game": (UNFINISHED.encode(), {}),
}
ERROR = "#N/A"
UNA, TOR, SOL, RAE = TPRS


def row_of(sheet, **wanted):
    return next(row for row in cells(sheet) if all(row[k].value == v for k, v in wanted.items()))


def result(player, opponent, value):
    def edit(book):
        row_of(book["Games"], Player=player, Opponent=opponent)["Result"].value = value

    return edit


def rating(player, value):
    def edit(book):
        row_of(book["Working"], Player=player)["Rating"].value = value

    return edit


def cleared(sheet, **wanted):
    """As a deleted row is to the formulas; openpyxl would not move those below it."""

    def edit(book):
        for cell in row_of(book[sheet], **wanted).values():
            cell.value = None

    return edit


def unrated_as(value):
    def edit(book):
        book["Working"]["C2"] = value

    return edit


# Each with the TPRs that it changes. Una Vale beat Tor Wren, and drew with Rae Zinn.
EDITS = {
    "a rating": ([rating(RAE, 1800)], {UNA: 2073, TOR: 1892, SOL: 1708}),  # 300 more in one of 3
    "a rating as text": ([rating(RAE, "18OO")], {UNA: ERROR, TOR: ERROR, SOL: ERROR}),
    "a rating taken out": ([rating(RAE, None)], {UNA: 1940, TOR: 1758, SOL: 1575}),  # as 1400
    "the unrated left out": (
        [rating(RAE, None), unrated_as(0)],
        {UNA: 1800 + 800, TOR: 1750, SOL: 1850 - 800},
    ),
    "no value for the unrated": (
        [rating(RAE, None), unrated_as(None)],
        {UNA: ERROR, TOR: ERROR, SOL: ERROR},
    ),
    "a typed half": ([result(UNA, RAE, "½"), result(RAE, UNA, "½")], {UNA: ERROR, RAE: ERROR}),
    "one side": ([result(UNA, TOR, 0)], {UNA: ERROR, TOR: ERROR}),
    "both sides": ([result(UNA, TOR, 0.5), result(TOR, UNA, 0.5)], {UNA: 1825, TOR: 1940}),
    "a loss taken out": ([result(TOR, UNA, None)], {UNA: ERROR, TOR: ERROR}),
    "no result": ([result(UNA, TOR, 2), result(TOR, UNA, -1)], {UNA: ERROR, TOR: ERROR}),
    "a side deleted": ([cleared("Games", Player=UNA, Opponent=TOR)], {UNA: ERROR, TOR: ERROR}),
    "a game deleted": (
        [cleared("Games", Player=UNA, Opponent=TOR), cleared("Games", Player=TOR, Opponent=UNA)],
        {UNA: ERROR, TOR: ERROR},
    ),
    "a game added": ([lambda book: book["Games"].append([2, UNA, 4, 1, TOR, 1])], {UNA: ERROR}),
    "a player deleted": (
        [cleared("Working", Player=RAE)],
        {UNA: ERROR, TOR: ERROR, SOL: ERROR, RAE: None},
    ),
}
LAST_GAME = {
    "entered": [result(UNA, TOR, 1), result(TOR, UNA, 0)],
    "half entered": [result(UNA, TOR, 1)],
}


def edited(content, edits=()):
    book = load(content, values=False)
    for edit in edits:
        edit(book)
    return book


@pytest.fixture(scope="module")
def recalculated(tmp_path_factory):
    """openpyxl saves formulas without their values, so LibreOffice has to work every one out."""
    if not (program := shutil.which("soffice") or shutil.which("libreoffice")):
        pytest.skip("LibreOffice is not on the PATH")
    folder, four = tmp_path_factory.mktemp("workbooks"), workbook_of(FOUR.encode())
    books = {name: edited(workbook_of(file, **rules)) for name, (file, rules) in CASES.items()}
    books |= {name: edited(four, edits) for name, (edits, _) in EDITS.items()}
    books |= {name: edited(workbook_of(UNFINISHED.encode()), LAST_GAME[name]) for name in LAST_GAME}
    books["two events"] = edited(workbook_of(FOUR.encode(), OPEN, cap=300))
    books["translated"] = edited(in_another_language(FOUR.encode(), FOUR.encode(), cap=400))
    books["top ten"] = edited(workbook_of(OPEN), [lambda book: book["Ranking"].delete_rows(12, 99)])
    for name, book in books.items():
        book.save(folder / f"{name}.xlsx")
    assert set(tprs_in(load((folder / "plain.xlsx").read_bytes())["Working"]).values()) == {None}
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
    subprocess.run([*command, *folder.glob("*.xlsx")], check=True, capture_output=True, timeout=300)
    return {name: (folder / "out" / f"{name}.xlsx").read_bytes() for name in books}


def tprs_in(sheet):
    return {row["Player"]: row["TPR"] for row in records(sheet) if row["Player"]}


def figures_in(sheet):
    return {row["Player"]: [row.get(name) for name in FIGURES] for row in records(sheet)}


def our_figures(source, **options):
    report = crosstab.analyse(crosstab.read(source), **options)
    players = json.loads(report.render("json"))["events"][0]["players"]
    return {player["name"]: [player[field] for field in FIGURES.values()] for player in players}


@pytest.mark.parametrize("case", CASES)
def test_libreoffice_gets_our_figures_and_a_preview_shows_them(recalculated, case):
    file, rules = CASES[case]
    book, stored = load(recalculated[case]), load(workbook_of(file, **rules))
    assert figures_in(book["Working"]) == our_figures(file, **rules)
    assert {row["Check"] for row in records(book["Working"])} == {None}
    for sheet in ("Working", "Games"):
        assert records(book[sheet]) == records(stored[sheet])


def test_the_ranking_has_our_figures():
    assert figures_in(load(workbook_of(OPEN))["Ranking"]) == our_figures(OPEN)


def test_each_event_has_its_own_formulas(recalculated):
    book = load(recalculated["two events"])
    assert figures_in(book["Working 1"]) == our_figures(FOUR.encode(), cap=300)
    assert figures_in(book["Working 2"]) == our_figures(OPEN, cap=300)


def test_the_formulas_hold_in_another_language(recalculated):
    sheet = next(sheet for sheet in load(recalculated["translated"]) if "Working" in sheet.title)
    assert {row[1]: row[10] for row in list(sheet.values)[-4:]} == TPRS


def test_the_ranking_can_be_cut_to_the_top_ten(recalculated):
    book, ours = load(recalculated["top ten"]), our_figures(OPEN)
    assert figures_in(book["Ranking"]) == dict(list(ours.items())[:10])
    assert figures_in(book["Working"]) == ours


@pytest.mark.parametrize("edit", EDITS)
def test_after_an_edit_each_figure_is_right_or_an_error(recalculated, edit):
    book, changed = load(recalculated[edit]), EDITS[edit][1]
    wanted = {name: tpr for name, tpr in (TPRS | changed).items() if tpr}
    assert tprs_in(book["Working"]) == wanted and tprs_in(book["Ranking"]) == TPRS
    for row in records(book["Working"]):
        if row["TPR"] == ERROR:
            assert {row[name] for name in FIGURES} == {ERROR} and row["Check"] == "see their games"
        elif row["Player"]:
            was = f"TPR in the report: {TPRS[row['Player']]}"
            assert row["Check"] == (was if row["Player"] in changed else None)


def test_the_games_say_what_is_wrong(recalculated):
    for edit, said in (("one side", "one-sided"), ("a typed half", "no result")):
        used = [row["Rating used"] for row in records(load(recalculated[edit])["Games"])]
        assert [text for text in used if isinstance(text, str)] == [said, said]


def test_no_stale_points_stand_beside_a_changed_score(recalculated):
    book = load(recalculated["both sides"])
    tried, reported = records(book["Working"])[0], records(book["Ranking"])[0]
    assert tried["Score"] == 2 and "Points" not in tried
    assert reported["Score"] == reported["Points"] == 2.5


def test_an_open_game_counts_once_both_sides_are_entered(recalculated):
    assert tprs_in(load(recalculated["entered"])["Working"]) == TPRS
    half = tprs_in(load(recalculated["half entered"])["Working"])
    assert half == TPRS | {UNA: ERROR, TOR: ERROR}


def test_a_workbook_that_libreoffice_saved_reads_back(recalculated):
    assert our_figures(recalculated["top ten"]) == our_figures(OPEN)


def test_every_entry_is_validated():
    book = load(workbook_of(FOUR.replace(",1500,", ",,").encode(), unrated="estimate", cap=400))
    checked = {
        sheet.title: {str(one.sqref) for one in sheet.data_validations.dataValidation}
        for sheet in (book["Working"], book["Games"])
    }
    assert checked == {"Working": {"C2", "C5:C8", "D5:D8"}, "Games": {"F2:F13"}}
