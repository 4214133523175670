"""Who is a filler is decided once, and the draft says so of any that stays."""

from dataclasses import replace

from tests.support import containers, invented, layouts
from tests.support.opened import draft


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
