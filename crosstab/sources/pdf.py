"""The text layer of a PDF file, as lines of words that know their places.

Letters make words, words make rows, and the rows of all pages make one text.
"""

import math
import re
import sys
import threading
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import Any, NamedTuple

from crosstab.base import limits
from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase
from crosstab.sources.grid import Line, Lines, Word
from crosstab.sources.passages import where_cells_touch

_LOCKED = Phrase(
    "it is a PDF file that is locked with a password. Open it, print it to a new PDF file, and "
    "bring that."
)
_DAMAGED = Phrase(
    "it is a damaged PDF file. Download it again, or bring another export of the crosstable."
)
_SCAN = Phrase(
    "it is a PDF file with no text in it, such as a scan or a photograph. Export the crosstable as "
    "Excel, CSV, HTML, text or TRF, and bring that."
)
_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe in threads, and the local page has several
_READABLE = 0.5  # of the letters; a font that does not say what its shapes mean gives far fewer

# In heights of a letter.
_SAME_LINE = 0.45  # a raised ½ or a smaller font is less far from its line
_ONE_SPACE = 0.5  # the words of one cell are closer than this,
_WIDEST_SPACE = 0.9  # or than this in a typewriter's font, whose space is as wide as any letter
_JOINED = 0.12  # letters of one word are closer than this
_OVERPRINTED = 0.35  # a letter that begins further back than this begins another cell
_DRAWN_TWICE = 0.1  # to look bold, a word is drawn again this near
_HALF_A_LINE = 0.8  # a cell's two lines stand less far above and below its neighbours' one
_NEXT_LINE = 1.4  # a cell's second line is less far below its first

_BROKEN_AT_A_HYPHEN = re.compile(r"(?<=[^\W\d])- ")
_LETTERS_A_PAGE = 40_000  # three times what the smallest print puts on A4
_FEWEST_FIGURES = 3  # in a row of a table
_DIFFERENT = 0.7  # of second lines, if they are the ends of names: clubs come again and again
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


def lines(data: bytes) -> Lines:
    """The text of a PDF file. Refuses one that is locked, damaged or a scan."""
    import pypdfium2

    try:
        with _ONE_AT_A_TIME, pypdfium2.PdfDocument(data) as document:
            limits.check(len(document), limits.PAGES, Phrase("pages"))
            words = [_words_on(page.get_textpage()) for page in document]
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise Refusal(Code.NOT_READABLE, _LOCKED) from None
        raise Refusal(Code.NOT_READABLE, _DAMAGED) from None
    text = "".join(word.text for page in words for word in page)
    if sum(map(str.isprintable, text)) <= _READABLE * len(text):
        raise Refusal(Code.NOT_READABLE, _SCAN)
    return _in_order([_rows_of(page) for page in words])


# The letters that a page draws, put together into words.


class Piece(NamedTuple):
    """A letter or more, turned so that it runs from left to right."""

    left: float
    right: float
    middle: float  # from the top down
    height: float
    text: str

    @property
    def one_space(self) -> float:
        """A word that is nearer than this belongs to the same cell."""
        a_letter = (self.right - self.left) / len(self.text) + _JOINED * self.height
        return min(max(_ONE_SPACE * self.height, a_letter), _WIDEST_SPACE * self.height)

    @property
    def has_digit(self) -> bool:
        """Whether it holds a figure or a fraction."""
        return any(map(str.isnumeric, self.text))


class Row(NamedTuple):
    """The words that stand at one height of a page."""

    middle: float
    words: list[Piece]  # from left to right

    @property
    def text(self) -> str:
        """Its words, with a space between them."""
        return " ".join(word.text for word in self.words)


def _phrases(words: list[Piece]) -> list[list[Piece]]:
    """Runs of words with one space between them. A number stands alone."""
    runs: list[list[Piece]] = []
    for word in words:
        last = runs[-1][-1] if runs else word
        is_near = 0 <= word.left - last.right < word.one_space
        if runs and is_near and not last.has_digit and not word.has_digit:
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _as_one(words: list[Piece]) -> Piece:
    whole = _glued(words, " ")
    return whole._replace(text=_BROKEN_AT_A_HYPHEN.sub("-", whole.text))


def _glued(pieces: list[Piece], between: str) -> Piece:
    lefts, rights, middles, heights, texts = zip(*pieces, strict=True)
    return Piece(min(lefts), max(rights), middles[0], heights[0], between.join(texts))


def _words_on(page: Any) -> list[Piece]:
    """A page's words in the order in which they are drawn, even those beyond the paper's edge."""
    words: list[list[Piece]] = [[]]
    for letter in _letters(page):
        if words[-1] and (letter.text.isspace() or not _continues(words[-1][-1], letter)):
            words.append([])
        if not letter.text.isspace():
            words[-1].append(letter)
    pieces = []
    for word in words:
        cut = where_cells_touch("".join(letter.text for letter in word)) or 0
        pieces += [_glued(part, "") for part in (word[:cut], word[cut:]) if part]
    return pieces


def _letters(page: Any) -> Iterator[Piece]:
    """The letters that run the way most do: a page may be turned, or have a watermark across it."""
    from pypdfium2 import raw

    limits.check(page.count_chars(), _LETTERS_A_PAGE, Phrase("letters on a page"))
    handle = page.raw
    drawn = [at for at in range(page.count_chars()) if not raw.FPDFText_IsGenerated(handle, at)]
    angles = [round(math.degrees(raw.FPDFText_GetCharAngle(handle, at)) / 30) % 12 for at in drawn]
    usual = Counter(angles).most_common(1)[0][0] if angles else 0
    for at, angle in zip(drawn, angles, strict=True):
        if angle != usual:
            continue
        left, bottom, right, top = page.get_charbox(at, loose=True)
        for _ in range(round(usual / 3)):
            left, bottom, right, top = -top, left, -bottom, right
        code = min(raw.FPDFText_GetUnicode(handle, at), sys.maxunicode)
        text = "-" if raw.FPDFText_IsHyphen(handle, at) else chr(code)
        if math.isfinite(left + bottom + right + top):
            yield Piece(left, right, -(top + bottom) / 2, top - bottom, text)


def _continues(last: Piece, letter: Piece) -> bool:
    """Whether a letter belongs to the word of the one before it."""
    if (letter.left, letter.middle) == (last.left, last.middle):  # the letters of a ligature
        return True
    height = max(last.height, letter.height) or 1  # a ligature's box is lower
    gap = (letter.left - last.right) / height
    on_its_line = abs(letter.middle - last.middle) < _SAME_LINE * height
    return on_its_line and -_OVERPRINTED < gap < _JOINED


# A page's words, sorted into rows by where they stand.


def _rows_of(words: list[Piece]) -> list[Row]:
    """A page's rows from the top down. `words` are in the order in which they are drawn."""
    if not words:
        return []
    height = median(word.height for word in words)
    lines: list[list[int]] = []
    for at in sorted(range(len(words)), key=lambda at: words[at].middle):
        if not lines or words[at].middle - words[lines[-1][0]].middle > _SAME_LINE * height:
            lines.append([])
        lines[-1].append(at)
    rows = [Row(words[own[0]].middle, _in_turn([words[at] for at in sorted(own)])) for own in lines]
    return _with_second_lines(_around_the_middle(rows, height), height)


def _in_turn(drawn: list[Piece]) -> list[Piece]:
    """A row's words from left to right. A long name that runs under the next cell stays whole."""
    pieces: list[Piece] = []
    figures = [word.left for word in drawn if word.has_digit]
    for phrase in _phrases(_drawn_once(drawn)):
        start, end = phrase[0].left, phrase[-1].right
        is_overprinted = len(phrase) > 1 and any(start < left < end for left in figures)
        pieces += [_as_one(phrase)] if is_overprinted else phrase
    return sorted(pieces)


def _drawn_once(drawn: list[Piece]) -> list[Piece]:
    """The words without those that are drawn again to look bold."""
    again = {
        later
        for word, later in pairwise(sorted(set(drawn)))
        if later.text == word.text and later.left - word.left < _DRAWN_TWICE * word.height
    }
    return [word for word in dict.fromkeys(drawn) if word not in again]


# Cells that take two lines, put back into their rows.


def _around_the_middle(lines: list[Row], height: float) -> list[Row]:
    """The rows, where a cell's two lines stand just above and below its neighbours' one."""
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
    """Several lines as one row. Words above each other are one cell, read from the top down."""
    cells: list[list[list[Piece]]] = []
    for phrase in sorted(phrase for line in lines for phrase in _phrases(line.words)):
        if not cells or phrase[0].left >= max(other[-1].right for other in cells[-1]):
            cells.append([])
        cells[-1].append(phrase)
    words: list[Piece] = []
    for cell in cells:
        downwards = [word for phrase in sorted(cell, key=lambda p: p[0].middle) for word in phrase]
        words += [_as_one(downwards)] if len(cell) > 1 else downwards
    return Row(median(line.middle for line in lines), words)


def _with_second_lines(lines: list[Row], height: float) -> list[Row]:
    """The rows, each with the end of a long name that stands on the line below it."""
    whole = {
        at: row
        for at, (above, below) in enumerate(pairwise(lines))
        if below.middle - above.middle < _NEXT_LINE * height and (row := _continued(above, below))
    }
    if len({lines[at + 1].text for at in whole}) < _DIFFERENT * len(whole):
        return lines
    return [whole.get(at, line) for at, line in enumerate(lines) if at - 1 not in whole]


def _continued(above: Row, below: Row) -> Row | None:
    """A table's row with the line below, if that has only words, each below words of the row."""
    figures = sum(word.has_digit for word in above.words)
    if figures < _FEWEST_FIGURES or any(word.has_digit for word in below.words):
        return None
    words = list(above.words)
    for rest in map(_as_one, _phrases(below.words)):
        over = [
            p for p in _phrases(above.words) if p[0].left < rest.right and rest.left < p[-1].right
        ]
        if not over or over[-1][-1].has_digit or any(not p[0].has_digit for p in over[:-1]):
            return None
        last = over[-1][-1]
        words[above.words.index(last)] = last._replace(text=_as_one([last, rest]).text)
    return Row(above.middle, words)


# The rows of all pages as one text: without footers, and with a wide table made whole.

Page = list[Row]


def _in_order(pages: list[Page]) -> Lines:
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
    """Whether two rows are at the same height, and alike but for the number of the page."""
    own, theirs = re.split(r"(\d{1,9})", row.text), re.split(r"(\d{1,9})", other.text)
    if abs(row.middle - other.middle) > _SAME_HEIGHT or own[::2] != theirs[::2]:
        return False
    steps = [int(b) - int(a) for a, b in zip(own[1::2], theirs[1::2], strict=True) if a != b]
    return steps == [pages_on] or (not steps and bool(_NAME.search(row.text)))


def _footer(pages: list[Page], at: int) -> int:
    """How many rows a page's footer takes: those that come again, or one far below the rest."""
    steps = [below.middle - above.middle for above, below in pairwise(pages[at])]
    stands_apart = bool(steps) and steps[-1] > _FAR_BELOW * median(steps)
    return max(_repeated(pages, at, from_top=False), int(stands_apart))


def _has_names(page: Page) -> bool:
    named = sum(any(_NAME.match(word.text) for word in row.words[:_NAME_WITHIN]) for row in page)
    return named >= _NAMED_ROWS * len(page)


def _side_by_side(pages: list[Page]) -> Iterator[tuple[int, int, int]]:
    """Each page, one that may belong to its right, and how many pages across that one lies.

    A spreadsheet prints the columns that do not fit on further pages, which have no names.
    """
    runs = groupby(range(len(pages)), key=lambda at: _has_names(pages[at]))
    for (has_names, lefts), (_, rights) in pairwise([(key, list(run)) for key, run in runs]):
        for order, right in enumerate(rights if has_names else []):
            across, down = divmod(order, len(lefts))
            yield lefts[down], right, across + 1


def _widened(left: Page, right: Page, shift: float) -> Page | None:
    """A page with the columns of another to its right; None unless their rows are level."""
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
        gap = bisect([_JOINED * word.height, word.one_space], apart)
        placed.append(Word(start, max(end, start + 1), word.text, gap))
    text = "".join(" " * max(word.gap, 1) + word.text for word in placed).strip()
    return Line(number, text, placed, is_running_head)
