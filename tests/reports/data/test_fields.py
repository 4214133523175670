"""The fields that programs rely on. A name may be added here, and never changed or removed."""

import json
import re
from pathlib import Path

import pytest

from tests.support import invented, layouts
from tests.support.four import BOTH_WIN, DETAILED, ROOT

FIGURES = "ra percent dp tpr notional linear"
PLAYER = f"""rank name number title federation fide_id rating points standing games score
    counted_games counted_score {FIGURES} gain eligible reason w_we rating_change k k_estimated
    first_rating ptp apro appo"""
ADDED = "team board tie_breaks"
RULES = "by unrated cap min_games time_control plain_elo"
FINDING = "severity code where message"
SEASON_PLAYER = f"""rank name fide_id events federation rating games counted_games counted_score
    {FIGURES} best improver improvement eligible reason"""
SEASON_RULES = "min_events by improver_gain improver_events best_of unrated cap min_games"
FILES = ["masters.trf", "bad.csv", "missing.csv"]
JSON = {
    "report": {
        "": "schema events failures",
        "events": """name source rounds provisional summary rules awards best_against_rating money
            prizes findings players""",
        "failures": "source message",
        "rules": RULES,
        "awards": "prize place player number amount label",
        "money": "currency fund paid not_awarded left_by_rounding",
        "prizes": "name why_not_awarded next_in_line passed_over joint_winners teams",
        "passed_over": "player number figure reason",
        "findings": f"{FINDING} answers",
        "players": f"{PLAYER} {ADDED} norms opponents",
        "tie_breaks": "",
        "norms": "title status rp failed confirm",
        "opponents": "round name number rating rating_used result expected change",
    },
    "check": {
        "": "schema events failures",
        "events": "name source rounds summary layout findings",
        "failures": "source message",
        "findings": f"{FINDING} answers",
    },
    "season": {
        "": """schema provisional rules events players improvers doubtful findings failures awards
            money prizes""",
        "rules": f"{SEASON_RULES} place_points",
        "events": "name source date unrated weight findings",
        "players": f"{SEASON_PLAYER} results points halves",
        "results": "event games tpr points place season_points dropped",
        "doubtful": "first second merged reason",
        "findings": f"{FINDING} answers",
        "failures": "source message",
    },
}
CSV = {
    "report": f"""event source {PLAYER} opponent_ratings ratings_used prizes prize_money total_paid
        provisional {RULES} {ADDED} sex born club categories counts_for""",
    "check": "event source severity code where message",
    "season": f"{SEASON_PLAYER} tprs provisional {SEASON_RULES} points prizes prize_money",
}


@pytest.fixture
def answer(run):
    masters = invented.swiss(invented.people(40, mean=2400), 9)
    Path("masters.trf").write_bytes(layouts.trf(masters))
    namesake = masters.players[0].name.replace(",", "")
    Path("bad.csv").write_text(BOTH_WIN.replace("Rae Zinn", namesake), encoding="utf-8")
    return lambda command, kind: run(command, *FILES, "--format", kind, code=3).stdout


def keys_under(value, name, found):
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, dict):
            found[name] = list(each)
            for key, inner in each.items():
                keys_under(inner, key, found)
    return found


@pytest.mark.parametrize("command", JSON)
def test_json(answer, command):
    found = keys_under(json.loads(answer(command, "json")), "", {})
    assert found == {name: keys.split() for name, keys in JSON[command].items()}


@pytest.mark.parametrize("command", CSV)
def test_csv(answer, command):
    assert answer(command, "csv").splitlines()[0].split(",") == CSV[command].split()


def test_every_field_is_documented():
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    promised = " ".join(
        [*CSV.values(), *(keys for each in JSON.values() for keys in each.values())]
    )
    assert set(promised.split()) - set(re.findall(r'[`"](\w+)[`"]', manual)) == set()


def test_csv_has_what_organizers_filter_by_and_json_has_no_births(run):
    Path("detailed.csv").write_text(DETAILED, encoding="utf-8")
    last = run("detailed.csv", "--format", "csv").stdout.splitlines()[-1]
    assert last.endswith(",w,2011,Old Mill,Typ=U18,")
    assert "2011" not in run("detailed.csv", "--format", "json").stdout
