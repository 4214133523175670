"""What the unrated count as, and events in which nobody is rated."""

from dataclasses import replace
from random import Random
from statistics import mean, median

import pytest

import crosstab
from tests.support import invented, layouts
from tests.support.analysed import events_of, players, prize_file, report, run, said, solo

SCHOOL = b"""\
Rank,Name,Rd1,Rd2,Rd3,Pts
1,Nia Holt,3w1,2b1,4w1,3
2,Oz Perry,4b1,1w0,3b1,2
3,Pia Quist,1b0,4w1,2w0,1
4,Ray Sole,2w0,3b0,1b0,0
"""
TROPHIES = {"name": "Trophies", "by": "standing", "labels": ["gold", "silver"]}


def elo(own, theirs):
    return 1 / (1 + 10 ** ((theirs - own) / 400))


def games_file(games):
    """Each game is white, their rating, black, theirs, and white's score."""
    results = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}
    rows = [f"{w},{a or ''},{b},{c or ''},{results[score]}\n" for w, a, b, c, score in games]
    return ("White,WhiteElo,Black,BlackElo,Result\n" + "".join(rows)).encode()


def counted_as(event):
    games = (game for player in event["players"] for game in player["opponents"])
    return {game["name"]: game["rating_used"] for game in games if not game["rating"]}


def page(table, **options):
    return crosstab.analyse(crosstab.read(table), **options).render("html").decode()


@pytest.mark.parametrize(
    ("rating", "scores", "value"),
    [
        # With the notional draw, 3 of 4 is 191 points above the opponents, and ½ of 4 is 338 below.
        (1000, [1, 1, 0.5], 1190),
        (1000, [0, 0, 0], 660),
        (1000, [1, 1, 1], 1340),
        (1399, [0, 0, 0], 1060),
        # On FIDE's scale, 1400 foretells 1½ of 3, with a standard deviation of 0.87.
        (1400, [0, 0, 0], 1400),
        (1400, [1, 1, 1], 1400),
        # Against 1800 it foretells 0.27, with a deviation of ½: 1 is within chance and 1½ beyond.
        (1800, [1, 0, 0], 1400),
        (1800, [1, 0.5, 0], 1800),
    ],
)
def test_the_unrated_count_as_they_played(rating, scores, value):
    event = report(solo(None, [(rating, score) for score in scores], Club="Mill"))
    assert event["rules"]["unrated"] == value
    assert counted_as(event) == {"Hero": value}


def test_a_value_that_is_given_wins():
    table = solo(None, [(1000, 1), (1000, 1), (1000, 0.5)])
    assert counted_as(report(table, unrated=1400)) == {"Hero": 1400}
    assert counted_as(report(table, unrated="skip")) == {"Hero": None}


def test_those_who_met_no_rated_player_count_as_1400():
    games = [("Al Fry", 900, "Bo Gee", 950, 1), ("Cy Hay", None, "Di Ivy", None, 1)]
    assert report(games_file(games))["rules"]["unrated"] == 1400


def test_where_most_are_unrated_each_has_an_estimate():
    assert report(solo(1000, [(None, 1), (None, 0)]))["rules"]["unrated"] == "estimate"
    assert report(solo(1000, [(None, 1), (None, 0), (1100, 0)]))["rules"]["unrated"] == 1020


def test_norms_and_rating_changes_take_no_estimate():
    table = solo(2000, [(None, 1), (None, 0), (None, 0), (2000, 1)])
    hero = players(table, k=20)["Hero"]
    assert (hero["w_we"], hero["rating_change"]) == (0.5, 10)
    masters = [(2500, 0.5, "GM", code) for code in ["NOR", "SWE", "DEN", "FIN"] * 2]
    table = solo(2300, [*masters, (None, 1)], FED="GER")
    norms = [players(table, unrated=rule)["Hero"]["norms"] for rule in ("estimate", 1400)]
    assert norms[0] and norms[0] == norms[1]


def random_games(seed):
    """With a player at 0%, one at 100%, and a group that meets nobody else."""
    random = Random(seed)
    share = random.choice([0, 0.1, 0.3])
    field = {
        person.name.replace(",", ""): person.rating if random.random() < share else None
        for person in invented.people(24, seed, unrated=0, mean=1500)
    }
    names = list(field)
    field |= dict.fromkeys(names[:6])
    pairs = [random.sample(names[6:], 2) for _ in range(50)]
    games = [(a, b, random.choice([0, 0.5, 1])) for a, b in pairs]
    games += [(names[0], other, 1) for other in names[6:15]]
    games += [(names[1], other, 0) for other in names[6:15]]
    games += [(names[2], names[3], 1)] * 12 + [(names[4], names[5], 0.5)]
    return [(a, field[a], b, field[b], score) for a, b, score in games], names


@pytest.mark.parametrize("seed", range(8))
def test_each_estimate_foretells_the_score_that_was_made(seed):
    games, names = random_games(seed)
    event = report(games_file(games), unrated="estimate")
    estimates = counted_as(event)
    anchor = estimates[names[4]]  # one draw against an equal says nothing
    for player in (player for player in event["players"] if not player["rating"]):
        own = estimates[player["name"]]
        theirs = [anchor, anchor, *(game["rating_used"] for game in player["opponents"])]
        low, high = (sum(elo(own + off, other) for other in theirs) for off in (-1, 1))
        assert low <= player["score"] + 1 <= high
    assert anchor - 800 < estimates[names[1]] < anchor < estimates[names[0]] < anchor + 800
    if rated := [player["rating"] for player in event["players"] if player["rating"]]:
        met = [
            g for p in event["players"] if not p["rating"] for g in p["opponents"] if g["rating"]
        ]
        theirs = [median(rated), *(game["rating"] for game in met)]
        low, high = (sum(elo(anchor + off, other) for other in theirs) for off in (-1, 1))
        assert low <= sum(game["result"] for game in met) + 0.5 <= high
    else:
        assert abs(mean(estimates.values()) - 1400) <= 0.5


@pytest.mark.parametrize("seed", range(8))
def test_the_order_of_rows_and_other_events_change_nothing(seed):
    games, _ = random_games(seed)
    shuffled = Random(seed).sample(games, len(games))
    files = [games_file(games), games_file(random_games(seed + 1)[0]), games_file(shuffled)]
    first, _, last = events_of(crosstab.read(files), unrated="estimate")
    assert counted_as(first) == counted_as(last) == counted_as(report(files[0], unrated="estimate"))


@pytest.mark.parametrize("unrated", [0.2, 0.5, 0.8, 1])
@pytest.mark.parametrize("rating", [None, 300, 2700])
@pytest.mark.parametrize("rule", [None, "estimate"])
def test_a_player_who_never_played_changes_nothing(unrated, rating, rule):
    event = invented.swiss(16, 5, seed=3, unrated=unrated)
    absent = replace(event.players[0], name="Absent, Abe", rating=rating, fide_id=None)
    larger = replace(
        event,
        players=[*event.players, absent],
        rows=[*event.rows, [invented.NOT_PAIRED] * event.rounds],
    )
    before, after = (report(layouts.trf(one), unrated=rule) for one in (event, larger))
    assert (before["rules"], counted_as(before)) == (after["rules"], counted_as(after))


def test_the_report_says_what_they_count_as_and_why():
    table = solo(None, [(1000, 1), (1000, 1), (1000, 0.5)])
    sentence = (
        "The unrated player scored 2½ of 3 against rated opponents, about as a player rated 1190 "
        "would, and counts as 1190."
    )
    assert sentence in page(table) and "unrated, as 1190" in page(table)
    beginner = solo(None, [(1500, 0)] * 3, Club="Mill")
    assert "not clearly more than a player rated 1400" in page(beginner)
    assert "2 unrated players each count as an estimate" in page(solo(900, [(None, 1), (None, 0)]))


def test_a_winner_whom_1400_would_not_name_is_warned_of():
    # The two unrated count as 660. Ann has 830 + 800, or 1200 + 800; Bob has 1000 + 800.
    games = [
        ("Ann Ash", 1000, "Una Urn", None, 1),
        ("Ann Ash", 1000, "Cal Cox", 1000, 1),
        ("Bob Bay", 1000, "Cal Cox", 1000, 1),
        ("Bob Bay", 1000, "Dee Dow", 1000, 1),
        ("Dee Dow", 1000, "Vic Vey", None, 1),
        ("Cal Cox", 1000, "Vic Vey", None, 1),
    ]
    event = report(games_file(games), min_games=2)
    assert [award["player"] for award in event["awards"]] == ["Bob Bay"]
    (warning,) = [one for one in said(event, "winner-depends") if "Chess-Results" in one]
    assert "to Ann Ash, not to Bob Bay" in warning and "unrated=660" in warning
    assert not said(report(games_file(games), min_games=2, unrated=660), "winner-depends")


def test_a_school_event_with_trophies_is_final():
    event = report(SCHOOL, prizes=prize_file(TROPHIES))
    assert (event["provisional"], event["rules"]["by"]) == (False, "standing")
    assert [player["rank"] for player in event["players"]] == [1, 2, 3, 4]
    found = crosstab.analyse(crosstab.read(SCHOOL), prizes=prize_file(TROPHIES))
    assert "Provisional" not in found.render("html", certificates=True).decode()
    assert b"Name Points Place Games Score\n" in b" ".join(
        filter(None, found.render("table").split(b" "))
    )
    body = found.render("html").decode().partition("<main>")[2].partition("<dialog")[0]
    assert (
        "TPR" not in body
        and ">Rating<" not in body
        and "nrated" not in body.replace("unrated=&#34;estimate", "")
    )


@pytest.mark.parametrize(
    "keys",
    [
        {"by": "tpr"},
        {},
        {"by": "points", "ties": ["tpr"]},
    ],
)
def test_a_prize_by_performance_needs_ratings_or_estimates(keys):
    prizes = prize_file(TROPHIES, {"name": "P", **keys})
    event = report(SCHOOL, prizes=prizes)
    (error,) = said(event, "no-ratings")
    assert event["provisional"] and "players" in error and "estimate" in error
    assert not report(SCHOOL, prizes=prizes, unrated="estimate")["provisional"]


@pytest.mark.parametrize(
    "keys",
    [
        {"by": "gain"},
        {"by": "upset"},
        {"by": "points", "rating_under": 1200},
        {"by": "points", "unrated_players": "only"},
        {"by": "points", "amounts": [50], "unrated_limit": 20},
        {"by": "points", "ties": ["lower-rating"]},
    ],
)
def test_no_estimate_is_a_players_own_rating(keys):
    event = report(SCHOOL, prizes=prize_file({"name": "P", **keys}), unrated="estimate")
    assert event["provisional"] and "starting list" in said(event, "no-ratings")[0]


def test_only_a_sections_own_prizes_need_its_ratings():
    table = b"Open\n" + solo(1500, [(1400, 1), (1450, 0)]) + b"\nSchools\n" + SCHOOL
    prizes = prize_file({"name": "P", "section": "Open"}, TROPHIES)
    found = [(one["provisional"], one["rules"]["by"]) for one in events_of(table, prizes=prizes)]
    assert found == [(False, "tpr"), (False, "standing")]


def test_estimates_from_results_alone_are_labelled():
    found = crosstab.analyse(crosstab.read(SCHOOL), unrated="estimate")
    for shown in (found.render("table"), found.render("html", certificates=True)):
        assert b"own scale" in shown
    assert b"own scale" in crosstab.season(crosstab.read(SCHOOL), unrated="estimate").render("html")


def test_check_and_a_circuit_need_no_ratings(tmp_path):
    (tmp_path / "school.csv").write_bytes(SCHOOL)
    assert run("check", tmp_path / "school.csv").exit_code == 0
    assert run("season", tmp_path / "school.csv", "--by", "points").exit_code == 0
    assert run("season", tmp_path / "school.csv").exit_code == 3


@pytest.mark.parametrize(("by", "ranks"), [("points", [1, 1, 3]), ("standing", [1, 2, 3])])
def test_a_ranking_by_points_or_by_standing(by, ranks):
    table = b"""\
Rank,Name,Rtg,Rd1,Rd2,Rd3,Pts
1,Nia Holt,1500,-1,-1,3w0,2
2,Oz Perry,1600,3b1,3w1,-0,2
3,Pia Quist,1700,2w0,2b0,1b1,1
"""
    event = report(table, by=by)
    assert [player["rank"] for player in event["players"]] == ranks
    assert event["awards"][0]["player"] == "Nia Holt"
    event = report(table, prizes=prize_file({"name": "P"}, by=by, min_games=2))
    assert [award["player"] for award in event["awards"]] == ["Oz Perry"]
    assert event["players"][-1]["reason"] == "1 game, 2 needed"
