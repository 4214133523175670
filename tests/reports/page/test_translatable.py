"""Every word of a page comes through the catalogue, and the tool that gathers them finds it."""

import re
from pathlib import Path

import pytest

from crosstab.base.language import speaking
from crosstab.reports import formats
from crosstab.reports.page import templating
from tests.support.four import BOTH_WIN, FOUR, SAMPLES, UNFINISHED
from tests.support.pages import TEAMS, Marking, words_outside_brackets
from tools import texts


@pytest.fixture
def marking(monkeypatch):
    language = Marking()
    monkeypatch.setattr(formats, "language", lambda code: language)
    return language


def test_no_word_of_a_report_is_left_in_english(run, marking):
    tables = {"a": FOUR, "b": BOTH_WIN, "c": UNFINISHED, "d": TEAMS.decode()}
    for name, table in tables.items():
        Path(f"{name}.csv").write_text(table, encoding="utf-8")
    Path("p.toml").write_text('[[prize]]\nname = "A"\nby = "points"\namounts = [9, 5]')
    files = [f"{name}.csv" for name in tables]
    run(*files, "--prizes", "p.toml", "--bands", "1750", "-o", "report.html", code=3)
    page = Path("report.html").read_text(encoding="utf-8")
    assert '<html lang="xx">' in page and "1966,7" in page  # Una's linear figure: 1700 + 800 ÷ 3
    own = set(re.findall(r"[A-Za-z]+", "".join(tables.values()) + " crosstab APRO APPO"))
    hexadecimal = {word for word in words_outside_brackets(page) if set(word) <= set("abcdef")}
    assert words_outside_brackets(page) - own - hexadecimal == set()

    run("season", SAMPLES / "season", "-o", "season.html")
    gathered = texts.gathered()
    assert [english for english in marking.asked if english not in gathered] == []


def test_the_scripts_have_each_text_that_they_ask_for():
    for script in texts.PACKAGE.rglob("*.js"):
        calls = re.findall(r"\bsay\(", script.read_text("utf-8"))
        assert len(templating.said_in(script)) == len(calls), script


def test_the_calculator_speaks_the_language(visit, tmp_path):
    with speaking(Marking()):
        (tmp_path / "page.html").write_bytes(templating.calculator())
    page = visit((tmp_path / "page.html").as_uri() + "#ratings=1800,1901&score=1,5")
    assert page.locator(".figures span").all_inner_texts()[1] == "2050,5\n[linear estimate]"


def test_a_catalogue_is_started_and_keeps_its_translations(tmp_path, monkeypatch):
    monkeypatch.setattr(texts, "CATALOGUES", tmp_path)
    gathered = texts.gathered()
    assert texts.update("it", gathered) == len(gathered)
    catalogue = tmp_path / "it.po"
    source = catalogue.read_text("utf-8")
    assert 'msgid_plural "{n:whole} games"' in source
    catalogue.write_text(source.replace('"Close"\nmsgstr ""', '"Close"\nmsgstr "Chiudi"'), "utf-8")
    assert texts.update("it", gathered) == len(gathered) - 1
