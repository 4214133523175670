"""What a spreadsheet or a wrong encoding makes of a result, and what may have been typed."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from crosstab.base.findings import Code, Finding
from crosstab.base.place import Place
from crosstab.base.results import Result
from crosstab.base.words import Phrase
from crosstab.reading.vocabulary import cells, dates

_LOST_HALF = re.compile("ï¿½|[\ufffd«œ]")
_TYPED_RESULT = re.compile(r"=[+-]?(?:[A-Za-z]?\d{1,5}[A-Za-z]?|[A-Za-z]{3}|½)|=\d-\d")
_HALF_AS_SERIAL = range(36_000, 60_000)  # the numbers of the days from 1998 to 2064
_READ_AS = {
    "win": Phrase("a win"),
    "draw": Phrase("a draw"),
    "loss": Phrase("a loss"),
    "forfeit-win": Phrase("a forfeit win"),
    "forfeit-loss": Phrase("a forfeit loss"),
    "unfinished": Phrase("an unfinished"),
    "full-bye": Phrase("a full bye"),
    "half-bye": Phrase("a half bye"),
    "allocated-bye": Phrase("an allocated bye"),
    "not-paired": Phrase("a not paired"),
}


class Cause(Enum):
    """What a result became."""

    DATE = Phrase("a date")
    TIME = Phrase("a time")
    FORMULA = Phrase("a formula")
    NUMBER = Phrase("a number")
    CROSS = Phrase("a cross")
    GARBLED_HALF = Phrase("a garbled ½")
    LOST_HALF = Phrase("a lost ½")


class Damage(NamedTuple):
    """What may have happened to a cell."""

    cause: Cause
    originals: tuple[str, ...]  # what may have been typed

    @property
    def needs_total(self) -> bool:
        """The opponent's cell cannot settle it alone."""
        return self.cause is Cause.LOST_HALF

    @property
    def is_evident(self) -> bool:
        """Whether the cell shows it by itself. A bare number or a lost ½ could be anything."""
        return not self.needs_total and self.cause is not Cause.NUMBER


def typed_result(formula: str) -> str | None:
    """The result that became a formula: =W12 was a draw, and =+W12 a win."""
    if not _TYPED_RESULT.fullmatch(formula):
        return None
    return formula[1:] if formula[1] in "+-" or formula[2:3] == "-" else formula


def _date_parts(cell: str) -> tuple[int, int] | None:
    """The day and the month of a cell that is a date, in either order. "1-0" became 2000-01-01."""
    if found := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)(?:[ T]00:00(?::00)?)?", cell):
        return (int(found[2]), 0) if found[1] == "2000" else (int(found[2]), int(found[3]))
    if found := re.fullmatch(r"(\d\d?)[./-](\d\d?)[./-]\d{2,4}|(0\d)[./-](0\d)\.?", cell):
        return int(found[1] or found[3]), int(found[2] or found[4])
    found = re.fullmatch(r"(\d\d?)?[-. ]*([^\W\d]{3,5})[-. ]*(\d{1,4})?", cell)
    if found and (found[1] or found[3]) and (month := dates.month(found[2])):
        return month, int(found[1] or found[3]) % 100
    if cell.isdecimal() and len(cell) == 5 and int(cell) in _HALF_AS_SERIAL:
        return 1, 2
    return None


@lru_cache(maxsize=4096)
def suspected(cell: str) -> Damage | None:
    """The damage that a cell's text looks like, if any."""
    if parts := _date_parts(cell):
        a, b = parts
        return Damage(Cause.DATE, (f"{a}/{b}", f"{b}/{a}") if b else (f"{a}-0",))
    if found := re.fullmatch(r"(\d{1,3}):(\d\d)(?::00)?( [AP]M)?", cell):
        hours = int(found[1]) % 12 + 12 * (found[3] == " PM") if found[3] else int(found[1])
        return Damage(Cause.TIME, (f"{hours}:{int(found[2])}",))
    if _LOST_HALF.search(cell):
        return Damage(Cause.GARBLED_HALF, (_LOST_HALF.sub("½", cell),))
    if "?" in cell:
        return Damage(Cause.LOST_HALF, (cell.replace("?", "½"),))
    if cell.isdecimal() and len(cell) < 6:
        return Damage(Cause.NUMBER, (f"+{cell}", f"={cell}"))
    return None


def is_an_error(cell: str) -> bool:
    """Whether a cell is a failed formula, or shown as unreadable in a table to correct."""
    return cells.has_failed(cell) or (cell.startswith("?") and len(cell) > 1)


def hides_a_result(cell: str) -> bool:
    """Whether a cell without an opponent may have lost one."""
    found = suspected(cell)
    return is_an_error(cell) or (found is not None and found.cause is not Cause.NUMBER)


def repaired(where: Place, cell: str, cause: Cause, results: Sequence[Result]) -> Finding:
    """The warning for a repaired cell. `results` are the player's own, as they were read."""
    meanings = [_READ_AS[result.meaning] for result in results]
    said = {"cell": cell, "cause": cause.value, "meanings": meanings}
    if number := results[0].number:
        text = Phrase(
            "{cell:quoted} is a result that became {cause}; read as {meanings:and} against "
            "{number}, as the opponent's cell shows.",
            number=number,
            **said,
        )
    else:
        text = Phrase(
            "{cell:quoted} is a result that became {cause}; read as {meanings:and}.", **said
        )
    return Finding.warning(Code.REPAIRED, text, where)
