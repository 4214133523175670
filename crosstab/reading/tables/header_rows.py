"""Which rows are headers, and what each column is called where the header takes two."""

import re
from collections import Counter
from itertools import zip_longest
from statistics import median_high

from crosstab.base.roles import Role
from crosstab.base.text import has_letter
from crosstab.reading.vocabulary import cells, headers, notations
from crosstab.reading.vocabulary.headers import Label

# The share of a row's cells that must be known header words or labels such as "R3":
_BESIDE_SCORES = 0.6  # most, if some cells look like results
_WITHOUT_A_NAME = 0.5
_WITH_A_NAME = 0.25  # few, since "Name" is telling
_OF_ODD_LABELS = 0.3  # of labels alone, if their word is not known for a round
_CYCLES = 2  # times that one label may stand in a header
_FEWEST_SPANS = 3  # rounds
_CELLS_SPANNED = (1, 2)  # beyond the first: a colour, a result
_SCORE = re.compile(r"[-–:+=*½\d.,/ ]*[-+=*½\d,/]")


def is_header(row: list[str]) -> bool:
    """Whether a row is made of header words and the numbers of rounds or opponents."""
    filled = [cell for cell in row if cell]
    if "1 2 3 4 5 6 7 8 9 0" in " ".join(filled):  # one digit for each narrow column
        return True
    if _begins_like_a_player(filled):
        return False
    labels = _counting_labels(filled)
    if max(Counter(labels).values(), default=0) > _CYCLES:  # scores, then
        return False
    return _is_mostly_known(filled, labels) or _asks_for_a_game(filled)


def _asks_for_a_game(filled: list[str]) -> bool:
    """Whether longer labels, as the questions of a form, speak of both colours and the result."""
    if len(filled) < 3 or re.search(r"\d", "".join(filled)):
        return False
    words = (word for cell in filled for word in headers.words_of(cell))
    return headers.roles_in(words) >= {Role.WHITE, Role.BLACK, Role.RESULT}


def _is_mostly_known(filled: list[str], labels: list[Label]) -> bool:
    """Whether enough of a row's cells are header words or labels such as "R3"."""
    words = [cell for cell in filled if not re.search(r"\d", cell) and headers.roles(cell)]
    telling = [word for word in words if len(word) > 1]
    known = (len(words) + len(labels)) / len(filled)
    if _has_scores(filled, labels):
        return len(set(telling)) >= 2 and len(words) >= 3 and known >= _BESIDE_SCORES
    if _count_the_columns(labels, len(filled)):
        return all(map(_may_head_a_round, labels))
    if any(Role.NAME in headers.roles(word) for word in telling):
        return len(words) + len(labels) >= 2 and known >= _WITH_A_NAME
    return len(telling) >= 2 and known >= _WITHOUT_A_NAME


def _has_scores(filled: list[str], labels: list[Label]) -> bool:
    return any(_SCORE.fullmatch(cell) and headers.label(cell) not in labels for cell in filled)


def _may_head_a_round(label: Label) -> bool:
    """Whether a label may head a round, as "R1" may. "W1" is a result."""
    return len(label.stem) != 1 or label.stem in headers.beside("round-letters")


def _begins_like_a_player(filled: list[str]) -> bool:
    """Whether a row cannot be a header: it has one cell, a 0, or begins with a player's number."""
    first = next((cell for cell in filled if cell != "1"), "")
    is_counting = first == "2" and filled[0] == "1"
    has_a_zero = "0" in filled or "0.0" in filled
    return len(filled) < 2 or (first.isdigit() and not is_counting) or has_a_zero


def _counting_labels(filled: list[str]) -> list[Label]:
    """A row's labels whose word stands with both 1 and 2, as in R1, R2 and R3."""
    labels = [found for cell in filled if (found := headers.label(cell))]
    return [label for label in labels if {(label.stem, 1), (label.stem, 2)} <= set(labels)]


def _count_the_columns(labels: list[Label], width: int) -> bool:
    """Whether labels count 1, 2 and 3, and are rounds or fill enough of the row."""
    if not {label.number for label in labels} >= {1, 2, 3}:
        return False
    are_rounds = any(not stem or Role.ROUND in headers.roles(stem) for stem, _ in labels)
    return are_rounds or len(labels) >= _OF_ODD_LABELS * width


def is_header_of_names(rows: list[list[str]]) -> bool:
    """Whether the first row is a grid's header of players' names, or of unknown words."""
    first, *rest = ([cell for cell in row if cell] for row in rows)
    if len(first) < 3 or len(rest) < 2:
        return False
    leading = {next(filter(has_letter, row), "") for row in rest}
    if len(leading) == len(rest) > 2 and leading <= set(first):
        return True
    if not all(map(has_letter, first)):
        return False
    has_scores = all(any(cells.points(cell) is not None for cell in row) for row in rest)
    return has_scores and any(headers.roles(cell) for cell in first if len(cell) > 2)


def in_one_row(rows: list[list[str]]) -> list[str]:
    """A header of two rows as one label for each column."""
    return [_one_label(*pair) for pair in zip_longest(*rows, fillvalue="")]


def _one_label(upper: str, lower: str) -> str:
    """One label for two, one above the other: both together, or else the one that is known."""
    both = f"{upper} {lower}".strip()
    if headers.is_round(both) or (headers.roles(both) and headers.roles(lower)):
        return both if not headers.is_round(lower) else lower
    return next((text for text in (lower, upper) if headers.roles(text)), lower or upper)


def with_spans(header: list[str], rows: list[list[str]]) -> list[str]:
    """The header with empty labels for the cells that each round spans.

    A copy of a page has one tab after a round's label, however many cells that spans.
    """
    rounds = headers.rounds_among(header)
    if len(rounds) < _FEWEST_SPANS or rounds[-1] == len(header) - 1:
        return header
    more, rest = divmod(median_high(map(len, rows)) - len(header), len(rounds))
    if rest or more not in _CELLS_SPANNED or rounds[-1] - rounds[0] >= len(rounds):
        return header
    if any(notations.names_an_opponent(cell) for row in rows for cell in row[rounds[0] :][:1]):
        return header  # a round is whole in its cell, so the columns at the end lack a label
    spread = [cell for at in rounds for cell in [header[at], *[""] * more]]
    return [*header[: rounds[0]], *spread, *header[rounds[-1] + 1 :]]


def label_second_lines(labels: list[list[str]], first_lines: list[list[str]]) -> None:
    """Where each player takes two lines, share the header out between them."""
    for column, (upper, lower) in enumerate(zip(labels[0], labels[1], strict=True)):
        if lower and headers.roles(lower) == headers.roles(upper) != ():  # "Total" over "Pts"
            labels[1][column] = ""
        elif not lower and not any(row[column] for row in first_lines):
            labels[0][column], labels[1][column] = "", upper
        elif not lower and Role.NAME in headers.roles(upper) and "/" in upper:  # "Name/Rtng/ID"
            labels[0][column], *rest = upper.split("/")
            labels[1][column] = next((w for w in rest if Role.RATING in headers.roles(w)), "")


def second_tables(header: list[str]) -> list[int]:
    """The columns at which the header begins again, for tables that stand side by side."""
    first = next(cell for cell in header if cell)
    starts = [at for at, cell in enumerate(header) if cell == first]
    ends = [*starts[1:], len(header)]
    are_whole = all(_is_whole(header[start:end]) for start, end in zip(starts, ends, strict=True))
    return starts[1:] if are_whole else []


def _is_whole(header: list[str]) -> bool:
    """Whether a header is that of a crosstable or a list of games, with nothing lacking."""
    is_crosstable = Role.NAME in headers.roles_in(header) and any(map(headers.is_round, header))
    return is_crosstable or headers.are_of_games(header)
