"""Norms: on a list of games, and through whole events."""

import re
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from crosstab.rules import norms, performance
from crosstab.rules.norms import Circumstances, NormGame
from tests.support import containers, invented, layouts, published
from tests.support.analysed import players, solo

TITLES = norms.BY_NAME
GOOD = published.NORMS["eight plus bye"][2]  # 5 of 8 against 2400
HOME = Circumstances("NED")


def rounds_of(text):
    return [
        (int(rating) or None, {"+": 1, "=": 0.5, "-": 0}[result], title, federation)
        for title, rating, federation, result in re.findall(r"([A-Z]*)(\d+)([A-Z]*)(\S)", text)
    ]


def games_of(text):
    return [
        NormGame(number, number, rating, title or None, federation or None, int(2 * score))
        for number, (rating, score, title, federation) in enumerate(rounds_of(text), 1)
    ]


def assess(text, title="IM", **setting):
    return norms.assess(TITLES[title], games_of(text), HOME._replace(**setting))


def norms_of(rounds, above="", options=None, **columns):
    table = solo(2300, rounds, above, **{"FED": "NED", "sex": "m"} | columns)
    return {norm["title"]: norm for norm in players(table, **options or {})["Hero"]["norms"]}


def verdict(failed):
    if not failed:
        return "met"
    return "confirm" if failed[0].startswith("1.4.4") else "missed"


@pytest.mark.parametrize("case", published.NORMS)
def test_worked_case(case):
    title, federation, text, figures, holders, failed, ignored = published.NORMS[case]
    norm = assess(text, title, federation=federation, free_point=figures[0] == 8)
    found, tests = norm.result, {test.clause: test.figure for test in norm.tests}
    assert (found.games, found.percent, found.ra, found.tpr) == figures
    assert (int(tests["1.4.5a"]), int(tests[TITLES[title].clause])) == holders
    assert (norm.status, norm.failed) == (verdict(failed), failed)
    assert [game.round for game in norm.ignored] == ignored


@pytest.mark.parametrize("case", [case for case in published.NORMS if case != "eight plus bye"])
def test_worked_case_as_an_event(case):
    title, federation, text, figures, _, failed, _ = published.NORMS[case]
    norm = norms_of(rounds_of(text), FED=federation)[title]
    assert (norm["status"], norm["rp"], norm["failed"]) == (verdict(failed), figures[3], failed)


@pytest.mark.parametrize(
    ("ninth", "status"),
    [((2400, "+"), "met"), ("-1", "confirm"), ((2400, "-"), "missed"), ("-½", "missed")],
)
def test_1_4_1_eight_games_do_with_a_forfeit_win_or_an_allocated_bye(ninth, status):
    assert norms_of([ninth, *rounds_of(GOOD)])["IM"]["status"] == status


def test_1_4_1_eight_games_do_only_in_nine_rounds():
    rounds = [(2400, "+"), *rounds_of(GOOD)]
    assert norms_of(["-0", *rounds])["IM"]["failed"] == ["1.4.1"]
    assert norms_of(rounds, "Number of rounds : 11\n")["IM"]["failed"] == ["1.4.1"]


def test_1_4_1_eight_games_are_in_doubt_in_a_round_robin_or_after_ignoring():
    assert assess(GOOD, free_point=True, round_robin=True).status == "confirm"
    norm = assess(f"{GOOD} 1500NED-", free_point=True, rounds=10)
    assert (norm.status, len(norm.ignored)) == ("confirm", 1)


def test_1_4_1_seven_games_may_do_in_a_team_event():
    seven = GOOD.rpartition(" ")[0]
    assert (assess(seven).status, assess(seven, teams=True).status) == ("missed", "confirm")


def test_1_4_1e_later_games_are_ignored_only_in_a_swiss_whose_order_is_known():
    text = published.NORMS["ignore the tail"][2]
    assert assess(text, round_robin=True).status == "missed"
    assert assess(text, in_order=False).status == "missed"


def test_1_4_1e_a_norm_after_nine_rounds_stands_however_long_the_event():
    nine = " ".join(published.NORMS["ignore the tail"][2].split()[:9])
    norm = assess(nine + " 1500NED+ 1500NED-" * 10)
    assert (norm.status, norm.result.tpr, len(norm.ignored)) == ("met", 2525, 20)


def test_1_4_1f_ignoring_a_win_is_in_doubt_in_a_round_robin():
    assert assess(published.NORMS["ignore a win"][2], round_robin=True).status == "confirm"


def test_the_search_finds_a_norm_whenever_some_choice_of_games_makes_one():
    random, made = Random(2), 0
    for _ in range(150):
        games = [
            NormGame(n, n, random.randint(1900, 2600), random.choice(["GM", "IM", "FM", None]),
                 random.choice(["NED", "NED", "GER", "FRA"]), random.choice([0, 1, 2, 2, 2]))
            for n in range(random.choice([10, 11, 12]))
        ]  # fmt: skip
        allowed = (
            kept
            for last in range(9, len(games) + 1)
            for size in range(9, last + 1)
            for kept in combinations(games[:last], size)
            if all(game.halves == 2 for game in games[:last] if game not in kept)
        )
        exists = any(
            all(test.passed for test in norms.requirements(TITLES["IM"], kept, HOME, True))
            for kept in allowed
        )
        assert (norms.assess(TITLES["IM"], games, HOME).status == "met") == exists
        made += exists
    assert 20 < made < 130


def test_1_4_3_fid_is_no_federation():
    text = "GM2400GER+ " * 3 + "IM2400FID+ " * 3 + "2400NED- " * 3
    assert (assess(text).status, assess(text).failed) == ("confirm", ["1.4.3"])
    assert assess(text, exempt=True).status == "met"


def test_what_the_file_does_not_show_is_to_be_confirmed():
    nine = rounds_of(f"{GOOD} 2400NED+")
    untitled = [(rating, score, "", federation) for rating, score, _, federation in nine]
    assert "no titles" in norms_of(untitled)["IM"]["confirm"][0]
    assert "federations" in norms_of([game[:3] for game in nine], FED="")["IM"]["confirm"][0]
    assert "woman" in norms_of(nine, sex="")["WGM"]["confirm"][0]


def test_only_titles_that_the_player_could_gain_are_listed():
    nine = rounds_of(f"{GOOD} 2400NED+")  # 2525: half a point more makes 2566, short of GM
    assert list(norms_of(nine)) == ["IM"]
    assert list(norms_of(nine, sex="w")) == ["IM", "WGM", "WIM"]
    assert list(norms_of(nine, sex="w", Title="WIM")) == ["IM", "WGM"]
    assert list(norms_of(nine, Title="IM")) == []


def test_1_4_6_the_events_own_rules_do_not_apply():
    rounds = rounds_of(published.NORMS["two unrated"][2])
    assert norms_of(rounds, options={"unrated": "skip", "cap": 100})["IM"]["rp"] == 2548


def test_rapid_and_amateur_events_have_no_norms():
    assert not norms_of(rounds_of(f"{GOOD} 2400NED+"), options={"time_control": "rapid"})
    amateurs = invented.swiss(invented.people(30, mean=1600), 9)
    assert not any(player["norms"] for player in players(layouts.trf(amateurs)).values())


def round_robin(field, cycles=1, beaten=()):
    """The first player beats those named; all other games are drawn, but the unrated lose."""
    rows = [["No.", "Title", "Name", "Rtg", "FED", *map(str, range(1, len(field) + 1))]]
    for at, (rating, _, title, federation) in enumerate(field):
        cells = []
        for other, (theirs, *_) in enumerate(field):
            won = (at == 0 and other in beaten) or not theirs
            lost = (other == 0 and at in beaten) or not rating
            cells.append("*" if other == at else " ".join(["½10"[won + 2 * lost]] * cycles))
        rows.append([str(at + 1), title, f"Player {'ABCDEFGHIJK'[at]}", str(rating or 0)])
        rows[-1] += [federation, *cells]
    found = players(containers.csv(rows))["Player A"]["norms"]
    return next(norm for norm in found if norm["title"] == "IM")


def test_1_4_2_a_round_robin_leaves_out_an_unrated_player_who_scored_nothing():
    norm = round_robin(rounds_of(f"2300NED= {GOOD} 2400NED= 0NED="), beaten=(1, 2, 3))
    assert (norm["status"], norm["rp"]) == ("met", 2400 + 125)  # 6 of 9, with no win ignored


@pytest.mark.parametrize(
    ("opponents", "status", "failed"),
    [
        ("IM2400GER= IM2400FRA= IM2400ESP= 2400NED= 2400NED=", "met", []),
        ("IM2400GER= IM2400FRA= FM2400ESP= 2400NED= 2400NED=", "confirm", []),
        ("IM2290GER= IM2290FRA= IM2290ESP= 2290NED= 2000NED=", "missed", ["1.4.8"]),
    ],
)
def test_1_4_5_a_double_round_robin(opponents, status, failed):
    field = rounds_of(f"IM2300NED= {opponents}")
    games = [
        NormGame(cycle, at, rating, title or None, federation, 2 if at < 3 else 1)
        for at, (rating, _, title, federation) in enumerate(field[1:], 1)
        for cycle in (1, 2)
    ]
    norm = norms.assess(TITLES["IM"], games, HOME._replace(round_robin=True, double=True))
    assert (norm.status, norm.failed) == (status, failed)


def test_1_4_5_a_double_round_robin_as_an_event():
    six = "2300NED= IM2400GER= IM2400FRA= IM2400ESP= 2400NED= 2400NED="
    assert round_robin(rounds_of(six), 2, beaten=(1, 2))["status"] == "met"
    assert "1.4.5f" in round_robin(rounds_of(six)[:5], 3, beaten=(1, 2))["failed"]
    two_masters = six.replace("IM2400ESP", "FM2400ESP")
    assert round_robin(rounds_of(two_masters), 2, beaten=(1, 2))["status"] == "confirm"


def test_1_4_6_the_floor_is_in_doubt_when_the_lowest_opponent_was_met_twice():
    # 7 of 10 is +149. Raising 1900 once gives Ra 2295, raising it twice 2310.
    field = rounds_of("2300NED= IM2375GER= IM2375FRA= IM2375ESP= 2375NED= 1900NED=")
    norm = round_robin(field, 2, beaten=(1, 2))
    assert (norm["status"], norm["rp"]) == ("confirm", 2444)


@pytest.mark.parametrize(("guests", "status"), [(20, "met"), (19, "confirm")])
def test_1_4_3d_a_large_international_swiss_is_exempt(guests, status):
    """Nearly everyone is of the host's federation, so its players meet too many of their own."""
    field = [
        replace(player, rating=2400, strength=2400, title="IM", federation="NOR")
        for player in invented.people(120, unrated=0)
    ]
    for at in range(guests):
        field[at] = replace(field[at], rating=2390, federation=("SWE", "DEN", "GER")[at % 3])
    field[-1] = replace(field[-1], name="Hero, Our", strength=3000, title="")
    event = invented.swiss(field, 9, byes=0, forfeits=0, withdrawals=0)
    at = next(at for at, player in enumerate(event.players) if not player.title)
    assert sum(event.players[e.opponent].federation == "NOR" for e in event.played(at)) > 6
    found = players(layouts.trf(event))["Hero, Our"]["norms"]
    assert next(norm["status"] for norm in found if norm["title"] == "IM") == status


@pytest.mark.parametrize(
    ("title", "clause"), [("GM", "1.4.5b"), ("IM", "1.4.5c"), ("WGM", "1.4.5d"), ("WIM", "1.4.5e")]
)
def test_1_4_5_each_title_has_its_own_clause(title, clause):
    assert assess("FM2600GER= FM2600FRA= FM2600ESP= " * 3, title).failed == [clause]


# 6 of 8 against 2400 is 2593. With a loss to another 2400, 6 of 9 is 2525, and 5 of 9 is 2443.
SIX_OF_EIGHT = "IM2400GER+ IM2400FRA+ IM2400ESP+ FM2400GER+ FM2400NED+ 2400NED+ 2400NED- 2400NED-"


@pytest.mark.parametrize(
    ("eight", "rounds", "status", "rp"),
    [
        (SIX_OF_EIGHT, ["-½", ..., (2400, "+")], "met", 2525),
        (SIX_OF_EIGHT, ["-½", (2400, "+"), ...], "missed", 2593),  # not the last round
        (SIX_OF_EIGHT, ["-½", ..., (2400, "-")], "missed", 2593),  # the player's own forfeit
        (SIX_OF_EIGHT.replace("2400NED+ 2400NED-", "2400NED- 2400NED-"),
         ["-½", ..., (2400, "+")], "missed", 2495),  # could not afford to lose
    ],
)  # fmt: skip
def test_1_4_2c_a_last_round_forfeit_is_taken_as_a_loss(eight, rounds, status, rp):
    at = rounds.index(...)
    norm = norms_of([*rounds[:at], *rounds_of(eight), *rounds[at + 1 :]])["IM"]
    assert (norm["status"], norm["rp"]) == (status, rp)


def test_1_4_2a_an_opponent_of_no_fide_federation_does_not_count():
    assert norms_of(rounds_of(f"{SIX_OF_EIGHT} 2400NED-"))["IM"]["status"] == "met"
    assert norms_of(rounds_of(f"{SIX_OF_EIGHT} 2400NON-"))["IM"]["failed"] == ["1.4.1"]
    assert norms_of(rounds_of(f"{SIX_OF_EIGHT} 1500NON- 2400NED-"))["IM"]["rp"] == 2525


@pytest.mark.parametrize(
    ("more", "unrated", "status"),
    [
        ("2400NED-", 0, "confirm"),  # it is one of the nine
        ("2400NED- 2400NED+", 9, "met"),  # nine are left without it
        ("1400NED- 2400NED-", 8, "confirm"),  # it would spoil the norm
    ],
)
def test_a_norm_that_hangs_on_an_unrated_game_is_to_be_confirmed(more, unrated, status):
    games = games_of(f"{SIX_OF_EIGHT} {more}")
    games[unrated] = games[unrated]._replace(rated=False)
    setting = HOME._replace(in_order=False)
    assert norms.assess(TITLES["IM"], games, setting).status == status


@pytest.mark.parametrize(
    ("title", "ra", "score"),
    [("GM", 2380, 7), ("GM", 2434, 6.5), ("IM", 2284, 6.5), ("IM", 2283, 7), ("GM", 2680, 3.5)],
)
def test_1_4_9_the_score_required_in_nine_games(title, ra, score):
    found = performance.against([ra] * 9, 0)
    assert norms.halves_required(TITLES[title], found) == 2 * score
