"""The byes that a PGN file leaves out."""

import pytest

from tests.support import invented, layouts
from tests.support.truth import codes, plain, read

ODD = invented.swiss(9, 4, byes=0, forfeits=0, withdrawals=0)


def test_an_odd_field_is_asked_about():
    assert codes(read(layouts.pgn(ODD))) == ["byes"]


@pytest.mark.parametrize(("answer", "less"), [("full-bye", 0), ("half-bye", 0.5), ("nothing", 1)])
def test_the_answer_gives_the_points(answer, less):
    event = read(layouts.pgn(ODD), answers={"byes": answer})
    true = {
        plain(player.name): ODD.points(at) - less * (len(ODD.played(at)) < ODD.rounds)
        for at, player in enumerate(ODD.players)
    }
    assert ({plain(one.name): one.points for one in event.players}, codes(event)) == (true, [])


def test_a_rest_in_a_round_robin_is_no_bye():
    assert codes(read(layouts.pgn(invented.round_robin(5, forfeits=0)))) == []


def test_nor_are_the_rounds_after_a_withdrawal():
    event = invented.swiss(10, 4, byes=0, forfeits=0, withdrawals=0)
    for round_ in (2, 3):
        for at in (0, event.rows[0][round_].opponent):
            event.rows[at][round_] = invented.NOT_PAIRED
    (asked,) = read(layouts.pgn(event)).findings[:1]
    assert asked.code == "byes" and event.players[0].name not in str(asked.text)
