"""Prizes for clubs from an individual event, and how each output shows them."""

import pickle

import pytest
from openpyxl import load_workbook

import crosstab
from crosstab.base.findings import Refusal
from tests.support.analysed import EIGHT, awards, report
from tests.support.standings import decided, paid, sections_of, standings, warnings

# Mill has Ann 3 (1st), Cal 2 (3rd), Rob 1 (7th) and Bea 0 (8th); Quay has Eve 2 (2nd), Gil 2 (4th)
# and Dot 1 (5th). Lu has no club. Ann, Eve, Dot and Bea are women.
CLUB_PRIZE = {"name": "Best club", "team": "club", "by": "points", "best": 2, "amounts": [40, 20]}
FILE = {"prize": [{"name": "Main", "by": "points", "amounts": [100]}, CLUB_PRIZE]}


def table(**keys):
    (found,) = decided(sections_of(EIGHT, unrated=1200), CLUB_PRIZE | keys)
    return [(row.place, row.team.name, str(row.figure)) for row in found.outcomes[0].teams]


@pytest.mark.parametrize(
    ("keys", "mill", "quay"),
    [
        ({}, (1, "5 points"), (2, "4 points")),
        ({"best": {"m": 1, "w": 2}}, (1, "5 points"), (1, "5 points")),
        ({"best": 2, "where": {"sex": "w"}, "ties": "standing"}, (2, "3 points"), (1, "3 points")),
        ({"best": 4}, (1, "6 points"), (None, "5 points")),
        ({"best": 3, "by": "standing"}, (1, "sum of places 11"), (1, "sum of places 11")),
        ({"best": 4, "by": "standing"}, (1, "sum of places 19"), (None, "")),
        # Quay's missing fourth counts as ninth.
        (
            {"best": 4, "min_members": 3, "by": "standing"},
            (1, "sum of places 19"),
            (2, "sum of places 20"),
        ),
        ({"by": "tpr"}, (1, "TPR 2112 on average"), (2, "TPR 1792 on average")),
    ],
)
def test_the_table_of_teams(keys, mill, quay):
    assert {name: (place, figure) for place, name, figure in table(**keys)} == {
        "Mill": mill,
        "Quay": quay,
    }


def test_a_club_wins_on_top_of_its_members_and_json_names_them():
    found = report(EIGHT, prizes=FILE)
    assert awards(found) == [
        ("Main", 1, "Ann Tate", 100),
        ("Best club", 1, "Mill", 40),
        ("Best club", 2, "Quay", 20),
    ]
    assert found["awards"][1]["number"] is None
    assert found["awards"][1]["members"] == ["Ann Tate", "Cal Vane"]
    assert found["prizes"][1]["teams"][1]["members"] == ["Eve Usher", "Gil West"]


def test_a_club_takes_every_prize_that_it_wins_unless_they_name_one_group():
    first, second = (
        CLUB_PRIZE | {"name": name, "amounts": [len(name)]} for name in ("Best", "Top")
    )
    (apart,) = decided(sections_of(EIGHT), first, second)
    (together,) = decided(sections_of(EIGHT), first | {"group": "a"}, second | {"group": "a"})
    assert (paid(apart), paid(together)) == ({"Mill": 7}, {"Mill": 4, "Quay": 3})
    assert paid(pickle.loads(pickle.dumps(apart))) == {"Mill": 7}


def test_a_sum_of_places_needs_the_order():
    rows = [(name, 2, 1500, {"club": name}) for name in ("Al", "Bo")]
    prize = CLUB_PRIZE | {"by": "standing", "best": 1}
    (found,) = decided(standings(*rows, order_known=False), prize)
    assert "exact places of Al and Bo" in warnings(found, "order-unknown")[0]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"team": ""}, "are for teams"),
        ({"min_members": 3}, "more than"),
        ({"best": {"girls": 1}}, "one for each sex"),
        ({"unrated_limit": 5}, "not rated or unrated"),
        ({"ties": "DE"}, "did not meet"),
        ({"team": "School"}, "no column"),
    ],
)
def test_what_cannot_be_meant_is_refused(keys, said):
    with pytest.raises(Refusal, match=said):
        table(**keys)


def test_every_output_shows_who_counted(tmp_path):
    found = crosstab.analyse(crosstab.read(EIGHT), prizes=FILE)
    assert list(found.teams["members"]) == [["Ann Tate", "Cal Vane"], ["Eve Usher", "Gil West"]]
    assert list(found.awards["members"])[:2] == [None, ["Ann Tate", "Cal Vane"]]
    for kind in ("html", "csv", "xlsx"):
        (tmp_path / f"out.{kind}").write_bytes(found.render(kind))
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "Eve Usher (2 points); Gil West (2 points)" in page
    assert "Won by Ann Tate and Cal Vane." in page
    rows = (tmp_path / "out.csv").read_text("utf-8").splitlines()
    assert sum("Best club, Mill, 1st, 5 points, 40" in row for row in rows) == 2
    book = load_workbook(tmp_path / "out.xlsx")
    assert book["Team prizes"]["E2"].value == "Ann Tate (3 points); Cal Vane (2 points)"
    payees = [cell.value for cell in book["Treasurer"]["A"]]
    assert payees[3:6] == ["Ann Tate", "Mill (team)", "Quay (team)"]
