"""What each key of a prize does, and what is said of those who do not win."""

import pytest

import crosstab
from crosstab.base.findings import CrosstabError
from tests.support import containers, invented, layouts
from tests.support.analysed import (
    CLUB,
    EIGHT,
    SHORT,
    awards,
    events_of,
    prize_file,
    report,
    said,
    solo,
)

MAIN = {"name": "Main", "by": "points"}


def judged(table=EIGHT, **keys):
    return report(table, prizes=prize_file({"name": "P", **keys}))


def winners(table=EIGHT, **keys):
    return [award["player"].split()[0] for award in judged(table, **keys)["awards"]]


def paid(*prizes, table=EIGHT):
    found = awards(report(table, prizes=prize_file(*prizes)))
    return {(prize, place, name.split()[0], amount) for prize, place, name, amount in found}


def reasons(event, prize=0):
    return {p["player"].split()[0]: p["reason"] for p in event["prizes"][prize]["passed_over"]}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"by": "tpr", "places": 4}, "Ann Gil Dot Cal"),
        ({"by": "linear", "places": 2}, "Ann Gil"),
        ({"by": "gain", "places": 3}, "Ann Lu Gil"),
        ({"by": "w-we"}, "Lu"),
        ({"by": "standing", "places": 3}, "Ann Eve Cal"),
        ({"by": "upset"}, "Lu"),
        ({"by": "upset", "places": 3}, "Lu"),  # a win by or against the unrated is no upset
        ({"by": "upset", "min_gap": 500}, "Lu"),
        ({"by": "upset", "min_gap": 501}, ""),
        ({"rating_under": 1800}, "Dot"),
        ({"rating_from": 1800, "rating_under": 2100}, "Gil"),
        ({"by": "points", "rating_under": 1800}, "Cal"),
        ({"by": "points", "rating_under": 1800, "unrated_players": True}, "Eve Cal"),
        ({"by": "standing", "places": 2, "unrated_players": False}, "Ann Cal"),
        ({"unrated_players": "only", "places": 2}, "Eve"),
        ({"where": {"sex": "F"}, "places": 2}, "Ann Dot"),
        ({"where": {"club": "MILL"}, "places": 2}, "Ann Cal"),
        ({"where": {"typ": ["u14", "U18"], "sex": "m"}}, "Cal"),
        ({"born_from": 2008}, "Cal"),
        ({"born_until": 1959}, "Rob"),
        ({"born_from": 2011, "born_until": 2011}, "Lu"),
        ({"per": "Typ"}, "Lu Dot"),
        ({"per": "club", "exclude_top": 1}, "Cal Gil"),
        ({"exclude": ["tate, ann"]}, "Gil"),
        ({"exclude_top": 4}, "Dot"),
        ({"rating_under": 1800, "min_entrants": 4}, "Dot"),
        ({"rating_under": 1800, "min_entrants": 5}, ""),
        ({"per": "club", "min_entrants": 4}, "Ann"),
        ({"by": "points", "exclude_top": 1, "ties": ["tpr"]}, "Gil"),
        ({"by": "points", "exclude_top": 1, "ties": ["lower-rating"], "places": 3}, "Cal Gil Eve"),
        ({"by": "points", "exclude_top": 1, "ties": ["more-games", "standing"]}, "Eve"),
    ],
)
def test_who_wins(keys, expected):
    assert winners(**keys) == expected.split()


def test_games_are_needed_for_performances_only_unless_the_prize_says():
    assert winners(SHORT, rating_under=1700) == []
    assert winners(SHORT, rating_under=1700, min_games=1) == ["Di"]
    assert winners(SHORT, rating_under=1700, by="points") == ["Di"]
    assert winners(SHORT, rating_under=1700, by="points", min_games="40%") == []
    assert winners(SHORT, by="upset", min_games=2) == ["Jon"]


def test_more_games_break_a_tie():
    assert winners(CLUB, by="points", exclude_top=1) == ["Mo"]
    assert winners(CLUB, by="points", exclude_top=4, ties=["more-games"]) == ["Bo", "Jo"]


def test_requirements():
    last = judged(CLUB, require=["last-round"])
    assert (awards(last)[0][2], reasons(last)["Ada"]) == ("Cy Lund", "did not play the last round")
    assert reasons(judged(CLUB, require="no-forfeit-loss")) == {"Ada": "lost a game by forfeit"}


def test_a_table_without_rounds_cannot_show_the_last_round():
    grid = containers.csv(layouts.grid(invented.round_robin()))
    assert said(judged(grid, require=["last-round"]), "prize-last-round")


def test_before_the_last_round_ends_it_is_a_rehearsal():
    table = layouts.trf(invented.swiss(20, 5, unfinished=1, byes=0, withdrawals=0))
    event = judged(table, require=["last-round"])
    assert event["provisional"]
    assert event["awards"]


def test_a_draw_counts_half_the_gap():
    table = solo(1500, [(1600, 1), (1900, 0.5)])
    assert winners(table, by="upset", min_gap=101) == []
    assert winners(table, by="upset", min_gap=200, draws=True) == ["Hero"]
    assert winners(table, by="upset", min_gap=201, draws=True) == []


def test_a_title_in_the_name_is_a_column_too():
    assert winners(EIGHT.replace(b"Gil West", b"FM Gil West"), where={"title": "fm"}) == ["Gil"]


def test_a_header_means_that_column_alone():
    names = [line.split(",")[1] for line in EIGHT.decode().splitlines()[1:]]
    listed = "Name,Team\n" + "".join(f"{n},{'Reds' if n < 'E' else 'Blues'}\n" for n in names)
    events = crosstab.read(EIGHT, players=listed.encode())
    assert [award[0] for award in awards(judged(events, per="Team"))] == ["P (Blues)", "P (Reds)"]


def test_a_tie_is_shared_and_rounded_down():
    event = report(EIGHT, prizes=prize_file(MAIN | {"amounts": [200, 100]}))
    assert [award[1::2] for award in awards(event)] == [(1, 200), *[(2, 33.33)] * 3]
    assert (event["money"]["paid"], event["money"]["left_by_rounding"]) == (299.99, 0.01)


def test_the_larger_prize_counts():
    band = {"name": "U1800", "by": "points", "rating_under": 1800, "amounts": [80]}
    assert paid(MAIN | {"amounts": [200, 100, 50]}, band) == {
        ("Main", 1, "Ann", 200),
        ("U1800", 1, "Cal", 80),
        ("Main", 2, "Eve", 75),
        ("Main", 2, "Gil", 75),
    }


def test_nobody_is_worse_off_for_a_prize():
    band = {"name": "U1800", "by": "points", "rating_under": 1800, "amounts": [60]}
    assert paid(MAIN | {"amounts": [200, 100, 50]}, band) == {
        ("Main", 1, "Ann", 200),
        ("U1800", 1, "Cal", 70),
        ("Main", 2, "Eve", 70),
        ("Main", 2, "Gil", 70),
    }


def test_only_those_who_tied_are_pooled():
    """Cal left two ties. Gil was in one of them, and has no claim on the other."""
    small = {"name": "Small", "by": "points", "exclude": ["Ann Tate", "Eve Usher"], "amounts": [66]}
    found = paid(
        {"name": "Cal's", "where": {"Born": 2008}, "amounts": [40]},
        small,
        MAIN | {"exclude": ["Ann Tate", "Gil West"], "amounts": [64]},
    )
    # Gil's 66 and Cal's 40 make 53 each; then Eve's 64 and Cal's 53 make 58.50 each.
    assert {award[2:] for award in found} == {("Gil", 53), ("Cal", 58.5), ("Eve", 58.5)}


def test_between_equal_offers_the_earlier_prize_comes_first():
    best = {"name": "Best", "by": "tpr"}
    assert paid(best, MAIN | {"by": "standing"}) == {
        ("Best", 1, "Ann", None),
        ("Main", 1, "Eve", None),
    }


def test_a_stacked_prize_comes_on_top():
    found = paid(MAIN | {"amounts": [200]}, {"name": "Best", "stack": True, "amounts": [300]})
    assert found == {("Main", 1, "Ann", 200), ("Best", 1, "Ann", 300)}


def test_labels_go_with_places():
    event = judged(amounts=[50], labels=["cup", "medal"])
    assert [(a["amount"], a["label"]) for a in event["awards"]] == [(50, "cup"), (None, "medal")]


def test_getting_less_than_somebody_beaten_is_warned_of():
    (message,) = said(judged(amounts=[50, 100]), "prize-inversion")
    assert "Ann Tate gets 50, but is ahead of Gil West" in message
    assert not said(judged(amounts=[100, 50]), "prize-inversion")


def test_everyone_passed_over_has_a_reason():
    band = {"name": "Band", "by": "points", "rating_under": 2200, "ties": ["tpr"], "amounts": [9]}
    event = report(EIGHT, prizes=prize_file(MAIN | {"amounts": [200]}, band))
    assert reasons(event, 1) == {
        "Ann": "takes 1st place in Main, worth more",
        "Cal": "loses the tie-break: TPR",
        "Eve": "unrated",
    }
    assert event["prizes"][1]["next_in_line"] == ["Cal Vane"]
    assert reasons(report(SHORT)) == {"Di": "1 game, 3 needed"}


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"rating_from": 2500}, "nobody is in this category"),
        ({"min_entrants": 9}, "8 entrants, 9 needed"),
        ({"min_games": 4}, "3 games, 4 needed"),
        ({"rating_from": 2100}, "takes another prize"),
        ({"rating_from": 1900, "amounts": [5, 0]}, "Only 1 of 2 places"),
    ],
)
def test_a_prize_that_is_not_awarded_says_why(keys, why):
    prizes = prize_file(MAIN | {"amounts": [100]}, {"name": "P", "amounts": [5]} | keys)
    event = report(EIGHT, prizes=prizes)
    assert why in event["prizes"][1]["why_not_awarded"]
    assert event["money"]["paid"] + event["money"]["not_awarded"] == 105


def test_a_value_that_nobody_has_is_a_warning_with_those_found():
    (message,) = said(judged(where={"Typ": "U16"}), "prize-value")
    assert '"U16"' in message
    assert "U14 and U18" in message


def test_an_unknown_year_of_birth_is_a_warning():
    assert "Bea Amis" in said(judged(born_from=2000), "prize-born")[0]


def test_bands_need_no_file():
    assert [award[::2] for award in awards(report(EIGHT, bands=[1800, 1500]))] == [
        ("Best performance", "Ann Tate"),
        ("1800 and over", "Gil West"),
        ("1500 to 1799", "Dot Yule"),
        ("Under 1500", "Lu Zane"),
    ]


def sheet(table):
    return [line.split(",") for line in table.decode().splitlines()]


SECTIONS = containers.xlsx(sheet(EIGHT), Minor=sheet(CLUB))


def test_a_prize_is_given_in_each_section_unless_it_names_one():
    prizes = prize_file({"name": "All"}, {"name": "One", "section": "minor"})
    found = [[award[::2] for award in awards(e)] for e in events_of(SECTIONS, prizes=prizes)]
    assert found == [[("All", "Ann Tate")], [("All", "Ada Voss"), ("One", "Cy Lund")]]


@pytest.mark.parametrize(
    "keys", [{"where": {"sex": "w"}}, {"per": "Typ"}, {"born_from": 2000}], ids=str
)
def test_a_column_need_only_be_in_one_section(keys):
    first, second = events_of(SECTIONS, prizes=prize_file({"name": "P", **keys}))
    assert first["awards"]
    assert not second["awards"]
    assert any(finding["code"].startswith("prize-") for finding in second["findings"])


def test_an_excluded_name_must_be_in_a_section_that_the_prize_is_for():
    prize = {"name": "P", "exclude": ["Ann Tate"]}
    assert awards(events_of(SECTIONS, prizes=prize_file(prize))[0])[0][2] == "Gil West"
    with pytest.raises(CrosstabError, match="nobody has that name"):
        events_of(SECTIONS, prizes=prize_file(prize | {"section": "Minor"}))
