"""Random prize files on invented events, against a slow and plain reading of the rule."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import floor
from random import Random

import pytest

from tests.support import containers, invented, layouts
from tests.support.analysed import players
from tests.support.standings import decided, sections_of, warnings

FIELDS = {"tpr": "tpr", "gain": "gain", "w-we": "w_we", "linear": "linear", "points": "points"}
ROUNDS = 4  # few, so that ties are many


@cache
def event_of(seed, shuffled=False):
    event = invented.swiss(14 + seed, ROUNDS, seed, unrated=0.15, byes=0.1, forfeits=0.1)
    header, *rows = layouts.swiss_table(event, by_rank=False, details=True)
    if shuffled:
        Random(seed).shuffle(rows)
    return event, containers.csv([header, *rows])


@cache
def worked_out(seed, shuffled=False):
    return sections_of(event_of(seed, shuffled)[1])


@cache
def figures_of(seed):
    return players(event_of(seed)[1])


def judged(seed, prizes, shuffled=False):
    return decided(worked_out(seed % 12, shuffled), *prizes)[0]


def random_prizes(random):
    choices = {
        "rating_under": [1900, 2100],
        "rating_from": [1600, 1800],
        "unrated_players": [True, False],
        "where": [{"sex": "m"}, {"federation": ["NOR", "SWE"]}],
        "born_from": [1990],
        "per": ["club", "sex"],
        "min_games": [0, 2, 4],
        "require": [["last-round"], ["no-forfeit-loss"]],
        "ties": [["more-games"], ["lower-rating"], ["more-games", "tpr"], ["standing"]],
        "stack": [True],
        "exclude_top": [1, 3],
        "min_entrants": [3, 6],
        "places": [5],
    }
    return [
        {
            "name": f"P{number}",
            "settled": True,  # so the file's order alone decides between equal prizes
            "by": random.choice([*FIELDS, "standing", "upset", *["points"] * 8]),
            "amounts": sorted(random.choices(range(0, 130, 10), k=random.randint(0, 5)))[::-1],
            **{key: random.choice(own) for key, own in choices.items() if random.random() < 0.14},
        }
        for number in range(random.randint(1, 6))
    ]


def in_category(prize, who):
    has_band = "rating_from" in prize or "rating_under" in prize
    if who.rating:
        fits = prize.get("rating_from", 0) <= who.rating < prize.get("rating_under", 9999)
    else:
        fits = prize.get("unrated_players", not has_band)
    where = all(getattr(who, key) in value for key, value in prize.get("where", {}).items())
    return fits and where and who.born >= prize.get("born_from", 0)


def merit(prize, player, row):
    """Higher is better; None for a player who is not eligible."""
    by, own = prize["by"], player["rating"]
    if by == "upset":
        beaten = [g["rating"] for g in player["opponents"] if g["result"] == 1 and g["rating"]]
        figure = max((r - own for r in beaten if own and r > own), default=None)
    else:
        figure = -player["standing"] if by == "standing" else player[FIELDS[by]]
    usual = ROUNDS // 2 + 1 if by in ("tpr", "gain", "w-we", "linear") else 0
    broken = {
        "last-round": row[-1].kind != "played",
        "no-forfeit-loss": any(e.kind == "forfeit" and not e.halves for e in row),
    }
    if (
        figure is None
        or player["games"] < prize.get("min_games", usual)
        or player["standing"] <= prize.get("exclude_top", 0)
        or any(broken[rule] for rule in prize.get("require", []))
    ):
        return None
    ties = {
        "more-games": player["games"],
        "lower-rating": -(own or 9999),
        "tpr": player["tpr"] or -9999,
        "standing": -player["standing"],
    }
    return [figure, *(ties[tie] for tie in prize.get("ties", []))]


def contests_of(prizes, event, figures):
    found = {}
    for prize in prizes:
        groups = {}
        for who, row in zip(event.players, event.rows, strict=True):
            if in_category(prize, who):
                suffix = f" ({getattr(who, prize['per'])})" if "per" in prize else ""
                merits = groups.setdefault(prize["name"] + suffix, {})
                merits[who.name] = merit(prize, figures[who.name], row)
        for name, merits in sorted(groups.items()):
            if len(merits) >= prize.get("min_entrants", 0):
                found[name] = prize, {who: m for who, m in merits.items() if m is not None}
    return found


def reference(contests):
    won, taken, ties = [], {}, []  # an award is [prize, place, player, amount]
    while True:
        best = None
        for name, (prize, merits) in contests.items():
            given = [award[2] for award in won if award[0] == name]
            free = [p for p in merits if p not in (given if prize.get("stack") else taken)]
            if free and len(given) < max(len(prize["amounts"]), prize.get("places", 1)):
                top = max(merits[p] for p in free)
                takers = [p for p in free if merits[p] == top]
                offer = Fraction(sum(prize["amounts"][len(given) :][: len(takers)]), len(takers))
                if not best or offer > best[0]:
                    best = offer, name, len(given) + 1, takers, top
        if not best:
            break
        offer, name, place, takers, top = best
        prize, merits = contests[name]
        stayed = [[name, place, player, offer] for player in takers]
        won += stayed
        if not prize.get("stack"):
            ties.append((stayed, [taken[p] for p in merits if merits[p] == top and p in taken]))
            taken |= {award[2]: award for award in stayed}
    pooled = False
    for pool, left in ties:
        for award in sorted(left, key=lambda award: award[3]):
            if award[3] < pool[0][3]:
                pool, pooled = [*pool, award], True
                equal = sum(member[3] for member in pool) / len(pool)
                for member in pool:
                    member[3] = equal
    return sorted((*award[:3], floor(100 * award[3])) for award in won), pooled


def in_cents(found):
    return sorted((a.prize, a.place, a.player.name, 100 * (a.amount or 0)) for a in found.awards)


@pytest.fixture(scope="module")
def cases():
    found = []
    for seed in range(400):
        prizes, figures = random_prizes(Random(seed)), figures_of(seed % 12)
        contests = contests_of(prizes, event_of(seed % 12)[0], figures)
        found.append((prizes, judged(seed, prizes), contests))
    return found


def is_fair(won, contests):
    """Whether nobody has less than a player whom they beat."""
    single = [award for award in won if not contests[award[0]][0].get("stack")]
    purse = {player: cents for _, _, player, cents in single}
    return all(
        purse[ahead] >= cents
        for name, _, winner, cents in single
        for ahead, merit in contests[name][1].items()
        if merit > contests[name][1][winner]
    )


def test_the_awards_are_those_of_the_plain_reading_wherever_that_is_fair(cases):
    pools = mended = 0
    for prizes, ours, contests in cases:
        expected, pooled = reference(contests)
        if is_fair(expected, contests):
            assert without_places(in_cents(ours)) == without_places(expected), prizes
            assert pooled or in_cents(ours) == expected, prizes
        else:
            mended += 1
        assert is_fair(in_cents(ours), contests), prizes
        pools += pooled
    assert pools >= 20
    assert 0 < mended < len(cases) / 10


def without_places(won):
    """Joint winners from a pool put those behind them further down."""
    return sorted((prize, player, cents) for prize, _, player, cents in won)


def test_the_sum_paid_never_exceeds_the_fund(cases):
    for _, ours, contests in cases:
        paid = sum(award[3] for award in in_cents(ours))
        assert paid <= 100 * sum(sum(prize["amounts"]) for prize, _ in contests.values())
        assert paid == 100 * ours.paid
        assert 0 <= 100 * ours.left_by_rounding <= len(ours.awards)


def test_nobody_holds_two_prizes_unless_they_stack(cases):
    for _, ours, contests in cases:
        held = Counter(a[2] for a in in_cents(ours) if not contests[a[0]][0].get("stack"))
        assert set(held.values()) <= {1}


def test_nobody_ineligible_wins(cases):
    for _, ours, contests in cases:
        assert all(player in contests[prize][1] for prize, _, player, _ in in_cents(ours))


def test_everyone_ahead_of_a_winner_has_a_reason(cases):
    for _, ours, contests in cases:
        won, listed = in_cents(ours), {o.name: o.listed for o in ours.outcomes}
        reasons = {o.name: {p.player.name for p in o.passed_over} for o in ours.outcomes}
        for name, _, winner, _ in won:
            _, merits = contests[name]
            winners = {award.player.name for award in listed[name]}
            for ahead in (player for player in merits if merits[player] > merits[winner]):
                assert ahead in winners | reasons[name]
        assert not warnings(ours, "prize-inversion")


def test_the_order_of_rows_does_not_matter(cases):
    """The final places are printed, so here even `standing` does not depend on the rows."""
    for seed, (prizes, ours, _) in enumerate(cases[:120]):
        shuffled = judged(seed, prizes, shuffled=True)
        assert in_cents(shuffled) == in_cents(ours), prizes
