"""A page's tables: their rows and cells, and the headings that they stand under."""

from crosstab.sources.containers import text_parts

TABLE = "<table>" + "<tr><td>1<td>Ash<td>1900<td>2w1<td>1" * 3 + "</table>"


def test_a_heading_ends_the_lesser_ones_before_it():
    page = f"<h1>Bay Open</h1><h2>Major</h2><h3>Round 5</h3>{TABLE}<h2>Minor</h2>{TABLE}"
    assert [grid.headings for grid in text_parts(page)] == [
        ["Bay Open", "Major", "Round 5"],
        ["Bay Open", "Minor"],
    ]


def test_a_table_of_links_does_not_part_two_headings():
    links = "<table><tr><td>Pairings<td>Photos</table>"
    *_, grid = text_parts(f"<h2>Bay Open</h2>{links}<h2>Final ranking</h2>{TABLE}")
    assert grid.headings == ["Bay Open", "Final ranking"]


def test_a_flag_beside_a_name_is_no_table():
    name = "<table><tr><td><img src=flag><td>Ash</table>"
    page = f"<table><tr><td>1<td>{name}<td>1900</table>{TABLE}"
    assert [grid.table for grid in text_parts(page)] == [1, 2]


def test_a_hidden_field_between_cells_is_no_cell():
    (grid,) = text_parts("<table><tr><td>1</td><input type=hidden><td>Ash</td></tr></table>")
    assert grid.rows == [["1", "Ash"]]


def test_rows_are_counted_as_the_page_shows_them():
    page = "<table><caption><b>Major</b></caption><tr><td>Ash</tr><tr><td>Birch</tr></table>"
    (grid,) = text_parts(page)
    assert (grid.rows, grid.lines) == ([["Ash"], ["Birch"]], [1, 2])
