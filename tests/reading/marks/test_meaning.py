"""Marks get their meaning in one way, whatever the layout."""

import pytest

from crosstab import CrosstabError
from crosstab.base.findings import Refusal
from tests.support import containers, dialects, invented
from tests.support.named_games import FOUR_PLAYERS, LIST, ROWS, results_of, rewritten
from tests.support.truth import answers, by_name, codes, finding, games, read, true_games

RETURNS = "{b},{br},{w},{wr},{result}"


def test_the_user_explains_one_x_two_as_on_the_pools():
    text = rewritten("White,Elo,Black,Elo,Toto", "{w},{wr},{b},{br},{result}", "2X1")
    assert games(read(text, marks={"1": "win", "X": "draw", "2": "loss"})) == FOUR_PLAYERS


@pytest.mark.parametrize("open_", ["", "-", "*"])
def test_half_of_the_games_may_be_still_to_play(open_):
    played = rewritten("Player,Elo,Player,Elo,Result", "{w},{wr},{b},{br},{result}")
    assert games(read(played + rewritten("", RETURNS, [open_] * 3))) == FOUR_PLAYERS


def test_half_of_the_winners_may_be_still_to_come():
    header, results = "White,Elo,Black,Elo,Winner", ("Black", "Draw", "White")
    played = rewritten(header, "{w},{wr},{b},{br},{result}", results)
    assert games(read(played + rewritten("", RETURNS, [""] * 3))) == FOUR_PLAYERS


def _second_round(points, byes):
    """After a first round, the pairings of the next, with the points so far on each board."""
    firsts = ("Al", "Bo", "Cy", "Di", "Ed", "Flo")
    names = [f"{first} {last}" for last in ("Reed", "Toft") for first in firsts]
    header, boards = "White,Pts.,Result,Pts.,Black", len(points)
    first = [f"{names[at]},0,½-½,0,{names[at + 6]}" for at in range(6)]
    second = [f"{names[2 * at]},{own},,{own},{names[2 * at + 1]}" for at, own in enumerate(points)]
    second += [f"{name},½,,,bye" for name in names[2 * boards :][:byes]]
    return "\n".join(["Round 1", header, *first, "Round 2", header, *second])


@pytest.mark.parametrize(
    ("points", "byes"), [("1½½½½0", 0), ("1½", 0), ("1", 1)], ids=["most boards", "half", "a bye"]
)
def test_half_a_point_so_far_is_no_draw(points, byes):
    assert results_of(_second_round(points, byes), "Al Reed")[1] == ("unfinished", None)
    assert len(games(read(_second_round(points, byes)))["cy reed"][1]) == 1


# Lists in which a row adds up several games between its two players.


SUMS = ("½-1½", "1-1", "2-0")
TWO_GAMES = rewritten("Round,White,Black,Result", "{round},{w},{b},{result}", SUMS)
POINTS = {"Alma Reed": 4, "Ben Toft": 2.5, "Cleo Marsh": 3.5, "Dan Ulven": 2}


def test_half_of_the_matches_may_be_still_to_play():
    played = rewritten("White,Black,Result", "{w},{b},{result}", SUMS)
    event = read(played + rewritten("", "{b},{w},"))
    assert (by_name(event, "points"), event.facts.summed) == (POINTS, True)


def test_rating_points_are_not_the_scores_of_a_match():
    header = "White,Rating points,Score,Black,Rating points,Score"
    lines = rewritten("", "{w},{wr},{b},{br},{result}", ("½,1½", "1,1", "2,0")).splitlines()
    rows = ("{0},{1},{4},{2},{3},{5}".format(*line.split(",")) for line in lines)
    assert by_name(read("\n".join([header, *rows])), "points") == POINTS


def test_a_bye_is_worth_as_many_games_as_a_match():
    assert results_of(TWO_GAMES + "3,Eli Frost,bye,2\n", "Eli Frost")[-2:] == [("bye", 1)] * 2


def test_two_nil_among_matches_of_four_games_is_not_one_win():
    text = rewritten("White,Black,Result", "{w},{b},{result}", ("1½-2½", "2-2", "3-1"))
    assert codes(read(text)) == []
    event = read(text + "Eli Frost,Ben Toft,2-0\n")
    assert codes(event, "error")


def test_one_score_among_remarks_makes_no_column_of_sums():
    text = rewritten("White,Black,Result", "{w},{b},see the notice board")
    with pytest.raises(CrosstabError):
        read(text + "Ben Toft,Alma Reed,1½-½\n")


# The same event in every layout.

EVENT = invented.round_robin(6, seed=3)
USUAL = "{place};{name};{rating};@"


def in_each_layout(loss, draw, win):
    listed = f"{loss}-{win}|{draw}-{draw}|{win}-{loss}"
    in_rounds = "|".join(f"{{n}}{{c}}{mark}" for mark in (loss, draw, win))
    tables = {
        "grid": dialects.grid(EVENT, "No;Name;Rtg;@", USUAL, symbols=f"{loss}|{draw}|{win}"),
        "rounds": dialects.swiss(EVENT, "No;Name;Rtg;@", USUAL, "R{}", in_rounds),
        "list": dialects.listed(
            EVENT,
            "Round;White;Elo;Black;Elo;Result",
            "{round};{w[name]};{w[rating]};{b[name]};{b[rating]};{result}",
            listed,
        ),
    }
    return [pytest.param(containers.csv(rows), id=name) for name, rows in tables.items()]


@pytest.mark.parametrize("data", in_each_layout("0", "1", "2"))
def test_two_points_for_a_win_give_the_same_games_and_the_same_advice(data):
    event = read(data)
    assert games(event) == true_games(EVENT)
    assert answers(event, "notation")[1:] == ["notation sums"]
    twice = {name: (rating, 2 * len(own)) for name, (rating, own) in true_games(EVENT).items()}
    summed = games(read(data, notation="sums"))
    assert {name: (rating, len(own)) for name, (rating, own) in summed.items()} == twice


def test_a_list_of_two_points_for_a_win_can_be_confirmed():
    assert codes(read(LIST.replace("1-0", "2-0"), notation="grid-2-1-0")) == []


@pytest.mark.parametrize("data", in_each_layout("P", "T", "G"))
def test_unknown_marks_are_asked_about_and_one_of_a_pair_is_enough(data):
    with pytest.raises(Refusal) as raised:
        read(data)
    assert raised.value.code == "marks"
    assert games(read(data, marks={"G": "win"})) == true_games(EVENT)


@pytest.mark.parametrize("mark", ["T-T", "patt"])
def test_a_list_learns_its_mark_for_a_draw(mark):
    text = LIST.replace("1-0", "½-½", 2)
    event = read(text.replace("½-½", mark))
    assert games(event) == games(read(text))
    assert (codes(event), finding(event, "marks").where) == (["marks"], "line 2, column 6")


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(LIST.replace("½-½", "patt"), id="once"),
        pytest.param(LIST.replace("½-½", "1-1"), id="a slip in figures"),
        pytest.param(LIST.replace("1-0", "forfeit", 2).replace("½-½", "forfeit"), id="no game"),
        pytest.param(
            LIST.replace("0-1", "verloren").replace("½-½", "verloren"), id="perhaps a loss"
        ),
        pytest.param(LIST.replace("1-0", "patt", 2) + ROWS[0].replace("1-0", "patt"), id="second"),
    ],
)
def test_a_list_guesses_no_draw_on_less(text):
    assert "unreadable" in codes(read(text), "error")
