"""Who counts as an entrant of a prize, by what the file says of them."""

import pytest

from crosstab.base.findings import Refusal
from crosstab.base.results import DRAW, LOSS, Kind
from crosstab.event.model import Game
from tests.support import containers
from tests.support.analysed import CLUB, EIGHT
from tests.support.small import rows
from tests.support.standings import by_points, decided, paid, sections_of, standings, warnings


def judged(players, *prizes, **keys):
    return decided(standings(*players), *prizes, **keys)[0]


def with_bye(halves):
    return {
        "rounds": [
            Game(1, 0, Kind.FORFEIT, 2, "", "", False),
            Game(3, None, Kind.BYE, halves, "", "", False),
        ]
    }


def test_whoever_was_never_paired_is_no_entrant():
    half_bye = Game(1, None, Kind.BYE, DRAW, "", "", False)
    players = [("Al", 3, 1800), ("Bo", 0.5, 1400, {"rounds": [half_bye]})]
    prizes = by_points("Main", 100, 50), by_points("Two", 10, min_entrants=2, stack=True)
    found = judged(players, *prizes, based_on=2)
    assert paid(found) == {"Al": 50}
    assert str(found.outcomes[0].passed_over[0].reason) == "never paired"


@pytest.mark.parametrize(
    ("halves", "keys", "winner"),
    [
        (LOSS, {}, "Bo"),
        (LOSS, {"require": []}, "Al"),
        (DRAW, {}, "Al"),
        (DRAW, {"require": "no-withdrawal"}, "Al"),
    ],
)
def test_under_us_chess_rules_whoever_withdrew_takes_no_prize(halves, keys, winner):
    players = [("Al", 2, 1800, with_bye(halves)), ("Bo", 1, 1400)]
    assert paid(judged(players, by_points("P", 40, **keys), allocation="uschess")) == {winner: 40}


@pytest.mark.parametrize(
    ("amount", "keys", "expected"), [(600, {}, 300), (500, {}, 50), (600, {"guaranteed": "0%"}, 60)]
)
def test_a_large_us_chess_fund_shrinks_by_half_at_most(amount, keys, expected):
    above = {"allocation": "uschess", "based_on": 10, **keys}
    assert paid(judged([("Al", 2, 1800)], by_points("P", amount), **above)) == {"Al": expected}


def test_ages_go_by_the_year():
    players = [(str(born), 3, 1500, {"born": born}) for born in (1966, 1967, 2015, 2016)]
    prizes = by_points("U10", 10, age_under=10), by_points("S60", 60, age_from=60)
    assert paid(judged(players, *prizes, year=2026)) == {"2016": 10, "1966": 60}
    with pytest.raises(Refusal, match="has no date"):
        judged(players, *prizes)
    dated = sections_of(b"Date : 2022/05/01\n" + EIGHT)
    assert paid(*decided(dated, prizes[0])) == {"Eve Usher": 10}


def test_equal_ratings_stay_in_one_rating_group():
    ratings = [2000, 1900, 1700, 1700, 1600, 1500, None]
    players = [(f"P{n}", 9 - n, rating) for n, rating in enumerate(ratings)]
    found = judged(players, by_points("R", 10, rating_groups=2))
    assert [(str(one.name), one.category) for one in found.outcomes] == [
        ("R (1700 and over)", [0, 1, 2, 3]),
        ("R (Under 1700)", [4, 5]),
    ]
    let_in = judged(players, by_points("R", 10, rating_groups=2, unrated_players=True))
    assert [one.category for one in let_in.outcomes] == [[0, 1, 2, 3], [4, 5, 6]]
    few = judged(players[2:4], by_points("R", 10, rating_groups=2))
    assert "too few different ratings" in warnings(few, "prize-value")[0]


def test_a_prize_for_all_comes_on_top_and_leaves_nothing_over():
    players = [("Al", 4, 1500), ("Bo", 3, 1500), ("Cy", 2, 1500)]
    merit = {"name": "Merit", "places": "all", "min_points": 3, "amounts": [5]}
    found = judged(players, by_points("Main", 100), merit)
    assert (paid(found), found.fund, found.findings) == ({"Al": 105, "Bo": 5}, 110, [])
    with pytest.raises(Refusal, match="one amount"):
        judged(players, merit | {"amounts": [5, 3]})


@pytest.mark.parametrize("keys", [{}, {"allocation": "uschess"}])
def test_a_limit_may_be_a_share(keys):
    players, prize = (
        [("Al", 4, None), ("Bo", 4, 1500)],
        by_points("P", 100, 20, unrated_limit="50%"),
    )
    assert paid(judged(players, prize, **keys)) == {"Al": 30, "Bo": 90}


def test_a_tie_across_sections_may_go_to_the_stronger():
    sections = sections_of(containers.xlsx(rows(EIGHT.decode()), Major=rows(CLUB.decode())))
    prize = by_points("P", 10, section="all", only=["Gil West", "Cy Lund"], ties="higher-section")
    assert [paid(found) for found in decided(sections, prize)] == [{}, {"Cy Lund": 10}]


def test_an_age_group_is_one_however_it_is_typed():
    table = EIGHT.replace(b"Quay,U14", b"Quay,U-14").replace(b"mill,U18", b"mill,u 18")
    (found,) = decided(sections_of(table), by_points("G", 10, per="Typ"))
    assert [str(outcome.name) for outcome in found.outcomes] == ["G (U14)", "G (U18)"]


def test_an_empty_federation_is_not_foreign():
    players = [
        (name, 3 - n, 1500, {"federation": own})
        for n, (name, own) in enumerate([("Al", None), ("Bo", "SWE"), ("Cy", None)])
    ]
    found = judged(players, by_points("Foreign", 10, where_not={"federation": "NOR"}))
    assert paid(found) == {"Bo": 10}
    assert "that of Al, who" in warnings(found, "prize-value")[-1]


def test_an_exact_name_means_that_player_alone():
    players = [("Lin Yao", 3, 1500), ("Yao Lin", 2, 1500), ("Al", 1, 1500)]
    assert paid(judged(players, by_points("P", 10), exclude="Yao Lin")) == {"Lin Yao": 10}
    assert paid(judged(players[::2], by_points("P", 10), exclude="Yao Lin")) == {"Al": 10}


def test_titles_can_be_shut_out_where_nobody_has_one():
    found = judged([("Al", 3, 1500)], by_points("P", 10, where_not={"title": ["GM", "IM"]}))
    assert (paid(found), found.findings) == ({"Al": 10}, [])


def test_a_player_who_lacks_the_bands_rating_is_not_called_unrated():
    table = b"No.,Name,FIDE,Nat. rating,1.Rd,Pts.\n1,Al,1700,,2w1,1\n2,Bo,1600,1550,1b0,0\n"
    (found,) = decided(
        sections_of(table), by_points("P", 5, rating_under=1800, rating="Nat. rating")
    )
    assert str(found.outcomes[0].passed_over[0].reason) == "no rating under Nat. rating"
    assert str(found.awards[0].band_rating) == "rated 1550 (Nat. rating)"


# Di beat Al and left. With her games Bo wins with 2; without them, Al has 1½ and Bo 1.
LEFT_EARLY = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.
1,Al,2000,4w0,2b½,3w1,1.5
2,Bo,1900,3w½,1w½,4b+,2
3,Cy,1800,2b½,4w+,1b0,1.5
4,Di,1700,1b1,3b-,2w-,1
""".encode()


def test_a_round_robin_that_hangs_on_an_early_leaver_is_warned_of():
    (found,) = decided(sections_of(LEFT_EARLY), by_points("First", 10))
    (warning,) = warnings(found, "winner-depends")
    assert "Di played under half" in warning
    assert "to Al, not to Bo" in warning
    assert not decided(sections_of(LEFT_EARLY), by_points("First", 10, settled=True))[0].findings
