"""Which lines of a table that was copied from a browser are pieces of one row."""

from crosstab.sources import delimited
from crosstab.sources.grid import Lines


def test_two_games_without_a_result_are_not_one_broken_row():
    text = Lines.numbered(["White\tBlack\tResult", "Ash\tBay", "Cox\tDay"])
    assert delimited.with_rows_whole(text) is None


def test_rows_that_end_in_an_empty_cell_do_not_run_on():
    text = Lines.numbered(["1\tAsh\t1900\t", "2\tBay\t1800\t", "3\tCox\t1700\t"])
    assert delimited.with_blocks_joined(text) is None


def paragraphs(*rows):
    return Lines.numbered("\n\n".join("\n\t\n".join(row) for row in rows).split("\n"))


def test_cells_of_one_paragraph_each_make_rows():
    text = delimited.with_blocks_joined(paragraphs(["1", "Ash", "1900"], ["2", "Bay", "1800"]))
    assert [line.text for line in text.lines] == ["1\tAsh\t1900", "2\tBay\t1800"]


def test_a_cells_second_paragraph_is_not_taken_for_a_new_row():
    text = paragraphs(["1", "Ash", "1900", "2"], ["2", "Bay\nHarbour", "1800", "1"])
    assert delimited.with_blocks_joined(text) is None
