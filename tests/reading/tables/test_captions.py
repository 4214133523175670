"""What the lines above a table say of the event."""

from datetime import date

import pytest

from tests.support import containers
from tests.support.opened import draft
from tests.support.small import CLUB, rows

MENUS = "Logged on: Guest\nServertime 07.08.2026 10:11:12\nArabic\nARM\nAZE\nHome\nPictures\nFAQ\n"


def facts(above, table=CLUB):
    return draft(f"{above}\n{table}".replace(",", "\t")).facts


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Spring Open\nAt the old mill", "Spring Open"),
        ("SwissSys 11.76 - Standings. Spring Open (Standings (no tiebrk))", "Spring Open"),
        ("From the database of Chess-Results\nSpring Open\nFinal Ranking", "Spring Open"),
        ("Servertime 07.08.2026 10:11:12", ""),
        (MENUS + "Spring Open 2026\nSearch", "Spring Open 2026"),
        (MENUS + "Spring Open\nLast update 07.08.2026\nSearch", "Spring Open"),
        (MENUS + "Spring Open\nDate,1.3.2025\nPlace,Mill\nLast update 07.08.2026", "Spring Open"),
        (MENUS + "Search", ""),
        ("=== Spring Open ===", "Spring Open"),
        ("Home,Results,Contact\nSpring Open", "Spring Open"),
        ("Round 6 on 2021/02/20", ""),
    ],
)
def test_the_events_name(above, name):
    assert facts(above).name == name


def test_on_a_page_the_nearest_heading_is_the_name():
    page = b"<title>Mill Chess Club</title>" + containers.html([["Spring Open"], *rows(CLUB)])
    assert draft(page).facts.name == "Spring Open"


def test_the_details_of_chess_results():
    found = facts(
        "Spring Open\nFederation : Norway ( NOR )\nChief Arbiter : IA Kim Aas\n"
        "Time control (Rapid) : 10 minutes + 5 seconds\nNumber of rounds : 7\n"
        "Tournament type : Team Swiss\nDate : 2025/12/27 to 2026/01/05"
    )
    assert (found.start, found.end, found.year) == (date(2025, 12, 27), date(2026, 1, 5), 2025)
    assert (found.host, found.arbiter, found.planned_rounds) == ("NOR", "IA Kim Aas", 7)
    assert (found.time_control, found.minutes) == ("rapid", 15)
    assert (found.clock, found.teams) == ("10 minutes + 5 seconds", True)


def test_details_in_a_table_of_their_own():
    details = containers.html([["Date", "1.3.2025"], ["Federation", "Norway ( NOR )"]])
    found = draft(details + containers.html(rows(CLUB))).facts
    assert (found.start, found.host) == (date(2025, 3, 1), "NOR")


@pytest.mark.parametrize("line", ["Chief Arbiter,,Kim Aas", ",Chief Arbiter : Kim Aas"])
def test_a_detail_may_stand_in_any_columns(line):
    assert facts(line).arbiter == "Kim Aas"


def test_the_year_is_known_where_the_day_is_not():
    found = facts("Date : 01/05/2026")
    assert (found.start, found.year) == (None, 2026)


def test_the_scoring():
    assert facts("Scoring : 3-1-0").scale == (0, 1, 3)
    assert facts("Scoring : 0-1-3").scale is None


def test_a_date_in_a_title():
    assert facts("Vereinsabend\nam 9. März 2024").start == date(2024, 3, 9)


def test_the_day_of_printing_is_not_the_events():
    assert facts("Spring Open\nLast update 07.08.2026").start is None


def test_a_ranking_after_some_round_is_not_the_final_one():
    assert facts("Ranking crosstable after Round 3").planned_rounds == 4
    assert facts("Final Ranking crosstable after Round 3").planned_rounds in (None, 3)


@pytest.mark.parametrize(
    ("above", "speed"),
    [
        ("Summer Blitz", "blitz"),
        ("Rapid and Blitz Festival", None),
        ("Time control : 15+10", "rapid"),
        ("Rapid City Open\nTime control : 90+30", "standard"),
    ],
)
def test_the_speed(above, speed):
    assert facts(above).time_control == speed


def test_a_column_headed_rapid_tells_the_speed_only_as_the_one_rating():
    header, *body = rows(CLUB)
    both = [[*header[:3], "Rapid", *header[3:]], *([*row[:3], *row[2:]] for row in body)]
    assert draft(containers.csv(both)).facts.time_control is None
    assert draft(CLUB.replace("Rtg", "Rapide")).facts.time_control == "rapid"
