"""What the row of one game looks like: two players, and a result such as 1-0."""

import re
from functools import lru_cache
from itertools import pairwise

from crosstab.base.text import has_letter
from crosstab.reading.vocabulary import cells, damage, notations

SCORE = r"(?:1/2|0[.,]5|[01½+-])"  # of one player in one game
BOTH_SCORES = rf"{SCORE} ?[-–—:/] ?{SCORE}"
BOARD_NUMBER = r"(?:\d{1,3}[.)]? +)?"  # which a typed game may begin with
LONGEST_LINE = 200  # characters
SHORTEST_NAME = 4  # characters; a colour, a title or a federation has fewer
_ONE_SCORE = re.compile(SCORE)
_NO_RESULT_YET = "-–*?(): "


def is_open(text: str) -> bool:
    """Whether a result's cell is empty, or has a sign that holds its place."""
    return not text.strip(_NO_RESULT_YET)


@lru_cache(maxsize=4096)
def is_result(text: str) -> bool:
    """Whether a cell gives both players' results, or did before a spreadsheet changed it."""
    found = damage.suspected(text)
    originals = found.originals if found and found.is_evident else ()
    is_filled = not is_open(text) or ":" in text  # "-:-" is a double forfeit
    return is_filled and any(map(notations.both_sides, (text, *originals)))


@lru_cache(maxsize=65536)
def is_player(cell: str) -> bool:
    """Whether a cell may be a name: it has letters, and is no title or result."""
    return has_letter(cell) and not cells.title(cell) and not is_result(cell)


@lru_cache(maxsize=4096)
def shows_both_scores(text: str) -> bool:
    """Whether a cell is like "1-0". A lone "½" is a result too, but may be anybody's points."""
    return bool(re.match(BOTH_SCORES, text)) and is_result(text)


def mentions_a_result(line: str) -> bool:
    """Whether a line of text has something like "1-0" that is no part of a date."""
    return bool(re.search(rf"(?<![\d/.-]){BOTH_SCORES}(?![\d/-])", line))


def results_in(row: list[str]) -> list[tuple[int, ...]]:
    """The columns of each result in a row: one with both scores, or else two with one each."""
    whole: list[tuple[int, ...]] = [(at,) for at, cell in enumerate(row) if shows_both_scores(cell)]
    return whole or _pairs_of_scores(row)


def _pairs_of_scores(row: list[str]) -> list[tuple[int, ...]]:
    """The columns of 1 and 0 in "Voss | 1 | - | 0 | Ek". A row may have several games."""
    scores = [at for at, cell in enumerate(row) if _ONE_SCORE.fullmatch(cell)]
    if len(scores) < 2:  # only to save time
        return []
    named = [at for at, cell in enumerate(row) if len(cell) >= SHORTEST_NAME and is_player(cell)]
    whites, found = named[:-1:2], []  # each game reaches from its first name to the next game's
    for start, end in pairwise([*whites, len(row)]):
        own = [at for at in scores if start < at < end]
        if len(own) == 3 and row[own[1]] == "-":  # that is no forfeit
            del own[1]
        text = "-".join(row[at] for at in own)
        if len(own) == 2 and text != "0-0" and is_result(text):
            found.append(tuple(own))
    return found
