"""What the result cell of a list of games means for its two players."""

from functools import lru_cache

from crosstab.base import names
from crosstab.base.options import Hints
from crosstab.base.results import Result
from crosstab.base.text import has_letter
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, damage, notations
from crosstab.reading.vocabulary.damage import Cause

_READABLE = 0.6  # of the results; low, so that a column with slips is kept and they are named
_NO_RESULT_YET = "-–*?() "


@lru_cache(maxsize=4096)
def meaning(text: str) -> tuple[tuple[Result, ...] | None, Cause | None]:
    """Both sides' results, and what a spreadsheet had made of them."""
    if results := notations.both_sides(text):
        return results, None
    found = damage.suspected(text)
    # With no total to hold it against, a bare number or a lost ½ could be anything.
    if found and not found.needs_total and found.cause is not Cause.NUMBER:
        return next(filter(None, map(notations.both_sides, found.originals)), None), found.cause
    return None, None


def is_result(text: str) -> bool:
    return bool(text.strip(_NO_RESULT_YET) and meaning(text)[0])


def is_player(cell: str) -> bool:
    return has_letter(cell) and not cells.title(cell) and not is_result(cell)


def are_open(texts: list[str]) -> bool:
    return not "".join(texts).strip(_NO_RESULT_YET + ":")


def readable(table: Table, columns: tuple[int, ...], rows: int, hints: Hints) -> int:
    """How many of a column's cells, or two columns', give both results. 0, unless most do."""
    texts = [table.result_text(row, columns) for row in range(rows)]
    scores = [notations.normalised(text) for text in texts if text not in hints.marks]
    if len(columns) == 1 and sum(score in ("1", "0") for score in scores) > 1:
        return 0  # one side's scores, whose bare draws must not pass for both sides' result
    filled = [text for text in texts if text.strip(_NO_RESULT_YET) or text in hints.marks]
    read = sum(
        text in hints.marks or (is_result(text) and notations.normalised(text) != "0 0")
        for text in filled
    )
    # A bye has only its player's score.
    alone = (row for row, text in enumerate(texts) if text in ("1", "0"))
    byes = sum(any(map(cells.is_placeholder, table.rows[row])) for row in alone)
    return read if read > _READABLE * (len(filled) - byes) else 0


def verdict(text: str, first: str, second: str, by_colour: bool) -> str | None:
    """The result that a cell means by the first player's score, or by naming the winner."""
    if text and names.key(text) in (names.key(first), names.key(second)):
        return "1-0" if names.key(text) == names.key(first) else "0-1"
    word, data = notations.normalised(text).lower(), notations.data()
    known = [*data["verdicts"].items(), *(data["winners"].items() if by_colour else ())]
    return next((result for result, spellings in known if word in spellings), None)


def are_verdicts(
    rows: list[list[str]], column: int, players: tuple[int, int], by_colour: bool
) -> bool:
    filled = [row for row in rows if row[column]]
    read = [verdict(row[column], row[players[0]], row[players[1]], by_colour) for row in filled]
    return len(read) - read.count(None) > _READABLE * len(filled)
