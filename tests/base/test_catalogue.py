"""The catalogue of findings, held against the code that uses it and the page that lists it."""

import ast
import re
import tomllib
from collections import Counter

import pytest

from crosstab.base import words
from crosstab.base.findings import Code, Finding, catalogue
from crosstab.base.options import READERS
from crosstab.base.voice import LIBRARY, Key, Voice, worded
from tests.support import ROOT

PACKAGE = ROOT / "crosstab"
SOURCES = {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}
SENTENCES = {
    (code, case): entry.sentence
    for code, cases in catalogue().items()
    for case, entry in cases.items()
}


def names_in(sentence):
    """The values that a sentence needs."""
    found = set()
    for _, name, form in words.parsed(sentence):
        if name and name[0] in ">?":
            found |= names_in(SENTENCES[Code.PART, name[1:]])
        elif name:
            found |= set(re.findall(r"{(\w+)", form)) if name[0] in "@#" else {name}
    return found


def literal_calls():
    for path, source in SOURCES.items():
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in ("Finding", "Refusal"):
                code, *rest = [*call.args, ast.Constant("text")]
                if ast.unparse(code).startswith("Code.") and isinstance(rest[0], ast.Constant):
                    given = {keyword.arg for keyword in call.keywords}
                    yield f"{path.name}:{call.lineno}", Code[code.attr], rest[0].value, given


def test_every_call_has_a_sentence_and_gives_its_values():
    calls = list(literal_calls())
    assert len(calls) > 100
    assert [place for place, code, case, _ in calls if (code, case) not in SENTENCES] == []
    lacking = [
        (place, missing)
        for place, code, case, given in calls
        if None not in given and (missing := names_in(SENTENCES[code, case]) - given)
    ]
    assert lacking == []


def test_every_code_and_sentence_is_used():
    texts = "".join([*SOURCES.values(), *SENTENCES.values()])
    assert [code for code in Code if f"Code.{code.name}" not in texts] == []
    unused = [key for key in SENTENCES if not re.search(rf'["?>]{key[1]}["}}]', texts)]
    assert unused == []


def test_no_case_is_defined_twice():
    times = Counter(
        (code, case)
        for path in (PACKAGE / "base" / "catalogue").glob("*.toml")
        for code, severities in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for cases in severities.values()
        for case in cases
    )
    assert times.most_common(1)[0][1] == 1


def test_sentences_name_only_settings_that_exist():
    named = {name for text in SENTENCES.values() for name in re.findall(r"{@(\w+)", text)}
    assert named - {*READERS, "players", "prizes", "matches", "check"} == set()


def test_the_manual_lists_every_code_that_a_report_can_hold():
    page = (ROOT / "docs" / "findings.md").read_text(encoding="utf-8")
    reported = {
        code
        for code, cases in catalogue().items()
        if code is not Code.PART and any(case.severity != "refusal" for case in cases.values())
    }
    assert set(re.findall(r"^\| `([a-z-]+)` \|", page, re.M)) == reported


class Flags(Voice):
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
    finding = Finding(Code.BAD_VALUE, "cap", name=name, value="{x}")
    assert worded(finding, voice).startswith(begins + 'cannot be "{x}"')
