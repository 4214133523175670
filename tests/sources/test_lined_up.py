"""Text whose columns are lined up by spaces, and text that was copied from a screen."""

import re

import pytest

from tests.support import containers, invented, layouts
from tests.support.opened import draft, drafts, games, refusal, said
from tests.support.small import CLUB, GAMES, rows
from tests.support.truth import true_games

EVENT = invented.swiss(24, 5, seed=3)
OPEN = layouts.swiss_table(EVENT)
TWO_RATINGS = """\
Nr. Teilnehmer    ELO  NWZ   1    2    3
 1  {:14}2100 2050  4w1  2s½  3w+
 2  {:14}1950 1900  5s1  1w½  4s0
 3  {:14}1820 1770  +    5w1  1s-
 4  {:14}1700 1650  1s0  -    2w1
 5  {:14}     1400  2w0  3s0  -
"""
SHORT = ["Reed,Al", "Toft,Ben", "Marsh,Cleo", "Ulven,Dan", "Frost,Eli"]


@pytest.mark.parametrize(
    "long",
    [
        ["Reedington,Alm"],
        ["Reed,Almira M."],
        ["Reedington,Alm", "Toftenham,Benj", "Marsh,Cleo,Dr."],
    ],
)
def test_a_rating_that_touches_the_name(long):
    names = long + SHORT[len(long) :]
    found = draft(TWO_RATINGS.format(*names))
    assert found.names == names
    assert next(c.cells for c in found.columns if c.header == "ELO")[:3] == ["2100", "1950", "1820"]


def test_ratings_that_have_slipped_left_into_the_names_column():
    text = TWO_RATINGS.format("Reedington,Alm", "Toftenham,Benj", "Ek,Al", *SHORT[3:])
    found = draft(text.replace("Ek,Al         1820 1770 ", "Ek,Al    1820 1770      "))
    ratings = [column.cells[2] for column in found.columns if column.header in ("ELO", "NWZ")]
    assert (found.names[2], ratings) == ("Ek,Al", ["1820", "1770"])


@pytest.mark.parametrize("name", ["Cleo Marshington L", "knight_rider1987"])
def test_the_end_of_one_long_name_is_no_column(name):
    assert name in draft(containers.fixed_width(rows(CLUB.replace("Cleo Marsh", name)))).names


def test_a_label_of_two_words():
    table = rows(re.sub(r"(\d)\.Rd", r"Rd \1", CLUB))
    assert games(draft(containers.fixed_width(table))) == GAMES


def test_a_header_again_on_each_page():
    lines = containers.fixed_width(OPEN).decode().splitlines()
    found = draft("\n".join([*lines[:13], "\f", lines[0], *lines[13:]]))
    assert (games(found), len(found.names)) == (true_games(EVENT), 24)


def test_last_rows_without_a_number_belong_to_the_table():
    table = [*OPEN[:-1], ["", *OPEN[-1][1:]]]
    assert games(draft(containers.fixed_width(table))) == true_games(EVENT)


def test_a_new_table_begins_where_the_numbers_begin_again():
    text = containers.fixed_width(rows(CLUB)) + b"Open\n" + containers.fixed_width(OPEN)
    assert [games(one) for one in drafts(text)] == [GAMES, true_games(EVENT)]


def test_starting_number_one_in_the_middle_of_a_ranking():
    header, *body = rows(CLUB)
    assert games(draft(containers.fixed_width([header, *body[2:4], *body[:2], body[4]]))) == GAMES


def test_a_page_copied_with_its_flags():
    lines = ["\t".join([OPEN[0][0], " ", *OPEN[0][1:]])]
    lines += [f"{row[0]}\t\n" + "\t".join(row[1:]).lstrip("\t") for row in OPEN[1:]]
    found = draft("Starting rank crosstable\n" + "\n".join(lines) + "\nTie Break1: Buchholz\n")
    assert (games(found), said(found)) == (true_games(EVENT), [])


@pytest.mark.parametrize(
    "ragged",
    [
        lambda line, at: line.replace("\t\t", "\t"),
        lambda line, at: line.replace("\t", "\t\t", 3) if at % 3 == 1 else line,
        lambda line, at: line.replace("\t", "\t\t", 5) if at == 7 else line,
        lambda line, at: line.replace("\t", " ") if at % 5 == 2 else line,
        lambda line, at: "\t" + line if at == 1 else line,
    ],
    ids=["empty cells lost", "some doubled", "one row doubled", "some spaces", "one indented"],
)
def test_ragged_tabs(ragged):
    lines = [ragged("\t".join(row), at) for at, row in enumerate(OPEN)]
    found = draft("\n".join(lines))
    assert (games(found), said(found, "error")) == (true_games(EVENT), [])


def test_a_page_whose_cells_came_apart_says_to_save_it():
    lines = ["Player\tRtg\tPts\t1\t2\t3"]
    for number, name, rating, *rounds, points in rows(CLUB)[1:]:
        lines.append(f"{number} {name}\t{rating}\t{points}\t")
        lines += [part for cell in rounds for part in (cell[-1], cell[0])]
    assert re.search("line 1.*come apart.*save the page", refusal("\n".join(lines)))


def test_a_paste_with_a_missing_rating_keeps_its_rounds_in_place():
    assert games(draft(containers.pasted(rows(CLUB.replace("Frost,0", "Frost,"))))) == GAMES


def test_commas_in_the_names_are_no_separator():
    table = [[re.sub(r"(\w+) (\w+)", r"\2, \1", cell) for cell in row] for row in rows(CLUB)]
    assert games(draft(containers.fixed_width(table))) == GAMES


@pytest.mark.parametrize("save", [containers.fixed_width, containers.pdf])
def test_a_result_with_spaces_in_it_is_one_cell(save):
    table = layouts.game_list(EVENT)
    spaced = [
        [re.sub(r"^([01½+-])[-/]([01½+-])$", r"\1 - \2", cell) for cell in row] for row in table
    ]
    assert spaced != table
    assert games(draft(save(spaced))) == true_games(EVENT)


def test_a_page_with_a_line_for_each_cell_says_to_save_it():
    assert "save the page" in refusal("\n".join(cell for row in OPEN for cell in row))
