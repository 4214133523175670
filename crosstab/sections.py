"""Which of a file's sections a user means."""

import re

from crosstab import names, words
from crosstab.model import CrosstabError, Facts


def pick(facts: Facts, wanted: str, asked_by: str, abridged: bool = False) -> int:
    """By its name, else its number, else words of its name. U16 is never short for U1600."""
    folded = names.fold(wanted).strip()
    numbered = list(enumerate(facts.sections))
    as_words = re.compile(rf"(?<!\w){re.escape(folded)}(?!\w)")
    shortened = [
        at for at, (name, _) in numbered if folded.isalpha() and folded in names.fold(name)
    ]
    for found in (
        [at for at, labels in numbered if folded in map(names.fold, labels)],
        [at for at, _ in numbered if folded == str(at + 1) and not facts.table_left_out],
        [at for at, (name, _) in numbered if names.fold(name).endswith(f" {folded}")],
        [at for at, (name, _) in numbered if as_words.search(names.fold(name))],
        shortened if abridged else [],
    ):
        if len(found) == 1:
            return found[0]
        if found:
            break
    choices = [f"{at + 1} ({name})" for at, (name, _) in numbered]
    caveat = ""
    if facts.table_left_out:
        choices = [words.quoted(name) for name, _ in facts.sections]
        caveat = " A table of this file could not be read, so numbers would mislead."
    raise CrosstabError(
        f"{asked_by} {words.quoted(wanted)} fits {'several sections' if found else 'no section'}."
        f"{caveat} Give {words.listed(choices, most=20, last='or')}."
    )
