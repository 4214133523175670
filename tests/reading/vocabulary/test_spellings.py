"""The examples in the data files, and values as people type them."""

from datetime import date

import pytest

from crosstab.base import names, numbers
from crosstab.reading.vocabulary import cells, dates, headers, notations
from tests.support.small import CLUB, GAMES, with_rounds
from tests.support.truth import by_name, codes, games, of_games, read

HEADERS = [(role, text) for role, entry in headers.known().items() for text in entry["examples"]]


def examples(kind):
    entries = notations.data()[kind].items()
    return [(name, *example) for name, entry in entries for example in entry["examples"].items()]


@pytest.mark.parametrize(("role", "header"), HEADERS)
def test_header_examples(role, header):
    assert role in headers.roles(header)


@pytest.mark.parametrize(("notation", "cell", "meaning"), examples("rounds"))
def test_round_examples(notation, cell, meaning):
    word, _, number = meaning.partition(" ")
    expected = notations.MEANINGS[word].but(number=int(number) if number else None)
    assert notations.meanings(cell)[notation].but(colour="") == expected


@pytest.mark.parametrize(("notation", "cell", "meaning"), examples("grids"))
def test_grid_examples(notation, cell, meaning):
    (known,) = (one for one in notations.for_grids() if one.name == notation)
    assert known.read(cell) == tuple(notations.MEANINGS[word] for word in meaning.split())


SPELT = {
    "letter-first": ("W4|D2|X3", "W5|D1|L4", "B---|W5|F1", "L1|H---|W2", "L2|L3|U---"),
    "letter-last": ("4:W|2:D|3:+", "5:W|1:D|4:L", "0:W|5:W|1:-", "1:L|0:D|2:W", "2:L|3:L| : "),
    "sign-first": ("+W4|=B2|+F3", "+B5|=W1|-B4", "+BYE|+W5|-F1", "-B1|=BYE|+W2", "-W2|-B3|--"),
    "papi": ("+ 4B|= 2N|> 3B", "+ 5N|= 1B|- 4N", "EXE|+ 5B|< 1N", "- 1N|=|+ 2B", "- 2B|- 3N|"),
    "sign-last": ("4w+|2z=|3w F", "5z+|1w=|4z-", "bye|5w+|1z f", "1z-|=|2w+", "2w-|3z-|..."),
    "score-first": ("1 w4|½ b2|1 f3", "1 b5|½ w1|0 b4", "1|1 w5|0 f1", "0 b1|½|1 w2", "0 w2|0 b3|"),
    "score-last": ("4/1|2/½|3/+", "5/1|1/½|4/0", "1|5/1|1/-", "1/0|½|2/1", "2/0|3/0|0"),
    "three-points": ("4w3|2b1|3w+", "5b3|1w1|4b0", "-3|5w3|1b-", "1b0|-1|2w3", "2w0|3b0|-0"),
}


@pytest.mark.parametrize("text", [CLUB, *(with_rounds(*own) for own in SPELT.values())])
def test_each_notation_gives_the_same_games(text):
    event = read(text)
    assert games(event) == GAMES
    assert (
        str(event.summary) == "5 players, 3 rounds; 2 byes and 1 forfeit left out; all totals agree"
    )
    assert codes(event) == []


def test_b_is_white_in_french():
    event = read(with_rounds(*SPELT["papi"]))
    assert list(of_games(event, "colour")[:2]) == ["white", "black"]


def test_a_title_is_no_part_of_the_name():
    event = read(CLUB.replace("Alma Reed", "WGM Alma Reed"))
    assert by_name(event, "title")["Alma Reed"] == "WGM"
    assert by_name(event, "sex")["Alma Reed"] == "w"


@pytest.mark.parametrize(
    ("text", "rating"),
    [
        ("1674 F", 1674),
        ("799 E", 799),
        ("2200 (1965)", 2200),
        ("15445895 / R: 1602P6 ->1508P12", 1602),
        ("1602 12345678", 1602),
        ("1,850", 1850),
        ("1850.0", 1850),
        ("1.85E+03", 1850),
        *((text, None) for text in ("", "0", "unr.", "Unrated", "-", "nnnn")),
    ],
)
def test_ratings(text, rating):
    assert cells.rating(text).value == rating


@pytest.mark.parametrize("text", ["4.5", "4,5", "4½", "4 1/2", "4½/7"])
def test_points(text):
    assert numbers.points(text) == 4.5


def test_a_date_that_could_be_two_days_is_not_guessed():
    assert dates.first("01/02/2024") is None
    assert dates.first("13/02/2024") == dates.first("13 Feb 2024") == date(2024, 2, 13)


def test_case_accents_commas_and_order_make_no_other_name():
    assert names.key("BJØRN Müller") == names.key("Muller, Bjorn")
    assert names.key("Muller, Bjorn") != names.key("Muller, B")
