"""What a spreadsheet or a browser shows is the file: merged cells, hidden text, flawed styles."""

import io

import pytest
import xlsxwriter

from crosstab.sources.containers import binary_parts, text_parts
from crosstab.sources.grid import Merge, from_values
from tests.support import containers, printing
from tests.support.small import CLUB, GAMES, rows
from tests.support.truth import codes, games, read

BOARDS = rows("Round,White,Black\n1,Ash,Birch\n,Cole,Dale\n,Elm,Fir\n,Gorse,Holm")


def workbook(table, change):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate(table):
            sheet.write_row(line, 0, row)
        change(sheet)
    return file.getvalue()


def in_ods(table, *changes):
    def change(xml):
        for old, new in changes:
            xml = xml.replace(old.encode(), new.encode(), 1)
        return xml

    return containers.with_part(containers.ods(table), "content.xml", change)


def covered(text, *merges):
    grid = from_values("Sheet", rows(text))
    grid.cover(Merge(*merge) for merge in merges)
    return "\n".join(",".join(row) for row in grid.rows)


@pytest.mark.parametrize(
    "data",
    [
        workbook(BOARDS, lambda sheet: sheet.merge_range("A2:A5", "1")),
        in_ods(BOARDS, ('office:value="1"', 'office:value="1" table:number-rows-spanned="4"')),
    ],
    ids=["xlsx", "ods"],
)
def test_a_merged_cell_covers_its_rows(data):
    (grid,) = binary_parts(data)
    assert [row[0] for row in grid.rows] == ["Round", "1", "1", "1", "1"]


def test_a_merged_header_is_said_once():
    text = "Cup\nNo,Name,Round 1\n,,Opp,Res\n1,Ash,2,1\n2,Birch,1,0"
    assert covered(text, (2, 3, 0), (2, 3, 1)) == text


def test_a_player_who_takes_two_lines_is_named_once():
    text = "Cup\nMay\nNo,Name,R1\n1,Ash,2w\n,,1\n2,Birch,1b\n,,0"
    assert covered(text, (4, 5, 0), (4, 5, 1), (6, 7, 0), (6, 7, 1)) == text


def test_what_a_merged_cell_hides_is_not_read():
    end = "</table:table-cell></table:table-row>"
    under = "<table:covered-table-cell><text:p>old</text:p></table:covered-table-cell>"
    (grid,) = binary_parts(in_ods([["Ash", "1"]], (end, end.replace("><", f">{under}<"))))
    assert grid.rows == [["Ash", "1"]]


def test_a_line_break_parts_words():
    (grid,) = binary_parts(in_ods([["AlmaReed", "1"]], ("Alma", "Alma<text:line-break/>")))
    assert grid.rows == [["Alma Reed", "1"]]


def test_a_header_does_not_reach_into_the_body():
    (grid,) = text_parts("<table><thead><tr><th rowspan=2>Name<tbody><tr><td>Ash</table>")
    assert grid.rows == [["Name"], ["Ash"]]


@pytest.mark.parametrize(
    "hiding", ['style="DISPLAY: none"', "hidden", "class=sortkey", "class=key"]
)
def test_hidden_text_is_no_part_of_a_cell(hiding):
    style = "<style>b, span.key {display:none} @media print {.wide {display:none}}</style>"
    cell = f"<span {hiding}><i hidden>0</i>Reed</span><span class=wide>Alma</span> Reed"
    (grid,) = text_parts(f"{style}<table><tr><td>{cell}</table>")
    assert grid.rows == [["Alma Reed"]]


@pytest.mark.parametrize(
    "start", ["<meta content=Excel.Sheet><table><td>", "<table><td class=xl4>"]
)
def test_the_end_of_a_name_that_excel_clips_is_kept(start):
    (grid,) = text_parts(f"{start}Alma Re<span style='display:none'>ed</span></table>")
    assert grid.rows == [["Alma Reed"]]


def test_a_table_behind_a_tab_is_read():
    (grid,) = text_parts("<div hidden><table><tr><td>Ash</table></div>")
    assert grid.rows == [["Ash"]]


def test_a_hidden_cell_takes_no_place():
    (grid,) = text_parts("<table><tr><td>No<td>Name<tr><td>1<td hidden>77<td>Ash</table>")
    assert grid.rows == [["No", "Name"], ["1", "Ash"]]


def test_hidden_rows_and_columns_are_known():
    def hide(sheet):
        sheet.set_column(1, 1, options={"hidden": True})
        sheet.set_row(0, options={"hidden": True})

    columns = '<table:table-column/><table:table-column table:visibility="collapse"/>'
    row = ("<table:table-row>", f'{columns}<table:table-row table:visibility="filter">')
    page = "<table><tr hidden><td>a<td hidden>b<tr><td>c<td hidden>d</table>"
    sheets = binary_parts(workbook(BOARDS, hide)) + binary_parts(in_ods(BOARDS, row))
    for grid in sheets + text_parts(page):
        assert (grid.hidden_lines, grid.hidden_columns) == ({1}, {1})


def test_a_hidden_column_yields_to_a_visible_one_and_hidden_rounds_count():
    old = ["FIDE", "2050", "1990", "1800", "1750", ""]
    table = [[*row[:2], rating, *row[2:]] for row, rating in zip(rows(CLUB), old, strict=True)]

    def hide(sheet):
        for column in ("C:C", "E:F"):
            sheet.set_column(column, options={"hidden": True})

    event = read(workbook(table, hide))
    assert (games(event), codes(event)) == (GAMES, [])


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        (
            "xl/workbook.xml",
            "</sheets>",
            '</sheets><definedNames><definedName name="_xlnm.Print_Titles" localSheetId="0">#N/A'
            "</definedName></definedNames>",
        ),
        ("xl/styles.xml", '<family val="2"/>', '<family val="34"/>'),
        ("xl/worksheets/", "<pageMargins", '<pageSetup orientation="wide"/><pageMargins'),
        ("docProps/core.xml", "2025-01-01T00:00:00Z", "New Year"),
        ("xl/workbook.xml", "<workbookPr ", '<workbookPr madeBy="Sheets" '),
    ],
    ids=["print titles", "font", "page", "date", "property"],
)
def test_a_flaw_outside_the_cells_is_no_damage(part, old, new):
    whole = containers.xlsx(rows(CLUB))
    data = containers.with_part(whole, part, lambda xml: xml.replace(old.encode(), new.encode()))
    assert games(read(data)) == GAMES


def test_a_printed_sheet_has_its_numbers_to_the_right_of_their_label():
    header, *body = rows(CLUB)
    lefts = [30, 80, 200, 280, 330, 380, 430]
    numbers = [30, 80, 235, 280, 330, 380, 470]
    page = printing.placed([header], lefts) + printing.placed(body, numbers, 40 + printing.STEP)
    assert games(read(printing.pdf(page))) == GAMES
