"""The rules of fairness, on random prize files with groups and teams, under each allocation."""

from collections import defaultdict
from decimal import Decimal
from itertools import product
from random import Random
from typing import NamedTuple

import pytest

from crosstab.prizes.allocation import fairness
from tests.support.standings import by_points, decided, labels, notes, paid, standings, warnings

RULES = ("equal", "hort", "hort-places", "uschess")
CLUBS = ("Mill", "Quay", "Elm", "Oak")
KEYS = {
    "rating_under": [1700, 1900, 2100],
    "born_from": [2008],
    "where": [{"sex": "w"}],
    "group": ["extras"],
    "labels": [["cup"]],
}
ROUNDING = Decimal("0.01")


class Case(NamedTuple):
    rule: str
    players: list
    prizes: dict
    found: object


def random_prize(random, rule, number):
    amounts = sorted(random.choices(range(10, 210, 10), k=random.randint(1, 3)), reverse=True)
    keys = {key: random.choice(own) for key, own in KEYS.items() if random.random() < 0.3}
    prize = by_points(f"Prize {number}", *amounts, **keys)
    if random.random() < 0.2:
        prize |= {"team": "club", "best": 2, "min_members": 1}
    elif random.random() < 0.15:
        prize |= {"unrated_limit": random.choice([0, 30, "50%"])}
    if random.random() < 0.15:
        return prize | {"by": "standing"}
    return prize | ({"sharing": rule} if rule.startswith("hort") else {})


def random_rows(random):
    rows = []
    scores = sorted(random.choices([1.5, 2, 2.5, 3], k=random.randint(5, 14)), reverse=True)
    for number, points in enumerate(scores):
        more = {"club": random.choice(CLUBS), "born": random.choice([1980, 2010])}
        more["sex"] = "mw"[number % 2] if number < 2 else random.choice("mmw")
        if random.random() < 0.08:
            more["rounds"] = []
        rows.append((f"P{number}", points, random.choice([None, *range(1500, 2300, 100)]), more))
    return rows


def random_case(rule, seed):
    random = Random(f"{rule} {seed}")
    sections = standings(*random_rows(random))
    prizes = [random_prize(random, rule, number) for number in range(random.randint(2, 5))]
    above = {"allocation": rule} if rule == "uschess" else {}
    (found,) = decided(sections, *prizes, **above)
    return Case(rule, sections[0].players, {prize["name"]: prize for prize in prizes}, found)


@pytest.fixture(scope="module", params=RULES)
def cases(request):
    return [random_case(request.param, seed) for seed in range(120)]


def may_win(player, prize):
    return (
        bool(player.rounds)
        and ("rating_under" not in prize or (player.rating or 9999) < prize["rating_under"])
        and player.born >= prize.get("born_from", 0)
        and ("where" not in prize or player.sex == "w")
    )


def merits(case, prize):
    """By name, for all who may win; the higher the better."""
    eligible = [player for player in case.players if may_win(player, prize)]
    if "team" not in prize:
        if prize["by"] == "standing":
            return {player.name: (-player.standing,) for player in eligible}
        return {p.name: (p.points, -p.standing if "sharing" in prize else 0) for p in eligible}
    found, behind = {}, sum(bool(player.rounds) for player in case.players) + 1
    for club in {player.club for player in eligible}:
        best = [player for player in eligible if player.club == club][:2]
        places = [*(player.standing for player in best), behind][:2]
        found[club] = (sum(p.points for p in best) if prize["by"] == "points" else -sum(places),)
    return found


def rivals_of(prize):
    """Equal for the prizes of which an entrant takes one."""
    if "team" in prize:
        return "teams", prize.get("group", prize["name"])
    return "players", prize.get("group")


def check_nobody_gets_less_than_one_they_beat(case):
    got, limited = defaultdict(Decimal), set()
    unrated = {player.name for player in case.players if not player.rating}
    for award in case.found.awards:
        prize = case.prizes[award.prize]
        got[rivals_of(prize), award.player.name] += award.amount or 0
    for prize in case.prizes.values():
        limited |= set(product([rivals_of(prize)], unrated if "unrated_limit" in prize else ()))
    for award in (award for award in case.found.awards if award.amount):
        prize = case.prizes[award.prize]
        order, owed = merits(case, prize), award.amount
        if case.rule == "uschess" and " from " in str(award.note):  # some is from other prizes
            owed = min(owed, prize["amounts"][-1])
        for name in (name for name in order if order[name] > order[award.player.name]):
            key = rivals_of(prize), name
            assert got[key] >= owed or key in limited, (name, award)


def check_no_rest_lifts_anybody_above_the_largest_prize(case):
    for award in (award for award in case.found.awards if award.amount):
        own = case.prizes[award.prize]
        rivals = [prize for prize in case.prizes.values() if rivals_of(prize) == rivals_of(own)]
        if "pooled with" not in str(award.note):
            open_to = [prize for prize in rivals if award.player.name in merits(case, prize)]
            assert award.amount <= max(prize["amounts"][0] for prize in open_to), award


def check_the_fund_is_never_exceeded(case):
    found, offered = case.found, sum(sum(prize["amounts"]) for prize in case.prizes.values())
    assert found.fund == offered
    assert 0 <= offered - found.paid - found.not_awarded <= ROUNDING * (len(found.awards) + 1)


def check_only_the_eligible_win_and_once_in_a_group(case):
    held = []
    for award in case.found.awards:
        prize = case.prizes[award.prize]
        assert award.player.name in merits(case, prize)
        assert all(may_win(member, prize) for member in award.members)
        if award.amount is not None:
            held.append((rivals_of(prize), award.player.name))
    assert len(held) == len(set(held))


CHECKS = [
    check_nobody_gets_less_than_one_they_beat,
    check_no_rest_lifts_anybody_above_the_largest_prize,
    check_the_fund_is_never_exceeded,
    check_only_the_eligible_win_and_once_in_a_group,
]


@pytest.mark.parametrize("check", CHECKS)
def test_on_random_lists(cases, check):
    for case in cases:
        check(case)


@pytest.mark.parametrize("rule", RULES)
def test_between_equal_prizes_the_files_order_comes_last(rule):
    """The winner has a choice, and the runner-up could take any prize that they leave."""
    keys = {"sharing": rule} if rule.startswith("hort") else {}
    above = {"allocation": rule} if rule == "uschess" else {}
    for seed in range(15):
        random = Random(seed)
        rows = [(f"P{n}", 9 - n, random.randrange(1400, 1600)) for n in range(random.randint(3, 6))]
        money = random.choice([[], [random.randint(1, 99)]])
        narrow = by_points("Narrow", *money, rating_under=1700, labels=["medal"], **keys)
        wide = by_points("Wide", *money, rating_under=1900, labels=["cup"], **keys)
        others = [by_points("Bare", *money, **keys), by_points("Empty", places=3, group="")]
        prizes = random.sample([narrow, wide, *others], 4)
        (found,) = decided(standings(*rows), *prizes, **above)
        assert labels(found) == {"P0": "cup", "P1": "medal"}, prizes


JUNIORS = [("Al", 3, 2000), ("Bo", 2, 1500), ("Cy", 2, 1500), ("Di", 1.5, 1900), ("Ed", 1, 1900)]


def judged(*prizes, rows=JUNIORS, **keys):
    return decided(standings(*rows), *prizes, **keys)[0]


def test_a_tie_brings_in_the_place_that_would_pass_it_by():
    found = judged(by_points("Main", 200, 100), by_points("U1600", 110, rating_under=1600))
    assert (paid(found), found.findings) == ({"Al": 200, "Bo": 105, "Cy": 105}, [])
    assert notes(found)["Bo"].endswith("110 + 100 shared by 2")


def test_a_pool_names_one_sum_for_each_prize():
    rows = [("Al", 3, 2000), ("Bo", 3, 2000), ("Cy", 3, 1500)]
    prizes = by_points("Main", 100, 50), by_points("U1600", 60, rating_under=1600)
    assert notes(judged(*prizes, rows=rows))["Cy"].endswith(": 150 + 60 shared by 3")


def test_under_32b_those_who_leave_a_pool_take_all_that_is_theirs_alone():
    masters = [(name, 3, 2100) for name in ("M1", "M2", "M3", "M4")]
    rows = [*masters, ("Cy", 3, 1500), ("Di", 3, 1500), ("Ed", 2, 1500)]
    prizes = [by_points(f"U{n}", sum, rating_under=n) for n, sum in ((1700, 110), (1600, 200))]
    found = judged(by_points("Place", 120), *prizes, rows=rows, allocation="uschess")
    assert paid(found) == {name: 30 for name, *_ in masters} | {"Cy": 155, "Di": 155}


def test_under_hort_the_leader_of_a_tie_who_left_it_pools_with_the_rest():
    main = by_points("Main", 100, sharing="hort")
    found = judged(main, by_points("Own", 80, only=["Bo"]), rows=JUNIORS[1:])
    assert paid(found) == {"Bo": 90, "Cy": 90}


@pytest.mark.parametrize("keys", [{}, {"allocation": "uschess"}])
def test_a_rest_stops_at_the_first_prize_and_at_what_those_ahead_got(keys):
    rows = [("Al", 5, None), ("Bo", 4, 1900), ("Cy", 3, 1800), ("Di", 2, 1800)]
    main = by_points("Main", 500, 300, 100, unrated_limit=100)
    assert paid(judged(main, rows=rows, **keys)) == {"Al": 100, "Bo": 500, "Cy": 300}
    rows = [("Al", 5, 1900), ("Bo", 4, 1900), ("Cy", 3, None), ("Di", 2, 1800), ("Ed", 1, 1800)]
    main = by_points("Main", 100, 50, 45, 40, unrated_limit=0)
    assert paid(judged(main, rows=rows, **keys)) == {"Al": 100, "Bo": 50, "Di": 50, "Ed": 35}


def test_the_files_order_is_warned_of_where_it_changes_who_gets_what():
    rows = [("Al", 3, 1500, {"born": 2015}), ("Bo", 2, 1500), ("Cy", 1, 1900, {"born": 2015})]
    band, junior = by_points("Band", 50, rating_under=1600), by_points("Young", 50, born_from=2010)
    found = judged(band, junior, rows=rows)
    assert paid(found) == {"Al": 50, "Cy": 50}
    assert "Bo would get something else" in warnings(found, "winner-depends")[0]
    assert not warnings(judged(band, junior | {"settled": True}, rows=rows), "winner-depends")
    assert not warnings(judged(band, junior, rows=rows[:1]), "winner-depends")


def test_a_wider_prize_that_is_settled_keeps_its_place_in_the_file():
    narrow, wide = (by_points(f"U{n}", labels=[f"{n}"], rating_under=n) for n in (1600, 1800))
    assert labels(judged(narrow, wide | {"settled": True})) == {"Bo": "1600", "Cy": "1800"}


def test_joint_winners_are_listed_together_and_the_next_is_fourth():
    rows = [("Al", 5, 2300), ("Bo", 5, 2100), ("Cy", 5, 1500), ("Di", 4, 1950)]
    prizes = by_points("Place", 200, 100, 50), by_points("U1600", 110, rating_under=1600)
    place, _ = judged(*prizes, rows=rows, allocation="uschess").outcomes
    listed = [(award.place, award.player.name, bool(award.paid_under)) for award in place.listed]
    assert listed == [(1, "Al", False), (1, "Bo", False), (1, "Cy", True), (4, "Di", False)]


def test_another_prize_is_not_called_worth_more_than_the_place_passed_up():
    rows = [("Al", 3, 1500), ("Bo", 2, 1500), ("Cy", 2, 1500)]
    prizes = by_points("First", 60, only=["Al"], settled=True), by_points("Second", 60)
    (passed,) = judged(*prizes, rows=rows).outcomes[1].passed_over
    assert str(passed.reason) == "takes 1st place in First; one prize a player"


def test_whoever_lost_the_tie_break_is_told_so_though_they_took_a_smaller_prize():
    main, small = by_points("Main", 100, 50, ties=["standing"]), by_points("Small", 5)
    (passed,) = judged(main, small).outcomes[0].passed_over
    assert (passed.player.name, str(passed.reason)) == ("Cy", "loses the tie-break: final place")


def test_a_list_too_long_to_try_every_change_is_still_fair(monkeypatch):
    monkeypatch.setattr(fairness, "_MOST_HANDED_OUT", 0)
    found = judged(by_points("Main", 200, 100), by_points("U1600", 110, rating_under=1600))
    assert paid(found) == {"Al": 200, "Bo": 70, "Cy": 70, "Di": 70}


@pytest.mark.parametrize(("juniors", "is_rough"), [(300, False), (110, True)])
def test_in_a_long_list_a_warning_says_if_it_is_rough(juniors, is_rough):
    rows = [*JUNIORS, ("Fi", 0.5, 1700), ("Gus", 0, 1700), ("Hal", 0, 1700)]
    prizes = [by_points("Main", 200, 100), by_points("U1600", juniors, rating_under=1600)]
    prizes += [by_points(name, 5, only=["Fi", name]) for name in ("Gus", "Hal")]
    prizes += [by_points(f"Extra {number}", 1, stack=True) for number in range(40)]
    (warning,) = warnings(judged(*prizes, rows=rows), "winner-depends")
    assert warning.endswith("so check it.") == is_rough
