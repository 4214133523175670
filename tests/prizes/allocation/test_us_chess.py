"""US Chess rule 32B, by worked examples and against a search of every possibility."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import floor
from random import Random

from tests.support.standings import by_points, decided, labels, notes, paid, standings, warnings


def judged(rows, *prizes):
    return decided(standings(*rows), *prizes, allocation="uschess", currency="$")[0]


def test_the_limit_of_a_class_prize_does_not_cut_a_share_of_the_places():
    rows = [("Al", 4, 1500), ("Bo", 4, 1400), ("Cy", 4, None), ("Di", 3, 900)]
    limited = by_points("U1000", 50, rating_under=1000, unrated_players=True, unrated_limit=20)
    found = judged(rows, by_points("Place", 120, 60), limited)
    assert paid(found) == {"Al": 60, "Bo": 60, "Cy": 60, "Di": 50}
    found = judged(rows, by_points("Place", 120, 60, unrated_limit=40), limited)
    assert paid(found) == {"Al": 70, "Bo": 70, "Cy": 40, "Di": 50}


def test_a_class_prize_goes_into_the_pool():
    rows = [("Al", 5, 2300), ("Bo", 5, 2100), ("Cy", 5, 1900), ("Di", 4, 1950), ("Ed", 4, 2200)]
    found = judged(rows, by_points("Place", 200, 100), by_points("A", 110, rating_under=2000))
    assert paid(found) == {"Al": 136.66, "Bo": 136.66, "Cy": 136.66}
    assert notes(found)["Bo"] == "$200 + $100 from Place and $110 from A, together $410 shared by 3"
    assert [(a.prize, a.place) for a in found.awards] == [("Place", 1), ("Place", 1), ("A", 1)]
    joint = found.outcomes[0].listed[2]
    assert (joint.place, joint.player.name, joint.paid_under) == (1, "Cy", found.awards[2])
    assert str(found.rule).startswith("US Chess rule 32B")


def test_a_member_brings_in_one_prize_and_the_smaller_passes_down():
    rows = [("Al", 5, 2250), ("Bo", 5, 2100), ("Cy", 4, 2300), ("Di", 3, 2050)]
    found = judged(rows, by_points("Place", 500, 200), by_points("X", 300, rating_under=2200))
    assert paid(found) == {"Al": 400, "Bo": 400, "Cy": 200}


def test_nobody_gets_more_than_they_could_have_won_alone():
    rows = [("Al", 7, 1750), ("Bo", 7, 1676), ("Cy", 7, 1675), ("Di", 7, 1650)]
    found = judged(rows, by_points("P", 1000, 800), by_points("U", 2000, 1000, rating_under=1700))
    assert paid(found) == {"Al": 1000, "Bo": 1266.66, "Cy": 1266.66, "Di": 1266.66}
    assert notes(found)["Al"] == "$1,000 is the largest prize that they could have won alone"
    assert notes(found)["Bo"].endswith("$4,800; after $1,000 to Al, that leaves $3,800 shared by 3")


def test_whoever_does_better_with_their_own_prize_leaves_the_pool():
    rows = [("Al", 4, 2100), ("Bo", 4, 2050), ("Cy", 4, 1900), ("Di", 4, 1700), ("Ed", 4, 1650)]
    found = judged(
        rows,
        by_points("Place", 120),
        by_points("A", 70, 30, rating_from=1800, rating_under=2000),
        by_points("B", 70, 30, rating_under=1800),
    )
    assert paid(found) == {"Al": 55, "Bo": 55, "Cy": 70, "Di": 55, "Ed": 55}


def test_between_equal_amounts_the_higher_prize_is_used_whatever_the_files_order():
    rows = [("Al", 5, 1500), ("Bo", 4, 1550), ("Cy", 3, 2100), ("Di", 3, 1900), ("Ed", 2, 1400)]
    prizes = [by_points(f"U{n}", 100, rating_under=n) for n in (1600, 2000)]
    found = judged(rows, *prizes, by_points("Place", 100))
    assert {a.prize: a.player.name for a in found.awards} == {
        "Place": "Al",
        "U2000": "Bo",
        "U1600": "Ed",
    }


def test_what_is_over_an_unrated_players_limit_stays_in_the_group_or_else_passes_down():
    place = by_points("Place", 200, 100, 50, unrated_limit=120)
    tied = judged([("Al", 5, None), ("Bo", 5, 1900), ("Cy", 4, 1800)], place)
    assert paid(tied) == {"Al": 120, "Bo": 180, "Cy": 50}
    clear = judged([("Al", 5, None), ("Bo", 4, 1900), ("Cy", 3, 1800)], place)
    assert paid(clear) == {"Al": 120, "Bo": 180, "Cy": 50}
    assert notes(clear)["Bo"] == "includes $80 over an unrated player's limit"


def test_an_unrated_player_takes_their_own_prize_if_the_limit_is_less():
    found = judged(
        [("Al", 5, None), ("Bo", 4, 1900)],
        by_points("Place", 200, unrated_limit=50),
        by_points("Unrated", 80, unrated_players="only"),
    )
    assert paid(found) == {"Al": 80, "Bo": 200}


def test_trophies_go_by_the_standings_beside_the_cash():
    found = judged(
        [("Al", 5, 1700), ("Bo", 4, 2000), ("Cy", 4, 1600), ("Di", 3, 1500)],
        by_points("Place", 100, 50, labels=["cup"]),
        by_points("U1800", 150, rating_under=1800, labels=["plaque"]),
    )
    assert paid(found) == {"Al": 150, "Bo": 75, "Cy": 75}
    assert labels(found) == {"Al": "cup", "Cy": "plaque"}


def test_a_prize_by_another_figure_is_taken_only_if_it_pays_better():
    rows = [
        ("Al", 5, 2000, {"tpr": 2400}),
        ("Bo", 4, 1900, {"tpr": 2300}),
        ("Cy", 3, 1800, {"tpr": 1}),
    ]
    place, best = by_points("Place", 100, 40), {"name": "Best", "by": "tpr", "amounts": [60]}
    assert paid(judged(rows, place, best)) == {"Al": 100, "Bo": 60, "Cy": 40}
    assert paid(judged(rows, place, best | {"stack": True})) == {"Al": 160, "Bo": 40}


def test_a_cash_prize_that_does_not_say_what_it_goes_by_is_warned_of():
    found = judged([("Al", 5, 2000)], {"name": "Place", "amounts": [60]})
    assert "Place will go by performance" in warnings(found, "prize-value")[0]


# In order of precedence.
CLASSES = [(0, 9999), (2000, 2200), (0, 2000), (1600, 1800), (0, 1600)]


def richest_pool(group, left):
    """Every way for each member to bring in one prize or none."""
    best = (-1,)
    choices = [
        [None, *(c for c in left if left[c] and c[0] <= rating < c[1])] for _, rating in group
    ]
    for chosen in product(*choices):
        used = Counter(filter(None, chosen))
        if all(count <= len(left[c]) for c, count in used.items()):
            places = [(amount, -CLASSES.index(c)) for c in used for amount in left[c][: used[c]]]
            best = max(
                best, (sum(p[0] for p in places), sorted(places)[::-1], sorted(used.items()))
            )
    return best[0], best[2]


def shares_within_limits(group, money, left):
    most = {
        name: max((own[0] for c, own in left.items() if own and c[0] <= rating < c[1]), default=0)
        for name, rating in group
    }
    found, sharing = {}, set(most)
    while over := {name for name in sharing if most[name] * len(sharing) < money}:
        found |= {name: most[name] for name in over}
        money, sharing = money - sum(most[name] for name in over), sharing - over
    return found | {name: Fraction(money, len(sharing)) for name in sharing}


def searched(rows, left, seen):
    found = {}
    for points in sorted({row[1] for row in rows}, reverse=True):
        group = [(name, rating) for name, own, rating in rows if own == points]
        while group:
            money, used = richest_pool(group, left)
            shares, better = shares_within_limits(group, money, left), []
            for c in left:
                own = [name for name, rating in group if c[0] <= rating < c[1]]
                alone = Fraction(sum(left[c][: len(own)]), len(own) or 1)
                if own and all(alone > shares[name] for name in own):
                    better.append((alone, -CLASSES.index(c), c, own))
            if better:
                alone, _, c, own = max(better)
                shares, used = dict.fromkeys(own, alone), [(c, len(own))]
            seen["alone"] += bool(better)
            seen["limit"] += len(set(shares.values()) - {0}) > 1
            seen["pool"] += len(used) > 1
            found |= shares
            left |= {c: left[c][count:] for c, count in used}
            group = [member for member in group if member[0] not in shares]
    return {name: floor(100 * amount) / 100 for name, amount in found.items() if amount}


def test_a_search_of_every_possibility_agrees():
    seen = Counter()
    for seed in range(500):
        random = Random(seed)
        scores = sorted(random.choices([2, 2.5, 3], k=random.randint(2, 7)), reverse=True)
        rows = [(f"P{n}", s, random.randrange(1400, 2400, 100)) for n, s in enumerate(scores)]
        left = {
            c: sorted(random.choices(range(10, 130, 10), k=random.randint(1, 3)), reverse=True)
            for c in random.sample(CLASSES, random.randint(2, 4))
        }
        prizes = [
            by_points(
                str(c), *own, **({"rating_from": c[0], "rating_under": c[1]} if c[1] < 9999 else {})
            )
            for c, own in left.items()
        ]
        assert paid(judged(rows, *prizes)) == searched(rows, left, seen), (rows, prizes)
    assert min(seen["alone"], seen["limit"], seen["pool"]) >= 20
