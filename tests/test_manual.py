import re
import shlex
import shutil
from pathlib import Path

import pytest

from crosstab.cli.commands import crosstab
from tests.support import ROOT, SAMPLES

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("[a-z]*/*.md"))]
COMMANDS = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
WITH_EXAMPLES = ("figures", "formats", "prizes", "reports", "season", "teams", "tie-breaks")


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README", *(f"docs/{name}" for name in WITH_EXAMPLES)])
def test_the_examples_run(run, page):
    shutil.copytree(SAMPLES, "sample_data")
    commands = re.findall(r"(?:^ *|&& \.venv/bin/)crosstab (.+)", text_of(f"{page}.md"), re.M)
    examples = [one for one in commands if re.search("sample_data|^(tpr|elo|calculator) ", one)]
    assert examples
    for example in examples:
        result = run(*shlex.split(example, comments=True))
        assert result.stdout or "Wrote" in result.stderr


def test_the_librarys_example_runs(run):
    shutil.copytree(SAMPLES, "sample_data")
    exec(re.search(r"```python\n(.+?)```", text_of("docs/library.md"), re.S)[1], {})
    assert "Under 1700" in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", crosstab.commands)
def test_every_command_and_option_is_documented(name):
    flags = [
        flag for each in crosstab.commands[name].params for flag in each.opts if flag[0] == "-"
    ]
    assert f"`crosstab {name}" in COMMANDS
    assert [flag for flag in flags if not re.search(rf"{flag}\b", COMMANDS)] == []


def test_every_link_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#]+)", text_of(page))]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_anchor_is_a_heading(page):
    links = re.findall(r"\]\(([^)#]*)#([^)]+)", text_of(page))
    assert [(to, at) for to, at in links if at not in anchors(page.parent / (to or page))] == []
