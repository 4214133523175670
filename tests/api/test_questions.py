"""A guess is as grave as what hangs on it, and every answer that it offers settles it."""

import json

import pytest

import crosstab
from crosstab.api import loading
from tests.support.analysed import prize_file, report

# With Ledig as a filler, Nia has one game, which is too few for a prize by TPR.
TABLE = b"""\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.
1,Nia Holt,1500,6w1,5b1,-0,2
2,Oz Perry,1900,3w1,4b1,6w1,3
3,Pia Quist,1700,2b0,6w1,4w=,1.5
4,Ray Sole,1800,5w1,2w0,3b=,1.5
5,Sam Tuck,1600,4b0,1w0,-0,0
6,Ledig,,1b0,3b0,2b0,0
"""
BY_POINTS = prize_file({"name": "Main", "by": "points", "amounts": [100]})
UNDER_1750 = prize_file({"name": "Junior", "rating_under": 1750, "amounts": [40]})


def question(event):
    (found,) = [one for one in event["findings"] if one["answers"]]
    return found


def test_a_question_on_which_a_prize_hangs_is_an_error():
    event = report(TABLE, prizes=UNDER_1750)
    asked = question(event)
    assert event["provisional"] and asked["severity"] == "error"
    assert 'a player, "Junior" would go to Nia Holt (40), not to Pia Quist (40)' in asked["message"]
    assert asked["answers"] == [
        {"meaning": "Ledig is no player", "arguments": ["--answer", "Ledig=filler"]},
        {"meaning": "Ledig is a player", "arguments": ["--answer", "Ledig=player"]},
    ]


def test_one_on_which_only_figures_hang_is_a_warning_that_names_the_players():
    event = report(TABLE, prizes=BY_POINTS)
    asked = question(event)
    assert not event["provisional"] and asked["severity"] == "warning"
    assert "Pia Quist" in asked["message"] and "Ray Sole" not in asked["message"]


@pytest.mark.parametrize(("answer", "winner"), [(0, "Pia Quist"), (1, "Nia Holt")])
def test_each_answer_settles_it(run, tmp_path, answer, winner):
    (tmp_path / "t.csv").write_bytes(TABLE)
    (tmp_path / "p.toml").write_bytes(UNDER_1750)
    command = ["t.csv", "--prizes", "p.toml", "--format", "json"]
    asked = run(*command, code=3)
    assert "--answer Ledig=filler if Ledig is no player" in asked.stderr
    arguments = question(json.loads(asked.stdout)["events"][0])["answers"][answer]["arguments"]
    (event,) = json.loads(run(*command, *arguments).stdout)["events"]
    assert [award["player"] for award in event["awards"]] == [winner]
    assert not any(found["answers"] for found in event["findings"])


def test_the_library_takes_an_answer():
    events = crosstab.read(TABLE, answers={"ledig": "Filler"})
    assert "Ledig" not in crosstab.analyse(events).players["name"].tolist()


def test_an_answer_that_the_prize_file_rules_out_is_not_offered():
    games = b"White,Black,Result\nNia Holt,Oz Perry,1-0\nOz Perry,Pia Quist,1-0\n"
    games += b"Pia Quist,Nia Holtt,0-1\n"
    event = report(games, prizes=prize_file({"name": "P", "exclude": ["Nia Holt", "Nia Holtt"]}))
    (found,) = [one for one in event["findings"] if one["code"] == "near-names"]
    assert (found["severity"], found["answers"]) == ("note", [])


def test_a_prize_file_may_exclude_a_filler():
    event = report(TABLE, prizes=prize_file({"name": "P", "exclude": ["Ledig"]}))
    assert [award["player"] for award in event["awards"]] == ["Oz Perry"]


def test_a_question_that_was_not_worked_out_is_not_signed(monkeypatch):
    monkeypatch.setattr(loading, "_MOST_TRIED", 1)
    table = TABLE.replace(b"Sam Tuck,1600", b"Frei,") + b"".join(
        b"%d,Extra Player%c,1500,-0,-0,-0,0\n" % (n, 90 + n) for n in range(7, 13)
    )
    found = [one for one in report(table, prizes=BY_POINTS)["findings"] if one["answers"]]
    assert [one["severity"] for one in found] == ["error", "warning"]


def test_a_season_is_weighed_by_its_own_winners():
    def severity(**options):
        found = crosstab.season(crosstab.read(TABLE), **options)
        return found.provisional, found.findings.query("code == 'dummy'")["severity"].tolist()

    assert severity(by="points") == (False, ["warning"])
    assert severity(prizes=UNDER_1750) == (True, ["error"])


def test_check_weighs_by_the_default_prize(run, tmp_path):
    (tmp_path / "t.csv").write_bytes(TABLE)
    assert "Warning" in run("check", "t.csv").stderr
    assert "Warning" not in run("check", "t.csv", "--answer", "Ledig=player").stderr
