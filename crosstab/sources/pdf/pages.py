"""The rows of all pages as one text: without footers, and with a wide table made whole."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from crosstab.sources.grid import Line, Lines, Word
from crosstab.sources.pdf.letters import JOINED, Row

Page = list[Row]

_UNITS = 4  # to a point, so that places are whole numbers
_SAME_HEIGHT = 1.5  # points
_IN_A_MARGIN = 6  # rows at the most
_NEAR = 2  # pages, since left and right ones may differ
_FAR_BELOW = 3  # times the usual step from row to row: a last row so far down is a footer
_NAME = re.compile(r"[^\W\d]{3}")
_NAME_WITHIN = 3  # words: a number and a title may come first
_NAMED_ROWS = 1 / 3  # of a page's rows; each may have two more beneath it
_LINED_UP = 0.9  # of a page's rows, with those of the page to its left
_GUTTER = 20  # points


def in_order(pages: list[Page]) -> Lines:
    """The pages as one text, in which a page break counts as an empty line."""
    heads = [_repeated(pages, at, from_top=True) for at in range(len(pages))]
    bodies = [page[: len(page) - _footer(pages, at)] for at, page in enumerate(pages)]
    width = _GUTTER + max((row.words[-1].right for page in pages for row in page), default=0)
    for left, right, across in list(_side_by_side(bodies)):
        if whole := _widened(bodies[left], bodies[right], across * width):
            bodies[left], bodies[right] = whole, []
    lines, breaks, last = [], [], 0
    for page, head in zip(bodies, heads, strict=True):
        breaks.append(last)
        for number, row in enumerate(page, 1):
            lines.append(_line(last + number, row, is_running_head=number <= head))
        last += len(page) + 1
    return Lines(lines, pages=breaks)


def _repeated(pages: list[Page], at: int, from_top: bool) -> int:
    """How many rows at one edge of a page stand on a page near it too."""

    def edge(page: Page) -> Page:
        return (page if from_top else page[::-1])[:_IN_A_MARGIN]

    near = range(max(0, at - _NEAR), min(len(pages), at + _NEAR + 1))
    others = [(row, page - at) for page in near if page != at for row in edge(pages[page])]
    for count, row in enumerate(edge(pages[at])):
        if not any(_is_same(row, other, pages_on) for other, pages_on in others):
            return count
    return len(edge(pages[at]))


def _is_same(row: Row, other: Row, pages_on: int) -> bool:
    """At the same height, and alike but for the number of the page."""
    own, theirs = re.split(r"(\d{1,9})", row.text), re.split(r"(\d{1,9})", other.text)
    if abs(row.middle - other.middle) > _SAME_HEIGHT or own[::2] != theirs[::2]:
        return False
    steps = [int(b) - int(a) for a, b in zip(own[1::2], theirs[1::2], strict=True) if a != b]
    return steps == [pages_on] or (not steps and bool(_NAME.search(row.text)))


def _footer(pages: list[Page], at: int) -> int:
    """How many rows it takes."""
    steps = [below.middle - above.middle for above, below in pairwise(pages[at])]
    stands_apart = bool(steps) and steps[-1] > _FAR_BELOW * median(steps)
    return max(_repeated(pages, at, from_top=False), int(stands_apart))


def _has_names(page: Page) -> bool:
    named = sum(any(_NAME.match(word.text) for word in row.words[:_NAME_WITHIN]) for row in page)
    return named >= _NAMED_ROWS * len(page)


def _side_by_side(pages: list[Page]) -> Iterator[tuple[int, int, int]]:
    """A spreadsheet prints the columns that do not fit on further pages, which have no names.

    Gives a page, one that may belong to its right, and how many pages across that one lies.
    """
    runs = groupby(range(len(pages)), key=lambda at: _has_names(pages[at]))
    for (has_names, lefts), (_, rights) in pairwise([(key, list(run)) for key, run in runs]):
        for order, right in enumerate(rights if has_names else []):
            across, down = divmod(order, len(lefts))
            yield lefts[down], right, across + 1


def _widened(left: Page, right: Page, shift: float) -> Page | None:
    """None unless the rows of both stand at the same heights."""
    homes = [_at_height(left, row.middle) for row in right]
    if not homes or homes[-1] is None or homes.count(None) > (1 - _LINED_UP) * len(homes):
        return None
    whole = list(left)
    for home, row in zip(homes, right, strict=True):
        if home is not None:
            moved = [w._replace(left=w.left + shift, right=w.right + shift) for w in row.words]
            whole[home] = Row(row.middle, whole[home].words + moved)
    return whole


def _at_height(page: Page, middle: float) -> int | None:
    return next(
        (at for at, row in enumerate(page) if abs(row.middle - middle) < _SAME_HEIGHT), None
    )


def _line(number: int, row: Row, is_running_head: bool) -> Line:
    placed: list[Word] = []
    for word, following in zip(row.words, [*row.words[1:], None], strict=True):
        # A long name may run on under the next cell.
        right = min(word.right, following.left) if following else word.right
        start, end = round(word.left * _UNITS), round(right * _UNITS)
        apart = (start - placed[-1].end) / _UNITS if placed else word.height
        gap = bisect([JOINED * word.height, word.one_space], apart)
        placed.append(Word(start, max(end, start + 1), word.text, gap))
    text = "".join(" " * max(word.gap, 1) + word.text for word in placed).strip()
    return Line(number, text, placed, is_running_head)
