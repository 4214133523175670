"""Where the tables are among lines of text that have no separator."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median

from msgspec import Struct

from crosstab.base import limits
from crosstab.base.words import Phrase
from crosstab.sources.grid import Line, Lines, page_of

WORD = re.compile(r"[^\s|│]+")
_NUMBERED = re.compile(r"[\s|│]{0,12}(\d{1,5})[.)=]?(?:-\d+)?[\s|│]++.*?[^\W\d]")
_OPPONENT = re.compile(r"\d{1,3}[wbsz]")  # with the colour
_TOUCHING = (
    re.compile(r"(.*[^\W\d]{2}[.,]?|.*[A-Z]\.)(\d{3,4})"),  # a long word, and the number after it
    re.compile(r"(\d{1,4})([^\W\da-z][^\W\dA-Z]{2}.*)"),  # a number, and the word after it
    re.compile(r"(\d{3,4})([+=]\d{1,3}|[-+=][A-Z]{1,3})"),  # a rating, and the first result
)
_LONGEST_WORD = 60  # characters
_LONGEST_LINE = 3000
_LOOKED_AT = 200  # characters, to tell a row from prose
_FEWEST_WORDS = 3
_FIGURES = 1 / 3  # of a row's words at the least; prose has fewer
_NUMBERED_ROWS = 1 / 3  # of all rows at the least: each may have two more lines beneath it
_SECOND_HALVES = 1 / 4  # of the words of the line above: with fewer, a line is no header
_WIDE_GAPS = 0.4  # of those in the usual row: a line with fewer is running text
_SPACES_A_CELL = 6


class Passage(Struct):
    """One table's lines, with the text above it."""

    lines: list[Line]
    body: set[int]  # the numbers of the lines that are rows of data
    header: Line | None


def where_cells_touch(word: str) -> int | None:
    """How many characters belong to the first, if a word seems to be made of two cells."""
    if len(word) > _LONGEST_WORD:
        return None
    for pattern in _TOUCHING:
        if found := pattern.fullmatch(word):
            return found.end(1)
    return None


def is_tabular(line: str) -> bool:
    """Whether a line has enough figures to be a table's row."""
    words = WORD.findall(line[:_LOOKED_AT])
    figures = sum(len(word) <= 2 or not word.isalpha() for word in words)
    return len(words) >= _FEWEST_WORDS and figures >= max(2, len(words) * _FIGURES)


def _row_number(line: Line) -> int | None:
    found = _NUMBERED.match(line.text)
    return int(found[1]) if found else None


def _captions(lines: list[Line]) -> set[int]:
    """The lines of a printed page that are no rows, whatever figures they hold."""
    gaps = {at: sum(w.gap > 1 for w in line.words) for at, line in enumerate(lines) if line.words}
    in_rows = [count for at, count in gaps.items() if _row_number(lines[at]) is not None]
    fewest = _WIDE_GAPS * median(in_rows or [0])
    return {
        at
        for at, count in gaps.items()
        if (count < fewest and not _is_in_turn(lines, at)) or lines[at].is_running_head
    }


def _is_in_turn(lines: list[Line], at: int) -> bool:
    """Whether a line has the next number, or is a player's second: a row, even with no wide gap."""
    before = _row_number(lines[at - 1]) if at else None
    is_second_line = any(map(_OPPONENT.fullmatch, lines[at].text.split()))
    return before is not None and (is_second_line or _row_number(lines[at]) == before + 1)


def worded_lines(text: Lines) -> list[Line]:
    """Those with a letter or a figure, their tabs turned to spaces."""
    lines = [
        line._replace(text=line.text[:_LONGEST_LINE].expandtabs())
        for line in text.lines
        if any(char.isalnum() for char in line.text[:_LONGEST_LINE])
    ]
    limits.check(
        sum(line.text.count(" ") for line in lines), _SPACES_A_CELL * limits.CELLS, Phrase("spaces")
    )
    return lines


def passages(text: Lines) -> Iterator[Passage]:
    """Each table among the lines, with its header and the text above it."""
    lines = worded_lines(text)
    captions = _captions(lines)
    tabular = [at not in captions and is_tabular(line.text) for at, line in enumerate(lines)]
    numbers = [None if at in captions else _row_number(line) for at, line in enumerate(lines)]
    runs = _runs(tabular, numbers)
    limits.check(len(runs), limits.TABLES, Phrase("tables"))
    limits.check(max(map(len, runs), default=0), limits.SHEET_ROWS, Phrase("rows in a table"))
    start = 0
    for run in runs:
        if run[-1] < start:  # the table before it went on over the page
            continue
        header = _header(lines[start : run[0]])
        end = _end(lines, tabular, run[-1], header, text.pages)
        rows = [at for at in range(run[0], end) if tabular[at] or numbers[at] is not None]
        yield Passage(lines[start:end], {lines[at].number for at in rows}, header)
        start = end


def _header(above: list[Line]) -> Line | None:
    """The line above the first row, unless that only holds the second half of a few labels."""
    if len(above) > 1 and is_tabular(above[-2].text):
        upper, lower = (len(WORD.findall(line.text)) for line in above[-2:])
        if lower < _SECOND_HALVES * upper:
            return above[-2]
    return above[-1] if above else None


def _end(
    lines: list[Line], tabular: list[bool], last: int, header: Line | None, pages: Sequence[int]
) -> int:
    """Where a table ends. Its last rows may have no number, and may stand on the next page."""
    end = last + 1
    for at in range(end, len(lines)):
        line, before = lines[at], lines[at - 1]
        is_new_page = page_of(line.number, pages) > page_of(before.number, pages)
        if line.is_running_head or (line.words and header and line.text == header.text):
            continue
        follows = line.number == before.number + 1 or (line.words and is_new_page)
        if not follows or not tabular[at] or _row_number(line) is not None:
            break
        end = at + 1
    return end


def _runs(tabular: list[bool], numbers: list[int | None]) -> list[list[int]]:
    """Each table's lines. One begins where the numbers begin again, or without any after prose."""
    numbered = [at for at, number in enumerate(numbers) if number is not None and tabular[at]]
    runs: list[list[int]] = []
    if len(numbered) >= max(2, sum(tabular) * _NUMBERED_ROWS):
        for at in numbered:
            if not runs or (numbers[at] == 1 and _begins_again(at, runs[-1], numbers)):
                runs.append([])
            runs[-1].append(at)
    else:
        groups = groupby(range(len(tabular)), key=tabular.__getitem__)
        runs = [list(run)[1:] for is_table, run in groups if is_table]
    return [run for run in runs if len(run) > 1]


def _begins_again(at: int, run: list[int], numbers: list[int | None]) -> bool:
    """Whether a 1 begins a table. It may be a shared place, or a starting number in a ranking."""
    return numbers[run[-1]] != 1 and (numbers[run[0]] == 1 or at > run[-1] + 1)
