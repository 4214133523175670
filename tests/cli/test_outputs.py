"""Nothing of the user's is lost to an output."""

import json
import os
from pathlib import Path

import openpyxl
import pytest

from tests.support import containers
from tests.support.four import FOUR, files_in

BUDGET = containers.xlsx([["Name", "Total"], ["Hall hire", "400"], ["Coffee", "60"]])
on_posix = pytest.mark.skipif(os.name != "posix", reason="links need privileges")


@pytest.mark.parametrize(
    "command",
    [
        "four.csv -o mine.xlsx",
        "needs four.csv -o mine.json",
        "check four.csv -o mine.xlsx",
        "season four.csv -o mine.csv",
        "prizes four.csv -o mine.toml",
        "calculator -o mine.html",
    ],
)
def test_a_file_of_the_users_is_replaced_only_if_empty_or_by_force(run, command):
    arguments = command.split()
    mine = Path(arguments[-1])
    mine.write_bytes(BUDGET)
    assert "--force" in run(*arguments, code=1).stderr and mine.read_bytes() == BUDGET
    run(*arguments, "--force")
    written = mine.read_bytes()
    mine.write_bytes(b"")
    run(*arguments)
    assert mine.read_bytes() == written != BUDGET
    run(*arguments, code=1 if "prizes" in command else 0)  # a prize file is there to be edited


def test_force_replaces_no_crosstable(run):
    Path("other.csv").write_text(FOUR, encoding="utf-8")
    assert "is an input" in run("four.csv", "-o", "four.csv", "--force", code=1).stderr
    assert "never written over" in run("four.csv", "-o", "other.csv", "--force", code=1).stderr


def saved_again(name):
    openpyxl.load_workbook(name).save(name)
    return Path(name).read_bytes()


def test_a_corrected_workbook_is_input_and_is_kept(run):
    run("four.csv", "--beside")
    corrected = saved_again("four-report.xlsx")
    again = ["-o", "four-report.xlsx"]
    assert "is an input" in run("four-report.xlsx", *again, "--force", code=1).stderr
    assert "your corrections" in run("four.csv", *again, code=1).stderr
    run("four.csv", "four-report.xlsx", "--beside")
    assert Path("four-report.xlsx").read_bytes() == corrected
    assert {"four-report-2.xlsx", "four-report-report.xlsx"} < set(files_in())
    run("four.csv", *again, "--force")
    assert Path("four-report.xlsx").read_bytes() != corrected


def test_in_a_folder_a_corrected_workbook_is_named_and_not_counted_twice(run):
    run("four.csv", "-o", "report.xlsx")
    assert "report.xlsx" not in run(".").stderr
    saved_again("report.xlsx")
    done = run(".", "--format", "json")
    assert "corrections: report.xlsx" in done.stderr and len(json.loads(done.stdout)["events"]) == 1


def test_a_read_only_report_stays_even_by_force(run):
    run("four.csv", "-o", "final.html")
    final = Path("final.html").read_bytes()
    Path("final.html").chmod(0o444)
    said = run(
        "four.csv", "--cap", 9, "-o", "new.csv", "-o", "final.html", "--force", code=1
    ).stderr
    assert "read-only" in said and Path("final.html").read_bytes() == final
    assert files_in() == ["final.html", "four.csv"]


@on_posix
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_a_report_is_written_through_a_link_and_keeps_its_permissions(run, link):
    run("four.csv", "-o", "www/report.html")
    Path("www/report.html").chmod(0o640)
    link(Path("latest.html"), "www/report.html")
    run("four.csv", "--title", "Autumn Cup", "-o", "latest.html")
    assert "Autumn Cup" in Path("www/report.html").read_text(encoding="utf-8")
    assert Path("latest.html").samefile("www/report.html")
    assert Path("www/report.html").stat().st_mode & 0o777 == 0o640


@on_posix
def test_a_link_is_judged_by_what_it_leads_to(run):
    Path("budget.xlsx").write_bytes(BUDGET)
    Path("to-budget.xlsx").symlink_to("budget.xlsx")
    Path("to-nothing.xlsx").symlink_to("new.xlsx")
    assert "--force" in run("four.csv", "-o", "to-budget.xlsx", code=1).stderr
    run("four.csv", "-o", "to-nothing.xlsx")
    assert Path("to-nothing.xlsx").is_symlink() and Path("new.xlsx").is_file()
