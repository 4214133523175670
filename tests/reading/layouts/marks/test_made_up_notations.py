"""Events written in notations that no list holds give their true games."""

from random import Random

import pytest

from tests.support import containers, dialects, invented, layouts
from tests.support.truth import by_name, codes, games, read, true_games

SYMBOLS = [*"GVRNPSTUJKMEgvrp", *"ПНВ", *"胜负和", *"▲▼◆●○√×~^!&$", "Sg", "Nl", "Rm", "ok", "ko"]
COLOURS = ["", "", "wb", "ws", "BN", "бч", "白黑", "□■", "xy"]
ORDERS = ["{m}{c}{n}", "{n}{c}{m}", "{m} {n}{c}", "{c}{n} {m}", "{n}{c}/{m}", "{m}({c}{n})"]
HEADERS = ["No;Name;Rtg;@;Pts", "No;Name;Rtg;@;Pontszám"]


def marks(random, colours=""):
    return random.sample([s for s in SYMBOLS if s.lower() not in colours.lower()], 8)


def assert_learnt(table, tournament):
    event = read(containers.csv(table))
    assert games(event) == true_games(tournament)
    assert set(codes(event)) <= {"marks"}
    names = [player.name for player in tournament.players]
    assert by_name(event, "points") == {name: tournament.points(p) for p, name in enumerate(names)}


@pytest.mark.parametrize("seed", range(60))
def test_a_swiss_table(seed):
    random = Random(seed)
    tournament = invented.swiss(random.randint(12, 40), random.randint(4, 7), seed, forfeits=0.04)
    colours, order = random.choice(COLOURS), random.choice(ORDERS)
    *of_games, half_bye, bye, absent = marks(random, colours)
    colour = "{c}" if colours else ""
    cells = [order.replace("{m}", mark).replace("{c}", colour) for mark in of_games]
    spellings = "|".join([*cells, "", half_bye, bye, random.choice([absent, ""])])
    row = "{place};{name};{rating};@;{points}"
    table = dialects.swiss(
        tournament, random.choice(HEADERS), row, "R{}", spellings, colours or "wb"
    )
    assert_learnt(table, tournament)


@pytest.mark.parametrize("seed", range(30))
def test_a_grid(seed):
    random = Random(seed)
    cycles = random.choice([1, 1, 2])
    tournament = invented.round_robin(random.randint(7, 12), cycles, seed, forfeits=0.04)
    symbols, row = "|".join(marks(random)[:5]), "{place};{name};{rating};@;{points}"
    diagonal = random.choice(["*", "", "X", "—"])
    table = dialects.grid(tournament, random.choice(HEADERS), row, "{n}", symbols, diagonal)
    assert_learnt(table, tournament)


@pytest.mark.parametrize("notation", layouts.NOTATIONS)
def test_a_known_notation_with_its_own_byes_and_forfeits(notation):
    tournament = invented.swiss(21, 6, seed=5, forfeits=0.06, byes=0.05)
    spellings = layouts.NOTATIONS[notation].split("|")
    spellings[3:5], spellings[6:8] = ["{n}▽", "{n}△"], ["Hv", "Fri!"]
    row = "{place};{name};{rating};@;{points}"
    assert_learnt(
        dialects.swiss(tournament, HEADERS[0], row, "R{}", "|".join(spellings)), tournament
    )
