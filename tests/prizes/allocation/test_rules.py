"""What holds for any prize file, under each rule of allocation."""

from collections import Counter
from decimal import Decimal
from random import Random

import pytest

from tests.support.standings import by_points, decided, standings

RULES = ("equal", "hort", "hort-places", "uschess")
KEYS = {
    "rating_under": [1700, 2000],
    "unrated_players": [True, False],
    "unrated_limit": [0, 15, 60],
    "min_points": [2.5, 3],
    "labels": [["cup"], ["gold", "silver", "bronze"]],
    "ties": [["lower-rating"], ["standing"]],
    "only": [["P0", "P2", "P3"]],
    "exclude": [["P1"]],
    "places": [5],
    "stack": [True],
}
ABOVE = {"based_on": [15], "round_to": [1, 5], "exclude": [["P2"]]}


def some(random, choices):
    return {key: random.choice(own) for key, own in choices.items() if random.random() < 0.25}


def random_case(rule, seed):
    random = Random(f"{rule} {seed}")
    scores = sorted(random.choices([2, 2.5, 3, 3.5], k=random.randint(4, 12)), reverse=True)
    ratings = [None, None, *range(1400, 2300, 100)]
    rows = [
        (f"P{n}", points, random.choice(ratings), {"tpr": random.choice(ratings[2:])})
        for n, points in enumerate(scores)
    ]
    prizes = []
    for number in range(random.randint(1, 5)):
        amounts = sorted(random.choices(range(0, 130, 10), k=random.randint(0, 4)), reverse=True)
        prizes.append(by_points(f"Prize {number}", *amounts, **some(random, KEYS)))
        if random.random() < 0.2:
            prizes[-1] |= {"by": "tpr"}
        elif rule.startswith("hort") and random.random() < 0.7:
            prizes[-1] |= {"sharing": rule}
    above = some(random, ABOVE) | ({"allocation": rule} if rule == "uschess" else {})
    if "based_on" in above:
        above["guaranteed"] = "0%"
    sections = standings(*rows, order_known=random.random() < 0.7)
    return (
        sections[0],
        {p["name"]: p for p in prizes},
        above,
        decided(sections, *prizes, **above)[0],
    )


@pytest.fixture(scope="module", params=RULES)
def cases(request):
    return [random_case(request.param, seed) for seed in range(300)]


def is_eligible(player, prize, above):
    if player.rating:
        fits = player.rating < prize.get("rating_under", 9999)
    else:
        fits = prize.get("unrated_players", "rating_under" not in prize)
    return (
        fits
        and player.points >= prize.get("min_points", 0)
        and player.name in prize.get("only", [player.name])
        and player.name not in prize.get("exclude", []) + above.get("exclude", [])
    )


def test_the_fund_is_never_exceeded_and_only_rounding_is_lost(cases):
    for section, prizes, above, found in cases:
        offered = sum(sum(prize["amounts"]) for prize in prizes.values())
        part = Decimal(len(section.players)) / above.get("based_on", len(section.players))
        assert found.paid <= found.fund <= offered * part + Decimal("1e-9")
        unit = above.get("round_to", Decimal("0.01"))
        assert 0 <= found.left_by_rounding <= unit * (len(found.awards) + len(prizes)), prizes
        assert all(not (award.amount or 0) % unit for award in found.awards)


def test_nobody_ineligible_wins_or_shares(cases):
    for _, prizes, above, found in cases:
        assert all(is_eligible(a.player, prizes[a.prize], above) for a in found.awards), prizes


def test_no_unrated_player_gets_more_than_the_limit(cases):
    for _, prizes, _, found in cases:
        for award in (award for award in found.awards if not award.player.rating):
            assert (award.amount or 0) <= prizes[award.prize].get("unrated_limit", 999), prizes


def test_one_prize_a_player_with_a_trophy_beside_cash_under_32b(cases):
    for _, prizes, above, found in cases:
        single = [award for award in found.awards if "stack" not in prizes[award.prize]]
        if "allocation" in above:
            single = [award for award in single if award.amount is not None]
        assert set(Counter(award.player for award in single).values()) <= {1}, prizes


def test_under_32b_nobody_gets_more_than_the_largest_prize_open_to_them():
    for _, prizes, above, found in (random_case("uschess", seed) for seed in range(300)):
        if any("unrated_limit" in prize or prize["by"] == "tpr" for prize in prizes.values()):
            continue
        for award in (award for award in found.awards if award.amount):
            own = [prize for prize in prizes.values() if is_eligible(award.player, prize, above)]
            assert award.amount <= max(amount for prize in own for amount in prize["amounts"])


def test_a_label_has_one_winner_or_a_warning(cases):
    for _, _, _, found in cases:
        given = Counter(
            (a.prize, a.label) for a in found.awards if isinstance(a.label, str) and a.label
        )
        assert set(given.values()) <= {1}
        undecided = {a.prize for a in found.awards if "undecided" in str(a.label)}
        assert undecided <= {
            f.text.values["prize"] for f in found.findings if "labels" in f.text.values
        }


def test_everything_can_be_put_into_words(cases):
    for section, prizes, above, found in cases:
        assert all(str(award.note) for award in found.awards if award.note)
        for outcome in found.outcomes:
            assert all(str(passed.reason) for passed in outcome.passed_over)
            inside = [passed.player for passed in outcome.passed_over if not passed.outside]
            assert [passed.player for passed in outcome.passed_inside] == inside
            assert outcome.awards or str(outcome.not_awarded)
        for player in section.players:
            placed = {c.prize for c in found.chances(player) if str(c.text) and c.place}
            assert placed == {name for name in prizes if is_eligible(player, prizes[name], above)}
