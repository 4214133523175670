import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from tests.support import invented, layouts
from tests.support.four import FOUR, SAMPLES, STARTING_LIST, files_in


@pytest.fixture
def folder(run):
    """Events with names that would collide, beside files that are no input."""
    for name in [
        "a/open.csv",
        "a/Open.txt",
        "a/b/open.csv",
        "a/index.csv",
        "a/.hidden.csv",
        "a/~$open.csv",
    ]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(FOUR, encoding="utf-8")
    Path("a/photo.jpg").write_bytes(b"\xff\xd8\xff")
    return Path("a")


def sources(result):
    return [Path(event["source"]).as_posix() for event in json.loads(result.stdout)["events"]]


def test_a_folder_gets_a_page_for_each_event_and_an_index(run, folder):
    Path("site").mkdir()
    Path("site/open.html").write_text("the club's own page")
    run(folder, "-o", "site")
    links = re.findall(r'<a href="(.+?)"', Path("site/index.html").read_text(encoding="utf-8"))
    assert sorted(links) == ["index-2.html", "open-2.html", "open-3.html", "open-4.html"]
    assert all("Una Vale" in Path("site", link).read_text(encoding="utf-8") for link in links)
    assert Path("site/open.html").read_text() == "the club's own page"


def test_its_own_reports_are_not_read_back(run, folder):
    outputs = [
        word for name in ("a/", "a/all.csv", "a/all.xlsx", "a/all.html") for word in ("-o", name)
    ]
    first = sources(run(folder, *outputs, "--format", "json"))
    before = files_in(folder)
    assert sources(run(folder, *outputs, "--format", "json")) == first
    assert first == ["a/b/open.csv", "a/index.csv", "a/open.csv", "a/Open.txt"]
    assert files_in(folder) == before
    assert "report that crosstab wrote" in run("a/all.html", code=1).stderr


def test_an_input_found_in_a_folder_is_not_written_over(run, folder):
    assert "is an input" in run(folder, "-o", "a/index.csv", code=1).stderr


def test_wildcards_are_expanded_unless_a_file_has_that_name(run, folder):
    assert sources(run("a/*.csv", "--format", "json")) == ["a/index.csv", "a/open.csv"]
    shutil.copy("four.csv", "open [A].csv")
    assert sources(run("open [A].csv", "--format", "json")) == ["open [A].csv"]


def test_one_bad_file_does_not_stop_the_rest(run):
    Path("list.csv").write_text(STARTING_LIST)
    result = run("list.csv", "four.csv", "--format", "json", "-o", "site/", code=3)
    assert sources(result) == ["four.csv"] and "list.csv" in result.stderr
    assert [failure["source"] for failure in json.loads(result.stdout)["failures"]] == ["list.csv"]
    assert "list.csv" in Path("site/index.html").read_text(encoding="utf-8")
    assert "None of the 2 files" in run("list.csv", "missing.csv", code=1).stderr


def test_reports_beside_their_file(run):
    run("four.csv", "--beside")
    run("four.csv", "--beside")
    assert files_in() == ["four-report.html", "four-report.xlsx", "four.csv"]


@pytest.mark.parametrize("start", ["fork", "spawn"] if os.name == "posix" else ["spawn"])
def test_workers_give_what_one_process_gives(run, start):
    Path("many").mkdir()
    for seed in range(26):  # more than one worker takes at a time
        Path(f"many/{seed}.trf").write_bytes(layouts.trf(invented.swiss(12, 4, seed=seed)))
    Path("many/26.trf").write_text(STARTING_LIST)
    script = (
        f"import multiprocessing as m, crosstab.cli as c; m.set_start_method('{start}'); c.main()"
    )
    arguments = ["many", "--format", "json", "-o", "all.xlsx"]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, check=False
    )
    singly = [
        json.loads(run(f"many/{n}.trf", "--format", "json").stdout)["events"][0] for n in range(26)
    ]
    assert done.returncode == 3, done.stderr
    assert json.loads(done.stdout)["events"] == singly
    assert "Ranking 26" in openpyxl.load_workbook("all.xlsx", read_only=True).sheetnames


def test_a_season_in_every_format(run):
    outputs = [
        word for kind in ("html", "xlsx", "csv", "json") for word in ("-o", f"season.{kind}")
    ]
    shown = run("season", SAMPLES / "season", *outputs).stdout
    season = json.loads(Path("season.json").read_bytes())
    leader, page = season["players"][0], Path("season.html").read_text(encoding="utf-8")
    assert f"Best of the season: {leader['name']}, TPR {leader['tpr']}" in shown
    assert page.count('<svg class="trend"') == len(season["improvers"])
    assert page.count('<th class="event"') == len(season["events"])
    row = [cell.value for cell in openpyxl.load_workbook("season.xlsx")["Ranking"][2]]
    assert (row[1], row[7]) == (leader["name"], leader["tpr"])
    assert len(Path("season.csv").read_bytes().splitlines()) == len(season["players"]) + 1
    assert "report that crosstab wrote" in run("season.csv", code=1).stderr


def test_a_report_that_cannot_be_written_costs_one_file(run, monkeypatch):
    def replace(draft, path, replace=Path.replace):
        if path.name == "four-report.xlsx":
            raise PermissionError(13, "Access is denied")
        replace(draft, path)

    shutil.copy("four.csv", "other.csv")
    monkeypatch.setattr(Path, "replace", replace)
    assert "four-report.xlsx" in run("four.csv", "other.csv", "--beside", code=3).stderr
    assert "other-report.xlsx" in files_in()


def test_a_season_counts_two_exports_that_differ_by_a_spelling_once(run):
    grid = (SAMPLES / "round-robin.csv").read_text(encoding="utf-8")
    Path("again.csv").write_text(grid.replace("Birkby", "Birkbye"), encoding="utf-8")
    done = run("season", SAMPLES / "round-robin.csv", "again.csv", code=3)
    assert "two copies" in done.stderr and "1 event," in done.stdout


def test_a_seasons_folder_has_its_events_pages_and_links_to_them(run):
    Path("p.toml").write_text('title = "The Year"\n[[prize]]\nname = "Grand Prix"')
    outputs = ["-o", "site/", "-o", "year.html", "-o", "site/year.xlsx"]
    run("season", SAMPLES / "season", "--prizes", "p.toml", *outputs)
    index, spring = (
        Path(f"site/{name}.html").read_text("utf-8") for name in ("index", "05-spring")
    )
    assert "Grand Prix" in index and 'href="05-spring.html">3</a>' in index
    assert 'href="index.html"' in spring and "Grand Prix" not in spring and "The Year" not in spring
    assert 'href="site/05-spring.html">3</a>' in Path("year.html").read_text("utf-8")
    heading = openpyxl.load_workbook("site/year.xlsx")["Events"]["B4"]
    assert heading.hyperlink.target == "05-spring.html" and "Spring" in heading.value

    run("season", SAMPLES / "season" / "01-winter.csv", "-o", "site/")
    assert sorted(page.name for page in Path("site").glob("*.html")) == [
        "01-winter.html",
        "index.html",
    ]


def test_too_few_games_for_one_event_win_no_season(run):
    players = json.loads(run("season", "four.csv", "--min-games", 4, "--format", "json").stdout)[
        "players"
    ]
    assert {player["reason"] for player in players} == {"3 games, 4 needed"}


def test_files_passed_over_in_a_folder_are_named(run, folder):
    assert "photo.jpg" in run(folder).stderr
