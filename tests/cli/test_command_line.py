import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from crosstab.api import pipeline
from tests.support.four import (
    BOTH_WIN,
    FOUR,
    ODD_NAMES,
    SAMPLES,
    STARTING_LIST,
    TPRS,
    UNFINISHED,
    WITH_ODD_NAMES,
    files_in,
)


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def event_of(result):
    return json.loads(result.stdout)["events"][0]


def process(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


def test_a_file_alone_gives_the_reading_the_winner_and_the_ranking(run):
    lines = run("four.csv").stdout.splitlines()
    assert lines[1] == "4 players, 3 rounds; no byes or forfeits; all totals agree"
    assert lines[3] == "Best performance"
    assert lines[4].split() == ["1st", "Una", "Vale", "TPR", "1973"]
    assert lines[6].startswith("Best against own rating: Una Vale")
    assert [line.split()[1] for line in lines[9:13]] == ["Una", "Tor", "Sol", "Rae"]
    assert files_in() == ["four.csv"]


def test_json_has_the_promised_fields(run):
    whole = json.loads(run("report", "four.csv", "--format", "json").stdout)
    (event,) = whole["events"]
    assert (whole["schema"], whole["failures"], event["provisional"]) == (1, [], False)
    assert (event["name"], event["source"], event["rounds"]) == ("four", "four.csv", 3)
    assert event["awards"] == [
        {
            "prize": "Best performance",
            "place": 1,
            "player": "Una Vale",
            "number": 2,
            "amount": None,
            "label": None,
        }
    ]
    expected = {
        "name": "Una Vale", "rating": 1800, "points": 2.5, "standing": 1, "games": 3, "score": 2.5,
        "counted_games": 3, "counted_score": 2.5, "ra": 1700, "percent": 83, "dp": 273, "tpr": 1973,
        "notional": False, "linear": 1966.7, "gain": 173, "eligible": True, "rank": 1,
        "reason": None, "w_we": 0.65, "rating_change": 13.0, "apro": 1642, "norms": [],
    }  # fmt: skip
    winner = event["players"][0]
    assert {name: winner[name] for name in expected} == expected
    assert {"ptp", "appo"} <= winner.keys()
    assert winner["opponents"][0] == {
        "round": 1, "name": "Rae Zinn", "number": 4, "rating": 1500, "rating_used": 1500,
        "result": 0.5, "expected": 0.85, "change": -7.0,
    }  # fmt: skip


def test_csv_has_a_row_for_each_player_and_states_the_rules(run):
    rows = list(
        csv.DictReader(io.StringIO(run("four.csv", "--format", "csv", "--cap", 400).stdout))
    )
    assert {row["name"]: int(row["tpr"]) for row in rows} == TPRS
    assert rows[0]["opponent_ratings"] == "1500 1700 1900"
    assert (rows[0]["event"], rows[0]["unrated"], rows[0]["cap"], rows[0]["min_games"]) == (
        "four",
        "1400",
        "400",
        "2",
    )
    assert [row["prizes"] for row in rows] == ["Best performance, 1st", "", "", ""]


def test_a_csv_file_opens_in_excel_also_where_it_wants_semicolons(run):
    run(write("in.csv", FOUR.replace("Una", "Zoë")), "-o", "out.csv", "--semicolons")
    content = Path("out.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    first = next(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=";"))
    assert (first["name"], first["linear"]) == ("Zoë Vale", "1966,7")


def test_names_stay_text_in_the_terminal_and_in_csv(run):
    write("odd.csv", WITH_ODD_NAMES.replace("& co", "& co\x1b"))
    shown = run("odd.csv").stdout
    assert all(name in shown for name in ODD_NAMES) and "\x1b" not in shown
    rows = list(csv.DictReader(io.StringIO(run("odd.csv", "--format", "csv").stdout)))
    assert [row["name"] for row in rows] == ["'=1+1", ODD_NAMES[1], "'@SUM(A1)", ODD_NAMES[3]]


def test_a_tie_is_shown_as_a_tie(run):
    write("tie.csv", "No.,Name,Rtg,1.Rd,2.Rd\n1,Ann Ash,1800,2w1,2b0\n2,Bo Birch,1800,1b0,1w1\n")
    shown = run("tie.csv").stdout
    assert shown.count("1st (tied)") == 2 and shown.count("\n=1 ") == 2


def test_standard_input(run):
    assert event_of(run("-", "--format", "json", stdin=FOUR))["players"][0]["tpr"] == 1973


def test_a_contradiction_gives_a_report_that_is_not_to_be_signed(run):
    result = run(write("bad.csv", BOTH_WIN), "--format", "json", "-o", "bad.html", code=3)
    event = event_of(result)
    assert event["provisional"] and "Sol Yorke" in result.stderr
    assert {p["name"]: p["tpr"] for p in event["players"]} == TPRS | {
        "Tor Wren": None,
        "Sol Yorke": None,
    }
    assert "Best performance (provisional)" in Path("bad.html").read_text(encoding="utf-8")


def test_a_rehearsal_is_provisional_in_every_format(run):
    write("early.csv", UNFINISHED)
    assert "PROVISIONAL" in run("early.csv").stdout
    assert event_of(run("early.csv", "--format", "json"))["provisional"]
    assert (
        next(csv.DictReader(io.StringIO(run("early.csv", "--format", "csv").stdout)))["provisional"]
        == "true"
    )


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["fuor.csv"], 'fuor.csv: there is no such file. Did you mean "four.csv"?'),
        (["list.csv"], "crosstable"),
        (["four.csv", "--unrated", "many"], "such as 1400"),
        (["four.csv", "--cap", "-1"], "such as 400"),
        (["four.csv", "--min-games", "150%"], "share of the rounds"),
        (["four.csv", "--k", "nan"], "such as 20"),
        (["four.csv", "--bands", "low,high"], "1600,1800"),
        (["four.csv", "--column", "Rtg"], "--column Pkt=points"),
        (["four.csv", "--mark", "WO"], "--mark +WO=full-bye"),
        (["four.csv", "--top", "few"], '--top cannot be "few"'),
        (["four.csv", "--tie-breaks", "LUCK"], "LUCK"),
        (["four.csv", "--prizes", "none.toml"], "none.toml"),
        (["four.csv", "-o", "out.pdf"], ".html, .xlsx, .csv or .json"),
        (["four.csv", "-o", "./four.csv"], "is an input"),
        (["four.csv", "--players", "list.csv", "-o", "list.csv"], "is an input"),
        (["four.csv", "-o", "list.csv"], "--force"),
        (["four.csv", "-o", "-"], "--format"),
        (["check", "four.csv", "-o", "table.csv"], ".xlsx"),
        (["explain", "four.csv", "r"], "Give more of the name"),
        (["explain", "four.csv", "Yorkee"], 'Did you mean "Yorke"?'),
    ],
)
def test_a_refusal_names_the_cure_and_changes_nothing(run, arguments, said):
    write("list.csv", STARTING_LIST)
    result = run(*arguments, code=1)
    assert said in result.stderr and not result.stdout
    assert {p.name: p.read_text(encoding="utf-8") for p in Path().iterdir()} == {
        "four.csv": FOUR,
        "list.csv": STARTING_LIST,
    }


@pytest.mark.parametrize(
    "arguments", [["report"], ["four.csv", "--by", "luck"], ["seasn", "four.csv"], ["tpr", "1800"]]
)
def test_wrong_usage(run, arguments):
    assert "Usage" in run(*arguments, code=2).stderr


def test_a_locked_report_is_named_and_stays_whole(run, monkeypatch):
    def locked(self, target):
        raise PermissionError(13, "Access is denied")

    write("out.xlsx", "the old report")
    monkeypatch.setattr(Path, "replace", locked)
    assert "open in Excel" in run("four.csv", "-o", "out.xlsx", "--force", code=1).stderr
    assert Path("out.xlsx").read_text() == "the old report"
    assert files_in() == ["four.csv", "out.xlsx"]


def test_ctrl_c_while_writing_leaves_the_old_report(run, monkeypatch):
    def interrupted(self, content):
        self.write_text("half")
        raise KeyboardInterrupt

    write("out.html", "the old report")
    monkeypatch.setattr(Path, "write_bytes", interrupted)
    run("four.csv", "-o", "out.html", "--force", code=130)
    assert Path("out.html").read_text() == "the old report"
    assert files_in() == ["four.csv", "out.html"]


def test_a_fault_of_ours_is_a_sentence(run, monkeypatch):
    monkeypatch.setattr(pipeline, "Figures", lambda *given: 1 / 0)
    assert "four.csv: crosstab failed on it (ZeroDivisionError" in run("four.csv", code=1).stderr


def test_check_lists_the_cell_and_writes_a_table_that_reads_back(run):
    result = run("check", write("bad.csv", BOTH_WIN), code=3)
    assert "for each round" in result.stdout and "line 2, column 5" in result.stderr
    codes = [
        f["code"] for f in event_of(run("check", "bad.csv", "--format", "json", code=3))["findings"]
    ]
    assert codes == ["contradiction"]
    run("check", "four.csv", "-o", "table.xlsx")
    assert {
        p["name"]: p["tpr"] for p in event_of(run("table.xlsx", "--format", "json"))["players"]
    } == TPRS


def test_explain_can_be_redone_by_hand(run):
    shown = run("explain", "four.csv", "VALE").stdout
    for step in (
        "5100 ÷ 3 = 1700",
        "2½ of 3 = 83.33…%, rounded 83%",
        "1700 + 273 = 1973",
        "1700 + 400 × 2 ÷ 3 = 1966.7",
        "(2½ − 1.85) = +13.0",
    ):
        assert step in shown
    assert json.loads(run("explain", "four.csv", "2", "--format", "json").stdout)["tpr"] == 1973


def test_explain_says_what_was_left_out_and_when_a_win_cost_performance(run):
    write("cost.csv", (
        "No.,Name,Rtg,1.Rd,2.Rd,3.Rd\n1,Ann Ash,2000,2w½,3b1,4w+\n2,Bo Birch,2000,1b½,4w1,3b1\n"
        "3,Cy Cedar,1000,4w0,1w0,2w0\n4,Di Damson,1500,3b1,2b0,1b-\n"
    ))  # fmt: skip
    shown = run("explain", "cost.csv", "ann", "ash").stdout
    assert "left out: forfeit" in shown and "1500 + 193 = 1693" in shown
    assert "The win against Cy Cedar lowered the TPR" in shown and "it would be 2000" in shown


def test_a_drafted_prize_file_runs_and_is_never_written_over(run):
    run("prizes", SAMPLES / "open.xlsx", "-o", "prizes.toml")
    assert "Biggest upset" in run(SAMPLES / "open.xlsx", "--prizes", "prizes.toml").stdout
    assert "exists" in run("prizes", "four.csv", "-o", "prizes.toml", code=1).stderr


def test_a_legacy_console_gets_stand_ins_and_json_stays_utf8(run):
    write("zoe.csv", FOUR.replace("Una", "Łucja"))
    table = process("-m", "crosstab", "zoe.csv", PYTHONIOENCODING="cp437")
    assert table.returncode == 0 and b"-273" in table.stdout
    assert (
        "Łucja".encode()
        in process("-m", "crosstab", "zoe.csv", "--format", "json", PYTHONIOENCODING="cp437").stdout
    )


@pytest.mark.parametrize(
    "arguments", [["--help"], ["tpr", "1800", "--score", "1"], ["elo", "1450", "1600"]]
)
def test_quick_commands_import_nothing_slow(arguments):
    done = process("-X", "importtime", "-m", "crosstab", *arguments)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0 and "click" in imported
    assert not imported & {"pandas", "numpy", "jinja2", "openpyxl", "xlsxwriter", "flask", "rich"}


def test_reports_made_together_equal_those_made_singly(run):
    assert (
        process("-m", "crosstab", "four.csv", "-o", "both.html", "-o", "both.xlsx").returncode == 0
    )
    for kind in ("html", "xlsx"):
        run("four.csv", "-o", f"one.{kind}")
        assert Path(f"one.{kind}").read_bytes() == Path(f"both.{kind}").read_bytes()


def test_a_table_is_written_again_only_until_it_is_corrected(run):
    run("check", "four.csv", "-o", "table.xlsx")
    run("check", "four.csv", "-o", "table.xlsx")
    openpyxl.load_workbook("table.xlsx").save("table.xlsx")
    assert "never written over" in run("check", "four.csv", "-o", "table.xlsx", code=1).stderr


def test_standard_input_is_not_written_over(run):
    assert "never written over" in run("-", "-o", "four.csv", stdin=FOUR, code=1).stderr


@pytest.mark.parametrize(
    ("prize", "more", "said"),
    [
        ('name = "Under 1800"', ["--bands", "1800"], "leave out --bands"),
        ('name = "A"\nsection = "fou"', [], "fits no section"),
        ('name = "A"\nunrated_players = "only"\nrating_under = 1500', [], "rating band"),
    ],
)
def test_prizes_that_could_be_misunderstood(run, prize, more, said):
    write("prizes.toml", f"[[prize]]\n{prize}")
    assert said in run("four.csv", "--prizes", "prizes.toml", *more, code=1).stderr


@pytest.mark.parametrize("where", ['Sexo = "M"', 'sex = "w"'])
def test_m_beside_h_is_a_woman(run, where):
    write("es.csv", "No.,Nombre,Sexo,Elo,1.Rd\n1,Leo Paz,H,1800,2w1\n2,Ana Rey,M,1700,1b0\n")
    write("prizes.toml", f'[[prize]]\nname = "Best woman"\nwhere = {{ {where} }}')
    (award,) = event_of(run("es.csv", "--prizes", "prizes.toml", "--format", "json"))["awards"]
    assert award["player"] == "Ana Rey"


def test_a_dummy_wins_nothing(run):
    write("odd.csv", FOUR.replace("Rae Zinn,1500", "Bye,0"))
    write("prizes.toml", '[[prize]]\nname = "Unrated"\nby = "points"\nunrated_players = "only"')
    assert event_of(run("odd.csv", "--prizes", "prizes.toml", "--format", "json"))["awards"] == []


def test_next_in_line_may_hold_a_smaller_prize(run):
    write(
        "prizes.toml",
        '[[prize]]\nname = "Best"\namounts = [100]\n[[prize]]\nname = "Side"\namounts = [10]',
    )
    event = event_of(run("four.csv", "--prizes", "prizes.toml", "--format", "json"))
    assert [prize["next_in_line"] for prize in event["prizes"]] == [["Tor Wren"], ["Sol Yorke"]]
    assert "in all 2 events: 220." in run("four.csv", "four.csv", "--prizes", "prizes.toml").stdout
