"""Corrections of cells, and details that are given by hand."""

import io
from pathlib import Path

import pytest
from openpyxl import Workbook

import crosstab
from tests.support.four import BOTH_WIN, FOUR, STARTING_LIST, TPRS

MEND = ("Sol Yorke", "1.Rd", "1b0")
GAMES = """\
Round,White,Black,Result
1,Tor Wren,Sol Yorke,0-1
1,Rae Zinn,Una Vale,1/2-1/2
2,Rae Zinn,Tor Wren,0-1
2,Una Vale,Sol Yorke,1-0
3,Tor Wren,Una Vale,0-1
3,Sol Yorke,Rae Zinn,1-0
"""
POINTS = {"Una Vale": 2.5, "Tor Wren": 2, "Sol Yorke": 1, "Rae Zinn": 0.5}
PGN = "".join(
    '[Event "Cup"]\n[Round "{}"]\n[White "{}"]\n[Black "{}"]\n[Result "{}"]\n\n*\n\n'.format(*row)
    for row in (line.split(",") for line in GAMES.splitlines()[1:])
)
ROWS = [line.split(",") for line in BOTH_WIN.splitlines()]
TRF = "012 Cup\n" + "".join(
    f"001 {number:>4}      {name:<33} {rating}{'':28}{float(points):4.1f}     "
    + "".join(f"  {cell[0]:>4} {cell[1]} {cell[2].replace('½', '=')}" for cell in cells)
    + "\n"
    for number, name, rating, _, *cells, points in ROWS[1:]
)


def workbook():
    book, file = Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def report(content, *corrections, **options):
    content = content.encode() if isinstance(content, str) else content
    return crosstab.analyse(crosstab.read(content, corrections=corrections, **options))


def by_name(found, column):
    return dict(zip(found.players["name"], found.players[column], strict=True))


def said(found):
    rows = found.findings.query("code == 'corrected'")
    return list(zip(rows["severity"], rows["message"], strict=True))


@pytest.mark.parametrize(
    ("content", "correction"),
    [
        (BOTH_WIN, MEND),
        (BOTH_WIN, ("3 sol yorke", "E", "1b0", "1b1")),
        ("\n".join("".join(f"{cell:<12}" for cell in row) for row in ROWS), MEND),
        ("<table>" + "".join("<tr><td>" + "<td>".join(row) for row in ROWS) + "</table>", MEND),
        (workbook(), MEND),
        (TRF, ("Sol Yorke", "R1", "1 b 0")),
    ],
    ids=["csv", "guarded", "text", "html", "xlsx", "trf"],
)
def test_a_corrected_cell_counts_and_is_stated(content, correction):
    found = report(content, correction)
    assert by_name(found, "tpr") == TPRS
    ((severity, text),) = said(found)
    assert severity == "note" and f'"{correction[2]}" in place of "1' in text
    assert "Corrected by hand" in found.render("html").decode()


@pytest.mark.parametrize("content", [GAMES, PGN], ids=["list", "pgn"])
def test_a_game_of_a_list_goes_by_both_names(content):
    assert by_name(report(content, ("Tor Wren Sol Yorke", "Result", "1-0")), "points") == POINTS
    with pytest.raises(crosstab.CrosstabError, match="fits several cells"):
        report(content, ("Tor Wren", "Result", "1-0"))


def test_a_row_keeps_its_other_corrections_when_its_name_is_corrected():
    misspelt = BOTH_WIN.replace("Yorke", "Yokre")
    found = report(misspelt, ("Sol Yokre", "Name", "Sol Yorke"), ("Sol Yokre", "1.Rd", "1b0"))
    assert by_name(found, "tpr") == TPRS


@pytest.mark.parametrize(
    "correction",
    [
        ("Sol York", "1.Rd", "1b½"),
        ("Sol Yorke", "9.Rd", "1b½"),
        ("Sol Yorke", "1.Rd", "1b½", "2b0"),  # the cell has changed since
        ("2 Sol Yorke", "1.Rd", "1b½", "1b0"),  # the players have been numbered anew
    ],
)
def test_a_correction_that_fits_no_cell_changes_nothing_and_is_an_error(correction):
    found = report(FOUR, correction)
    assert by_name(found, "tpr") == TPRS
    assert [severity for severity, _ in said(found)] == ["error"]


def test_a_correction_that_the_file_has_caught_up_with_is_a_note():
    ((severity, text),) = said(report(FOUR, (*MEND, "1b1")))
    assert severity == "note" and "not needed" in text


@pytest.mark.parametrize("content", [FOUR, GAMES, PGN], ids=["table", "list", "pgn"])
@pytest.mark.parametrize("players", [None, STARTING_LIST.encode()])
def test_a_detail_needs_no_column_and_wins_over_the_files(content, players):
    given = {"rating": 1850, "sex": "w", "born": 1990, "club": "Old Mill"}
    found = report(content, *(("Una Vale", *one) for one in given.items()), players=players)
    assert {detail: by_name(found, detail)["Una Vale"] for detail in given} == given
    assert [severity for severity, _ in said(found)] == ["note"] * 4


@pytest.mark.parametrize(
    ("content", "column"), [(FOUR, "Rtg"), (FOUR.replace(",", "\t"), "C")], ids=["csv", "tabs"]
)
def test_a_corrected_rating_wins_over_the_starting_list(content, column):
    higher = STARTING_LIST.replace("1900", "2200").encode()
    found = report(content, ("Una Vale", column, "1850"), players=higher)
    ratings = by_name(found, "rating")
    assert (ratings["Una Vale"], ratings["Tor Wren"]) == (1850, 2200)


def test_a_detail_of_nobody_is_a_warning_and_one_that_cannot_be_is_refused():
    assert [severity for severity, _ in said(report(FOUR, ("Uma", "sex", "w")))] == ["warning"]
    with pytest.raises(crosstab.CrosstabError, match="such as 1850"):
        report(FOUR, ("Una Vale", "rating", "18x0"))
    with pytest.raises(crosstab.CrosstabError, match="a name in its row"):
        report(FOUR, "Una Vale=1b0")


def test_the_table_to_correct_has_the_corrections_and_the_file_is_left_alone(run):
    Path("four.csv").write_text(BOTH_WIN, encoding="utf-8")
    run(
        "check", "four.csv", "--correct", *MEND, "--correct", "Una Vale", "sex", "w", "-o", "t.xlsx"
    )
    found = crosstab.analyse(crosstab.read("t.xlsx"))
    assert by_name(found, "tpr") == TPRS and by_name(found, "sex")["Una Vale"] == "w"
    assert Path("four.csv").read_text(encoding="utf-8") == BOTH_WIN


def test_a_text_is_not_cut_otherwise_to_be_rid_of_a_correction_that_brings_a_fault():
    rows = [["No", "Player name", "Rtg", "Born", "1", "2", "3", "Total"]]
    rows += [line.split(",") for line in FOUR.splitlines()[1:]]
    text = "\n".join("".join(f"{cell:<13}" for cell in row) for row in rows)
    found = report(text, ("Sol Yorke", "1", "1b1"))
    assert [severity for severity, _ in said(found)] == ["note"]
    assert "contradiction" in set(found.findings["code"])


def test_a_row_of_one_name_is_not_confused_with_those_that_have_it_too():
    games = GAMES + "4,Tor Wren,bye,1-0\n"
    assert by_name(report(games, ("Tor Wren", "Result", "0-1")), "points")["Tor Wren"] == 1


def test_a_detail_is_given_in_each_section_that_has_the_player():
    sections = f"Rapid\n{FOUR}\nBlitz\n{FOUR.replace('Rae Zinn', 'Kit Ash')}"
    given = [("Una Vale", "club", "Old Mill"), ("Kit Ash", "sex", "w")]
    found = said(report(sections, *given))
    assert [severity for severity, _ in found] == ["note"] * 3


def test_a_season_states_a_correction_though_it_leaves_other_notes_out():
    events = crosstab.read(BOTH_WIN.encode(), corrections=[MEND]) + crosstab.read(GAMES.encode())
    assert "Corrected by hand" in crosstab.season(events).render("html").decode()
