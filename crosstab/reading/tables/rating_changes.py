"""A rating that is printed with its change, as "2104 +24": from before the event, or after it?"""

import re

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase
from crosstab.reading.draft import Column
from crosstab.reading.vocabulary import cells, headers

_CHANGE = r"([-+−±]? ?\d{1,3}(?:[.,]\d+)?)"
_ALONE = re.compile(rf"\(?{_CHANGE}\)?")
_BEHIND_A_RATING = re.compile(rf"\d{{3,4}} ?\(?(?=[-+−±]){_CHANGE}\)?")


def undo(columns: list[Column], hints: Hints) -> list[Finding]:
    """Take the changes off the table's ratings if these include them, and ask whether they do."""
    rated = [column for column in columns if column.role in RATING_ROLES]
    if not rated or headers.beside("earlier").intersection(headers.words_of(rated[0].header)):
        return []
    column = rated[0]
    beside = _beside(column, columns)
    changes = _changes(beside.cells, _ALONE) if beside else []
    if not changes:
        beside, changes = None, _changes(column.cells, _BEHIND_A_RATING)
    if not changes or any(other is not beside for other in rated[1:]):
        return []
    if beside:
        beside.role = Role.OTHER
    meanings = {
        "before": Phrase("the ratings are from before the event"),
        "after": Phrase("the ratings include the change"),
    }
    if column.after_results:  # as a total does, it then follows from them
        meanings = dict(reversed(meanings.items()))
    guess = hints.guess(column.header or "rating", meanings)
    if guess.taken == "after":
        pairs = zip(column.cells, map(cells.rating_value, column.cells), changes, strict=True)
        column.cells = [str(round(now - by)) if now else cell for cell, now, by in pairs]
    text = Phrase(
        "Each rating is printed with a change, and it is taken that {meaning}.",
        meaning=meanings[guess.taken],
    )
    return guess.question(Code.RATING_COLUMN, text, column.places[0])


def _beside(column: Column, columns: list[Column]) -> Column | None:
    """The next column if it may hold the changes: under the same header, or one such as "+/-"."""
    other = next((one for one in columns if one.position == (column.position or 0) + 1), None)
    if other is None or other.header in ("", column.header):
        return other
    return other if column.after_results and other.role is Role.OTHER else None


def _changes(texts: list[str], pattern: re.Pattern[str]) -> list[float]:
    """Each player's change. Empty unless most have one, and some gain while others lose."""
    found = [pattern.fullmatch(text) for text in texts]
    spelt = [one[1].replace("−", "-").replace(",", ".") if one else "0" for one in found]
    changes = [float(re.sub("[± ]", "", text)) for text in spelt]
    is_usual = 2 * found.count(None) < len(found)
    return changes if is_usual and min(changes) < 0 < max(changes) else []
