"""Text that lost its alignment when it was pasted: only spaces part its cells."""

import re
from collections import Counter
from functools import lru_cache

from crosstab.reading import vocabulary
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


def split(text: Lines) -> list[Grid]:
    """A grid for each table among the lines, cut at single spaces."""
    return [_grid(passage, text.new_grid()) for passage in passages(text)]


def _parts(line: str) -> tuple[list[str], str, list[str]]:
    """The words before the first phrase, the phrase, and the words after it."""
    line = " ".join(line.replace("|", " ").split())
    if not (found := _LINE.match(line)):
        return [], line, []
    before, phrase, after = found[1].split(), found[2].strip(), _CELL.findall(found[3])
    if codes := _CODES_LAST.fullmatch(phrase):
        phrase, after = codes[1], codes[2].split() + after
    return before, phrase, after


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


def _aligned(words: list[str], looks: list[Counter[str]]) -> list[str]:
    """The words in their order, with gaps left where they fit the full rows best."""
    gaps = len(looks) - len(words)
    if gaps <= 0:
        return words
    best: list[tuple[int, list[str]]] = [(0, [""] * left) for left in range(gaps + 1)]
    for at, word in enumerate(words):
        placed: list[tuple[int, list[str]]] = []
        for left, (fit, cells) in enumerate(best):
            here = fit + looks[at + left][_look(word)], [*cells, word]
            if placed and placed[-1][0] >= here[0]:
                here = placed[-1][0], [*placed[-1][1], ""]
            placed.append(here)
        best = placed
    return best[-1][1]


def _grid(passage: Passage, grid: Grid) -> Grid:
    parts = {number: _parts(line) for number, line, *_ in passage.lines if number in passage.body}
    lead = max(len(before) for before, _, _ in parts.values())
    width = min(_MOST_CELLS, max(len(after) for _, _, after in parts.values()))
    full = [after for _, _, after in parts.values() if len(after) >= width]
    looks = [Counter(_look(after[at]) for after in full) for at in range(width)]
    grid.is_pasted = True
    for number, line, *_ in passage.lines:
        if number in parts:
            before, phrase, after = parts[number]
            grid.add(
                number, [*[""] * (lead - len(before)), *before, phrase, *_aligned(after, looks)]
            )
        elif passage.header and number == passage.header.number:
            labels = re.findall(rf"{vocabulary.any_of('round')}\.? \d+|[^\s|]+", line)
            grid.add(number, labels if len(labels) == lead + 1 + width else [line])
        else:
            grid.add(number, [line])
    return grid
