"""Each player's figures, through whole events."""

import csv
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from crosstab.api.batch import Batch
from crosstab.api.job import Job
from crosstab.rules import tables
from crosstab.sources.files import Source
from tests.support import invented, layouts, published
from tests.support.analysed import (
    CLUB,
    EIGHT,
    SHORT,
    awards,
    hero,
    players,
    report,
    run,
    said,
    solo,
)


def has(player, **expected):
    assert {name: player[name] for name in expected} == expected


def analysed(table):
    return Batch([Source("event", table)], Job()).analyses()[0]


def test_forfeits_and_byes_are_no_games():
    found = players(CLUB)
    has(found["Ida Moen"], tpr=1851, linear=1850.5, points=2, games=2, score=1)
    has(found["Ada Voss"], tpr=2550, linear=2150, games=2, notional=True, gain=250)
    has(found["Bo Ek"], tpr=1907, linear=1900, points=1, games=2, score=0.5)
    has(found["Cy Lund"], tpr=2100, linear=2100, games=2)


def test_unrated_opponents_count_as_1400_or_as_given():
    has(players(CLUB)["Jo Hale"], tpr=1625, counted_games=2, eligible=True, standing=5)
    has(players(EIGHT, unrated=1200)["Cal Vane"], tpr=1591, linear=1599.7)
    has(players(CLUB, unrated=1000)["Jo Hale"], tpr=1425)


def test_unrated_opponents_can_be_left_out():
    found = players(CLUB, unrated="skip")
    has(found["Jo Hale"], tpr=1050, linear=1450, games=2, counted_games=1, eligible=False)
    has(found["Jo Hale"], reason="1 counted game, 2 needed")
    has(found["Kit Roe"], tpr=1001, linear=1401, rating=None, gain=None)
    assert "Jo Hale (0%)" in said(report(CLUB, unrated="skip"), "made-notional")[0]


def test_the_cap_moves_the_opponents_of_rated_players_and_only_for_tpr_and_linear():
    capped, plain = players(CLUB, cap=400), players(CLUB)
    assert [capped[name]["tpr"] for name in ("Ada Voss", "Cy Lund")] == [2700, 2000]
    assert capped["Jo Hale"]["opponents"][1]["rating_used"] == 1401
    assert players(CLUB, cap=100)["Kit Roe"]["tpr"] == 1001
    for figure in ("ptp", "w_we"):
        assert capped["Ada Voss"][figure] == plain["Ada Voss"][figure]


def test_an_opponent_met_twice_counts_twice():
    table = "Name,Rating,1,2,3\nNed,1650,*,1 0,½ ½\nOz,1700,0 1,*,1 1\nPia,1500,½ ½,0 0,*\n"
    has(players(table.encode())["Oz"], tpr=1768, linear=1775, games=4)


def test_a_contradicted_game_withholds_the_figures_that_rest_on_it():
    event = report(CLUB.replace(b"1b0,-1,6b1,2", b"1b1,-1,6b1,3"))
    found = {player["name"]: player for player in event["players"]}
    has(found["Cy Lund"], tpr=None, w_we=None, ptp=None, reason="a game is in doubt")
    has(found["Mo Kerr"], tpr=1783, apro=None)
    assert event["provisional"]
    assert "Cy Lund" in [passed["player"] for passed in event["prizes"][0]["passed_over"]]


def test_without_ratings_no_figure_is_made_up():
    table = solo(None, [(None, 1), (None, 0), (None, 1)])
    assert {player["tpr"] for player in players(table).values()} == {None}
    assert "argument players" in said(report(table), "no-ratings")[0]
    assert players(table, unrated=1500)["Hero"]["tpr"] == 1625


def test_a_perfect_but_short_event_is_not_ranked():
    has(players(SHORT)["Di Shaw"], tpr=2680, rank=None, reason="1 game, 3 needed")
    has(players(SHORT)["Ed Marsh"], tpr=2062, rank=1)
    assert awards(report(SHORT)) == [("Best performance", 1, "Ed Marsh", None)]
    assert players(SHORT, min_games=1)["Di Shaw"]["rank"] == 1
    assert players(SHORT, min_games="81%")["Hal Penn"]["reason"] == "4 games, 5 needed"


def test_equal_figures_share_a_rank():
    table = solo(1800, [(1700, 0), (1600, 0), (1500, 0.5)])
    assert [player["rank"] for player in players(table, min_games=1).values()] == [1, 1, 3, 4]


@pytest.mark.parametrize(
    ("by", "first"),
    [("tpr", "Ada Voss"), ("linear", "Ada Voss"), ("gain", "Cy Lund"), ("w-we", "Cy Lund")],
)
def test_the_ranking_goes_by_the_figure_asked_for(by, first):
    event = report(CLUB, by=by)
    assert event["players"][0]["name"] == event["awards"][0]["player"] == first
    assert event["best_against_rating"] == ["Cy Lund"]


@pytest.mark.parametrize(("own", "k", "games", "expected", "change"), published.CHANGES)
def test_rating_change(own, k, games, expected, change):
    rounds = [(int(game[:-1]), "-=+".index(game[-1]) / 2) for game in games.split()]
    found = hero(own, [*rounds, (None, 1), (None, 0)], k=k)  # the unrated never count
    assert found["w_we"] == pytest.approx(sum(score for _, score in rounds) - expected)
    has(found, rating_change=change, k=k, k_estimated=False)


def test_rapid_has_the_400_point_rule_for_everyone():
    rounds = [(2150, 1), (2150, 1)]
    assert hero(2700, rounds)["w_we"] == 0.06
    assert hero(2700, rounds, time_control="rapid")["w_we"] == 0.16
    assert players(solo(2700, rounds, "Harbour Blitz\n"))["Hero"]["w_we"] == 0.16


def test_k_comes_from_a_column_then_the_option_then_an_estimate():
    rounds = [(1800, 1), (1800, 0.5)]
    has(players(solo(1800, rounds, K=40), k=10)["Hero"], k=40, rating_change=20)
    has(hero(1800, rounds), k=20, k_estimated=True)
    junior = solo(1800, rounds, "Date : 2025/07/12\n", Born=2007)
    has(players(junior)["Hero"], k=40, k_estimated=True)


def test_k_is_lowered_in_a_long_event_but_not_for_plain_elo():
    rounds = [(1800, 1)] * 18
    has(hero(1800, rounds, k=40), k=38, rating_change=342)
    has(hero(1800, rounds, k=40, plain_elo=True), k=40, rating_change=360)


def test_plain_elo_has_no_400_point_rule():
    found = hero(2000, [(1200, 1), (1200, 1)], k=101, plain_elo=True)
    assert found["rating_change"] == pytest.approx(2)


def test_a_first_rating_goes_by_rated_opponents_only():
    rounds = [(1902, 1), (1877, 1), (1884, 1), (2012, 0), (1832, 0), (None, 1)]
    has(hero(None, rounds), first_rating=1922, rating_change=None)
    has(hero(None, rounds[1:]), first_rating=None)


@pytest.mark.parametrize(
    "event",
    [
        invented.swiss(41, 9, 1, unrated=0.2, byes=0.05, forfeits=0.08),
        invented.swiss(60, 4, 2),
        invented.swiss(15, 3, 3, byes=0.4, forfeits=0.3),
        invented.swiss(invented.people(50, 4, mean=2300), 11, 4),
    ],
    ids=["rough", "short", "barely played", "masters"],
)
def test_five_figures_equal_those_of_fides_checker(event, tmp_path):
    pytest.importorskip("gacrux")
    (path := tmp_path / "event.trf").write_bytes(layouts.trf(event))
    columns = {"TPR": "tpr", "ARO": "ra", "PTP": "ptp", "APRO": "apro", "APPO": "appo"}
    command = ["-m", "gacrux.tiebreakchecker", "-i", path, "-s", "-d", "C", "-u", "1400", "-t"]
    printed = subprocess.run(
        [sys.executable, *command, *columns], capture_output=True, text=True, check=True
    ).stdout
    ours = players(path.read_bytes(), unrated=1400)
    names = [line[14:47].strip() for line in path.read_text().splitlines() if line[:3] == "001"]
    rows = list(csv.DictReader(printed.strip().splitlines()))
    assert len(rows) == len(ours)
    for row in rows:
        theirs = {own: None if row[c] == "-0" else int(row[c]) for c, own in columns.items()}
        has(ours[names[int(row["StartNo"]) - 1]], **theirs)


def test_the_biggest_upsets_are_wins_by_100_points_or_more():
    found = [(u.player.name, u.opponent.name, u.gap) for u in analysed(EIGHT).upsets]
    assert found == [("Lu Zane", "Rob Bale", 500)]


def test_seeding_sets_the_favourites_score_beside_the_tables():
    seeding = analysed(solo(2000, [(1950, 1)] * 6 + [(1500, 0.5)] * 4)).seeding
    assert seeding.whole[1:] == (10, pytest.approx(6 * 0.57 + 4 * 0.96), 8)
    assert [(str(band.gap), band.games) for band in seeding.bands] == [
        ("1 to 99", 6),
        ("400 or more", 4),
    ]
    assert analysed(CLUB).seeding is None


def test_seeding_names_the_underrated_and_seldom_anyone_rated_rightly():
    alarms = 0
    for seed in range(20):
        field = [replace(p, strength=p.rating) for p in invented.people(40, seed, unrated=0)]
        alarms += bool(analysed(layouts.trf(invented.swiss(field, 9, seed))).seeding.surprises)
    assert alarms <= 2
    field[0] = replace(field[0], name="Hero, Our", rating=1450, strength=2500)
    surprises = analysed(layouts.trf(invented.swiss(field, 9))).seeding.surprises
    assert surprises[0].player.name == "Hero, Our"


@pytest.fixture
def club(tmp_path):
    (path := tmp_path / "club.csv").write_bytes(CLUB)
    return path


def test_explain_shows_the_working_and_what_was_left_out(club):
    shown = run("explain", club, "moen").stdout
    for part in ("left out: forfeit", "3701 ÷ 2", "1851 + 0 = 1851", "(1 − 1.00)"):
        assert part in shown


@pytest.mark.parametrize(
    ("wanted", "answer"),
    [("voss ada", "Ada Voss"), ("4", "Cy Lund"), ("mo", "Mo Kerr"), ("hal", "Jo Hale"),
     ("o", "Give more of the name"), ("Vosss", 'Did you mean "Voss"')],
)  # fmt: skip
def test_a_player_is_found_by_part_of_a_name(club, wanted, answer):
    assert answer in run("explain", club, wanted).output.splitlines()[0]


def test_a_win_that_lowered_the_tpr_is_known():
    player = analysed(solo(2200, [(1400, 1), (2400, 0.5), (2400, 0.5), (2400, 0.5)])).players[0]
    assert player.tpr == 2150 + 95
    assert [(game.round, tpr) for game, tpr in player.wins_that_lowered()] == [(1, 2400)]


def test_c07_10_3_ptp_is_the_lowest_rating_that_expects_the_score():
    random = Random(1)
    field = [replace(one, rating=random.randint(100, 3000)) for one in invented.people(200)]
    for player in players(layouts.trf(invented.swiss(field, 7)), cap=400).values():
        ratings = [opponent["rating"] for opponent in player["opponents"]]
        if player["score"]:
            ptp = player["ptp"]
            below, at = (
                sum(tables.expectation(own - r) for r in ratings) for own in (ptp - 1, ptp)
            )
            assert below < 100 * player["score"] <= at


def test_c07_10_3_ptp_at_the_extremes():
    assert hero(1700, [(1500, 0), (2000, 0)])["ptp"] == 1500 - 800
    assert hero(1700, [(1500, 1), (2000, 1)])["ptp"] == 2000 + 736


@pytest.mark.parametrize(
    ("clock", "rating", "is_said"),
    [
        ("60 min", 1799, False),
        ("60 min", 1800, True),
        ("90 min", 2400, True),
        ("3 min", 1800, True),
    ],
)
def test_b02_1_1_a_rate_of_play_that_is_too_fast_to_be_rated_is_pointed_out(clock, rating, is_said):
    table = solo(rating, [(1700, 1), (1650, 0)], above=f"Time control : {clock}\n")
    assert bool(said(report(table), "too-fast")) == is_said
