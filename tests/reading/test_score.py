"""How ways to read a table are compared."""

import pytest

from crosstab.reading.score import Score, best


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (Score(given=1), Score(decided=20, confirmed=20)),
        (Score(decided=6, confirmed=6), Score(decided=4, confirmed=20)),
        (Score(decided=6, confirmed=6, played=6), Score(decided=6, confirmed=6, totals=9)),
        (Score(totals=4, guesses=3), Score(totals=3)),
        (Score(stated=9), Score(stated=8, headed=8)),
        (Score(faults=2), Score(guesses=1)),
        (Score(faults=1), Score(faults=2)),
    ],
)
def test_evidence_has_ranks(better, worse):
    assert best([worse, better], lambda score: score) is better


def test_of_equals_the_first_stands():
    assert best(["likelier", "other"], lambda _: Score(confirmed=4)) == "likelier"
