"""An entry in the list of columns is all that the outputs need."""

import subprocess
import sys

from tests.support.four import FOUR

# The figures have `rated_games`, which no output shows. The list is read as modules load.
SCRIPT = """
import io, json, sys
import openpyxl
import crosstab
from crosstab.reports import columns

columns.COLUMNS += (columns.ReportColumn("rated_games", "Int64", "Rated games", "for a rating"),)
report = crosstab.analyse(crosstab.read(sys.stdin.buffer.read()))
assert report.players["rated_games"].tolist() == [3, 3, 3, 3]
assert json.loads(report.render("json"))["events"][0]["players"][0]["rated_games"] == 3
header, first, *_ = report.render("csv").splitlines()
assert header.endswith(b",rated_games") and first.endswith(b",3")
assert b"Rated games" in report.render("table") and b"Rated games" in report.render("html")
sheet = openpyxl.load_workbook(io.BytesIO(report.render("xlsx")))["Ranking"]
assert ("Rated games", 3, 3, 3, 3) in sheet.iter_cols(values_only=True)
"""


def test_a_new_entry_is_in_every_output():
    command = [sys.executable, "-c", SCRIPT]
    done = subprocess.run(command, input=FOUR.encode(), capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
