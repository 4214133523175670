"""A season: who is one person, which events count, and who improves."""

import json
from itertools import permutations

import pytest

from tests.support import FILES, containers, invented, layouts
from tests.support.analysed import run, said, solo

KEPT = FILES / "matches-version-1.toml"


@pytest.fixture
def season(tmp_path):
    def of(tables, *options, matches=None):
        paths = [tmp_path / f"{number}.csv" for number in range(len(tables))]
        for path, table in zip(paths, tables, strict=True):
            path.write_bytes(table)
        if matches:
            (tmp_path / "matches.toml").write_text(matches, "utf-8")
            options += ("--matches", tmp_path / "matches.toml")
        done = run("season", *paths, *options, "--format", "json")
        return done.stderr if done.exit_code == 1 else json.loads(done.stdout)

    return of


def event(name, *people):
    """Each of "Name/ID/born/FED" plays one game with the host, who is in this event alone."""
    lines = [name, "No.,Name,Rtg,FideID,Born,FED," + ",".join(f"{n}.Rd" for n in range(1, 5))]
    for at, person in enumerate(people):
        who, *details = (*person.split("/"), "", "", "")[:4]
        cells = [f"{len(people) + 1}w1" if n == at else "-0" for n in range(4)]
        lines.append(",".join([str(at + 1), who, "1800", *details, *cells]))
    cells = [f"{n + 1}b0" if n < len(people) else "-0" for n in range(4)]
    host = [str(len(people) + 1), f"Host{''.join(filter(str.isalnum, name))}", "1700"]
    lines.append(",".join([*host, str(sum(map(ord, name)) + 7_000_000), "1950", "NOR", *cells]))
    return "\n".join(lines).encode()


def events(*people):
    return [event(name, who) for name, who in zip("WXYZ", people, strict=False)]


def who(found):
    """Each person's events, the hosts apart."""
    names = [leg["name"] for leg in found["events"]]
    return sorted(
        " ".join(sorted(names[result["event"]] for result in player["results"]))
        for player in found["players"]
        if not player["name"].startswith("Host")
    )


@pytest.mark.parametrize(
    ("people", "persons", "doubt"),
    [
        (["Zoë Brandt", "BRANDT Zoe"], ["W X"], None),
        (["Ann Tate/1000001//NOR", "Ann Vale/1000001//SWE"], ["W X"], None),
        (["Ann Tate/1000001", "Ann Tate"], ["W X"], None),
        (["Ann Tate/1000001", "Ann Vale/1000001", "Ann Vale"], ["W X Y"], None),
        (["Ann Tate//1990", "Ann Tate///NOR"], ["W X"], None),
        (["Ann Tate/1000001", "Ann Tate/1000002"], ["W", "X"], None),
        (["Ann Tate/1000001", "Bo Ek/1000001"], ["W X"], "quite different names"),
        (["Ann Tate//1990", "Ann Tate//2010"], ["W", "X"], "another year of birth"),
        (["Ann Tate///NOR", "Ann Tate///SWE"], ["W", "X"], "another federation"),
        (["Ann Tate", "Anne Tate"], ["W", "X"], "similar names"),
        (["Jo Li/1000001", "Jo Li/1000002", "Jo Li"], ["W", "X", "Y"], "several players"),
        (["Jo Li//1990", "Jo Li///NOR", "Jo Li//2010"], ["W", "X", "Y"], "several players"),
    ],
)
def test_who_is_one_person_in_any_order_of_events(season, people, persons, doubt):
    for tables in permutations(events(*people)):
        found = season(tables)
        assert who(found) == persons
        reasons = "; ".join(each["reason"] for each in found["doubtful"])
        assert doubt in reasons if doubt else not reasons


def test_namesakes_in_one_event_are_never_guessed(season):
    for tables in permutations([event("V", "Jo Li", "Jo Li"), *events("Jo Li", "Jo Li")]):
        found = season(tables)
        assert who(found) == ["V", "V", "W X"]
        assert len(found["doubtful"]) == 2


def test_namesakes_who_differ_are_each_followed(season):
    found = season([event(name, "Jo Li//1990", "Jo Li//2010") for name in "WX"])
    assert (who(found), found["doubtful"]) == (["W X", "W X"], [])


def test_an_id_that_two_players_of_an_event_have_is_no_id(season):
    found = season([event("W", "Ann Tate/9999999", "Bo Ek/9999999"), event("X", "Cy Lund/9999999")])
    assert who(found) == ["W", "W", "X"]


@pytest.mark.parametrize(("key", "persons"), [("same", ["W X"]), ("different", ["W", "X"])])
@pytest.mark.parametrize(
    "people",
    [("Ann Tate", "Anne Tate"), ("Jo Li//1990", "Jo Li//2010"), ("Jo Li/1000001", "Bo Ek/1000001")],
)
def test_a_doubt_is_settled_in_its_own_words(season, people, key, persons):
    (doubt,) = season(events(*people))["doubtful"]
    found = season(events(*people), matches=f'{key} = [["{doubt["first"]}", "{doubt["second"]}"]]')
    assert (who(found), found["doubtful"]) == (persons, [])


def test_entries_that_could_be_either_namesake_are_settled_one_by_one(season):
    tables = [event("V", "Jo Li", "Jo Li"), *events("Jo Li", "Jo Li")]
    matches = 'same = [["Jo Li @ V #1", "Jo Li @ W"], ["Jo Li @ V #2", "Jo Li @ X"]]'
    assert who(season(tables, matches=matches)) == ["V W", "V X"]


def test_an_events_name_may_end_in_a_number(season):
    tables = [event("Cup #12", "Jo Li"), event("Cup #13", "Jo Li")]
    matches = 'different = [["Jo Li @ Cup #12", "Jo Li @ Cup #13 #1"]]'
    assert who(season(tables, matches=matches)) == ["Cup #12", "Cup #13"]


def test_a_matches_file_of_version_1_always_loads(season):
    tables = [
        event("Spring", "Ann Tate", "Jo Hale", "Jo Hale", "Bo Ek"),
        event("Autumn", "A. Tate", "Jo Hale", "Bo Ek"),
    ]
    found = season(tables, "--matches", KEPT)
    assert who(found) == ["Autumn", "Autumn Spring", "Autumn Spring", "Spring", "Spring"]
    assert found["doubtful"] == []


@pytest.mark.parametrize(
    ("matches", "cure"),
    [
        ("version = 2", "newer crosstab"),
        ("sane = []", 'Did you mean "same"?'),
        ('same = ["Ann Tate", "Bo Ek"]', "a list of lists"),
        ('same = [["Ann Tait", "Bo Ek"]]', 'Did you mean "Ann Tate"?'),
        ('same = [["Ann Tate @ X", "Cy Lund"]]', "plays in W #1"),
        ('same = [["Ann Tate", "Bo Ek"]]', "two of them play in W"),
        ('same = [["Bo Ek", "Cy Lund"]]\ndifferent = [["Bo Ek", "Cy Lund"]]', "under different"),
    ],
)
def test_a_bad_matches_file_is_refused(season, matches, cure):
    message = season([event("W", "Ann Tate", "Bo Ek"), event("X", "Cy Lund")], matches=matches)
    assert "matches.toml: " in message
    assert cure in message


def leg(month, rating, score, games=5):
    """Hero scores so much against opponents of one rating."""
    results = [min(1, max(0, score - game)) for game in range(games)]
    above = f"Open {month}\nDate : 2025/{month:02}/20\n"
    return solo(1800, [(rating, result) for result in results], above)


def hero(found):
    return next(player for player in found["players"] if player["name"] == "Hero")


def test_the_pooled_performance_is_not_a_mean_of_tprs(season):
    found = hero(season([leg(1, 1800, 5), leg(2, 2000, 1, games=3)], "--best", 2))
    assert (found["events"], found["games"], found["tpr"]) == (2, 8, 1875 + 193)
    assert [result["tpr"] for result in found["results"]] == [2600, 1875]
    assert found["best"] == 2238


def test_ranking_by_the_best_needs_that_many_full_events(season):
    short = solo(1800, [(2400, 1), "-0", "-0", (2400, 1), "-0"])
    tables = [leg(1, 1800, 2.5), leg(2, 2000, 2.5), short]
    assert hero(season(tables, "--by", "best", "--best", 2))["best"] == 1900
    assert hero(season(tables, "--by", "best"))["reason"] == "2 events with enough games, 3 needed"


def test_to_be_ranked_takes_more_than_half_of_the_events(season):
    tables = events("Ann Tate", "Ann Tate", "Bo Ek", "Bo Ek")
    found = season(tables)
    assert not any(player["rank"] for player in found["players"])
    assert "--min-events" in said(found, "nobody-ranked")[0]
    assert [p["name"] for p in season(tables[:3])["players"] if p["rank"]] == ["Ann Tate"]
    assert [p["rank"] for p in season(tables, "--min-events", 2)["players"][:3]] == [1, 1, None]


def test_events_go_by_date_and_the_undated_keep_their_places(season):
    found = season([leg(9, 1800, 1), event("W", "Bo Ek"), leg(2, 1800, 2)])
    assert [each["name"] for each in found["events"]] == ["Open 2", "W", "Open 9"]
    assert said(found, "undated")


@pytest.mark.parametrize(
    ("legs", "options", "gain"),
    [
        ([(1700, 2.5), (2600, 1), (1900, 2.5)], [], 200),  # the middle one is in neither half
        ([(1700, 2.5), (1800, 1), (1899, 2.5)], [], None),
        ([(1700, 2.5), (1800, 1), (1899, 2.5)], ["--improver-gain", 199], 199),
        ([(1700, 2.5), (1900, 2.5)], [], None),
        ([(1700, 2.5), (1900, 2.5)], ["--improver-events", 2], 200),
        ([(1700, 2, 4), (1800, 1), (2000, 2.5)], [], None),
        ([(1700, 2.5), (1800, 1), (2000, 5)], [], None),
        ([(1700, 0), (1800, 1), (2000, 2.5)], [], None),
        ([(1700, 0, 3), (1700, 3, 3), (2000, 3, 3), (2000, 0, 3)], [], 300),
    ],
)
def test_improvers(season, legs, options, gain):
    tables = [leg(month, *each) for month, each in enumerate(legs, 1)]
    assert hero(season(tables[::-1], *options))["improvement"] == gain


def test_the_same_event_counts_once_in_any_layout_and_under_any_date(season):
    open_ = invented.swiss(20, 5)
    plain, trf = containers.csv(layouts.swiss_table(open_)), layouts.trf(open_)
    found = season([plain, trf, trf.replace(b"042 2025/07/12", b"042 2025/07/13")])
    assert [each["date"] for each in found["events"]] == ["2025-07-12"]
    assert len(said(found, "same-event")) == 2


def test_short_events_that_end_alike_are_told_apart_by_date(season):
    found = season([leg(1, 1800, 3), leg(2, 1800, 3), leg(2, 1800, 3)])
    assert (len(found["events"]), len(said(found, "same-event"))) == (2, 1)


@pytest.mark.parametrize("shares", [(0, 1), (1, 0)])
def test_an_earlier_state_of_an_event_is_left_out(season, shares):
    found = season([layouts.trf(invented.swiss(20, 5, unfinished=share)) for share in shares])
    assert [each["source"][-5:] for each in found["events"]] == [f"{shares.index(0)}.csv"]
    assert "more results" in said(found, "same-event")[0]
    assert not found["provisional"]


def test_an_improver_must_rise_above_their_first_rating(season):
    def gain(later):
        return hero(season([leg(1, 1500, 2.5), leg(2, 1600, 1), leg(3, later, 2.5)]))["improvement"]

    assert (gain(1800), gain(1801)) == (None, 301)  # Hero is rated 1800


def test_an_improvers_halves_name_their_events(season):
    legs = [leg(month, 1500 + 100 * month, 2.5) for month in range(1, 6)]
    assert hero(season(legs))["halves"] == [
        {"tpr": 1650, "games": 10, "events": [0, 1]},
        {"tpr": 1950, "games": 10, "events": [3, 4]},
    ]


def rated(*ratings, fide_id=""):
    tables = events(*[f"Ann Tate/{fide_id}"] * len(ratings))
    return [t.replace(b",1800,", b",%d," % own) for t, own in zip(tables, ratings, strict=True)]


def test_namesakes_whose_ratings_lie_far_apart_are_doubtful(season):
    found = season(rated(2000, 900, 1950))
    assert who(found) == ["W Y", "X"]
    assert [doubt["reason"] for doubt in found["doubtful"]] == ["one name, but rated 1950 and 900"]
    settled = season(rated(2000, 900, 1950), matches='same = [["Ann Tate"]]')
    assert (who(settled), settled["doubtful"]) == (["W X Y"], [])


def test_a_steady_rise_or_an_id_keeps_them_one(season):
    for tables in (rated(900, 1450, 2000), rated(900, 2000, 2000, fide_id=1000001)):
        found = season(tables)
        assert (who(found), found["doubtful"]) == (["W X Y"], [])


def test_a_game_in_doubt_withholds_the_pooled_performance(season):
    found = hero(season([leg(1, 1800, 3), leg(2, 1800, 4).replace(b"2w1", b"2w0")]))
    assert (found["tpr"], found["reason"]) == (None, "a game is in doubt in Open 2")
