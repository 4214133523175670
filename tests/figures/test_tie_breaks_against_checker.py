"""Every tie-break, and the order that a list of them gives, beside FIDE's own checker."""

from datetime import date
from random import Random

import pytest

from crosstab.base.options import Rules
from crosstab.figures.section import work_out
from crosstab.rules import tie_breaks
from tests.support import checker, invented, layouts
from tests.support.truth import read

FIRST_DAYS = {"2024": date(2026, 2, 28), "2026": date(2026, 3, 1)}
FOR_SWISS = [code for code in tie_breaks.codes() if not code.startswith("KS")]
FOR_ROUND_ROBINS = [
    *(code for code in tie_breaks.codes() if not code.startswith(("BH", "FB", "AOB"))),
    "KS/L60",
]
SELDOM_LEVEL = ("TPN", "RTNG", "ARO", "TPR", "PTP", "APRO", "APPO")


def a_swiss(seed, start):
    random = Random(seed)
    event = invented.swiss(
        random.randint(14, 36),
        random.randint(4, 9),
        seed,
        byes=0.08,
        forfeits=0.08,
        withdrawals=0.04,
        start=start,
    )
    for row in event.rows:  # not every bye is for half a point, and some are in the last round
        for at, entry in enumerate(row):
            if entry.opponent is None and random.random() < 0.3:
                row[at] = random.choice([invented.Entry("bye", 1), invented.NOT_PAIRED])
    return event


def a_round_robin(seed, start):
    random = Random(seed)
    size, cycles = random.randint(4, 11), random.choice([1, 1, 2])
    return invented.round_robin(size, cycles, seed, unrated=0.1, forfeits=0.08, start=start)


def compare(event, codes, unrated=1400):
    data = layouts.trf(event)
    (section,) = work_out([read(data)], Rules(tie_breaks=codes, unrated=unrated))
    ours = {p.number: (p.standing, list(p.tie_breaks.values())) for p in section.players}
    assert ours == checker.tie_breaks(data, codes, event.is_round_robin, unrated), codes


def in_some_order(codes, seed):
    """Those that part nearly everyone come last, or the others would decide nothing.

    Fore Buchholz follows BH and SB, since the checker lets its drawn last round leak into them.
    """
    shuffled = Random(seed).sample(codes, len(codes))
    if seed % 2:
        shuffled.insert(0, shuffled.pop(shuffled.index("DE")))
    shuffled.sort(key=lambda code: tie_breaks.named(code).is_fore)
    return sorted(shuffled, key=lambda code: code.startswith(SELDOM_LEVEL))


@pytest.mark.parametrize("edition", FIRST_DAYS)
@pytest.mark.parametrize("seed", range(8))
def test_a_swiss_with_byes_forfeits_and_withdrawals(seed, edition):
    compare(a_swiss(seed, FIRST_DAYS[edition]), in_some_order(FOR_SWISS, seed))


@pytest.mark.parametrize("edition", FIRST_DAYS)
@pytest.mark.parametrize("seed", range(6))
def test_a_round_robin_with_forfeits(seed, edition):
    compare(a_round_robin(seed, FIRST_DAYS[edition]), in_some_order(FOR_ROUND_ROBINS, seed))


@pytest.mark.parametrize("codes", ["DE/P WIN DE", "BH/C1 DE BWG", "WON DE PS DE", "TPN/R", "APRO"])
def test_a_short_list_leaves_the_same_players_tied(codes):
    for seed in (20, 21):
        compare(a_swiss(seed, FIRST_DAYS["2026"]), codes.split())
    compare(a_round_robin(20, FIRST_DAYS["2026"]), codes.replace("BH", "SB").split())


def test_without_a_rule_for_the_unrated_the_tie_breaks_by_rating_fall_out():
    event = invented.swiss(20, 5, unrated=0.3)
    compare(event, ["ARO", "TPR", "RTNG", "APPO", "BH"], unrated=None)


def test_the_edition_of_2024_allows_buchholz_in_a_round_robin():
    compare(a_round_robin(3, FIRST_DAYS["2024"]), ["BH/C1", "BH", "AOB"])
