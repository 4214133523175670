"""Findings and refusals: their texts, their codes, and the page that lists them."""

import ast
import pickle
import re

import pytest

from crosstab.base.findings import Code, Finding, Refusal, within
from crosstab.base.language import language, speaking
from crosstab.base.options import READERS, wrong
from crosstab.base.words import LIBRARY, FileOrForm, Key, Phrase, Voice, in_english, worded
from tests.support import ROOT
from tools import texts

SOURCES = {path: path.read_text(encoding="utf-8") for path in texts.PACKAGE.rglob("*.py")}


@pytest.fixture(scope="module")
def calls():
    """Each call in the package, with its place and the name of what it calls."""
    return [
        (f"{path.name}:{call.lineno}", ast.unparse(call.func), call)
        for path, source in SOURCES.items()
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call)
    ]


def test_every_phrase_is_a_literal_and_is_given_its_values(calls):
    phrases = [(place, call) for place, name, call in calls if name == "Phrase"]
    assert len(phrases) > 400
    lacking = []
    for place, call in phrases:
        assert all(isinstance(text, ast.Constant) for text in call.args), place
        needed = set(re.findall(r"{(\w+)", call.args[-1].value.replace("{{", "")))
        given = {keyword.arg for keyword in call.keywords}
        if None not in given and needed - given:
            lacking.append((place, needed - given))
    assert lacking == []


def test_every_code_is_used():
    source = "".join(SOURCES.values())
    assert [code for code in Code if f"Code.{code.name}" not in source] == []


def test_texts_name_only_settings_that_exist():
    named = {name for text in texts.gathered() for name in re.findall(r"{@(\w+)", str(text.id))}
    assert "cap" in named
    assert named - {*READERS, "players", "prizes", "matches", "check"} == set()


def test_the_manual_lists_every_code_that_a_report_can_hold(calls):
    page = (ROOT / "docs" / "findings.md").read_text(encoding="utf-8")
    reported = {
        Code[ast.unparse(given).removeprefix("Code.")]
        for _, name, call in calls
        for given in call.args
        if name != "Refusal" and re.fullmatch(r"Code\.\w+", ast.unparse(given))
    }
    assert set(re.findall(r"^\| `([a-z-]+)` \|", page, re.M)) == reported


class Flags(Voice):
    writes_files = False

    def option(self, name, value=""):
        return f"--{name} {value}".strip()


@pytest.mark.parametrize(
    ("voice", "name", "begins"),
    [
        (LIBRARY, "cap", "the argument cap "),
        (Flags(), "cap", "--cap "),
        (Flags(), Key("cap"), "cap "),
    ],
)
def test_each_front_end_words_a_setting_in_its_own_terms(voice, name, begins):
    refusal = wrong(name, "{x}", "")
    assert worded(refusal.text, voice).startswith(begins + 'cannot be "{x}"')


def test_the_voice_reaches_a_phrase_within_a_phrase():
    inner = FileOrForm(Phrase("{#stack:true}"), Phrase("{@cap:{gap}}", gap=400))
    text = Phrase("Use {cure} or {@marks}.", cure=inner)
    assert worded(text, Flags()) == "Use --cap 400 or --marks."
    assert worded(text, LIBRARY) == "Use stack = true or the argument marks."


def test_a_finding_is_told_behind_its_file_and_place():
    finding = Finding.note(Code.TOTAL, Phrase("Look."), Phrase("line {line}", line=4))
    assert str(finding.placed()) == "line 4: Look."
    with speaking(language("de")):
        assert in_english(finding.placed("a.csv"), LIBRARY) == "a.csv, line 4: Look."


def test_findings_and_refusals_come_back_from_another_process():
    finding = Finding.error(Code.TOTAL, Phrase("{name} has none.", name="Una"), "A!B2")
    assert pickle.loads(pickle.dumps(finding)) == finding
    with pytest.raises(Refusal) as raised, within("a.csv"), within(Phrase("prize 2")):
        raise Refusal(Code.BAD_PRIZE, Phrase("it has no name."))
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.code, str(copy)) == (Code.BAD_PRIZE, "a.csv: prize 2: it has no name.")
