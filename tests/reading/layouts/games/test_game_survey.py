"""The two columns of players, where no header names them."""

import pytest

from crosstab import CrosstabError
from tests.support.named_games import FOUR_PLAYERS, rewritten
from tests.support.truth import by_name, games, read

OPENINGS = ["Sicilian", "French", "English", "Dutch", "Catalan", "Slav"]


def test_the_players_columns_are_those_with_names_in_common():
    lines = rewritten("", "{w},{wr},{b},{br},{result}").splitlines()
    text = "\n".join(map(",".join, zip(lines, OPENINGS, strict=True)))
    assert games(read(text)) == FOUR_PLAYERS


def test_one_round_without_a_header_may_have_two_byes():
    event = read(
        "Alma Reed,1-0,Dan Ulven\nBen Toft,0-1,Cleo Marsh\nEli Frost,1-0,bye\nFay Holm,1-0,bye\n"
    )
    winners = {name for name, points in by_name(event, "points").items() if points}
    assert winners == {"Alma Reed", "Cleo Marsh", "Eli Frost", "Fay Holm"}


def test_both_names_in_one_cell_do_not_play_against_the_opening():
    lines = rewritten("", "{w} ({wr}) - {b} ({br});{result}").splitlines()
    text = "\n".join(map(";".join, zip(lines, OPENINGS, strict=True)))
    assert games(read(text)) == FOUR_PLAYERS


def test_opponents_do_not_play_against_the_colours_beside_them():
    with pytest.raises(CrosstabError):
        read("Ben Toft,1-0,White\nCleo Marsh,0-1,Black\nDan Ulven,1-0,White\n")
