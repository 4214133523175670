"""Each rule by which a table is found and read, on a table that is misread without it."""

import pytest

from crosstab import CrosstabError
from tests.support import containers, invented, layouts
from tests.support.small import CLUB, rows
from tests.support.truth import by_name, games, read, true_games


def test_two_numberings_that_give_different_games_stop_the_reading():
    table = "No,Name,Rtg,1.Rd\n2,Al Ash,1900,3w1\n1,Bo Bay,1800,4w1\n"
    table += "4,Cy Cox,1700,1b0\n3,Di Day,1600,2b0"
    with pytest.raises(CrosstabError, match=r'two ways.*by row.*by "No"'):
        read(table)


def test_a_header_repeated_on_a_new_page_does_not_end_the_table():
    event = invented.swiss(20, 5)
    table = layouts.swiss_table(event)
    assert games(read(containers.csv([*table[:11], table[0], *table[11:]]))) == true_games(event)


def test_another_header_ends_the_table_though_the_numbers_go_on():
    more = "No.,Name,Club,Phone,Born,FED,Sex\n6,Fay Orm,Mill,55 12,1990,NOR,w\n"
    assert list(by_name(read(CLUB + more), "rating")) == [row[1] for row in rows(CLUB)[1:]]


def test_a_second_line_that_holds_only_the_rating():
    lines = ["Pair|Player Name|Total|Round|Round|", "Num|USCF ID / Rtg (Pre->Post)|Pts|1|2|"]
    lines += ["1|AL ASH|2.0|W 2|W 2|", "MI|12345678 / R: 1900->1905||W|B|"]
    lines += ["2|BO BAY|0.0|L 1|L 1|", "MI|12345679 / R: 1800->1795||B|W|"]
    lines += ["3|CY COX|1.0|B|U|", " |12345670 / R: 1700->1700||||"]
    assert list(by_name(read("\n".join(lines)), "rating").values()) == [1900, 1800, 1700]


def test_a_programs_signature_is_no_part_of_the_events_name():
    title = "SwissSys 11.76 - Standings. Spring Open (Standings (no tiebrk))\n"
    assert read(title + CLUB).name == "Spring Open"


def test_a_ranking_after_some_round_is_not_the_final_one():
    assert read("Ranking crosstable after Round 3\n" + CLUB).unfinished
    assert not read("Final Ranking crosstable after Round 3\n" + CLUB).unfinished


def test_a_dash_for_the_result_is_a_forfeit_only_beside_a_plus():
    table = "White,Black,Score\nAl Ash,Bo Bay,1\nBo Bay,Cy Cox,0\nCy Cox,Al Ash,1\n"
    table += "Bo Bay,Al Ash,1\nCy Cox,Bo Bay,0\nAl Ash,Cy Cox,-\n"
    assert read(table).unfinished
    assert "2 forfeits" in str(read(table + "Al Ash,Cy Cox,+\n").summary)


def test_without_a_header_a_first_column_with_gaps_holds_the_places():
    lines = ["1,Al Ash,1900,4w1", "2,Bo Bay,1800,5w1", ",Cy Cox,1700,6w1"]
    lines += ["4,Di Day,1600,1b0", "5,Ed Elm,1500,2b0", "6,Fay Fir,1400,3b0"]
    assert list(by_name(read("\n".join(lines)), "standing").values()) == [1, 2, 2, 4, 5, 6]
