"""Tie-breaks worked out by hand, what a file cannot support, and the working."""

import json
import re
from fractions import Fraction

import pytest

import crosstab
from crosstab import CrosstabError
from crosstab.base.results import Kind
from crosstab.figures import standings, tie_breaks
from crosstab.rules.tie_breaks import Card, CardLine, Cards
from tests.support import containers, invented, layouts
from tests.support.masters import analysis
from tests.support.truth import of_players

# Fay leaves after two rounds with 1 point, which is 2 for her opponents. Ben wins one by forfeit.
SWISS = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd,4.Rd,Pts.
1,Ann Tate,2000,6w1,3b0,4w1,5b1,3
2,Ben Usher,1900,5b+,4w1,3b1,7w0,3
3,Cal Vane,1800,7w1,1w1,2w0,4b½,2.5
4,Dot West,1700,8b1,2b0,1b0,3w½,1.5
5,Eve Yule,1600,2w-,7b½,8w1,1w0,1.5
6,Fay Zane,1500,1b0,8w1,-0,-0,1
7,Gil Amis,1400,3b0,5w½,-1,2b1,2.5
8,Hal Bale,1300,4w0,6b0,5b0,-1,1
"""


def values(data, codes, **options):
    found = analysis(data, tie_breaks=codes, **options)
    return {player.name[:3]: list(player.tie_breaks.values()) for player in found.players}


REMARKS = {
    "text": "Final places go by points",
    "other-order": "give another order",
    "section": "does not allow",
    "unrated": "were left out, since some players are unrated",
    "undated": "does not give the event's first day",
    "games": "are in doubt",
    "no-byes": "lists games but no byes",
}


def said(data, **options):
    """The findings on tie-breaks, each under its name in REMARKS."""
    found = [
        str(one.text) for one in analysis(data, **options).findings if one.code == "tie-breaks"
    ]
    return {next(name for name in REMARKS if REMARKS[name] in text): text for text in found}


def test_16_3_the_rounds_after_a_withdrawal_are_draws_for_the_opponents():
    assert values(SWISS, "BH")["Ann"] == [2 + 2.5 + 1.5 + 1.5]


@pytest.mark.parametrize(("edition", "forfeit", "bye"), [("2024", 3, 2.5), ("2026", 1.5, 2)])
def test_16_4_the_dummy_has_ones_own_score_and_since_2026_a_ceiling(edition, forfeit, bye):
    found = values(SWISS, "BH", edition=edition)
    assert found["Ben"] == [forfeit + 1.5 + 2.5 + 2.5]
    assert found["Gil"] == [2.5 + 1.5 + bye + 3]


def test_16_5_a_cut_takes_the_loss_by_forfeit_and_not_the_weakest_opponent():
    assert values(SWISS, "BH,BH/C1")["Eve"] == [1.5 + 2.5 + 1 + 3, 2.5 + 1 + 3]


def test_each_round_brings_the_events_own_points():
    rows = [line.rsplit(",", 1)[0] for line in SWISS.splitlines()]
    totals = ["Pts.", 9, 9, 7, 4, 4, 3, 7, 3]
    table = "".join(f"{row},{total}\n" for row, total in zip(rows, totals, strict=True))
    assert values(table, "BH,PS,STD")["Ann"] == [5 + 7 + 4 + 4, 3 + 3 + 6 + 9, 3]


def test_a_bye_without_a_value_is_worth_what_the_total_leaves():
    table = SWISS.replace("5w½,-1,2b1,2.5", "5w½,bye,2b1,2")
    assert values(table, "PS,WIN")["Gil"] == [0 + 0.5 + 1 + 2, 1]


def test_the_standings_follow_the_list_and_the_printed_order_is_kept_apart():
    rows = zip(["Rank", 1, 2, 3, 5, 6, 7, 4, 8], SWISS.splitlines(), strict=True)
    table = "".join(f"{rank},{row}\n" for rank, row in rows)
    found = analysis(table, tie_breaks="de,bh-c1,DE", edition="2026")
    assert [player.standing for player in found.players] == [2, 1, 3, 5, 6, 7, 4, 8]
    assert list(found.players[0].tie_breaks) == ["DE", "BH/C1", "DE (2)"]
    assert of_players(found.event, "printed_standing")[:2] == [1, 2]
    assert "Ben Usher and Ann Tate" in said(table, tie_breaks="BH/C1")["other-order"]


@pytest.mark.parametrize(
    ("printed", "worked_out", "moved"),
    [
        ([1, 2, 3], [1, 1, 3], []),
        ([1, 1, 3], [2, 1, 3], []),
        ([1, 2, 3, 4], [2, 3, 1, 4], [2, 0, 1]),
    ],
)
def test_a_tie_in_either_order_contradicts_nothing(printed, worked_out, moved):
    assert standings.contradicted(printed, worked_out) == moved


@pytest.mark.parametrize(
    ("dates", "edition", "warned"),
    [
        ("Date : 2026/02/28 to 2026/03/02\n", "2024", False),
        ("Date : 2026/03/01 to 2026/03/02\n", "2026", False),
        ("Date : 01/05/2025\n", "2024", False),
        ("Date : 01/05/2026\n", "2026", True),  # January or May
        ("", "2026", True),
    ],
)
def test_the_edition_follows_the_first_day(dates, edition, warned):
    found = said(dates + SWISS, tie_breaks="BH")
    assert (edition in found["text"], "undated" in found) == (True, warned)


def test_no_date_is_needed_where_the_editions_agree():
    assert "undated" not in said(SWISS, tie_breaks="DE,PS")
    full = invented.swiss(16, 4, byes=0, forfeits=0, withdrawals=0)
    undated = layouts.trf(full).replace(b"042 ", b"### ").replace(b"052 ", b"### ")
    assert "undated" not in said(undated, tie_breaks="BH")


def test_10_an_unrated_player_takes_the_tie_breaks_by_rating_out_unless_a_rule_is_given():
    table = SWISS.replace("1300", "0")
    assert values(table, "ARO")["Dot"] == [None]
    assert "ARO" in said(table, tie_breaks="ARO")["unrated"]
    assert values(table, "ARO", unrated=1000)["Dot"] == [(1000 + 1900 + 2000 + 1800) / 4]
    assert values(table, "ARO", unrated="skip")["Dot"] == [1900]
    with pytest.raises(CrosstabError, match="unrated = 1400"):
        tie_breaks.keys("ARO", analysis(table), [0, 1])


@pytest.mark.parametrize(
    ("sound", "slip", "whose"),
    [("-0,-0,1", "-0,-0,1.5", "Fay Zane"), ("6w1,3b0", "6w1,3b1", "Ann Tate")],
)
def test_a_slip_in_the_games_puts_the_tie_breaks_in_doubt(sound, slip, whose):
    assert "games" not in said(SWISS, tie_breaks="BH")
    assert whose in said(SWISS.replace(sound, slip), tie_breaks="BH")["games"]


def test_a_list_of_games_says_that_it_shows_no_byes():
    event = invented.swiss(15, 4, byes=0, forfeits=0, withdrawals=0)
    assert "no-byes" in said(layouts.pgn(event), tie_breaks="BH")
    assert "no-byes" not in said(layouts.trf(event), tie_breaks="BH")


ALL_PLAY_ALL = invented.round_robin(6)
GRID = containers.csv(layouts.grid(ALL_PLAY_ALL))
NO_COLOURS = "No,Name,Rating,R1,R2\n1,Al Ek,1900,W3,D2\n2,Bo Fry,1800,W4,D1\n"
NO_COLOURS += "3,Cy Gow,1700,L1,W4\n4,Di Ho,1600,L2,L3\n"
SUMMED = "No,Name,Rtg,1,2,3,Pts\n1,Al Ek,1900,*,1.5,2,3.5\n"
SUMMED += "2,Bo Fry,1800,0.5,*,1,1.5\n3,Cy Gow,1700,0,1,*,1\n"


@pytest.mark.parametrize(
    ("data", "code", "reason"),
    [
        (NO_COLOURS, "BWG", "needs the colour"),
        (GRID, "PS", "order of the rounds"),
        (SUMMED, "WIN", "adds up several games"),
        (layouts.trf(ALL_PLAY_ALL), "BH/C1", "must not be used in a round robin"),
        (SWISS, "KS", "for round robins alone"),
        (NO_COLOURS.replace("Rating", "Board"), "ARO", "needs ratings"),
        (SWISS, "BH/C3", 'Did you mean "BH/C'),
        (SWISS, "Buchholz", 'Did you mean "BH"'),
        (SWISS, "XYZZY", "The choices are DE, WIN"),
    ],
    ids=lambda value: value[:8] if isinstance(value, str) else "file",
)
def test_what_cannot_be_worked_out_is_refused_with_the_reason(data, code, reason):
    with pytest.raises(CrosstabError, match=reason):
        analysis(data, tie_breaks=code, edition="2026")


def test_a_small_field_with_a_half_point_bye_is_a_swiss():
    event = invented.round_robin(5)
    event.rows[0][0] = invented.Entry("bye", 1)
    table = containers.csv(layouts.swiss_table(event))
    assert "for a Swiss" in said(table, tie_breaks="BH")["text"]


@pytest.mark.parametrize(
    ("event", "record", "system"),
    [
        (invented.round_robin(6), "092 Individual: Swiss-System", "Swiss"),
        (invented.round_robin(6), "192 FIDE_DUTCH_2025", "Swiss"),
        (invented.swiss(10, 4), "092 Round Robin", "round robin"),
    ],
)
def test_the_system_that_a_file_states_holds(event, record, system):
    data = re.sub(rb"(?m)^092.*", record.encode(), layouts.trf(event))
    assert f"for a {system}" in said(data, tie_breaks="SB")["text"]


def test_an_allocated_bye_that_is_worth_a_draw_is_no_elective_absence():
    event = invented.swiss(9, 3, byes=0, forfeits=0, withdrawals=0)
    found = analysis(b"162  P 0.5\n" + layouts.trf(event), tie_breaks="REP")
    assert {player.tie_breaks["REP"] for player in found.players} == {3}


def test_fore_buchholz_draws_no_round_but_the_last_of_the_event():
    data = layouts.trf(invented.swiss(10, 3)).replace(b"XXR 3", b"XXR 5")
    assert values(data, "FB") == values(data, "BH")


def test_a_limit_of_koya_needs_no_sign():
    data = layouts.trf(invented.round_robin(7))
    assert values(data, "KS/L1") == values(data, "KS/L+1") != values(data, "KS")


MINOR = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.
1,Al Ek,1500,4w1,2w0,3b1,2
2,Bo Fry,1400,3w0,1b1,4w1,2
3,Cy Gow,1300,2b1,4b0,1w0,1
4,Di Ho,1200,1b0,3w1,2b0,1
"""


def minor(**options):
    events = crosstab.read(f"Open\n{SWISS}\nMinor\n{MINOR}".encode())
    found = json.loads(crosstab.analyse(events, edition="2026", **options).render("json"))
    section = found["events"][1]
    return section, [one["message"] for one in section["findings"] if one["severity"] == "warning"]


def test_a_section_that_is_a_round_robin_goes_without_buchholz():
    section, (warning,) = minor(tie_breaks="BH,DE")
    places = {one["name"]: (one["standing"], one["tie_breaks"]["BH"]) for one in section["players"]}
    assert (places["Bo Fry"], places["Al Ek"]) == ((1, None), (2, None))
    assert "does not allow BH here" in warning


def test_so_does_a_prize_in_that_section():
    prize = {"name": "Main", "by": "points", "ties": ["BH", "DE"]}
    section, (warning,) = minor(prizes={"prize": [prize]})
    assert [award["player"] for award in section["awards"]] == ["Bo Fry"]
    assert warning.startswith("Main: this section is a round robin")


@pytest.mark.parametrize("codes", ["BH", "PTS"])
def test_a_list_that_parts_nobody_does_not_pass_for_a_known_order(codes):
    _, warnings = minor(tie_breaks=codes, prizes={"prize": [{"name": "Main", "by": "standing"}]})
    assert any("does not show the order of Al Ek and Bo Fry" in one for one in warnings)


def test_points_may_head_the_list():
    table = crosstab.analyse(crosstab.read(SWISS.encode()), tie_breaks="points,BH").render("table")
    assert b"By points, then BH." in table


def test_a_refusal_names_the_file():
    with pytest.raises(CrosstabError, match=r"^event: The tie-break KS"):
        analysis(SWISS, tie_breaks="KS")


def test_a_grid_gives_what_the_rounds_give():
    def by_points(data):
        return sorted(values(data, "DE,SB,KS,WON").values())

    assert by_points(GRID) == by_points(layouts.trf(ALL_PLAY_ALL))
    assert values(SUMMED, "SB")["Al "] == [1.5 * 1.5 + 2 * 1]


def test_a_prize_goes_by_the_encounters_of_those_level_for_it():
    found = analysis(SWISS)
    keys = tie_breaks.keys("DE", found, [0, 2])
    assert keys[2] > keys[0]
    assert len(set(tie_breaks.keys("DE", found, [0, 1]).values())) == 1


@pytest.mark.parametrize(
    ("at", "code", "parts"),
    [
        (0, "BH/C1", ["2 + 2.5 + 1.5 = 6", "cut: 1.5 in round 3", "by Fay Zane count as draws"]),
        (1, "SB", ["1.5 + 1.5 + 2.5 + 0 = 5.5", "dummy (C.07 16.4): 1.5 in round 1"]),
        (0, "ARO", ["(1500 + 1800 + 1700 + 1600) ÷ 4 = 1650"]),
        (1, "WON", ["2, in rounds 2 and 3"]),
        (2, "DE", ["1st of the 2 who were level: 1 against Gil Amis"]),
        (0, "DE", ["does not part the 2 who were level: met none"]),
    ],
)
def test_the_working(at, code, parts):
    found = analysis(SWISS, tie_breaks=code)
    working = str(tie_breaks.working(code, found, found.players[at]))
    assert all(part in working for part in parts), working


def test_16_3_a_bye_before_a_forfeit_is_a_draw_only_while_the_forfeit_is_no_game():
    lines = [
        CardLine(1, 1, Kind.PLAYED, Fraction(1)),
        CardLine(2, None, Kind.BYE, Fraction(0)),
        CardLine(3, 2, Kind.FORFEIT, Fraction(0)),
    ]
    cards = Cards([Card(lines, 1, None, {})], 3, round_robin=False, edition="2026")
    assert cards.adjusted_score(0) == 1.5
    assert cards.with_forfeits_played.adjusted_score(0) == 1
