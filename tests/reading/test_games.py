"""Grids, lists of games, TRF and PGN: what each leaves open, and how it is settled."""

import pytest

from crosstab.model import CrosstabError, Role
from tests.support.small import GRID, GRID_GAMES
from tests.support.truth import by_name, codes, finding, games, read


def test_a_grid_scored_3_1_0_keeps_its_points():
    event = read(
        "Name,Elo,1,2,3,Points\nAlma Reed,2100,x,1,3,4\n"
        "Ben Toft,1950,1,x,0,1\nCleo Marsh,1820,0,3,x,3"
    )
    assert games(event) == GRID_GAMES
    assert list(event.players["points"]) == [4, 1, 3]
    assert "3-1-0" in finding(event, "scoring").message


def test_half_a_grid_is_read_with_a_warning():
    event = read("Name,Elo,1,2,3\nAlma Reed,2100,*,½,1\nBen Toft,1950,,*,0\nCleo Marsh,1820,,,*")
    assert (games(event), codes(event)) == (GRID_GAMES, ["half-grid"])


def test_empty_cells_are_games_to_come_unless_the_event_is_swiss():
    sparse = GRID.replace("*,0,0.5", "*,,0.5").replace("0,1,*,1", "0,,*,0")
    assert read(sparse).unfinished == "1 game without a result"
    assert read("Kreuztabelle im Schweizer-System\n" + sparse).unfinished == ""


@pytest.mark.parametrize("draw", ["½-½", "1/2-1/2", "0,5 - 0,5", "½–½", "0.5:0.5", "draw", "="])
def test_a_draw_however_typed(draw):
    event = read(
        "White;White Elo;Black;Black Elo;Result\n"
        f"Alma Reed;2100;Ben Toft;1950;{draw}\n"
        "Cleo Marsh;1820;Reed, Alma;2100;0-1\n"
        "Ben Toft;1950;Cleo Marsh;1820;0:1\n"
        "Ben Toft;1950;Alma Reed;2100;+/-\n"
        "Alma Reed;2100;Cleo Marsh;1820;0-0\n"
    )
    assert games(event) == GRID_GAMES
    assert list(event.players["points"]) == [1.5, 1.5, 1]


def test_two_games_are_not_taken_for_a_grid_of_two_players():
    event = read(
        "| Round | White | Black | Result |\n|---|---|---|---|\n"
        "| 1 | Alma Reed | Ben Toft | 1-0 |\n| 1 | Cleo Marsh | Dan Ulven | 0-1 |\n"
    )
    assert len(games(event)) == 4


def test_pasted_games_whose_names_ran_together_are_refused():
    lines = ["1 Alma Reed 2100 Ben Toft 1950 1-0", "1 Cleo Marsh 1820 Dan Ulven 1700 0-1"]
    lines += ["2 Ben Toft 1950 Cleo Marsh 1820 1-0", "2 Dan Ulven 1700 Alma Reed 2100 0-1"]
    assert len(games(read("\n".join(lines)))) == 4
    with pytest.raises(CrosstabError):
        read("\n".join([*lines, "3 Eli Frost Alma Reed 2100 1-0"]))


def test_a_misspelt_name_is_pointed_out_and_not_merged():
    event = read("White,Black,Result\nAlma Reed,Ben Toft,1-0\nBen Toft,Alma Read,0-1\n")
    assert len(event.players) == 3
    assert '"Alma Read" and "Alma Reed"' in finding(event, "near-names").message


def pgn(white, black, result, moves="", **tags):
    tags = {"Event": "Cup", "White": white, "Black": black, "Result": result} | tags
    return (
        "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves} {result}\n\n"
    )


def test_pgn_takes_the_first_rating_and_skips_comments():
    comment = '1. e4 {as in\n[White "Nobody"]\n[Black "Else"]\n}'
    event = read(
        pgn("Reed, Alma", "Ben Toft", "1/2-1/2", comment, WhiteElo=2100, BlackElo=0)
        + pgn("Cleo Marsh", "Alma Reed", "0-1", WhiteElo=1820, BlackElo=2111)
        + pgn("Toft, Ben", "Cleo Marsh", "0-1", WhiteElo=1950)
    )
    assert (games(event), codes(event)) == (GRID_GAMES, ["rating-changes"])


def trf(*players):
    return "012 Club evening\n" + "".join(
        f"001 {number:4}      {name:33} {rating:4}{points:32.1f} {number:4}{rounds}\n"
        for number, (name, rating, points, rounds) in enumerate(players, 1)
    )


EVENING = trf(
    ("Reed, Alma", 2100, 1.5, "     2 w =     3 b 1"),
    ("Töft, Ben", 1950, 1.5, "     1 b =  0000 - U"),
    ("Marsh, Cleo", 1820, 0.5, "  0000 - H     1 w 0  0000 - Z"),
)


@pytest.mark.parametrize(
    "text", [EVENING, EVENING.replace("Ben ", "Ben")], ids=["letters", "bytes"]
)
def test_trf_columns_count_letters_or_bytes(text):
    event = read(text)
    assert list(by_name(event, "rating").values()) == [2100, 1950, 1820]
    assert games(event)["alma reed"] == GRID_GAMES["alma reed"]
    assert codes(event) == []


def test_a_round_without_a_pairing_is_no_round():
    assert read(EVENING).rounds == 2


def test_a_trf_without_titles_has_no_column_of_them():
    assert Role.TITLE not in [column.role for column in read(EVENING).columns]


def test_nobody_plays_the_row_named_bye():
    event = read(
        "No,Name,Elo,1,2,3,4,Pts\n1,Alma Reed,2100,*,½,1,1,2.5\n2,Ben Toft,1950,½,*,0,1,1.5\n"
        "3,Cleo Marsh,1820,0,1,*,1,2\n4,Bye,,0,0,0,*,0\n"
    )
    assert (games(event), codes(event)) == (GRID_GAMES, [])


def test_a_grid_that_lost_a_row_says_so():
    event = read(GRID.rpartition("Cleo")[0])
    assert finding(event, "missing-players").severity == "error"


def test_a_grid_from_which_a_player_was_struck_out():
    event = read(
        "No,Name,Elo,1,2,3,4\n1,Alma Reed,2100,*,,½,1\n3,Ben Toft,1950,½,,*,0\n"
        "4,Cleo Marsh,1820,0,,1,*\n"
    )
    assert (games(event), codes(event)) == (GRID_GAMES, [])


def test_cells_that_sum_two_games():
    sums = "Name,Elo,1,2,3\nAlma Reed,2100,*,1½,2\nBen Toft,1950,½,*,1\nCleo Marsh,1820,0,1,*"
    assert [score for _, score in games(read(sums))["alma reed"][1]] == [0.5, 1, 1, 1]
