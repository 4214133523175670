"""Hort, labels, limits, and a fund that shrinks."""

import pytest

from tests.support.standings import by_points, decided, labels, notes, paid, standings, warnings

SIX = [("Al", 8, 2400), ("Bo", 8, 2300), ("Cy", 7.5, 2200)]
SIX += [("Di", 7, 2100), ("Ed", 7, 2000), ("Fi", 7, 1700), ("Gil", 6, 1600)]
AMOUNTS = (100, 80, 60, 40, 20, 10)
TOP = {"Al": 95, "Bo": 85, "Cy": 60}


def judged(*prizes, rows=SIX, order_known=True, **keys):
    return decided(standings(*rows, order_known=order_known), *prizes, currency="€", **keys)[0]


def test_hort_pays_the_published_example():
    found = judged(by_points("Main", *AMOUNTS, sharing="hort"))
    assert paid(found) == TOP | {"Di": 31.66, "Ed": 21.66, "Fi": 16.66}
    assert [award.place for award in found.awards] == [1, 2, 3, 4, 5, 6]
    assert notes(found)["Di"] == (
        "€20 kept, which is half of €40, plus €11.66 from the pool, "
        "which is half of €40 + €20 + €10 shared by 3"
    )
    assert (notes(found)["Cy"], found.findings) == ("", [])
    assert "Hort system" in str(found.rule)


@pytest.mark.parametrize(
    ("sharing", "rest"),
    [("hort", {"Di": 30, "Ed": 20, "Fi": 10}), ("hort-places", {"Di": 35, "Ed": 25})],
)
def test_who_shares_when_more_are_level_than_there_are_places(sharing, rest):
    assert paid(judged(by_points("Main", *AMOUNTS[:5], sharing=sharing))) == TOP | rest


@pytest.mark.parametrize(
    ("amount", "rest"),
    [
        (16, {"Di": 31.66, "Ed": 21.66, "Fi": 16.66, "Gil": 16}),
        (17, {"Di": 35, "Ed": 25, "Fi": 17, "Gil": 10}),
    ],
)
def test_a_player_takes_the_larger_of_their_hort_sum_and_another_prize(amount, rest):
    main = by_points("Main", *AMOUNTS, sharing="hort")
    assert paid(judged(main, by_points("U1800", amount, rating_under=1800))) == TOP | rest


def test_a_prizes_ties_give_the_order_for_hort_and_do_not_end_the_sharing():
    found = judged(by_points("Main", 100, 80, sharing="hort", ties=["lower-rating"]))
    assert paid(found) == {"Bo": 95, "Al": 85}


def test_hort_without_an_order_shares_equally_and_says_so():
    found = judged(by_points("Main", 100, 80, 60, sharing="hort"), order_known=False)
    assert paid(found) == {"Al": 90, "Bo": 90, "Cy": 60}
    assert ["order of Al and Bo" in text for text in warnings(found, "order-unknown")] == [True]
    level = judged(by_points("Main", 90, 90, sharing="hort"), order_known=False)
    assert not level.findings


def test_a_cup_goes_by_the_standings_while_the_money_is_split():
    found = judged(by_points("Main", 100, 80, labels=["cup"]))
    assert (paid(found), labels(found)) == ({"Al": 90, "Bo": 90}, {"Al": "cup"})
    assert not found.findings


def test_whoever_loses_a_cup_on_tie_break_is_free_for_another():
    cup, band = (
        by_points("Open", labels=["cup"]),
        by_points("B", labels=["medal"], rating_under=2350),
    )
    found = judged(cup, band)
    assert labels(found) == {"Al": "cup", "Bo": "medal"}
    assert [passed.player.name for passed in found.outcomes[0].passed_over] == ["Bo"]


def test_a_cup_that_its_leader_leaves_for_more_money_is_warned_of():
    main = by_points("Main", 100, 80, labels=["cup"])
    found = judged(main, by_points("Top", 120, rating_from=2350))
    assert labels(found) == {"Bo": "cup"}
    assert "Al leads the tie" in warnings(found, "prize-label")[0]
    assert not judged(main, by_points("Band", 120, rating_under=2350)).findings


def test_a_cup_that_nothing_decides_is_warned_of():
    cup = by_points("Main", 100, labels=["cup"])
    unknown = judged(cup, order_known=False)
    assert labels(unknown) == dict.fromkeys(["Al", "Bo"], "cup (undecided)")
    assert "tie_breaks" in warnings(unknown, "order-unknown")[0]
    tied = judged(cup, rows=[SIX[0], (*SIX[1], {"standing": 1})])
    assert "nothing parts Al and Bo" in warnings(tied, "prize-label")[0]
    assert not judged(by_points("Main", labels=["book", "book"]), order_known=False).findings


@pytest.mark.parametrize(
    ("keys", "is_warned"),
    [
        ({"by": "standing"}, True),
        ({"ties": ["standing"]}, True),
        ({"exclude_top": 1}, True),
        ({}, False),
        ({"exclude_top": 2}, False),
        ({"by": "standing", "rating_under": 2250}, False),
    ],
)
def test_a_warning_comes_exactly_where_a_place_hangs_on_the_unknown_order(keys, is_warned):
    prize = by_points("Main", 100) | keys
    assert bool(warnings(judged(prize, order_known=False), "order-unknown")) == is_warned
    assert not judged(prize).findings


UNRATED_FIRST = [("Al", 5, None), ("Bo", 4, 1500), ("Cy", 3, 1400)]


@pytest.mark.parametrize(
    ("amounts", "expected"),
    [
        ((100, 50), {"Al": 40, "Bo": 100, "Cy": 10}),
        ((100,), {"Al": 40, "Bo": 60}),
        ((30,), {"Al": 30}),
    ],
)
def test_what_is_over_an_unrated_players_limit_passes_to_the_next(amounts, expected):
    found = judged(by_points("Main", *amounts, unrated_limit=40), rows=UNRATED_FIRST)
    assert (paid(found), found.findings) == (expected, [])


def test_in_a_tie_the_others_are_the_next():
    rows = [("Al", 5, None), ("Bo", 5, 1500), ("Cy", 3, 1400)]
    found = judged(by_points("Main", 100, 50, 20, unrated_limit=60), rows=rows)
    assert paid(found) == {"Al": 60, "Bo": 90, "Cy": 20}
    assert notes(found) == {
        "Al": "€100 + €50 shared by 2; €75 cut to €60, the limit for an unrated player",
        "Bo": "€100 + €50 shared by 2; plus €15 over an unrated player's limit",
        "Cy": "",
    }


def test_an_unrated_player_weighs_the_limit_against_another_prize():
    main, own = by_points("Main", 100, unrated_limit=40), by_points("U", 45, unrated_players="only")
    assert paid(judged(main, own, rows=UNRATED_FIRST)) == {"Al": 45, "Bo": 100}


def test_a_rest_that_nobody_can_take_is_not_awarded():
    found = judged(by_points("Main", 100, unrated_limit=40), rows=UNRATED_FIRST[:1])
    assert (found.paid, found.not_awarded, found.left_by_rounding) == (40, 60, 0)


@pytest.mark.parametrize(
    ("keys", "first", "said"),
    [
        ({"based_on": 7}, 300, ""),
        ({"based_on": 21}, 100, "7/21 of each amount"),
        ({"based_on": 21, "guaranteed": "50%"}, 150, "guaranteed 50%"),
        ({"based_on": 10, "guaranteed": "50%"}, 210, "7/10 of each amount"),
    ],
)
def test_the_fund_shrinks_with_the_entry(keys, first, said):
    found = judged({"name": "Main", "by": "standing", "amounts": [300]}, **keys)
    assert (paid(found), found.fund) == ({"Al": first}, first)
    assert said in str(found.rule)
    assert bool(warnings(found, "prize-fund")) == bool(said)


def test_amounts_are_rounded_down_to_a_multiple_at_the_end():
    found = judged(by_points("Main", *AMOUNTS), round_to=5)
    assert paid(found) == {"Al": 90, "Bo": 90, "Cy": 60, "Di": 20, "Ed": 20, "Fi": 20}
    assert found.left_by_rounding == 10
    assert notes(found)["Di"] == "€40 + €20 + €10 shared by 3; €23.33 rounded down"


def test_a_pooled_sum_is_spelt_out():
    found = judged(by_points("Main", 100, 50), by_points("B", 80, rating_under=2350))
    assert notes(found)["Al"].endswith("worse off for a prize: €100 + €80 shared by 2")


def test_the_treasurer_has_one_line_for_each_person():
    youngest = by_points("Extra", 5, stack=True, only=["Cy", "Di"])
    found = judged(by_points("Main", 100, 80, 60, places=4), youngest, rows=SIX[::-1])
    lines = [(p.player.name, [a.prize for a in p.awards], p.total) for p in found.payees]
    assert lines == [("Al", ["Main"], 90), ("Bo", ["Main"], 90), ("Cy", ["Main", "Extra"], 65)]


def test_a_player_is_told_where_they_stand_in_each_prize_open_to_them():
    sections = standings(*SIX)
    prizes = [
        by_points("Main", 100, 80),
        by_points("U2350", 50, rating_under=2350, min_points=7),
        by_points("U1650", 20, rating_under=1650),
    ]
    (found,) = decided(sections, *prizes)
    told = {
        player.name: [f"{chance.prize}: {chance.text}" for chance in found.chances(player)]
        for player in sections[0].players
    }
    assert told["Bo"] == ["Main: 1st of 7", "U2350: 1st of 5; takes 1st place in Main, worth more"]
    assert told["Ed"] == [
        "Main: 4th of 7, 1 point behind the last winner",
        "U2350: 3rd of 5, ½ point behind the last winner",
    ]
    assert told["Gil"][1:] == ["U2350: not eligible: 6 points, 7 needed", "U1650: 1st of 1"]
    nearest, more = found.nearest(sections[0].players[-1], 1)
    assert ([chance.prize for chance in nearest], more) == (["Main"], 1)
