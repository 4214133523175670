"""Each table of a text is cut into cells in its own way."""

import subprocess
import sys

import pytest

from crosstab.reading import cuts
from crosstab.sources.grid import Lines
from tests.support import containers, invented, layouts
from tests.support.opened import draft, drafts, games
from tests.support.small import CLUB, GAMES, rows
from tests.support.truth import true_games


def test_a_pasted_section_under_a_larger_one_that_is_lined_up():
    event = invented.swiss(12, 5)
    text = containers.fixed_width(layouts.swiss_table(event))
    text += b"\nJuniors\n" + containers.pasted(rows(CLUB))
    assert [games(one) for one in drafts(text)] == [true_games(event), GAMES]


def test_each_ranking_of_other_players_is_told_once():
    juniors = "Rk.,Name,Rtg,Pts.\n1,Al Ash,1300,3\n2,Bo Bay,1200,2\n3,Cy Cox,1100,1\n"
    seniors = "Rk.,Name,Rtg,Pts.\n1,Di Dale,1900,3\n2,Ed Eng,1800,2\n3,Fay Orm,1700,1\n"
    found = draft("\n".join([CLUB, juniors, seniors]))
    assert [f.text.values["names"] for f in found.findings if f.code == "unused"] == [
        ["Al Ash", "Bo Bay", "Cy Cox"],
        ["Di Dale", "Ed Eng", "Fay Orm"],
    ]


def test_a_table_that_is_surely_something_else_is_cut_in_no_other_way():
    table = layouts.game_list(invented.swiss(6, 3))
    text = Lines.numbered(containers.csv(table, "\t").decode().splitlines())
    search = cuts.search([text], read=lambda table: None, is_other=lambda table: True)
    assert [[way.header for way in ways] for ways in search.passed] == [[table[0]]]


@pytest.mark.parametrize("save", [containers.csv, containers.xlsx])
def test_a_plain_swiss_table_imports_nothing_for_lists_of_games(save, tmp_path):
    event = invented.swiss(12, 5)
    (tmp_path / "open").write_bytes(save(layouts.titles(event) + layouts.swiss_table(event)))
    program = "import crosstab, sys; crosstab.read(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program, tmp_path / "open"], text=True)
    own = {name.rpartition(".")[2] for name in modules.split() if "crosstab.reading" in name}
    assert "rounds" in own
    assert own.isdisjoint(["lists", "games", "cards", "matches", "typed_games", "spaced_games"])
