"""What a spreadsheet stores, as the text of a cell."""

import io
from datetime import date, datetime, time, timedelta

import pytest
import xlsxwriter

from crosstab.base import limits
from crosstab.base.findings import Refusal
from crosstab.sources import containers as opening
from crosstab.sources import settings
from crosstab.sources.files import Source
from crosstab.sources.grid import cell_text, from_values
from tests.support import FILES, containers


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1850.0, "1850"),
        (-0.0, "0"),
        (0.1 + 0.2, "0.3"),
        (None, ""),
        (date(2025, 1, 2), "2025-01-02"),
        (datetime(2025, 1, 2), "2025-01-02"),
        (datetime(1899, 12, 30, 1), "01:00:00"),
        (time(0, 1), "00:01:00"),
        (time(0, 59, 59, 994_000), "01:00:00"),  # 1:0, stored as 0.0416666 of a day
        (timedelta(hours=27), "27:00:00"),
    ],
)
def test_a_value_as_text(value, text):
    assert cell_text(value) == text


def test_a_formula_shows_its_value_and_keeps_what_was_typed():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_formula("A1", "=W12", None, 0)
        sheet.write_formula("B1", "=1+2", None, 3)
    (grid,) = opening.binary_parts(file.getvalue())
    assert (grid.rows, grid.formulas) == ([["0", "3"]], {(0, 0): "=W12", (0, 1): "=1+2"})


def test_the_values_of_an_ods_file():
    cells = [
        '<table:table-cell office:date-value="2025-01-02T00:00:00"/>',
        '<table:table-cell office:time-value="PT1H0M0S"/>',
        "<table:table-cell><text:p>Ben<text:s/>Toft</text:p></table:table-cell>",
        '<table:table-cell table:formula="of:=[.W12]" office:value="0"/>',
    ]
    row = f"<table:table-row>{''.join(cells)}</table:table-row>"
    (grid,) = opening.binary_parts(containers.ods([], row))
    assert grid.rows == [["2025-01-02", "01:00:00", "Ben Toft", "0"]]
    assert grid.formulas == {(0, 3): "=W12"}


def test_a_formula_that_shows_nothing_is_not_given_to_the_row_above():
    cell = '<table:table-cell table:formula="of:=[.W12]" office:value-type="string"/>'
    row = f"<table:table-row>{cell}</table:table-row>"
    (grid,) = opening.binary_parts(containers.ods([["Ash", "1900"]], row))
    assert (grid.rows, grid.formulas) == ([["Ash", "1900"]], {})


# Saved by LibreOffice. The sheet Cup has the date 2 January 2025, the time 1:00, the span 27:00
# and the number 1850; the hidden sheet Draft has a name and a rating.
OLD_WORKBOOK = FILES / "dates-and-a-hidden-sheet.xls"


def test_the_dates_and_times_of_an_xls_file():
    cup, _ = opening.binary_parts(OLD_WORKBOOK.read_bytes())
    assert cup.rows == [["2025-01-02", "01:00:00", "27:00:00", "1850"]]


def test_a_hidden_sheet_of_an_xls_file_is_not_read():
    _, hidden = opening.binary_parts(OLD_WORKBOOK.read_bytes())
    assert (hidden.sheet, hidden.is_hidden, hidden.rows) == ("Draft", True, [])


def test_a_cell_far_to_the_right_is_dropped():
    assert from_values("Sheet", [["a", *[""] * limits.COLUMNS, "b"]]).rows == [["a"]]


def test_text_that_was_once_read_in_the_wrong_encoding():
    grid = from_values("Sheet", [["2bÂ½"]])
    assert (grid.rows, grid.scrambled) == ([["2b½"]], {(0, 0): "2bÂ½"})


def test_preformatted_text_beside_a_table():
    table, text = opening.text_parts("<h1>Cup</h1><table><td>a</table><pre>one\ntwo</pre>")
    assert (table.rows, text.headings, len(text.lines)) == ([["a"]], ["Cup"], 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_however_notepad_saved_them(encoding):
    assert settings.read(Source("p", 'currency = "€"'.encode(encoding))) == {"currency": "€"}


def test_a_folder_and_an_address_cannot_be_opened(tmp_path):
    for name, says in {str(tmp_path): "Name a file in it", "https://cup": "no web address"}.items():
        with pytest.raises(Refusal, match=says), Source(name).opened():
            pass


def test_a_workbook_that_counts_its_days_from_1904():
    file = io.BytesIO()
    with xlsxwriter.Workbook(
        file, {"date_1904": True, "default_date_format": "yyyy-mm-dd"}
    ) as book:
        book.add_worksheet().write_row(0, 0, ["Alma Reed", date(2008, 9, 1)])
    assert opening.binary_parts(file.getvalue())[0].rows == [["Alma Reed", "2008-09-01"]]
