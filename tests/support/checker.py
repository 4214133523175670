"""FIDE's own checker, gacrux, as the oracle for tie-breaks."""

import pytest


def tie_breaks(trf, codes, round_robin=False, unrated=None):
    """By starting number: the place, and the value of each tie-break."""
    reader = pytest.importorskip("gacrux.trf2json").trf2json()
    reader.parse_file(trf.decode(), False)
    tournament = reader.get_tournament(1)
    asked = {
        "tiebreak": ["PTS", *codes],
        "pre_determined": round_robin,
        "swiss": not round_robin,
        "unrated": unrated,
        "check": False,
    }
    checker = pytest.importorskip("gacrux.tiebreak").tiebreak(tournament, -1, asked)
    found = {}
    for player in checker.compute_tiebreaks(tournament, asked)["competitors"]:
        values = [None if value is None else float(value) for value in player["tiebreakScore"][1:]]
        found[player["cid"]] = player["rank"], values
    return found
