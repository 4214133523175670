import json

import pytest


def answer(run, *arguments, **more):
    return json.loads(run(*arguments, "--format", "json", **more).stdout)


@pytest.mark.parametrize(
    "ratings",
    [["1800,1900,2000,2100"], ["1800", "1900,", "2000", "2100"], ["1800\n1900\r\n2000; 2100"]],
)
def test_tpr_however_the_ratings_are_parted(run, ratings):
    assert answer(run, "tpr", *ratings, "--score", "3") == {
        "games": 4, "score": 3, "ra": 1950, "percent": 75, "dp": 193, "tpr": 2143,
        "notional": False, "linear": 2150.0,
    }  # fmt: skip


@pytest.mark.parametrize("dash", [[], ["-"]])
def test_tpr_from_standard_input(run, dash):
    assert (
        answer(run, "tpr", *dash, "--score", "3", stdin="1800\n1900\n2000\n2100\n")["tpr"] == 2143
    )


@pytest.mark.parametrize("score", ["4.5", "4,5", "4½", "4 1/2", "4½/7", "4.50"])
def test_scores_as_people_write_them(run, score):
    found = answer(run, "tpr", "1850,1920,2010,1760,1885,1990,2050", "--score", score)
    assert (found["tpr"], found["linear"]) == (1924 + 102, 2037.9)


def test_tpr_shows_its_working_and_marks_a_notional_figure(run):
    shown = run("tpr", "1800,1900,2000,2100", "--score", "3").stdout
    assert "1950 + 193 = 2143" in shown and "= 2150.0" in shown and "notional" not in shown
    assert "1950 − 800 = 1150 (notional)" in run("tpr", "1800,2100", "--score", "0").stdout


@pytest.mark.parametrize(
    ("ratings", "score", "said"),
    [
        ("1800,1900", "3", "2 games"),
        ("1800,1900", "1.3", "half points"),
        ("1800,1900", "-1", "half points"),
        ("1800,1900", "1/3", "out of 3"),
        ("1800,19000", "1", "19000"),
        ("1800,0", "1", "whole number"),
        ("1800,1900", "1/2", "Write 1 or 0.5"),
        ("1,850 1,900", "1", "without its comma"),
        (",", "0", "no ratings"),
    ],
)
def test_tpr_refuses_what_games_cannot_give(run, ratings, score, said):
    assert said in run("tpr", ratings, "--score", score, code=1).stderr


def test_tpr_notes_a_result_that_reaches_a_norm(run):
    # 2380 + 220 is the 2600 of a GM norm; half a point less is enough for the other titles only.
    assert "norm for GM, IM, WGM and WIM" in run("tpr", *["2380"] * 9, "--score", "7").stdout
    assert "norm for IM, WGM and WIM" in run("tpr", *["2380"] * 9, "--score", "6.5").stdout
    assert "norm" not in run("tpr", *["2700"] * 9, "--score", "3").stdout


def test_elo_for_one_result_or_all_three(run):
    assert answer(run, "elo", 1450, 1600, "--k", 32) == {
        "expected": 0.297,
        "change": None,
        "win": 22.5,
        "draw": 6.5,
        "loss": -9.5,
    }
    assert answer(run, "elo", 1500, 1500, "--k", "12,5", "--result", "loss")["change"] == -6.3
    assert "32 × (1 − 0.297) = +22.5" in run("elo", 1450, 1600, "--result", "win").stdout


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("1 1850", "1 cannot be one"),
        ("1 1850\n2 1900\n3 1720", "1, 2 and 3 cannot be one"),
        ("1850 1 1900 0", "round numbers or results"),
        ("1850 ½ 1900 ½", '"½" looks like a result'),
        ("1850 1-0", '"1-0" looks like a result'),
    ],
)
def test_tpr_takes_no_round_number_or_result_for_a_rating(run, typed, said):
    result = run("tpr", typed, "--score", "1", code=1)
    assert said in result.stderr and not result.stdout


def test_tpr_warns_of_a_lost_digit_and_takes_a_clubs_own_scale(run):
    assert "195 is far below" in run("tpr", "1850,195", "--score", "1").stderr
    assert not run("tpr", "85,120,160", "--score", "1").stderr
