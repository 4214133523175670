"""Cells that take two lines, put back into their rows."""

from itertools import pairwise
from statistics import median

from crosstab.sources.pdf.letters import Piece, Row, as_one, phrases

# In heights of a letter.
_HALF_A_LINE = 0.8  # a cell's two lines stand less far above and below its neighbours' one
_NEXT_LINE = 1.4  # a cell's second line is less far below its first
_FEWEST_FIGURES = 3  # in a row of a table
_DIFFERENT = 0.7  # of second lines, if they are the ends of names: clubs come again and again


def joined(lines: list[Row], height: float) -> list[Row]:
    return _with_second_lines(_around_the_middle(lines, height), height)


def _around_the_middle(lines: list[Row], height: float) -> list[Row]:
    rows: list[list[Row]] = []
    for line in lines:
        above = rows[-1][-1] if rows else None
        if above and line.middle - above.middle < _HALF_A_LINE * height and _interlock(above, line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [own[0] if len(own) == 1 else _in_one_row(own) for own in rows]


def _interlock(above: Row, below: Row) -> bool:
    """Whether each has words only where the other has none."""
    words = sorted(above.words + below.words)
    return all(word.right <= following.left for word, following in pairwise(words))


def _in_one_row(lines: list[Row]) -> Row:
    cells: list[list[list[Piece]]] = []
    for phrase in sorted(phrase for line in lines for phrase in phrases(line.words)):
        if not cells or phrase[0].left >= max(other[-1].right for other in cells[-1]):
            cells.append([])
        cells[-1].append(phrase)
    words: list[Piece] = []
    for cell in cells:
        downwards = [word for phrase in sorted(cell, key=lambda p: p[0].middle) for word in phrase]
        words += [as_one(downwards)] if len(cell) > 1 else downwards
    return Row(median(line.middle for line in lines), words)


def _with_second_lines(lines: list[Row], height: float) -> list[Row]:
    """Where cells begin at the top of their row, the end of a long name stands below it."""
    whole = {
        at: row
        for at, (above, below) in enumerate(pairwise(lines))
        if below.middle - above.middle < _NEXT_LINE * height and (row := _continued(above, below))
    }
    if len({lines[at + 1].text for at in whole}) < _DIFFERENT * len(whole):
        return lines
    return [whole.get(at, line) for at, line in enumerate(lines) if at - 1 not in whole]


def _continued(above: Row, below: Row) -> Row | None:
    """None unless the lower line has only words, each below words of a table's row."""
    figures = sum(word.has_digit for word in above.words)
    if figures < _FEWEST_FIGURES or any(word.has_digit for word in below.words):
        return None
    words = list(above.words)
    for rest in map(as_one, phrases(below.words)):
        over = [
            p for p in phrases(above.words) if p[0].left < rest.right and rest.left < p[-1].right
        ]
        if not over or over[-1][-1].has_digit or any(not p[0].has_digit for p in over[:-1]):
            return None
        last = over[-1][-1]
        words[above.words.index(last)] = last._replace(text=as_one([last, rest]).text)
    return Row(above.middle, words)
