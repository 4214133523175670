"""Tables that contradict themselves, and cells that a spreadsheet damaged."""

import io
from datetime import datetime, time
from random import Random

import pytest
import xlsxwriter

import crosstab
from crosstab import CrosstabError
from tests.support import containers, invented, layouts
from tests.support.small import CLUB, GAMES, GRID, GRID_GAMES, rows, with_rounds
from tests.support.truth import by_name, codes, finding, games, plain, read, told, true_games


def withheld(event):
    return [name for name, is_withheld in by_name(event, "withheld").items() if is_withheld]


def test_both_claim_the_win():
    event = read(containers.xlsx(rows(CLUB.replace("1b0", "1b1"))))
    fault = finding(event, "contradiction")
    assert (fault.severity, fault.where) == ("error", "Sheet1!D2")
    assert 'Dan Ulven has "1b1" at Sheet1!D5' in fault.message
    assert withheld(event) == ["Alma Reed", "Dan Ulven"]


def test_a_mistyped_opponent_comes_with_the_cure():
    fault = finding(read(CLUB.replace("4w1", "14w1")), "unknown-opponent")
    assert fault.where == "line 2, column 4"
    assert "14 is no player; 4 lists this game" in fault.message


def test_a_wrong_total_is_a_warning():
    event = read(CLUB.replace("2.5", "3"))
    assert (games(event), codes(event, "warning"), withheld(event)) == (GAMES, ["total"], [])


def test_an_unreadable_rating_withholds_the_opponents():
    event = read(CLUB.replace("1700", "17OO0"))
    assert finding(event, "rating").where == "line 5, column 3"
    assert withheld(event) == ["Alma Reed", "Ben Toft", "Dan Ulven"]


def test_a_table_cut_at_150_rows():
    table = layouts.swiss_table(invented.swiss(200, 5))[:151]
    assert "cut at 150 rows" in finding(read(containers.csv(table)), "missing-players").message


def test_a_missing_round():
    table = [row[:6] + row[7:] for row in layouts.swiss_table(invented.swiss(20, 5))]
    assert "no round 2" in finding(read(containers.csv(table)), "missing-round").message


def test_a_round_that_cannot_be_read_is_not_dropped_in_silence():
    table = layouts.swiss_table(invented.swiss(20, 5))
    table[0][9] = "Finale"
    for row in table[1:]:
        row[9] += " ok"
    assert finding(read(containers.csv(table)), "missing-round").severity == "error"


def spreadsheet(text, become):
    """`become` gives what a spreadsheet makes of a typed cell."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "d-mmm"}) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate(rows(text)):
            for column, cell in enumerate(row):
                sheet.write(line, column, become.get(cell, cell))
    return file.getvalue()


SIGNS = with_rounds("+4|=2|+F3", "+5|=1|-4", "+BYE|+5|-F1", "-1|½|+2", "-2|-3|")
COLOURED = with_rounds("+W4|=B2|+F3", "+B5|=W1|-B4", "+BYE|+W5|-F1", "-B1|½|+W2", "-W2|-B3|")
NUMBERS = SIGNS.replace("+4", "4").replace("+5", "5").replace("+2", "2")
LIST = """\
White,White Elo,Black,Black Elo,Result
Alma Reed,2100,Ben Toft,1950,½-½
Alma Reed,2100,Cleo Marsh,1820,1:0
Ben Toft,1950,Cleo Marsh,1820,0-1
"""
DAMAGED = {
    "a date": (spreadsheet(GRID, {"½": datetime(2025, 1, 2)}), GRID_GAMES, 2),
    "a time": (spreadsheet(LIST, {"1:0": time(1)}), GRID_GAMES, 1),
    "a formula": (spreadsheet(COLOURED, {}), GAMES, 2),
    "a number": (NUMBERS, GAMES, 4),
    "the wrong encoding": (CLUB.replace("½", "Â½"), GAMES, 3),
    "a lost ½": (GRID.replace("½", "?"), GRID_GAMES, 2),
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_each_repair_is_reported(cause):
    data, expected, cells = DAMAGED[cause]
    event = read(data)
    assert games(event) == expected
    assert sum(f.code == "repaired" and cause in f.message for f in told(event)) == cells
    assert codes(event, "error") == []


def test_two_games_that_became_a_formula_are_not_one():
    double = "Name,Elo,1,2,3\nAl Reed,2100,x,=1,11\nBo Toft,1950,=0,x,10\nCy Ulm,1820,00,01,x"
    assert games(read(spreadsheet(double, {})))["al reed"][1][:2] == [
        ("bo toft", 0.5),
        ("bo toft", 1),
    ]


def test_a_repair_that_the_opponent_does_not_bear_out_is_a_fault():
    event = read(CLUB.replace("4w1", "2025-01-02"))
    assert codes(event, "error")
    assert withheld(event) == ["Alma Reed", "Dan Ulven"]


def _slip(cell, others, random):
    at = random.randrange(len(cell))
    typed = random.choice("0123456789wbWDL+-=½?. ")
    slips = [cell[:at] + typed + cell[at + 1 :], cell[:at] + typed + cell[at:]]
    return random.choice([*slips, cell[:at] + cell[at + 1 :], "", random.choice(others)])


@pytest.mark.parametrize("layout", [*layouts.NOTATIONS, "single", "double"])
def test_one_damaged_cell_never_changes_a_game_in_silence(layout):
    random = Random(layout)
    for seed in range(30):
        if layout in layouts.NOTATIONS:
            tournament = invented.swiss(random.randint(6, 16), 4, seed, forfeits=0.05)
            table = layouts.swiss_table(tournament, layout, by_rank=False)
            results = range(5, 9)
        else:
            tournament = invented.round_robin(random.randint(4, 7), 1 + (layout == "double"), seed)
            table = layouts.grid(tournament)
            results = range(5, 5 + len(tournament.players))
        spots = [(row, c) for row in table[1:] for c in results if row[c].strip("*")]
        row, column = random.choice(spots)
        row[column] = _slip(row[column], [cells[c] for cells, c in spots], random)
        try:
            event = read(containers.csv(table))
        except CrosstabError:
            pytest.fail(f"one cell, {row[column]!r}, made the whole table unreadable")
        found, doubted = games(event), set(map(plain, withheld(event)))
        changed = {name for name, own in true_games(tournament).items() if found.get(name) != own}
        assert changed <= doubted, (seed, row)
        assert not doubted or codes(event, "error")


def test_half_nil_counts_where_a_program_wrote_it_and_the_totals_bear_it_out():
    ruled = CLUB.replace("1w½,4b0,1.5", "1w0,4b0,1")
    assert (codes(read(ruled)), withheld(read(ruled))) == (["short-result"], [])
    assert games(read(ruled))["ben toft"][1][0] == ("alma reed", 0)
    assert codes(read(CLUB.replace("1w½", "1w0"))) == ["contradiction"]
    assert codes(read(GRID.replace("½,*,0,0.5", "0,*,0,0"))) == ["contradiction"]


def test_totals_that_hold_a_round_more_are_an_error():
    table = layouts.swiss_table(invented.swiss(20, 5))
    event = read(containers.csv([row[:9] + row[10:] for row in table]))
    assert finding(event, "totals").severity == "error"


def test_a_table_that_mostly_disagrees_with_itself_ranks_nobody():
    table = layouts.swiss_table(invented.swiss(20, 5, byes=0, forfeits=0, withdrawals=0))
    for row in table[1:]:
        row[5:7] = [cell[:-1] + "1" for cell in row[5:7]]
    data = containers.csv(table)
    assert len(withheld(read(data))) == 20
    with pytest.raises(CrosstabError, match=r"most of the table disagrees.*line 2"):
        crosstab.analyse(crosstab.read(data))
