"""Text whose columns are lined up with spaces."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby

from crosstab import limits
from crosstab.sources.grid import Grid, Text

Span = tuple[int, int]

_WORD = re.compile(r"[^\s|│]+")
_NUMBERED = re.compile(r"[\s|│]{0,12}(\d{1,5})[.)=]?(?:-\d+)?[\s|│]++.*?[^\W\d]")
_OVERHANG = re.compile(r"[^\W\d] [A-Z]\.?|[.,] [A-Z]\.?")
_LONGEST_LINE = 3000


@dataclass
class Passage:
    """One table's lines, with the text around it."""

    lines: list[tuple[int, str]]
    body: set[int]  # the numbers of the lines that are rows of data
    header: int | None


def _is_tabular(line: str) -> bool:
    words = _WORD.findall(line[:200])
    figures = sum(len(word) <= 2 or not word.isalpha() for word in words)
    has_content = any(char.isalnum() for char in line)
    return has_content and len(words) >= 3 and figures >= max(2, len(words) / 3)


def passages(text: Text) -> Iterator[Passage]:
    """A new table starts where the numbering starts again, or after prose if there is none."""
    lines = [
        (number, line[:_LONGEST_LINE].expandtabs().replace("\xa0", " "))
        for number, line in enumerate(text.lines, 1)
        if any(char.isalnum() for char in line[:_LONGEST_LINE])
    ]
    limits.check(sum(line.count(" ") for _, line in lines), 6 * limits.CELLS, "spaces")
    tabular = [_is_tabular(line) for _, line in lines]
    leads = [_NUMBERED.match(line) for _, line in lines]
    numbered = [at for at, lead in enumerate(leads) if lead and tabular[at]]
    runs: list[list[int]] = []
    if len(numbered) >= max(2, sum(tabular) / 3):
        before = 0
        for at in numbered:
            number = int(lead[1]) if (lead := leads[at]) else 0
            if not runs or (number == 1 and before > 1):
                runs.append([])
            runs[-1].append(at)
            before = number
    else:
        groups = groupby(range(len(lines)), key=tabular.__getitem__)
        runs = [list(run)[1:] for is_table, run in groups if is_table]
    runs = [run for run in runs if len(run) > 1]
    limits.check(len(runs), limits.TABLES, "tables")
    limits.check(max(map(len, runs), default=0), limits.PLAYERS, "rows in a table")
    start = 0
    for run in runs:
        end = run[-1] + 1
        while end < len(lines) and tabular[end] and lines[end][0] == lines[end - 1][0] + 1:
            if end in numbered[bisect_right(numbered, end) - 1 :][:1]:
                break
            end += 1  # a last player without a number of their own
        body = {lines[at][0] for at in range(run[0], end) if tabular[at] or leads[at]}
        header = lines[run[0] - 1][0] if run[0] > start else None
        yield Passage(lines[start:end], body, header)
        start = end


def split(text: Text) -> list[Grid]:
    return [_grid(passage, text.headings) for passage in passages(text)]


def _is_prose(word: str) -> bool:
    if not word.lstrip("('\"")[:1].isalpha() or any(char.isdigit() for char in word):
        return False
    return (len(word) > 3 or word[1:].islower()) and word.lower() not in ("bye", "half")


def _phrases(line: str) -> list[Span]:
    """Words, with those of a name kept together."""
    spans: list[Span] = []
    last = ""
    for found in _WORD.finditer(line):
        joined = _is_prose(last) and (last.endswith(",") or _is_prose(found[0]))
        if joined and line[spans[-1][1] : found.start()] == " ":
            spans[-1] = spans[-1][0], found.end()
        else:
            spans.append(found.span())
        last = found[0]
    return spans


def _covered(spans: list[Span], times: int) -> list[Span]:
    """The stretches that so many of the spans cover."""
    steps = Counter(start for start, _ in spans)
    steps.subtract(end for _, end in spans)
    depth = list(accumulate(steps[at] for at in range(max(steps, default=0))))
    runs = groupby(range(len(depth)), key=lambda at: depth[at] >= times)
    return [(run[0], run[-1] + 1) for run in (list(run) for deep, run in runs if deep)]


def _home(span: Span, columns: list[Span]) -> int | None:
    """The column that a word overlaps most."""
    last = bisect_right(columns, (span[1], 0)) - 1
    best, most = None, 0
    for at in range(last, -1, -1):
        overlap = min(span[1], columns[at][1]) - max(span[0], columns[at][0])
        if overlap <= 0:
            break
        if overlap >= most:
            best, most = at, overlap
    return best


def _grid(passage: Passage, headings: list[str]) -> Grid:
    lines = dict(passage.lines)
    words = {number: _phrases(lines[number]) for number in passage.body}
    everything = [span for spans in words.values() for span in spans]
    # A few long names must not close the gap between two columns, nor a few titles go missing.
    columns = _covered(everything, max(2, len(words) // 8))
    strays = [span for span in set(everything) if _home(span, columns) is None]
    columns = sorted(columns + _covered(strays, 1))
    if passage.header:
        words[passage.header] = [found.span() for found in _WORD.finditer(lines[passage.header])]
        words[passage.header] = _labels(words[passage.header], lines[passage.header], columns)
        columns += [span for span in words[passage.header] if _home(span, columns) is None]
        columns.sort()
    columns = _without_overhangs(columns, words, lines, passage.header)
    grid = Grid(headings=headings, starts=[start for start, _ in columns])
    for number, line in passage.lines:
        if number not in words or (number == passage.header and not _is_label_row(line)):
            grid.add(number, [line])
            continue
        cells = [""] * len(columns)
        for span in words[number]:
            cells[_home(span, columns) or 0] += " " + line[span[0] : span[1]]
        grid.add(number, cells)
    return grid


def _without_overhangs(
    columns: list[Span], words: dict[int, list[Span]], lines: dict[int, str], header: int | None
) -> list[Span]:
    """The last letters of a few long names are no column of their own."""
    filled: Counter[int | None] = Counter()
    hanging: Counter[int | None] = Counter()
    for number, spans in words.items():
        for start, end in spans:
            home, line = _home((start, end), columns), lines[number]
            filled[home] += 1
            if number != header and _OVERHANG.fullmatch(line[max(0, start - 2) : end]):
                hanging[home] += 1
    kept: list[Span] = []
    for at, column in enumerate(columns):
        if kept and 0 < hanging[at] == filled[at] < len(words) / 2:
            kept[-1] = kept[-1][0], column[1]
        else:
            kept.append(column)
    return kept


def _is_label_row(line: str) -> bool:
    return "  " in line or _is_tabular(line)


def _ends_label(first: Span, second: Span, line: str) -> bool:
    """Two words that wider gaps set apart from the rest, as "White Elo"."""
    around = f"  {line}  "[first[0] : second[1] + 4]
    return bool(re.fullmatch(r"  [^\W\d]+ [^\W\d]+  ", around))


def _labels(spans: list[Span], line: str, columns: list[Span]) -> list[Span]:
    """The header's words, with "Rd 1" as one label unless each word has a column beneath it."""
    labels: list[Span] = []
    for span in spans:
        if (
            labels
            and line[labels[-1][1] : span[0]] == " "
            and line[span[0] : span[1]].isdigit()
            and line[labels[-1][0] : labels[-1][1]].rstrip(".").isalpha()
            and _home(labels[-1], columns) is None
        ) or (labels and _ends_label(labels[-1], span, line) and _home(span, columns) is None):
            labels[-1] = labels[-1][0], span[1]
        else:
            labels.append(span)
    return labels
