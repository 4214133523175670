"""A season by points, and a season's prizes."""

import io
import json
import re
from datetime import date, timedelta
from pathlib import Path

import openpyxl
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


def months():
    return crosstab.read([(HEAD + month).encode() for month in MONTHS])


def season(**options):
    return json.loads(crosstab.season(months(), **options).render("json"))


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
    tables = [(HEAD + month).replace("1500", "").encode() for month in MONTHS[:2]]
    assert "50.0%" in repr(crosstab.season(crosstab.read(tables), unrated="skip", prizes=prizes))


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
    found = crosstab.season(months(), prizes={"prize": [{"name": "Best"}]})
    assert b"A performance rating of" in found.render("html", certificates=True)


def circuit(tables=MONTHS, **options):
    named = [f"Month {n}\n{HEAD}{table}".encode() for n, table in enumerate(tables, 1)]
    return crosstab.season(crosstab.read(named), by="points", **options)


def totals(found):
    return found.players.set_index("name")["points"].to_dict()


def test_those_who_share_a_place_share_its_points():
    # Two are second in each month, and get (6 + 3) / 2. The fourth place gives nothing.
    assert totals(circuit(place_points=[10, 6, 3])) == {
        "Bo Bay": 4.5 + 10 + 4.5,
        "Cy Cox": 4.5 + 4.5 + 10,
        "Ann Ash": 10 + 0 + 4.5,
        "Di Day": 0 + 4.5,
        "Ed Eck": 0,
    }


def test_whoever_never_came_has_no_place():
    table = MONTHS[0] + "5,Fay Fox,1600,,,-0,-0,0\n"
    found = totals(circuit([table], place_points=[9, 7, 5, 3, 1]))
    assert (found["Di Day"], found["Fay Fox"]) == (3, 0)


@pytest.mark.parametrize("event", ["Month 1", "month 1", "crosstable 1"])
def test_the_best_results_are_chosen_after_weighting(event):
    found = circuit(weights={event: 2.5}, best=1)
    assert [totals(found)[name] for name in ("Ann Ash", "Bo Bay", "Di Day")] == [5, 2.5, 1]
    own = found.results.query("player == 'Bo Bay'")
    assert own[["points", "season_points", "dropped"]].to_numpy().tolist() == [
        [1, 2.5, False],
        [2, 2, True],
        [1, 1, True],
    ]


def test_a_weight_goes_by_the_file_with_or_without_its_folder(run):
    Path("in").mkdir()
    for number, month in enumerate(MONTHS):
        Path(f"in/{number}.csv").write_text(HEAD + month)
    weights = "--weight", "1.csv=2", "--weight", f"{Path('in/2.csv')}=1,5"
    found = json.loads(run("season", "in", "--by", "points", *weights, "--format", "json").stdout)
    assert [event["weight"] for event in found["events"]] == [1, 2, 1.5]
    assert points(found)[0] == (1, "Bo Bay", 1 + 4 + 1.5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"by": "points", "weights": {"Final": 2}}, "no event of the season"),
        ({"by": "points", "weights": {"crosstable 1": 0}}, "above 0"),
        ({"by": "points", "place_points": "10,7,5,6"}, "from the first place down"),
        ({"by": "points", "place_points": [3, "x"]}, "from the first place down"),
        ({"place_points": [3, 1]}, "Only a season by points"),
        ({"by": "best", "weights": {"crosstable 1": 2}}, "Only a season by points"),
    ],
)
def test_points_that_cannot_be_meant_are_refused(options, cause):
    with pytest.raises(crosstab.CrosstabError, match=cause):
        season(**options)


def test_the_table_has_a_column_for_each_event_and_marks_what_is_dropped():
    found = circuit(best=2)
    table = found.by_event.set_index("name")
    assert list(table) == ["rank", "total", "1. Month 1", "2. Month 2", "3. Month 3"]
    assert table.loc["Di Day"].fillna(-1).tolist() == [4, 1, 0, 1, -1]
    row = next(line for line in repr(found).splitlines() if line.startswith("=1  Ann"))
    assert row.split()[-4:] == ["3", "2", "(0)", "1"]
    sheet = openpyxl.load_workbook(io.BytesIO(found.render("xlsx"))).active
    assert [cell.value for cell in sheet[2]] == [1, "Ann Ash", 3, 2, 0, 1]
    assert ["(" in cell.number_format for cell in sheet[2][3:]] == [False, True, False]


@pytest.mark.parametrize(("by", "figure"), [("pooled", "tpr"), ("best", "best")])
@pytest.mark.parametrize("own", [{}, {"by": "standing"}])
def test_a_prize_shows_the_figure_that_decided_it(by, figure, own):
    prizes = {"prize": [{"name": "Girls", "where": {"sex": "w"}, **own}]}
    found = crosstab.season(months(), by=by, best=2, prizes=prizes)
    (winner,) = found.awards["player"]
    decided = found.players.set_index("name").loc[winner, figure]
    assert re.search(rf"1st  {winner}  (mean )?TPR {decided}\b", repr(found))


def drawn(name, win, draw, loss=0, day=1):
    """Ann wins once and loses twice, Bo draws twice and wins once, and so on."""
    return (
        f"{name}\nDate : 2025/03/{day:02}\nNo.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.\n"
        f"1,Ann Ash,1800,4w{win},3b{loss},2w{loss},{win}\n"
        f"2,Bo Bay,1900,3b{draw},4w{draw},1b{win},{win + 2 * draw}\n"
        f"3,Cy Cox,1850,2w{draw},1w{win},4b{loss},{win + draw}\n"
        f"4,Di Day,1500,1b{loss},2b{draw},3w{win},{win + draw}\n"
    ).encode()


def test_two_scorings_are_counted_alike_and_asked_about():
    events = crosstab.read([drawn("Usual", 1, 0.5), drawn("Football", 3, 1, day=2)])

    def of(chosen=events, **options):
        found = crosstab.season(chosen, by="points", **options)
        return totals(found)["Bo Bay"], found.findings.query("code == 'scorings-differ'").size > 0

    assert of() == (2 + 2, True)
    assert of(answers={"scoring": "usual"}) == (2 + 2, False)
    assert of(answers={"scoring": "own"}) == (2 + 5, False)
    assert of(place_points=[10]) == (20, False)
    assert of(events[1:]) == (5, False)
    assert "scorings-differ" not in set(crosstab.season(events).findings["code"])


def test_a_corrected_copy_counts_once_and_the_user_can_say_which_it_is(run):
    first = drawn("March", 1, 0.5)
    corrected = first.replace(b"2w0,1", b"2w1,2").replace(b"1b1,2", b"1b0,1")
    Path("march.csv").write_bytes(first)
    Path("march (1).csv").write_bytes(corrected)

    def of(*arguments, code=0):
        asked = "season", "march (1).csv", "march.csv", "--by", "points", "--format", "json"
        return json.loads(run(*asked, "--weight", "march.csv=2", *arguments, code=code).stdout)

    found = of(code=3)
    assert found["provisional"] and points(found)[0] == (1, "Ann Ash", 4)
    answered = [of(*answer["arguments"]) for answer in found["findings"][0]["answers"]]
    assert [(len(one["events"]), *points(one)[0][1:]) for one in answered] == [
        (1, "Ann Ash", 4),
        (1, "Bo Bay", 4),
        (2, "Bo Bay", 5),
    ]


def test_a_corrected_rating_or_forfeit_is_a_copy_too():
    first = drawn("March", 1, 0.5)
    forfeited = first.replace(b"2w0,1", b"2w-,1").replace(b"1b1,2", b"1b+,2")
    for corrected in (first.replace(b"1850", b"1580"), forfeited):
        found = crosstab.season(crosstab.read([first, corrected]))
        assert "crosstable 2 and crosstable 1 are two copies" in found.findings["message"][0]
        assert set(found.players["events"]) == {1}


def test_another_night_with_the_same_pairings_is_no_copy():
    nights = [
        drawn("Club night", 1, 0.5),
        drawn("Club night", 1, 0.5, day=8).replace(b"1850", b"1860"),
    ]
    found = crosstab.season(crosstab.read(nights))
    assert set(found.players["events"]) == {2} and "same-event" not in set(found.findings["code"])


@pytest.mark.parametrize(("nights", "said"), [(30, "do not fit here"), (61, "Events  Games")])
def test_many_events_keep_to_the_screen(nights, said):
    days = [date(2025, 1, 1) + timedelta(night) for night in range(nights)]
    tables = [drawn("Night", 1, 0.5).replace(b"2025/03/01", f"{d:%Y/%m/%d}".encode()) for d in days]
    found = crosstab.season(crosstab.read(tables), by="points")
    assert said in repr(found) and max(map(len, repr(found).splitlines())) <= 100
    assert (b'<th class="event"' in found.render("html")) is (nights == 30)
    assert found.by_event.shape == (4, 3 + nights)


def test_the_prizegiving_has_the_last_day_and_each_winners_latest_national_id():
    def night(day, ann):
        head = f"Night {day}\nDate : 2025/03/{day}\nNo.,Name,Rtg,USCF ID,1.Rd,Pts.\n"
        return f"{head}1,Bo Bay,1900,30000002,2b0,0\n2,Ann Ash,1790,{ann},1w1,1\n".encode()

    events = crosstab.read([night(20, ""), night(13, 30000007), night(10, 30000001)])
    prizes = {"prize": [{"name": "Circuit", "amounts": [100]}]}
    found = crosstab.season(events, by="points", prizes=prizes)
    assert re.findall(rb"3000000\d", found.render("html")) == [b"30000007"]
    assert b"20 March 2025" in found.render("html", certificates=True)


def test_whoever_never_came_is_no_entrant_of_a_season():
    table = HEAD + MONTHS[0] + "5,No Show,1200,,,-½,-0,0.5\n"
    prizes = [
        {"name": "Low", "rating_under": 1300, "amounts": [10]},
        {"name": "Five", "min_entrants": 5, "amounts": [10]},
    ]
    found = crosstab.season(crosstab.read(table.encode()), by="points", prizes={"prize": prizes})
    assert json.loads(found.render("json"))["awards"] == []
