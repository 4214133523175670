"""Whatever people do to a table's rows and columns, the games stay or a finding says so."""

from random import Random

import pytest

from crosstab.base.findings import Refusal
from tests.support import containers, invented, layouts
from tests.support.truth import codes, games, read, true_games

HEADERS = ["", "Res.", "Note", "Wins", "Prize", "Pos", "Group", "Games", "Board", "Paid"]
FILLS = [["0", "1"], ["0", "½", "1"], ["x", ""], ["1", "2", "3", "4"], ["A", "B"], ["+", "-"]]


def add_a_column(table, random):
    at, fill = random.randint(0, len(table[0])), random.choice(FILLS)
    for row in table:
        row.insert(at, random.choice(HEADERS if row is table[0] else fill))


def move_a_column(table, random):
    old, new = random.sample(range(len(table[0])), 2)
    for row in table:
        row.insert(new, row.pop(old))


def delete_a_column(table, random):
    at = random.choice([0, 1, *range(4, len(table[0]))])  # any but the names and the ratings
    for row in table:
        del row[at]


def delete_a_row(table, random):
    del table[random.randrange(1, len(table))]


def repeat_a_row(table, random):
    at = random.randrange(1, len(table))
    table.insert(at, list(table[at]))


def sort_by_name(table, _):
    table[1:] = sorted(table[1:], key=lambda row: row[2])


def swap_two_rows(table, random):
    one, other = random.sample(range(1, len(table)), 2)
    table[one], table[other] = table[other], table[one]


def shift_a_row(table, random):
    random.choice(table[1:]).insert(random.randint(3, 7), "")


CHANGES = [add_a_column, move_a_column, delete_a_column, delete_a_row, repeat_a_row]
CHANGES += [sort_by_name, swap_two_rows, shift_a_row]


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("shape", ["swiss", "grid"])
def test_no_game_changes_in_silence(shape, change):
    for seed in range(12):
        random = Random(f"{change.__name__} {seed}")
        if shape == "swiss":
            tournament = invented.swiss(random.randint(8, 20), 4, seed, withdrawals=0)
            table = layouts.swiss_table(tournament, random.choice(list(layouts.NOTATIONS)))
        else:
            tournament = invented.round_robin(random.randint(5, 9), seed=seed)
            table = layouts.grid(tournament)
        change(table, random)
        try:
            event = read(containers.csv(table))
        except Refusal:
            continue
        assert games(event) == true_games(tournament) or codes(event), (seed, table)
