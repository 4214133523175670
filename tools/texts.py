"""Gathers the texts of findings and reports, and brings each language's catalogue up to date.

python -m tools.texts [CODE...]     a new code, such as `it`, starts that language's catalogue

A text is the literal first argument of `say` or `Phrase`, in Python, a template or a script. A
second literal is its plural, which scripts have not. Babel's own extractors cannot tell that from a
named value.
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, pofile
from jinja2 import Environment, nodes

import crosstab
from crosstab.base.language import CATALOGUES
from crosstab.reports.page.templating import said_in

PACKAGE = Path(crosstab.__file__).parent
_SAYING = ("say", "Phrase")
# Babel's own has dates and placeholders for people, which would change with every run.
_HEADER = r"""{comment}
msgid ""
msgstr ""
"Language: {code}\n"
"Plural-Forms: {plurals}\n"
"Content-Type: text/plain; charset=utf-8\n"

"""


Forms = tuple[str, ...]  # a text, and its plural if it has one


def _in_python(path: Path) -> Iterator[Forms]:
    for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(call, ast.Call) and ast.unparse(call.func).removeprefix("words.") in _SAYING:
            literals = [each.value for each in call.args if isinstance(each, ast.Constant)]
            yield tuple(map(str, literals))


def _in_template(path: Path) -> Iterator[Forms]:
    for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in _SAYING:
            literals = [each.value for each in call.args if isinstance(each, nodes.Const)]
            yield tuple(literals)


def gathered() -> Catalog:
    found = [text for path in sorted(PACKAGE.rglob("*.py")) for text in _in_python(path)]
    found += [text for path in sorted(PACKAGE.rglob("*.html")) for text in _in_template(path)]
    found += [(text,) for path in sorted(PACKAGE.rglob("*.js")) for text in said_in(path)]
    texts = Catalog(project="crosstab", header_comment="", fuzzy=False)
    # In order and without their files, so that a catalogue changes only when a text does.
    for forms in sorted(filter(None, found)):
        texts.add(forms if len(forms) > 1 else forms[0])
    return texts


def write(catalogue: Catalog, path: Path) -> None:
    header = _HEADER.format(
        comment=catalogue.header_comment, code=catalogue.locale, plurals=catalogue.plural_forms
    )
    entries = io.BytesIO()
    pofile.write_po(
        entries, catalogue, width=100, omit_header=True, ignore_obsolete=True, no_location=True
    )
    path.parent.mkdir(exist_ok=True)
    path.write_bytes((header.encode() + entries.getvalue()).strip() + b"\n")


def update(code: str, texts: Catalog) -> int:
    """Returns how many texts have no translation yet."""
    path = CATALOGUES / f"{code}.po"
    catalogue = Catalog(code, project="crosstab", header_comment="", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalogue = pofile.read_po(file, code)
    catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
    write(catalogue, path)
    strings = [message.string for message in catalogue if message.id]
    return sum(not (all(each) if isinstance(each, tuple | list) else each) for each in strings)


def main(new: list[str]) -> None:
    texts = gathered()
    print(f"{len(texts)} texts")
    for code in sorted({*new, *(path.stem for path in CATALOGUES.glob("*.po"))}):
        print(f"{code}: {update(code, texts)} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
