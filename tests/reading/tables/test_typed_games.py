"""Games with both names together get a header of their own, above the first game."""

from crosstab.reading.tables import typed_games
from crosstab.sources.grid import Grid, Lines

TYPED = ["Ada Voss - Bo Ek 1-0", "Cy Cox - Di Lund 0-1", "Ada Voss - Cy Cox 0-1"]


def test_a_title_with_a_dash_in_it_is_no_game():
    grid = typed_games.from_lines(Lines.numbered(["Bay Club - Winter Cup", *TYPED]))
    assert grid.rows[:3] == [
        ["Bay Club - Winter Cup"],
        ["White", "Black", "Result"],
        ["Ada Voss", "Bo Ek", "1-0"],
    ]


def test_a_sheet_without_a_header_has_white_first():
    sheet = Grid()
    for line, game in enumerate(TYPED, 2):
        sheet.add(line, game.rsplit(" ", 1))
    rows = typed_games.with_names_parted(sheet).rows
    assert rows[:2] == [["White", "", "Black"], ["Ada Voss", "1-0", "Bo Ek"]]
