"""Text whose columns are lined up, by spaces or by their places on a page."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from operator import itemgetter

from crosstab.sources.grid import Grid, Line, Lines, Word
from crosstab.sources.passages import WORD, Passage, is_tabular, passages, where_cells_touch

Span = tuple[int, int]

_NUMBER = re.compile(r"\d{3,4}")
_BETWEEN_A_PAIR = ("-", "–", ":")
_OF_A_PAIR = re.compile(r"[\d½.,/+-]{1,4}")
_ENDS_IN_A_NUMBER = re.compile(r" \d{3,4}$")
_INITIAL = re.compile(r"[A-Z]\.?")
_SHORT_CODE = 3  # letters; in capitals, so short a word is a code and no part of a name
_RARE = 8  # what under one row in so many covers does not make a column, or join two


def split(text: Lines, codes: Collection[str]) -> list[Grid]:
    """A grid for each table among the lines, cut where its words line up.

    `codes` are words such as "bye", which stand alone though they look like part of a name.
    """
    return [cut(passage, text, codes) for passage in passages(text)]


def words_of(line: Line) -> Sequence[Word]:
    """A line's words with their places.

    In plain text each letter is two units wide, so that words which touch can be told apart.
    """
    if line.words:
        return line.words
    words, last_end = [], 0
    for found in WORD.finditer(line.text):
        start, end = found.span()
        gap = 1 if line.text[last_end:start] == " " else 2
        if first := where_cells_touch(found[0]):
            words.append(Word(2 * start, 2 * (start + first), found[0][:first], gap))
            start, gap = start + first, 0
        words.append(Word(2 * start, 2 * end, line.text[start:end], gap))
        last_end = end
    return words


def _joined(first: Word, second: Word) -> Word:
    return first._replace(end=second.end, text=f"{first.text} {second.text}")


def _phrases(line: Line, codes: Collection[str]) -> list[Word]:
    """Words, with those of a name kept together."""

    def is_prose(word: str) -> bool:
        if not word.lstrip("('\"")[:1].isalpha() or any(char.isdigit() for char in word):
            return False
        return (len(word) > _SHORT_CODE or word[1:].islower()) and word.lower() not in codes

    phrases: list[Word] = []
    last = ""
    for word in words_of(line):
        if word.gap == 1 and is_prose(last) and (last.endswith(",") or is_prose(word.text)):
            phrases[-1] = _joined(phrases[-1], word)
        else:
            phrases.append(word)
        last = word.text
    return _with_pairs_whole(phrases)


def _with_pairs_whole(words: list[Word]) -> list[Word]:
    """The words with "3 : 1" as one, where wide gaps set it apart."""
    for at in range(len(words) - 2, 0, -1):
        if words[at].text in _BETWEEN_A_PAIR and at + 1 < len(words):
            gaps = [word.gap for word in words[at - 1 : at + 3]]
            first, sign, second = words[at - 1 : at + 2]
            if gaps in ([2, 1, 1], [2, 1, 1, 2]) and all(
                map(_OF_A_PAIR.fullmatch, (first.text, second.text))
            ):
                words[at - 1 : at + 2] = [_joined(_joined(first, sign), second)]
    return words


def _covered(spans: Counter[Span], times: int) -> list[Span]:
    """The stretches that so many words cover. Words that only touch leave a gap."""
    steps: Counter[int] = Counter()
    for (left, right), words in spans.items():
        steps[left] += words
        steps[max(right - 1, left + 1)] -= words
    stretches, depth, start = [], 0, 0
    for at in sorted(steps):
        if depth < times <= depth + steps[at]:
            start = at
        elif depth + steps[at] < times <= depth:
            stretches.append((start, at))
        depth += steps[at]
    return stretches


def _columns_of(rows: Iterable[list[Word]], columns: list[Span]) -> dict[Span, int | None]:
    """The column of each stretch that a word takes. A table has few that differ."""
    return {span: _column_of(span, columns) for span in {word[:2] for row in rows for word in row}}


def _column_of(span: Span, columns: list[Span]) -> int | None:
    """The column that a stretch overlaps most."""
    start, end = span
    best, most = None, 0
    for at in range(bisect_left(columns, end, key=itemgetter(0)) - 1, -1, -1):
        overlap = min(end, columns[at][1]) - max(start, columns[at][0])
        if overlap <= 0:  # those further left need not be tried
            break
        if overlap >= most:
            best, most = at, overlap
    return best


def _columns(rows: Collection[list[Word]]) -> list[Span]:
    """The stretches that the words of many rows cover, and those of the words outside them.

    So a few long names do not close the gap between two columns, and a few titles still get theirs.
    """
    spans = Counter(word[:2] for row in rows for word in row)
    columns = _covered(spans, max(2, len(rows) // _RARE))
    strays = Counter(span for span in spans if _column_of(span, columns) is None)
    return sorted(columns + _covered(strays, 1))


def cut(passage: Passage, text: Lines, codes: Collection[str]) -> Grid:
    """The grid of one passage of a text. Its titles and notes stay whole, in the first column."""
    header = passage.header
    # On each new page the header stands again.
    heads = {line.number for line in passage.lines if header and line.text == header.text}
    body = [line for line in passage.lines if line.number in passage.body - heads]
    rows = {line.number: _phrases(line, codes) for line in body}
    columns, labels = _with_header(_columns(rows.values()), header)
    columns = _without_overhangs(columns, list(rows.values()), labels)
    if header and ("  " in header.text or is_tabular(header.text)):
        rows |= dict.fromkeys([header.number] if text.pages else heads, labels)
    column_of = _columns_of(rows.values(), columns)
    cells = {number: _cells(words, column_of, len(columns)) for number, words in rows.items()}
    _set_numbers_apart([cells[line.number] for line in body])
    grid = text.cut_into((one.number, cells.get(one.number, [one.text])) for one in passage.lines)
    grid.starts = [start // 2 for start, _ in columns]
    return grid


def _with_header(columns: list[Span], header: Line | None) -> tuple[list[Span], list[Word]]:
    """The columns, with those that only the header has; and the header's labels."""
    labels = _labels(list(words_of(header)), columns) if header else []
    if header and header.words:
        columns = _reaching_their_labels(columns, labels)
    empty = [label[:2] for label in labels if _column_of(label[:2], columns) is None]
    return sorted(columns + empty), labels


def _reaching_their_labels(columns: list[Span], labels: list[Word]) -> list[Span]:
    """The columns, each widened to a label that stands just before it and over nothing.

    A spreadsheet prints a label at the left of its column, and numbers at the right.
    """
    columns = list(columns)
    labelled = [_column_of(label[:2], columns) for label in labels]
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        at = bisect_left(columns, label.end, key=itemgetter(0))
        if _column_of(label[:2], columns) is not None or at == len(columns) or at in labelled:
            continue
        if following is None or columns[at][1] <= following.start:
            columns[at] = label.start, columns[at][1]
    return columns


def _cells(words: list[Word], column_of: dict[Span, int | None], width: int) -> list[str]:
    cells = [""] * width
    for word in words:
        at = column_of[word[:2]] or 0
        cells[at] += " " + word.text if word.gap and cells[at] else word.text
    return cells


def _set_numbers_apart(rows: list[list[str]]) -> None:
    """A number that has slipped left into a name's cell goes back, with those that followed it."""
    columns = [list(filter(None, column)) for column in zip(*rows, strict=True)]
    of_numbers = [2 * sum(map(bool, map(_NUMBER.fullmatch, own))) > len(own) for own in columns]
    # Only before a column of numbers is there a place to go back to, so no other is searched.
    for at in (at for at in range(len(columns) - 1) if of_numbers[at + 1]):
        slipped = [row for row in rows if _ENDS_IN_A_NUMBER.search(row[at])]
        end = [*of_numbers, False].index(False, at + 1)
        if 2 * len(slipped) >= len(rows):  # then the numbers belong there
            continue
        for row in slipped:
            if "" in row[at + 1 : end]:
                del row[row.index("", at + 1)]
                row[at : at + 1] = row[at].rsplit(" ", 1)


def _without_overhangs(
    columns: list[Span], rows: list[list[Word]], labels: list[Word]
) -> list[Span]:
    """The columns, but for those of only the initials or last digits of a few long names."""
    column_of = _columns_of([labels, *rows], columns)
    filled = Counter(column_of[word[:2]] for row in [labels, *rows] for word in row)
    hanging: Counter[int | None] = Counter()
    for row in rows:
        for before, word in pairwise(row):
            is_initial = word.gap == 1 and _INITIAL.fullmatch(word.text)
            if not word.gap or (is_initial and not before.text[-1].isdigit()):
                hanging[column_of[word[:2]]] += 1
    kept: list[Span] = []
    for at, column in enumerate(columns):
        if kept and 0 < hanging[at] == filled[at] < (len(rows) + 1) / 2:
            kept[-1] = kept[-1][0], column[1]
        else:
            kept.append(column)
    return kept


def _labels(words: list[Word], columns: list[Span]) -> list[Word]:
    """The header's words, joined where two of them have only one column beneath them."""
    labels: list[Word] = []
    for at, word in enumerate(words):
        if labels and word.gap < 2 and _is_one_label(labels[-1], word, words[at + 1 :], columns):
            labels[-1] = _joined(labels[-1], word)
        else:
            labels.append(word)
    return labels


def _is_one_label(first: Word, second: Word, rest: list[Word], columns: list[Span]) -> bool:
    """Whether two words are one label: "Rd 1", or "White Elo" with wider gaps around it."""
    if second.text.isdigit():
        return first.text.rstrip(".").isalpha() and _column_of(first[:2], columns) is None
    stands_apart = first.gap == 2 and (not rest or rest[0].gap == 2)
    return (
        stands_apart
        and (first.text + second.text).isalpha()
        and _column_of(second[:2], columns) is None
    )
