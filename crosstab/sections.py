"""Which of a file's sections a user means."""

import re

from crosstab import names, words
from crosstab.model import CrosstabError


def pick(sections: list[tuple[str, str]], wanted: str, asked_by: str) -> int:
    """By its whole name, else by its number, else by words of its name."""
    folded = names.fold(wanted).strip()
    numbered = list(enumerate(sections))
    as_words = re.compile(rf"(?<!\w){re.escape(folded)}(?!\w)")
    for found in (
        [at for at, labels in numbered if folded in map(names.fold, labels)],
        [at for at, _ in numbered if folded == str(at + 1)],
        [at for at, (name, _) in numbered if names.fold(name).endswith(f" {folded}")],
        [at for at, (name, _) in numbered if as_words.search(names.fold(name))],
        [at for at, (name, _) in numbered if folded in names.fold(name)],
    ):
        if len(found) == 1:
            return found[0]
        if found:
            break
    choices = words.listed([f"{at + 1} ({name})" for at, (name, _) in numbered], most=20, last="or")
    raise CrosstabError(
        f"{asked_by} {words.quoted(wanted)} fits {'several sections' if found else 'no section'}. "
        f"Give {choices}."
    )
