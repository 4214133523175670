"""What a file's sections are called, and which of them a user means."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from crosstab.base import words
from crosstab.base.findings import Code, Refusal
from crosstab.base.text import first_that_fit, fold
from crosstab.base.words import Listed, Phrase, Text
from crosstab.reading.draft import Draft, Facts

_CHOICES_SHOWN = 20


def name(drafts: list[Draft], stem: str) -> None:
    """Give each event a name that no other in the file has, and tell it of the others."""
    for facts in (draft.facts for draft in drafts):
        if fold(facts.section) not in fold(facts.name):
            facts.name = f"{facts.name}: {facts.section}" if facts.name else facts.section
        facts.name = facts.name or stem
    times = Counter(draft.facts.name for draft in drafts)
    for number, draft in enumerate(drafts, 1):
        if times[draft.facts.name] > 1:
            draft.facts.name += f", section {number}"
    labels = [(draft.facts.name, draft.facts.section) for draft in drafts]
    entrants = sum(len(draft.names) for draft in drafts)
    for order, draft in enumerate(drafts):
        draft.facts.order, draft.facts.sections, draft.facts.entrants = order, labels, entrants


def short_labels(sections: Sequence[tuple[str, str]]) -> list[str]:
    """The sections' own names, if those tell them apart; else the events' whole names."""
    own = [section for _, section in sections]
    are_distinct = all(own) and len(set(map(fold, own))) == len(own)
    return own if are_distinct else [name for name, _ in sections]


def titled(facts: Facts, title: str) -> str:
    """An event's name, where the user has named the tournament."""
    if len(facts.sections) < 2:
        return title
    return f"{title}: {short_labels(facts.sections)[facts.order]}"


def pick(facts: Facts, wanted: str, setting: str, abridged: bool = False) -> int:
    """The section that a user means: by its name, else its number, else words of its name.

    U16 is never short for U1600.
    """
    folded = fold(wanted).strip()
    names = [fold(name) for name, _ in facts.sections]
    as_words = re.compile(rf"(?<!\w){re.escape(folded)}(?!\w)")
    ways: list[Callable[[int], object]] = [
        lambda at: folded in map(fold, facts.sections[at]),
        lambda at: folded == str(at + 1) and not facts.table_left_out,
        lambda at: names[at].endswith(f" {folded}"),
        lambda at: as_words.search(names[at]),
        lambda at: abridged and folded.isalpha() and folded in names[at],
    ]
    found = first_that_fit(ways, range(len(names)))
    if len(found) == 1:
        return found[0]
    raise _no_such_section(facts, wanted, setting, is_ambiguous=bool(found))


def _no_such_section(facts: Facts, wanted: str, setting: str, is_ambiguous: bool) -> Refusal:
    if facts.table_left_out:
        each: list[Text] = [words.in_quotes(words.shortened(name)) for name, _ in facts.sections]
    else:
        each = [f"{at} ({name})" for at, (name, _) in enumerate(facts.sections, 1)]
    told = {"name": setting, "wanted": wanted, "choices": Listed(each, _CHOICES_SHOWN, any_of=True)}
    if is_ambiguous:
        text = Phrase(
            "{name:setting} {wanted:quoted} fits several sections. Give {choices}.", **told
        )
    elif facts.table_left_out:
        text = Phrase(
            "{name:setting} {wanted:quoted} fits no section. A table of this file could not be "
            "read, so numbers would mislead. Give {choices}.",
            **told,
        )
    else:
        text = Phrase("{name:setting} {wanted:quoted} fits no section. Give {choices}.", **told)
    return Refusal(Code.NO_SUCH_SECTION, text)
