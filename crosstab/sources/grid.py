"""Cells of text that remember where they stood."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from crosstab import limits

Spot = tuple[int, int]

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff\ufffe\uffff]"
)
_MOJIBAKE = re.compile("[ÂÃÄÅÐÑâ][\x80-\xbf\u0152-\u2122]")
_LONGEST_CELL = 300


def clean(text: str) -> str:
    """On one line, with single spaces and nothing that a terminal would obey."""
    if text.isalnum() and text.isascii():
        return text[:_LONGEST_CELL]
    text = text[: 4 * _LONGEST_CELL]
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.replace("&nbsp;", " ").split())[:_LONGEST_CELL]


def unscrambled(text: str) -> str:
    """UTF-8 that was once read as Windows-1252, set right: Â½ is ½."""
    if _MOJIBAKE.search(text):
        with suppress(UnicodeError):
            raw = b"".join(char.encode("latin-1" if char < "Ā" else "cp1252") for char in text)
            return raw.decode("utf-8")
    return text.replace("Â½", "½")


def column_letters(column: int) -> str:
    """0 is A, and 26 is AA."""
    ahead, last = divmod(column, 26)
    return (column_letters(ahead - 1) if ahead else "") + chr(ord("A") + last)


@dataclass
class Grid:
    """The rows that hold something. Spots are (index in `rows`, column)."""

    sheet: str = ""
    table: int = 0  # its number on a page
    headings: list[str] = field(default_factory=list)
    title: str = ""  # the page's
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # each row's number as the user sees it
    starts: list[int] = field(default_factory=list)  # in fixed-width text, each column's offset
    is_pasted: bool = False  # only spaces parted its cells, so an empty one may be misplaced
    formulas: dict[Spot, str] = field(default_factory=dict)
    styles: dict[Spot, list[str]] = field(default_factory=dict)
    scrambled: dict[Spot, str] = field(default_factory=dict)
    _cleaned: dict[str, tuple[str, bool]] = field(default_factory=dict)
    _cells: int = 0

    def add(self, line: int, cells: Iterable[str]) -> bool:
        """Add a row unless it is empty, and say whether it was added."""
        raw = list(cells)
        self._cells += len(raw)
        limits.check(self._cells, limits.CELLS, "cells")
        if len(raw) > limits.COLUMNS:  # a stray cell far to the right is no part of a table
            limits.check(len(raw) - raw.count(""), limits.COLUMNS, "cells in a row")
            del raw[limits.COLUMNS :]
        row = [self._clean(text, column) if text else "" for column, text in enumerate(raw)]
        while row and not row[-1]:
            row.pop()
        if row:
            self.rows.append(row)
            self.lines.append(line)
        return bool(row)

    def _clean(self, text: str, column: int) -> str:
        if text not in self._cleaned:
            mended = text if text.isascii() else unscrambled(text)
            self._cleaned[text] = clean(mended), mended != text
        cleaned, was_scrambled = self._cleaned[text]
        if was_scrambled:
            self.scrambled[len(self.rows), column] = clean(text)
        return cleaned

    def where(self, row: int, column: int) -> str:
        line = self.lines[row]
        if self.sheet:
            return f"{self.sheet}!{column_letters(column)}{line}"
        if self.table:
            return f"table {self.table}, row {line}, column {column + 1}"
        offset = self.starts[column] if column < len(self.starts) else column
        return f"line {line}, column {offset + 1}"


@dataclass
class Text:
    """Lines that may hold tables, split in a way still to be found."""

    lines: list[str]
    headings: list[str] = field(default_factory=list)
