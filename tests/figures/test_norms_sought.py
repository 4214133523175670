"""When norms are sought, and the rules that need a whole file."""

import pytest

from crosstab.base.words import LIBRARY, worded
from crosstab.figures.norms import NormField
from tests.support import invented, layouts, masters

STRONG = layouts.trf(invented.swiss(masters.field(30, 1), 9, 1))


def why_not(found):
    return [worded(one.text, LIBRARY) for one in found.findings if one.code == "norms-not-sought"]


def has_norms(found):
    return any(player.norms for player in found.players)


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ("122 15 minutes + 10 seconds", "a rapid event"),
        ("222 40/900+5:300+5", "a rapid event"),
        ("222 3600+30", "90 minutes for 60 moves, and a norm needs 120"),
    ],
)
def test_1_1_3_a_fast_rate_of_play_rules_norms_out(record, reason):
    found = masters.analysis(f"{record}\n".encode() + STRONG)
    assert not has_norms(found)
    assert reason in why_not(found)[0]


def test_1_1_3_ninety_minutes_and_thirty_seconds_will_do():
    found = masters.analysis(b"222 5400+30\n" + STRONG)
    assert has_norms(found) and not why_not(found)


def test_a_rate_of_play_that_the_user_overrules_is_to_be_confirmed():
    found = masters.analysis(b"222 900+10\n" + STRONG, time_control="standard")
    assert {n.status for p in found.players for n in p.norms} == {"confirm", "missed"}


def test_a_short_event_is_told_why_only_if_it_is_strong():
    strong = masters.analysis(layouts.trf(invented.swiss(masters.field(30, 1), 7)))
    assert "7 rounds, and a norm needs 9" in why_not(strong)[0]
    amateurs = invented.swiss(invented.people(30, mean=1500), 7)
    assert not why_not(masters.analysis(layouts.trf(amateurs)))


def test_the_sieve_loses_no_norm():
    events = [
        invented.swiss(masters.field(25, seed, unrated=2), 9 + seed % 3, seed, forfeits=0.1)
        for seed in range(6)
    ]
    events += [invented.round_robin(masters.field(6, seed), 2, seed) for seed in range(4)]
    made = 0
    for found in masters.analyses(map(layouts.trf, events)):
        field = NormField(found.event)
        for player in found.players:
            games, setting = field.games(player.at), field.setting(player.at)
            titles = field.open_to(player.at) if games else []
            every = [field.assess(player.at, title, games, setting) for title in titles]
            standing = [norm.title for norm in every if norm.status != "missed"]
            assert standing == [norm.title for norm in player.norms if norm.status != "missed"]
            made += len(standing)
    assert made > 10


def two_games(own, first, second, above="", result="1", born=1990):
    """Ada beats two opponents; `result` is that of the first game."""
    lines = [
        (1, "Aldane, Ada", own, born, f"   2 w {result}     3 b 1"),
        (2, "Brisko, Bo", first, 1990, f"   1 b {'L' if result == 'W' else 0}"),
        (3, "Corvath, Cyr", second, 1990, "0000 - Z     1 w 0"),
    ]
    trf = above + "".join(
        f"001 {number:4} m    {name:33} {rating} NOR {'':11} {year}/01/01 {'':9}  {games}\n"
        for number, name, rating, year, games in lines
    )
    return masters.analysis(trf).players[0]


def test_rapid_7_3_1_a_gap_of_600_points_is_not_rated_but_counts_in_the_tpr():
    standard, rapid = (two_games(2610, 2010, 2610, above) for above in ("", "222 900+10\n"))
    assert (standard.w_we, rapid.w_we) == (0.08 + 0.5, 0.5)
    assert standard.tpr == rapid.tpr == 2310 + 800


def test_b02_5_1_a_game_of_under_one_move_is_not_rated_but_counts_in_the_tpr():
    player = two_games(2000, 1800, 2000, result="W")
    assert (player.rated_games, player.w_we, player.tpr) == (1, 0.5, 1900 + 800)


def test_b02_8_3_3_a_junior_has_k_40_though_the_month_is_unclear():
    assert two_games(2000, 1800, 2000, "042 01/05/2026\n", born=2008).k == 40
    assert two_games(2000, 1800, 2000, "042 01/05/2026\n", born=2007).k == 20


@pytest.mark.parametrize(("year", "is_sought"), [(b"2025", False), (b"2026", True)])
def test_45_minutes_and_30_seconds_will_do_from_2026_if_fide_approves(year, is_sought):
    found = masters.analysis(b"222 2700+30\n" + STRONG.replace(b"2025/", year + b"/"))
    assert has_norms(found) == is_sought
    assert "met" not in {norm.status for player in found.players for norm in player.norms}


def test_1_4_2_an_adjudicated_game_is_left_out():
    data = layouts.pgn(invented.round_robin(masters.field(10, 1), forfeits=0))
    data = data.replace(b'[Round "1', b'[Termination "adjudication"]\n[Round "1')
    field = NormField(masters.analysis(data).event)
    assert [game.round for game in field.games(0)] == list(range(2, 10))
