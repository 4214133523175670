"""Each table of a text is cut into cells in its own way."""

from crosstab.reading import choosing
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
    search = choosing.search([text], read=lambda table: None, is_other=lambda table: True)
    assert [[way.header for way in ways] for ways in search.passed] == [[table[0]]]
