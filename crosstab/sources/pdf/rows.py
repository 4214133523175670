"""A page's words, sorted into rows by where they stand."""

from itertools import pairwise
from statistics import median

from crosstab.sources.pdf import wrapped
from crosstab.sources.pdf.letters import SAME_LINE, Piece, Row, as_one, phrases

_DRAWN_TWICE = 0.1  # in heights of a letter: to look bold, a word is drawn again this near


def made_of(words: list[Piece]) -> list[Row]:
    """`words` are in the order in which they are drawn."""
    if not words:
        return []
    height = median(word.height for word in words)
    lines: list[list[int]] = []
    for at in sorted(range(len(words)), key=lambda at: words[at].middle):
        if not lines or words[at].middle - words[lines[-1][0]].middle > SAME_LINE * height:
            lines.append([])
        lines[-1].append(at)
    rows = [Row(words[own[0]].middle, _in_turn([words[at] for at in sorted(own)])) for own in lines]
    return wrapped.joined(rows, height)


def _in_turn(drawn: list[Piece]) -> list[Piece]:
    """From left to right. A long name that runs on under the next cell stays in one piece."""
    pieces: list[Piece] = []
    figures = [word.left for word in drawn if word.has_digit]
    for phrase in phrases(_drawn_once(drawn)):
        start, end = phrase[0].left, phrase[-1].right
        is_overprinted = len(phrase) > 1 and any(start < left < end for left in figures)
        pieces += [as_one(phrase)] if is_overprinted else phrase
    return sorted(pieces)


def _drawn_once(drawn: list[Piece]) -> list[Piece]:
    again = {
        later
        for word, later in pairwise(sorted(set(drawn)))
        if later.text == word.text and later.left - word.left < _DRAWN_TWICE * word.height
    }
    return [word for word in dict.fromkeys(drawn) if word not in again]
