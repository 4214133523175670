"""The letters that a page draws, put together into words."""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from crosstab.base import limits
from crosstab.base.words import Phrase
from crosstab.sources.passages import where_cells_touch

# In heights of a letter.
SAME_LINE = 0.45  # a raised ½ or a smaller font is less far from its line
_ONE_SPACE = 0.5  # the words of one cell are closer than this,
_WIDEST_SPACE = 0.9  # or than this in a typewriter's font, whose space is as wide as any letter
JOINED = 0.12  # letters of one word are closer than this
_OVERPRINTED = 0.35  # a letter that begins further back than this begins another cell
_BROKEN_AT_A_HYPHEN = re.compile(r"(?<=[^\W\d])- ")
_LETTERS_A_PAGE = 40_000  # three times what the smallest print puts on A4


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
        a_letter = (self.right - self.left) / len(self.text) + JOINED * self.height
        return min(max(_ONE_SPACE * self.height, a_letter), _WIDEST_SPACE * self.height)

    @property
    def has_digit(self) -> bool:
        return any(map(str.isnumeric, self.text))


class Row(NamedTuple):
    middle: float
    words: list[Piece]  # from left to right

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def phrases(words: list[Piece]) -> list[list[Piece]]:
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


def as_one(words: list[Piece]) -> Piece:
    whole = _glued(words, " ")
    return whole._replace(text=_BROKEN_AT_A_HYPHEN.sub("-", whole.text))


def _glued(pieces: list[Piece], between: str) -> Piece:
    lefts, rights, middles, heights, texts = zip(*pieces, strict=True)
    return Piece(min(lefts), max(rights), middles[0], heights[0], between.join(texts))


def words_on(page: Any) -> list[Piece]:
    """In the order in which they are drawn. Those beyond the paper's edge are among them."""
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
    """Those that run the way most do: a page may be turned, and a watermark lies across it."""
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
    if (letter.left, letter.middle) == (last.left, last.middle):  # the letters of a ligature
        return True
    height = max(last.height, letter.height) or 1  # a ligature's box is lower
    gap = (letter.left - last.right) / height
    on_its_line = abs(letter.middle - last.middle) < SAME_LINE * height
    return on_its_line and -_OVERPRINTED < gap < JOINED
