"""Each option reaches what it is about, and each command gives what it promises."""

import csv
import io
import json
from pathlib import Path

import pytest

from crosstab.cli.console import VOICE
from tests.support.four import FOUR, UNFINISHED
from tests.support.small import with_rounds

ROUNDS = {
    "round 1.csv": "Tor Wren,1900,Sol Yorke,1700,1-0\nRae Zinn,1500,Una Vale,1800,½-½",
    "round 2.csv": "Rae Zinn,1500,Tor Wren,1900,0-1\nUna Vale,1800,Sol Yorke,1700,1-0",
    "round 10.csv": "Tor Wren,1900,Una Vale,1800,0-1\nSol Yorke,1700,Rae Zinn,1500,1-0",
}
# Ann is first in the list, and sits there once. Bo then moves up twice.
TEAMS = """\
Round,Board,White,White Elo,White Team,Black,Black Elo,Black Team,Result
1,1,Ann Ash,2000,North,Xia Xu,1950,South,1-0
1,2,Yan Yew,1850,South,Bo Birch,1900,North,½-½
2,1,Xia Xu,1950,South,Bo Birch,1900,North,0-1
2,2,Cy Cedar,1800,North,Yan Yew,1850,South,1-0
3,1,Bo Birch,1900,North,Xia Xu,1950,South,½-½
3,2,Yan Yew,1850,South,Cy Cedar,1800,North,1-0
"""


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def answer(run, *arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


def column(run, field, *arguments):
    return {p["name"]: p[field] for p in answer(run, *arguments)["events"][0]["players"]}


def rows(run, *arguments):
    return list(csv.DictReader(io.StringIO(run(*arguments, "--format", "csv").stdout)))


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("min_games", "60%", "--min-games 60%"),
        ("season_by", "", "--by"),
        ("one_event", "true", "--one-event"),
        ("marks", ">=win", '--mark ">=win"'),
        ("columns", "Play off=round", '--column "Play off=round"'),
        ("check", "", "`crosstab check`"),
    ],
)
def test_a_cure_can_be_pasted(name, value, said):
    assert VOICE.option(name, value) == said


def test_a_mark(run):
    cells = "4w1|2b½|3w+", "5b1|1w½|4b0", "+WO|5w1|1b-", "1b0|-½|2w1", "2w0|3b0|-0"
    write("club.csv", with_rounds(*cells))
    assert "total" not in run("club.csv", "--mark", "+WO=full-bye").stderr
    assert "Cleo Marsh" in run("club.csv", "--mark", "+WO=half-bye").stderr


def test_rounds_in_several_files(run):
    for name, games in ROUNDS.items():
        write(f"rounds/{name}", f"White,White Elo,Black,Black Elo,Result\n{games}\n")
    assert "add --one-event" in run("rounds").stderr
    assert "add --one-event" not in run("four.csv", "four.csv").stderr
    assert column(run, "tpr", "rounds", "--one-event")["Una Vale"] == 1973
    assert "1700 + 273 = 1973" in run("explain", "rounds", "vale", "--one-event").stdout


def test_teams_and_boards_in_every_output(run):
    write("teams.csv", TEAMS)
    assert column(run, "board", "teams.csv")["Bo Birch"] == 2
    assert column(run, "board", "teams.csv", "--boards", "played")["Bo Birch"] == 1
    assert {(r["team"], r["board"]) for r in rows(run, "teams.csv") if "Cy" in r["name"]} == {
        ("North", "3")
    }
    assert "Team   Board" in run("teams.csv").stdout
    assert "Bo Birch, North, board 2" in run("explain", "teams.csv", "birch").stdout
    assert "Board" not in run("four.csv").stdout
    assert set(column(run, "team", "four.csv").values()) == {None}


def test_tie_breaks(run):
    # Una Vale beat players with 2 and 1 points, and drew with one who has ½.
    asked = "four.csv", "--tie-breaks", "sb,win"
    assert column(run, "tie_breaks", *asked)["Una Vale"] == {"SB": 3.25, "WIN": 2}
    assert rows(run, *asked)[0]["tie_breaks"] == "SB=3.25 WIN=2"
    assert "3.25" in run(*asked, "--edition", "2024").stdout
    shown = run("explain", "four.csv", "vale", "--tie-breaks", "SB").stdout
    assert "Tie-breaks\n  S" in shown and ("3.25" in shown or "3¼" in shown)


def test_explain_works_out_a_prizes_own_tie_breaks(run):
    write("prizes.toml", '[[prize]]\nname = "Cup"\nby = "points"\nties = ["SB", "more-games"]')
    shown = run("explain", "four.csv", "vale", "--prizes", "prizes.toml").stdout
    assert "SB  0.25 + 1 + 2 = 3.25" in shown


def test_a_title(run):
    assert run("four.csv", "--title", "Spring Quad").stdout.startswith("Spring Quad\n")


def test_top(run):
    assert "Rae Zinn" in run("four.csv").stdout
    shown = run("four.csv", "--top", 2).stdout
    assert "Rae Zinn" not in shown and "and 2 more; --top all" in shown
    assert len(column(run, "tpr", "four.csv", "--top", 2)) == 4


def test_pages_for_the_public_and_for_the_winners(run):
    write("odd.csv", FOUR.replace("2w0,2\n", "2w0,3\n"))
    for name, flags in {"all": [], "public": ["--no-notes"], "won": ["--certificates"]}.items():
        run("odd.csv", "-o", f"{name}.html", *flags)
    whole, public, won = (Path(f"{n}.html").read_text("utf-8") for n in ("all", "public", "won"))
    assert "line 2, column" in whole and "line 2, column" not in public
    assert "Una Vale" in won and "Rae Zinn" not in won


def test_check_takes_no_option_of_the_ranking(run):
    for option in ("--cap", "--min-games"):
        assert "No such option" in run("check", "four.csv", option, 2, code=2).stderr


def test_needs(run):
    # Una Vale has 1½ of 2, and the three opponents average 1700.
    write("early.csv", UNFINISHED)
    (event,) = answer(run, "needs", "early.csv")["events"]
    una = next(player for player in event["players"] if player["name"] == "Una Vale")
    assert una["opponent"] == "Tor Wren"
    assert [una[result]["tpr"] for result in ("win", "draw", "loss")] == [1973, 1825, 1700]
    row = next(row for row in rows(run, "needs", "early.csv") if row["name"] == "Una Vale")
    assert (row["win_points"], row["draw_tpr"]) == ("2.5", "1825")
    for command in ("needs", "report"):
        shown = run(command, "early.csv").stdout
        assert "Round 3 is the last" in shown and "win" in shown
    run("needs", "early.csv", "-o", "needs.csv")
    assert "report that crosstab wrote" in run("needs.csv", code=1).stderr


def test_needs_after_the_end(run):
    write("over.csv", f"Number of rounds : 3\n{FOUR}")
    assert "Every game has a result" in run("needs", "over.csv").stdout
    assert answer(run, "needs", "over.csv")["events"][0]["players"] == []
    assert rows(run, "needs", "over.csv") == []


def test_explain_says_where_a_player_stands_in_each_prize(run):
    shown = run("explain", "four.csv", "wren").stdout
    assert "Best performance: 2nd of 4" in shown and "181" in shown  # 1973 − 1792


def test_a_circuit(run):
    # Tor Wren has 2 and 3 points, and Una Vale 2½ and 1½.
    write("again.csv", FOUR.replace("2w0,2\n", "2w1,3\n").replace("1b1,2.5", "1b0,1.5"))
    write("prizes.toml", '[[prize]]\nname = "Circuit"\nby = "points"\namounts = [50, 20]')
    asked = "season", "four.csv", "again.csv", "--by", "points", "--prizes", "prizes.toml"
    season = answer(run, *asked, "-o", "circuit.xlsx")
    assert [(p["name"], p["points"]) for p in season["players"][:2]] == [
        ("Tor Wren", 5),
        ("Una Vale", 4),
    ]
    assert [(a["player"], a["amount"]) for a in season["awards"]] == [
        ("Tor Wren", 50),
        ("Una Vale", 20),
    ]
    best = rows(run, *asked, "--best", 1)
    assert [(r["points"], r["prize_money"]) for r in best[:3]] == [
        ("3", "50"),
        ("2.5", "20"),
        ("1", ""),
    ]
    assert "Total to pay: 70" in run(*asked).stdout
