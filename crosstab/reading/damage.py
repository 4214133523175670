"""What a spreadsheet or a wrong encoding makes of a result, and what may have been typed."""

import re
from functools import lru_cache
from typing import NamedTuple

from crosstab import values, words
from crosstab.model import Finding

_LOST_HALF = re.compile("ï¿½|[\ufffd˝Ѕ«]")
_TYPED_RESULT = re.compile(r"=[+-]?(?:[A-Za-z]?\d{1,5}[A-Za-z]?|[A-Za-z]{3}|½)|=\d-\d")
_HALF_AS_SERIAL = range(36_000, 60_000)


class Damage(NamedTuple):
    cause: str
    originals: tuple[str, ...]  # what may have been typed
    needs_total: bool = False  # the opponent's cell cannot settle it alone


def typed_result(formula: str) -> str | None:
    """The result that became a formula: =W12 was a draw, and =+W12 a win."""
    if not _TYPED_RESULT.fullmatch(formula):
        return None
    return formula[1:] if formula[1] in "+-" or formula[2:3] == "-" else formula


def _date_parts(cell: str) -> tuple[int, int] | None:
    """The day and the month, in either order."""
    if found := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)(?:[ T]00:00(?::00)?)?", cell):
        return (int(found[2]), 0) if found[1] == "2000" else (int(found[2]), int(found[3]))
    if found := re.fullmatch(r"(\d\d?)[./-](\d\d?)[./-]\d{2,4}|(0\d)[./-](0\d)\.?", cell):
        return int(found[1] or found[3]), int(found[2] or found[4])
    found = re.fullmatch(r"(\d\d?)?[-. ]*([^\W\d]{3,5})[-. ]*(\d{1,4})?", cell)
    if found and (found[1] or found[3]) and (month := values.month(found[2])):
        return month, int(found[1] or found[3]) % 100
    if cell.isdecimal() and len(cell) == 5 and int(cell) in _HALF_AS_SERIAL:
        return 1, 2
    return None


@lru_cache(maxsize=4096)
def of(cell: str) -> Damage | None:
    if parts := _date_parts(cell):
        a, b = parts
        return Damage("a date", (f"{a}/{b}", f"{b}/{a}") if b else (f"{a}-0",))
    if found := re.fullmatch(r"(\d{1,3}):(\d\d)(?::00)?( [AP]M)?", cell):
        hours = int(found[1]) % 12 + 12 * (found[3] == " PM") if found[3] else int(found[1])
        return Damage("a time", (f"{hours}:{int(found[2])}",))
    if _LOST_HALF.search(cell):
        return Damage("a garbled ½", (_LOST_HALF.sub("½", cell),))
    if "?" in cell:
        return Damage("a lost ½", (cell.replace("?", "½"),), needs_total=True)
    if cell.isdecimal() and len(cell) < 6:
        return Damage("a number", (f"+{cell}", f"={cell}"))
    return None


def repaired(where: str, cell: str, cause: str, meaning: str, proof: str) -> Finding:
    message = f"{words.quoted(cell)} is a result that became {cause}; read as {meaning}{proof}."
    return Finding("warning", "repaired", where, message)
