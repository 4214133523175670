"""Text that lost its alignment when it was pasted: only spaces part its cells."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from crosstab.sources.grid import Grid, Lines
from crosstab.sources.passages import Passage, passages

_LINE = re.compile(r"((?:\d\S* +)*)((?:[^\W\d][^\s\d]*(?: |$)|\(\D+?\) )+)(.*)")
_CODES_LAST = re.compile(r"([A-Z ]*+[^A-Z ].*?)((?: [A-Z]{3}){1,3})")
_CELL = re.compile(
    r"(?:(?:\d+ [wbs]|- -) [10½=+-]|[-+=<>] \d+[BN]|[10½] (?:[wbf]\d+|bye))(?= |$)"  # "12 w 1"
    r"|(?:[A-Z]{1,2} )?[A-ZÀ-Þ][^\W\dA-Z]\S*(?: [A-ZÀ-Þ][^\W\dA-Z]\S*)*"  # "SG Old Mill"
    r"|\S+"
)
_OF_A_RATING, _OF_AN_ID = 3, 6  # digits, at the least
_MOST_CELLS = 60  # after the name; placing the gaps takes time with the square of this


def split(text: Lines, round_words: str) -> list[Grid]:
    """A grid for each table among the lines, cut at single spaces.

    `round_words` is a pattern for the words that make one label with a number, as in "Rd 1".
    """
    label = re.compile(rf"{round_words}\.? \d+|[^\s|]+")
    return [_grid(passage, text, label) for passage in passages(text)]


class _Row(NamedTuple):
    """A line parted at its first run of words, which is the name: 1 | Ada Voss | 2100 4w1."""

    before: list[str]
    name: str
    after: list[str]


def _parted(line: str) -> _Row:
    line = " ".join(line.replace("|", " ").split())
    if not (found := _LINE.match(line)):
        return _Row([], line, [])
    before, name, after = found[1].split(), found[2].strip(), _CELL.findall(found[3])
    if codes := _CODES_LAST.fullmatch(name):  # "Ada Voss NOR"
        name, after = codes[1], codes[2].split() + after
    return _Row(before, name, after)


@lru_cache(maxsize=4096)
def _look(word: str) -> str:
    """What a word looks like, whatever its value."""
    if word.isdigit():
        return "small" if len(word) < _OF_A_RATING else "large" if len(word) < _OF_AN_ID else "huge"
    if re.fullmatch(r"\d*[.,½]\d*", word):
        return "small"
    if word.replace(" ", "").isalpha():
        return "words" if word[1:] != word[1:].upper() and word[0].isupper() else "letters"
    return "mixed"


def _with_gaps(words: list[str], looks: list[Counter[str]]) -> list[str]:
    """A short row's words, with empty cells where that makes them look most like the full rows.

    `looks` counts how the cells of each column look. An unrated player's "4w1 2b0" so becomes
    "", "4w1", "2b0".
    """
    gaps = len(looks) - len(words)
    if gaps <= 0:
        return words
    # For the words so far and each number of gaps: the best fit, and the cells that give it.
    best: list[tuple[int, list[str]]] = [(0, [""] * used) for used in range(gaps + 1)]
    for at, word in enumerate(words):
        placed: list[tuple[int, list[str]]] = []
        for used, (fit, cells) in enumerate(best):
            fit, cells = fit + looks[at + used][_look(word)], [*cells, word]
            if placed and placed[-1][0] >= fit:  # the word fits as well before the last gap
                fit, cells = placed[-1][0], [*placed[-1][1], ""]
            placed.append((fit, cells))
        best = placed
    return best[-1][1]


def _grid(passage: Passage, text: Lines, label: re.Pattern[str]) -> Grid:
    """One passage's cells, with the names in one column. A header is cut only if it fits them."""
    rows = {one.number: _parted(one.text) for one in passage.lines if one.number in passage.body}
    lead = max(len(row.before) for row in rows.values())
    width = min(_MOST_CELLS, max(len(row.after) for row in rows.values()))
    full = [row.after for row in rows.values() if len(row.after) >= width]
    looks = [Counter(_look(after[at]) for after in full) for at in range(width)]
    cells = {}
    for number, (before, name, after) in rows.items():
        cells[number] = [*[""] * (lead - len(before)), *before, name, *_with_gaps(after, looks)]
    if passage.header and len(labels := label.findall(passage.header.text)) == lead + 1 + width:
        cells[passage.header.number] = labels
    grid = text.cut_into((one.number, cells.get(one.number, [one.text])) for one in passage.lines)
    grid.is_pasted = True
    return grid
