"""One plain Swiss, for the tests that lay it out as volunteers do."""

from tests.support import invented
from tests.support.truth import codes, games, read, true_games

EVENT = invented.swiss(14, 5, seed=4, byes=0, forfeits=0, withdrawals=0, unrated=0)
NAMES = [" ".join(player.name.split(", ")[::-1]) for player in EVENT.players]
RATINGS = [str(player.rating) for player in EVENT.players]
RATED = true_games(EVENT)
UNRATED = {name: (None, own) for name, (_, own) in RATED.items()}
ROUNDS = range(1, EVENT.rounds + 1)
SCORES = "0½1"


def boards(round_):
    """White, Black, and the score of each."""
    entries = ((at, row[round_ - 1]) for at, row in enumerate(EVENT.rows))
    return [
        (NAMES[at], NAMES[one.opponent], SCORES[one.halves], SCORES[2 - one.halves])
        for at, one in entries
        if one.colour == "w"
    ]


def crosstable(rounds=5, scores=SCORES):
    header = ["No", "Name", "Rating", *(f"R{round_}" for round_ in ROUNDS[:rounds])]
    rows = [
        [str(at + 1), NAMES[at], RATINGS[at]]
        + [f"{one.opponent + 1}{one.colour}{scores[one.halves]}" for one in row[:rounds]]
        for at, row in enumerate(EVENT.rows)
    ]
    return [header, *rows]


def assert_sound(data, expected=RATED, **hints):
    event = read(data, **hints)
    assert (games(event), codes(event)) == (expected, [])
    return event
