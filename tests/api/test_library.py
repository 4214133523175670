import io
import json
from importlib.resources import files

import pandas as pd
import pytest

import crosstab
from tests.support.four import BOTH_WIN, FOUR, SAMPLES, STARTING_LIST, TPRS


def tprs(report):
    return report.players.set_index("name")["tpr"].to_dict()


def test_the_public_names():
    assert crosstab.__all__ == [
        "CrosstabError",
        "Event",
        "Report",
        "__version__",
        "analyse",
        "read",
    ]
    assert all(getattr(crosstab, name) for name in crosstab.__all__)
    assert (files("crosstab") / "py.typed").is_file()


def test_a_path_bytes_or_a_dataframe(tmp_path):
    (path := tmp_path / "four.csv").write_text(FOUR, encoding="utf-8")
    frame = pd.read_csv(io.StringIO(FOUR))
    headless = pd.read_csv(io.StringIO(FOUR), header=None)
    for source in (
        path,
        str(path),
        FOUR.encode(),
        io.BytesIO(FOUR.encode()),
        frame,
        frame.set_index("No."),
        headless,
    ):
        assert tprs(crosstab.analyse(crosstab.read(source))) == TPRS


def test_a_workbook_as_pandas_reads_it_gives_the_same_figures():
    direct = crosstab.analyse(crosstab.read(SAMPLES / "open.xlsx"))
    assert tprs(crosstab.analyse(crosstab.read(pd.read_excel(SAMPLES / "open.xlsx")))) == tprs(
        direct
    )


def test_the_tables_of_a_report():
    (event,) = crosstab.read(FOUR.encode())
    report = crosstab.analyse(
        event, bands=[1750], prizes=b'[[prize]]\nname = "Best"\namounts = [10]'
    )
    assert (event.rounds, report.provisional) == (3, False)
    assert report.games.query("player == 'Una Vale'")["opponent"].tolist() == [
        "Rae Zinn",
        "Sol Yorke",
        "Tor Wren",
    ]
    assert report.awards[["prize", "player"]].to_numpy().tolist() == [
        ["Best", "Una Vale"],
        ["1750 and over", "Tor Wren"],
        ["Under 1750", "Sol Yorke"],
    ]
    assert report.findings.empty and "message" in report.findings
    assert json.loads(report.render("json"))["events"][0]["money"]["paid"] == 10


def test_what_is_unknown_is_missing():
    report = crosstab.analyse(crosstab.read(BOTH_WIN.encode()))
    assert report.provisional and report.players["tpr"].isna().sum() == 2
    assert report.awards["amount"].iloc[0] is pd.NA
    assert report.findings["severity"].tolist() == ["error"]


def test_one_error_class():
    with pytest.raises(crosstab.CrosstabError, match="crosstable"):
        crosstab.read(STARTING_LIST.encode())
    events = crosstab.read(FOUR.encode())
    with pytest.raises(crosstab.CrosstabError, match="w-we"):
        crosstab.analyse(events, by="w_we")
    with pytest.raises(crosstab.CrosstabError, match=r"crosstab\.read"):
        crosstab.analyse("open.csv")
    with pytest.raises(crosstab.CrosstabError, match="html"):
        crosstab.analyse(events).render("htm")
