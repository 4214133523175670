"""A season by points, and a season's prizes."""

import json

import pytest

import crosstab
from tests.support.analysed import awards

HEAD = "No.,Name,Rtg,sex,Typ,1.Rd,2.Rd,Pts.\n"
# Ann scores 2, 0 and 1; Bo 1, 2 and 1; Cy 1, 1 and 2; Di 0 and 1; Ed 0.
MONTHS = [
    "1,Ann Ash,1790,w,U14,4w1,2b1,2\n2,Bo Bay,1900,,,3b1,1w0,1\n"
    "3,Cy Cox,1850,,,2w0,4b1,1\n4,Di Day,1500,w,U14,1b0,3w0,0\n",
    "1,Ann Ash,1820,w,U14,4w0,2b0,0\n2,Bo Bay,1900,,,3b1,1w1,2\n"
    "3,Cy Cox,1850,,,2w0,4b1,1\n4,Di Day,1500,w,U14,1b1,3w0,1\n",
    "1,Ann Ash,1810,w,U14,4w1,2b0,1\n2,Bo Bay,1900,,,3b0,1w1,1\n"
    "3,Cy Cox,1850,,,2w1,4b1,2\n4,Ed Eck,1400,,,1b0,3w0,0\n",
]


def season(**options):
    events = crosstab.read([(HEAD + month).encode() for month in MONTHS])
    return json.loads(crosstab.season(events, **options).render("json"))


def points(found):
    return [(player["rank"], player["name"], player["points"]) for player in found["players"]]


def test_all_points_count_and_one_event_is_enough():
    assert points(season(by="points")) == [
        (1, "Bo Bay", 4),
        (1, "Cy Cox", 4),
        (3, "Ann Ash", 3),
        (4, "Di Day", 1),
        (5, "Ed Eck", 0),
    ]


def test_the_best_scores_count():
    assert points(season(by="points", best=2))[:4] == [
        (1, "Ann Ash", 3),
        (1, "Bo Bay", 3),
        (1, "Cy Cox", 3),
        (4, "Di Day", 1),
    ]


def test_prizes_go_by_the_seasons_ranking_and_a_band_by_the_first_rating():
    prizes = [
        {"name": "Circuit", "amounts": [100, 50]},
        {"name": "Under 1800", "rating_under": 1800, "amounts": [30]},
        {"name": "Girls", "where": {"sex": "w", "Typ": "U14"}, "amounts": [20]},
    ]
    assert awards(season(by="points", prizes={"prize": prizes})) == [
        ("Circuit", 1, "Bo Bay", 75),
        ("Circuit", 1, "Cy Cox", 75),
        ("Under 1800", 1, "Ann Ash", 30),
        ("Girls", 1, "Di Day", 20),
    ]


def test_the_unranked_win_nothing():
    prizes = {"prize": [{"name": "Low", "rating_under": 1600, "by": "tpr", "places": 2}]}
    assert awards(season(min_events=2, prizes=prizes)) == [("Low", 1, "Di Day", None)]


def test_a_percentage_is_of_all_games_played_whoever_is_counted():
    prizes = {"prize": [{"name": "Share", "by": "percent", "only": ["Ann Ash"]}]}
    months = [(HEAD + month).replace("1500", "").encode() for month in MONTHS[:2]]
    assert "50.0%" in repr(crosstab.season(crosstab.read(months), unrated="skip", prizes=prizes))


@pytest.mark.parametrize(
    "key", [{"by": "upset"}, {"ties": ["BH"]}, {"min_games": "60%"}, {"require": ["last-round"]}]
)
def test_what_needs_single_games_is_refused(key):
    with pytest.raises(crosstab.CrosstabError, match=f"its {next(iter(key))} needs single games"):
        season(prizes={"prize": [{"name": "Best", **key}]})


def test_a_prize_by_gain_is_not_compared_with_a_measure_that_a_season_lacks():
    found = season(prizes={"prize": [{"name": "Best", "by": "gain"}]})
    assert len(found["awards"]) == 1
    assert "winner-depends" not in json.dumps(found)


def test_a_winners_certificate_has_their_pooled_performance():
    events = crosstab.read([(HEAD + month).encode() for month in MONTHS])
    found = crosstab.season(events, prizes={"prize": [{"name": "Best"}]})
    assert b"A performance rating of" in found.render("html", certificates=True)
