"""Invented events, written in every layout, give their true games."""

import pytest

from tests.support import containers, dialects, invented, layouts
from tests.support.truth import by_name, codes, games, of_players, read, true_games
from tools import samples

SWISS = invented.swiss(23, 7, seed=1, forfeits=0.05, byes=0.04, withdrawals=0.03)
SINGLE = invented.round_robin(11, seed=2, forfeits=0.05)
DOUBLE = invented.round_robin(6, 2, seed=3, forfeits=0.05, unrated=0.2)
SAVERS = [
    containers.csv,
    containers.xlsx,
    containers.ods,
    containers.html,
    containers.markdown,
    containers.fixed_width,
]


def assert_reads_back(data, tournament, allowed=(), **hints):
    event = read(data, **hints)
    assert games(event) == true_games(tournament)
    assert set(codes(event)) <= set(allowed)
    return event


@pytest.mark.parametrize("notation", layouts.NOTATIONS)
@pytest.mark.parametrize("save", SAVERS)
@pytest.mark.parametrize("by_rank", [True, False])
def test_swiss_tables(save, notation, by_rank):
    table = layouts.titles(SWISS) + layouts.swiss_table(SWISS, notation, by_rank, not by_rank)
    event = assert_reads_back(save(table), SWISS)
    names = [player.name for player in SWISS.players]
    assert by_name(event, "points") == {name: SWISS.points(at) for at, name in enumerate(names)}
    assert by_name(event, "standing") == {names[p]: at for at, p in enumerate(SWISS.ranking(), 1)}
    assert (event.name, event.rounds) == (SWISS.name, 7)


@pytest.mark.parametrize("scores", ["0½1", "013", "012", "123"])
@pytest.mark.parametrize("save", SAVERS)
@pytest.mark.parametrize("tournament", [SINGLE, DOUBLE])
def test_grids(tournament, save, scores):
    hints = {"notation": "grid-2-1-0"} if scores == "012" and tournament is SINGLE else {}
    event = assert_reads_back(save(layouts.grid(tournament, scores)), tournament, **hints)
    assert event.rounds == 10


@pytest.mark.parametrize("tournament", [SWISS, DOUBLE])
@pytest.mark.parametrize("save", SAVERS)
def test_lists_of_games(tournament, save):
    assert_reads_back(save(layouts.game_list(tournament)), tournament)


@pytest.mark.parametrize("write", [layouts.trf, layouts.pgn])
@pytest.mark.parametrize("tournament", [SWISS, SINGLE, DOUBLE])
def test_trf_and_pgn(tournament, write):
    leaves_byes_out = write is layouts.pgn and tournament is SWISS
    event = assert_reads_back(write(tournament), tournament, ["byes"] if leaves_byes_out else [])
    assert (event.name, event.facts.start) == (tournament.name, tournament.start)


def test_the_columns_beside_the_results_are_understood():
    event = read(containers.csv(layouts.swiss_table(SWISS, details=True)))
    for column in ("federation", "sex", "born", "club"):
        assert by_name(event, column) == {p.name: getattr(p, column) for p in SWISS.players}


@pytest.mark.parametrize("write", [layouts.swiss_table, layouts.game_list])
def test_an_unfinished_round_makes_the_event_provisional(write):
    tournament = invented.swiss(20, 5, seed=4, unfinished=0.5)
    event = assert_reads_back(containers.csv(write(tournament)), tournament, ["unfinished"])
    open_games = sum(row[-1].kind == "unfinished" for row in tournament.rows) // 2
    assert str(event.unfinished) == f"{open_games} games without a result"


@pytest.mark.parametrize(
    ("write", "tournament"),
    [
        pytest.param(write, tournament, id=name)
        for written, tournaments in [
            (dialects.SWISS, [SWISS]),
            (dialects.GRIDS, [SINGLE, DOUBLE]),
            (dialects.LISTS, [SWISS, DOUBLE]),
        ]
        for name, write in written.items()
        for tournament in tournaments
        # With only spaces left, nothing shows which two results share a cell.
        if not (name.endswith("pasted") and tournament is DOUBLE)
    ],
)
def test_other_programs_and_people(write, tournament):
    assert_reads_back(write(tournament), tournament, allowed=["rating-column"])


@pytest.mark.parametrize("name", samples.files())
def test_the_samples_read_without_a_warning(name):
    assert set(codes(read((samples.FOLDER / name).read_bytes()))) <= {"unfinished"}


def test_a_state_is_no_title():
    assert not any(of_players(read(dialects.us_chess(SWISS)), "title"))
