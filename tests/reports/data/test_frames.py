"""The library's DataFrames have the same dtypes whatever the data."""

from datetime import date

import pandas as pd
import pytest

import crosstab
from tests.support import invented, layouts
from tests.support.four import BOTH_WIN, FOUR, UNFINISHED

WHOLE_POINTS = "No.,Name,Rtg,1.Rd\n1,Ann Ash,0,2w1\n2,Bo Birch,0,1b0\n"
NOBODY_PLAYED = "No.,Name,Rtg,1.Rd\n1,Ann Ash,1800,2w+\n2,Bo Birch,1700,1b-\n"
DETAILED = """\
No.,Name,Rtg,Sex,Born,Club,School,rank,1.Rd
1,Ann Ash,1800,w,2009,Northgate,Hill,x,2w1
2,Bo Birch,1700,m,1970,,,y,1b0
"""


def report(text):
    return crosstab.analyse(crosstab.read(text if isinstance(text, bytes) else text.encode()))


def fixed(frame):
    """Without the file's own columns, which come last."""
    return frame.loc[:, :"date"] if "norms" in frame else frame


@pytest.mark.parametrize("name", ["players", "games", "awards", "findings", "needs"])
def test_dtypes_do_not_depend_on_the_data(name):
    files = [FOUR, WHOLE_POINTS, NOBODY_PLAYED, BOTH_WIN, UNFINISHED]
    first, *others = (dict(fixed(getattr(report(text), name)).dtypes) for text in files)
    assert others == [first] * len(others)


def test_whole_points_are_floats_and_the_unknown_is_missing():
    players = report(WHOLE_POINTS).players
    assert (players["points"].dtype, players["rating"].dtype) == ("Float64", "Int64")
    assert players["rating"].isna().all()


def test_the_files_other_columns():
    players = report(DETAILED).players.set_index("name")
    ann = players.loc["Ann Ash", ["sex", "born", "club", "School", "rank"]]
    assert list(ann) == ["w", 2009, "Northgate", "Hill", 1]
    assert players.loc["Bo Birch", "School"] is pd.NA


def test_prizes_colours_and_the_date():
    events = crosstab.read(f"Spring Open\nDate : 2026-05-14\n{FOUR}".encode())
    found = crosstab.analyse(events, prizes={"prize": [{"name": "Best", "amounts": [50]}]})
    assert found.players.loc[0, ["prizes", "prize_money"]].tolist() == ["Best, 1st", 50]
    assert found.players.loc[1, "prizes"] is pd.NA
    assert found.games["colour"][:3].tolist() == ["black", "white", "black"]  # 4b½ 3w1 1b1
    assert events[0].date == date(2026, 5, 14)
    assert {*found.players["date"], *found.games["date"]} == {pd.Timestamp("2026-05-14")}
    assert report(FOUR).players["date"].isna().all()


def test_norms_are_as_in_json():
    players = report(layouts.trf(invented.swiss(invented.people(40, mean=2400), 9))).players
    norms = [norm for own in players["norms"] for norm in own]
    assert norms and all({"title", "status", "rp", "failed"} <= norm.keys() for norm in norms)
