"""When the totals of a grid with empty cells show that players are missing from it."""

from tests.support.sheets import grid, with_column
from tests.support.truth import by_name, codes, read


def with_totals(*totals):
    """The results add up to 2, 1, ½ and ½."""
    results = grid("*,1,,1", "0,*,1,", ",0,*,½", "0,,½,*")
    return with_column(results, "Pts", totals)


def test_one_total_that_is_too_high_is_a_slip():
    assert codes(read(with_totals(4, 1, 0.5, 0.5))) == ["total", "unfinished"]


def test_a_player_whose_results_add_up_has_no_games_missing():
    event = read(with_totals(5, 4, 3.5, 0.5))
    assert "missing-players" in codes(event, "error")
    assert [name for name, why in by_name(event, "withheld").items() if not why] == ["Di Day"]


def test_a_blank_total_does_not_hide_that_players_are_missing():
    assert "missing-players" in codes(read(with_totals(5, 4, "", 3)), "error")
