"""Minutes for 60 moves, by the Laws of Chess, A.1 and B.1."""

import pytest

from crosstab.reading.vocabulary import clocks

MINUTES = {
    "3+2": 5,
    "15 minutes + 10 seconds per move": 25,
    "15 min + 10": 25,
    "90 + 30 sec": 120,
    "90'+30''": 120,
    "90’ + 30”": 120,
    "1h30 + 30s": 120,
    "5400+30": 120,
    "40/900+5:300+5": 25,
    "40/5400+30:1800+30": 150,
    "40/3600": 120,
    "2h/40 + 1h": 180,
    "100'x40+15'+30\"": 145,
    "90 minutes for 40 moves, then 30 minutes, with 30 seconds a move from move 1": 150,
    "90 Min. für 40 Züge + 30 Min. Rest + 30 Sek. pro Zug ab dem 1. Zug": 150,
    "40/90’ + Game/30’ + 30”/move": 150,
    "G/45;d5": 50,
    "40/90, SD/30;+30": 150,
    "1:30": None,
    "2 x 15 min": None,
    "40/120, 60": None,
    "as agreed": None,
    "": None,
}


@pytest.mark.parametrize("text", MINUTES)
def test_minutes(text):
    assert clocks.minutes(text) == MINUTES[text]


def test_where_seconds_are_due():
    assert clocks.minutes("120+1", in_seconds=True) == 3
    assert clocks.minutes("90+30", in_seconds=True) == 120


@pytest.mark.parametrize(
    ("minutes", "speed"), [(10, "blitz"), (11, "rapid"), (59, "rapid"), (60, "standard")]
)
def test_speed(minutes, speed):
    assert clocks.speed(minutes) == speed
