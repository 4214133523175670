"""Who is a filler is decided once, and the draft says so of any that stays."""

from dataclasses import replace

import pytest

from tests.support import containers, invented, layouts
from tests.support.opened import draft
from tests.support.truth import answers, codes, games, read, true_games


def with_a_ghost(at):
    """The first of these players is rated and scores; the last is neither."""
    event = invented.round_robin(6, seed=1)
    for row, entries in enumerate(event.rows):
        for round_, entry in enumerate(entries):
            entries[round_] = entry._replace(halves=2 * (row < entry.opponent))
    rating = None if at else event.players[at].rating
    event.players[at] = replace(event.players[at], name="Ghost", rating=rating)
    return event


def files_of(event):
    tables = layouts.swiss_table(event), layouts.grid(event), layouts.game_list(event)
    return [*map(containers.csv, tables), layouts.pgn(event)]


def test_somebody_called_ghost_who_is_rated_and_scores_is_a_player():
    event = with_a_ghost(0)
    for found in map(draft, [*files_of(event), layouts.trf(event)]):
        assert ("Ghost" in found.names, found.fillers) == (True, set())


def test_a_filler_is_taken_out():
    for found in map(draft, files_of(with_a_ghost(5))):
        assert (len(found.names), found.fillers) == (5, set())


def test_a_filler_stays_in_a_trf_file_and_is_named():
    found = draft(layouts.trf(with_a_ghost(5)))
    assert [found.names[at] for at in found.fillers] == ["Ghost"]


def with_a_loser(event, at, name="Mia"):
    """Somebody without a rating, who loses every game."""
    for row, entries in enumerate(event.rows):
        for round_, entry in enumerate(entries):
            if entry.opponent is not None and at in (row, entry.opponent):
                entries[round_] = entry._replace(halves=2 * (row != at))
    event.players[at] = replace(event.players[at], name=name, rating=None, fide_id=None)
    return event


def swiss(size, unrated=0):
    return invented.swiss(size, 5, seed=2, unrated=unrated, byes=0, forfeits=0, withdrawals=0)


def by_number(event):
    return layouts.swiss_table(event, by_rank=False)


def on_the_last_board(event):
    header, *body = layouts.game_list(event)
    return [header, *sorted(body, key=lambda row: (row[0], "Mia" in row))]


@pytest.mark.parametrize(
    ("event", "layout", "likelier"),
    [
        pytest.param(with_a_loser(swiss(16), 15), by_number, "filler", id="the last row"),
        pytest.param(with_a_loser(swiss(16), 9), by_number, "player", id="another row"),
        pytest.param(with_a_loser(swiss(16, 0.4), 15), by_number, "player", id="a beginner"),
        pytest.param(with_a_loser(swiss(16, 0.4), 15), layouts.game_list, "player", id="in a list"),
        pytest.param(
            with_a_loser(swiss(16, 0.4), 15), on_the_last_board, "filler", id="last board"
        ),
        pytest.param(
            with_a_loser(invented.round_robin(6, unrated=0.6), 5),
            layouts.grid,
            "player",
            id="a grid",
        ),
    ],
)
def test_a_lone_first_name_that_loses_every_game_is_asked_about(event, layout, likelier):
    assert answers(read(containers.csv(layout(event))), "dummy")[0] == f"answers Mia={likelier}"


@pytest.mark.parametrize(
    ("event", "layout"),
    [
        pytest.param(with_a_loser(swiss(15), 9), by_number, id="others have the bye"),
        pytest.param(with_a_loser(invented.round_robin(7), 6), layouts.grid, id="an odd field"),
        pytest.param(
            with_a_loser(with_a_loser(with_a_loser(swiss(16), 13, "Leo"), 14, "Tom"), 15),
            by_number,
            id="among first names",
        ),
    ],
)
def test_a_child_who_cannot_be_a_filler_is_not_asked_about(event, layout):
    found = read(containers.csv(layout(event)))
    assert (games(found), codes(found)) == (true_games(event), [])


def test_a_list_of_winners_has_no_last_board_for_a_filler():
    listed = "Round,Winner,Loser\n1,Ada Voss,Ben Toft\n1,Di Lund,Ed Eng\n1,Cy Cox,Mia\n"
    listed += "2,Ada Voss,Cy Cox\n2,Ed Eng,Ben Toft\n2,Di Lund,Mia\n"
    assert answers(read(listed), "dummy")[0] == "answers Mia=player"
