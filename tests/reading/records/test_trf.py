"""FIDE's Tournament Report File."""

import re
import subprocess
import sys
import textwrap
from dataclasses import replace
from datetime import date
from unicodedata import normalize

import pytest

from crosstab import CrosstabError
from crosstab.base.roles import Role
from tests.support import invented, layouts
from tests.support.named_games import results_of
from tests.support.small import GRID_GAMES
from tests.support.truth import (
    by_name,
    codes,
    finding,
    games,
    of_games,
    of_players,
    read,
    told,
    true_games,
)

PLAYERS = [
    ("Reed, Alma", 2100, "     2 w =     3 b 1"),
    ("Töft, Ben", 1950, "     1 b =  0000 - U"),
    ("Marsh, Cleo", 1820, "  0000 - H     1 w 0  0000 - Z"),
]


def trf(*records, points=(1.5, 1.5, 0.5)):
    lines = [
        f"001 {number:4}      {name:33} {rating:4}{own:32.1f} {number:4}{rounds}"
        for number, ((name, rating, rounds), own) in enumerate(zip(PLAYERS, points, strict=True), 1)
    ]
    return "\n".join(["012 Club evening", *lines, *records, ""])


EVENING = trf()


@pytest.mark.parametrize(
    "text",
    [
        EVENING,
        EVENING.replace("Ben ", "Ben"),
        normalize("NFD", EVENING),
        EVENING.replace(" - ", " – "),
    ],
    ids=["letters", "bytes", "accents apart", "long dashes"],
)
def test_columns_count_letters_or_bytes(text):
    event = read(text)
    assert list(by_name(event, "rating").values()) == [2100, 1950, 1820]
    assert games(event)["alma reed"] == GRID_GAMES["alma reed"]
    assert codes(event) == []


def test_a_round_without_a_pairing_is_no_round():
    assert read(EVENING).rounds == 2


def test_without_titles_there_is_no_column_of_them():
    assert Role.TITLE not in [column.role for column in read(EVENING).columns]


def test_a_ruler_is_not_the_events_name():
    assert read(trf("0123456789" * 9)).name == "Club evening"


def test_a_player_without_a_number_is_refused():
    with pytest.raises(CrosstabError, match=r"line 4.*no starting number"):
        read(EVENING.replace("001    3", "001     "))


@pytest.mark.parametrize("cell", ["3 b Q", "3 b H", "3 x 1"])
def test_a_cell_that_makes_no_sense_is_named(cell):
    assert finding(read(EVENING.replace("3 b 1", cell)), "unreadable").where == "line 2, column 102"


def test_the_user_says_what_a_symbol_means():
    assert codes(read(EVENING.replace("3 b 1", "3 b Q"), marks={"Q": "win"})) == []


@pytest.mark.parametrize("symbol", "ZX?* ")
def test_a_running_game(symbol):
    text = (
        trf(points=(0.5, 1.5, 0.5))
        .replace("3 b 1", f"3 b {symbol}")
        .replace("1 w 0", f"1 w {symbol}")
    )
    assert codes(read(text)) == ["unfinished"]


def test_games_of_under_one_move_are_played_but_not_rated():
    event = read(EVENING.replace("3 b 1", "3 b W").replace("1 w 0", "1 w L"))
    assert games(event) == games(read(EVENING))
    assert list(of_games(event, "rated")[:2]) == [True, False]


def test_half_to_nil():
    text = trf(points=(1, 1.5, 0.5)).replace("3 b 1", "3 b =")
    assert results_of(text, "Reed, Alma")[1] == ("played", 0.5)
    assert codes(read(text), "error") == []


@pytest.mark.parametrize(
    "records",
    [
        ["162  W 3.0    D 1.5    L 0.0"],
        ["BBW  3.0", "BBD  1.5"],
        ["XXS W=3 D=1.5"],
        ["XXS WW=3 BW=3", "XXS WD=1.5"],
    ],
)
def test_an_own_system_of_points(records):
    event = read(trf(*records, points=(4.5, 4.5, 1.5)))
    assert (event.scale, codes(event)) == ((0, 1.5, 3), [])


@pytest.mark.parametrize("record", ["162  P 0.5", "BBU  0.5", "XXS PAB=0.5"])
def test_a_bye_that_is_scored_as_a_draw(record):
    assert codes(read(trf(record, points=(1.5, 1, 0.5)))) == []


def test_a_half_point_bye_that_is_scored_as_nothing():
    assert codes(read(trf("299 H  0.0   0.0", points=(1.5, 1.5, 0)))) == []


@pytest.mark.parametrize("width", [33, 32], ids=["letters", "bytes"])
def test_a_national_rating_stands_in_for_a_missing_one(width):
    national = [
        f"NOR    1      {'Reed, Alma':33} 2000",
        f"NOR    2      {'Töft, Ben':{width}} 1875",
    ]
    event = read(trf("172 NOR FIDON", *national).replace("1950", "    "))
    assert list(by_name(event, "rating").values()) == [2100, 1875, 1820]


def test_a_pairing_engines_record_is_no_rating():
    assert list(read(trf(f"XXP    1{' ':40}   2", f"XXP    2{' ':40}1003")).ratings) == ["Rating"]


def test_a_line_for_the_bye_stays_and_nobody_plays_it():
    text = EVENING.replace("Marsh, Cleo", "spielfrei  ")
    assert read(text).size == 3
    assert results_of(text, "Reed, Alma")[1] == ("forfeit", 1)
    assert "spielfrei" in finding(read(text), "dummy").message


def test_what_the_records_say_of_the_event():
    records = ["032 NOR", "042 2025/03/04", "052 2025/03/06", "102 Oda Wick", "142 5", "222 900+10"]
    facts = read(trf(*records)).facts
    assert (facts.start, facts.end) == (date(2025, 3, 4), date(2025, 3, 6))
    assert (facts.host, facts.arbiter, facts.planned_rounds) == ("NOR", "Oda Wick", 5)
    assert (facts.clock, facts.minutes, facts.time_control) == ("900+10", 25, "rapid")


def test_a_rate_of_play_in_words_and_a_day_that_may_be_a_month():
    facts = read(
        trf("042 01/05/2026", "102 https://example.org", "122 3 minutes + 2 seconds")
    ).facts
    assert (facts.start, facts.year, facts.arbiter) == (None, 2026, "")
    assert (facts.minutes, facts.time_control) == (5, "blitz")


@pytest.mark.parametrize(
    "record",
    ["092 Team League", "192 FIDE_TEAM_BAKU", "082 2", "352 WBWB", f"013 {'North':31}    1"],
)
def test_every_record_of_teams_makes_a_team_event(record):
    assert read(trf(record)).facts.teams


def test_an_individual_event_may_list_teams():
    assert not read(trf("082 0")).facts.teams
    teams = [f"013 {'North':31}    1    2", f"013 {'South':31}    3"]
    assert not read(trf("092 Individual: Swiss-System", "082 2", *teams)).facts.teams


def team(number, name, players):
    return f"310 {number:3} {name:64}{players}"


def test_a_teams_record_gives_its_players_in_board_order():
    event = read(trf(team(1, "North", "    3    1"), team(2, "South", "    2")))
    assert of_players(event, "team") == ["North", "South", "North"]
    assert of_players(event, "board") == [2, 1, 1]


def test_an_empty_place_in_a_teams_record_is_passed_over():
    event = read(trf(team(1, "North", "    1         3"), team(2, "South", "    2")))
    assert of_players(event, "team") == ["North", "South", "North"]


def test_a_teams_record_that_is_not_in_columns_is_named():
    event = read(trf(team(1, "North", "    1    3"), team(2, "South", " 2, 4")))
    assert ("warning", "teams", "line 6") in [one[:3] for one in told(event)]
    assert of_players(event, "team") == ["North", None, "North"]


def test_the_points_that_it_states_for_an_absence_count():
    text = trf("162  W 3.0    D 2.0    L 1.0    A 1.0", points=(5, 3, 3))
    event = read(text.replace("- U", "- Z"))
    assert (of_players(event, "points"), codes(event)) == ([5, 3, 3], [])


def test_round_national_ratings_are_no_bands():
    event = invented.round_robin(6, unrated=0)
    event.players[5] = replace(event.players[5], rating=None)
    national = "".join(f"NOR {n:4}      {'':33} {2200 - 50 * n}\n" for n in range(1, 7))
    assert of_players(read(layouts.trf(event) + national.encode()), "rating")[5] == 1900


def test_a_trf_file_needs_none_of_the_modules_for_tables(tmp_path):
    (path := tmp_path / "open.trf").write_bytes(layouts.trf(invented.swiss(8, 3)))
    program = "import crosstab, sys; crosstab.read(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, path], text=True)
    assert "reading.records.trf" in loaded
    assert not re.findall(r"reading\.(?:tables|layouts|marks|reconciling|choosing)\S*", loaded)


def test_an_indented_file():
    event = invented.swiss(8, 3)
    assert games(read(textwrap.indent(layouts.trf(event).decode(), "    "))) == true_games(event)


def test_two_events_in_one_file_are_refused_as_such():
    with pytest.raises(CrosstabError, match="at line 16 another event begins"):
        read(layouts.trf(invented.swiss(8, 3)) + layouts.trf(invented.swiss(6, 3, seed=1)))
