"""Text with a separator between its cells: CSV, tabs, and the pipes of Markdown."""

import csv
import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise

from msgspec.structs import replace

from crosstab.sources.grid import Grid, Line, Lines

_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)([^*_`]+)\1")
_FORMATTING = re.compile(r"</?(?:b|i|u|em|strong|span|a|br|sup|center)\b[^<>]*>", re.I)
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
_SAMPLE = 2000  # lines, by which the separators are ranked
_LONGEST_MARKDOWN = 1000  # characters of a cell; links in longer ones take squared time
_FEWEST_TABS = 3  # in a row; with fewer, any line of prose might pass for one
_WIDTHS_TRIED = 5  # a page has few tables wider than the one that was wanted
_MOST_LOST = 2  # cells
_MOST_PIECES = 8  # lines of one row


def splits(text: Lines) -> Iterator[Grid]:
    """The text under each separator that it has, the one on most lines first."""
    sample = [line.text for line in text.lines if line.text][:_SAMPLE]
    lines_with = Counter({mark: sum(mark in line for line in sample) for mark in "\t;|,"})
    for mark, lines in lines_with.most_common():
        if lines > 1:
            grid = _pipes(text) if mark == "|" else separated(text, mark)
            grid.is_separated = mark != "\t"  # tabs also serve to line text up
            yield grid


def separated(text: Lines, separator: str) -> Grid:
    """The text as CSV with this separator."""
    texts = (line.text + "\n" for line in text.lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return text.cut_into(
            (text.lines[reader.line_num - 1].number, map(_unwrapped, row)) for row in reader
        )
    except csv.Error:  # a stray quote must not swallow the rows below it
        return text.cut_into(
            (line.number, map(_unwrapped, _cells(line.text, separator))) for line in text.lines
        )


def _cells(line: str, separator: str) -> list[str]:
    """The cells of one line. Its quotes count only if they come in pairs."""
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _unwrapped(cell: str) -> str:
    """Without the wrapping that keeps a spreadsheet from taking a cell for a formula."""
    if cell[:1] == "=" and (found := _KEPT_AS_TEXT.fullmatch(cell)):
        return found[1]
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _pipes(text: Lines) -> Grid:
    """The text as a table of Markdown or a forum: "| 1 | Ada Voss | 2100 |"."""
    grid = text.cut_into()
    rows_have_borders = True
    for number, line, *_ in text.lines:
        if "|" in line and not line.lstrip().startswith("|"):
            rows_have_borders = False
        elif line.startswith("|") or "|" not in line:
            rows_have_borders = True
        # Among rows without a border, an indented pipe follows an empty first cell.
        line = line.strip().removeprefix("|") if rows_have_borders else line.strip()
        if '"' in line and "\\|" not in line:
            cells = _cells(line, "|")
        else:
            cells = re.split(r"(?<!\\)\|", line)
        grid.add(number, map(_without_markdown, cells))
    return grid


def _without_markdown(cell: str) -> str:
    cell = _FORMATTING.sub(" ", _LINK.sub(r"\1", cell[:_LONGEST_MARKDOWN])).strip()
    if (found := _EMPHASIS.fullmatch(cell)) and found[2].strip():
        cell = found[2]
    return html.unescape(re.sub(r"\\([|*_+.#-])", r"\1", cell))


# A table copied from a browser. Tabs part its cells, but a picture or a block breaks a row.


def with_rows_whole(text: Lines) -> Lines | None:
    """The text with each broken row on one line again; None if no row is broken.

    Some line, as a rule the header, shows how many tabs a whole row has. The width that leaves the
    fewest lines is taken.
    """
    tabs = [line.text.count("\t") for line in text.lines]
    widths = sorted({count for count in tabs if count >= _FEWEST_TABS})[-_WIDTHS_TRIED:]
    mended = min((_rows(text.lines, tabs, width) for width in widths), key=len, default=text.lines)
    return replace(text, lines=mended) if len(mended) < len(text.lines) else None


def with_blocks_joined(text: Lines) -> Lines | None:
    """The text with a line for each row, where each cell had a line; None if that is not so.

    A browser copies cells that hold paragraphs so, and gives the tab between two of them a line
    too.
    """
    if sum(line.text == "\t" for line in text.lines) < _FEWEST_TABS:
        return None
    rows: list[tuple[int, list[str]]] = []
    for line in (line for line in text.lines if line.text):
        if rows and (line.text.startswith("\t") or rows[-1][1][-1].endswith("\t")):
            rows[-1][1].append(line.text)
        else:
            rows.append((line.number, [line.text]))
    lines = [Line(number, "".join(pieces)) for number, pieces in rows]
    tabs = [line.text.count("\t") for line in lines]
    if any(0 < min(pair) < max(pair) for pair in pairwise(tabs)):  # a cell has several lines
        return None
    return replace(text, lines=lines)


def _rows(lines: list[Line], tabs: list[int], width: int) -> list[Line]:
    """The lines, with those joined that together have `width` tabs. `tabs` counts each line's."""
    at = tabs.index(width)
    rows = lines[:at]
    while at < len(lines):
        pieces = _pieces(tabs[at : at + _MOST_PIECES], width, lines[at].text.endswith("\t"))
        first, *rest = (line.text for line in lines[at : at + pieces])
        lost = width - sum(tabs[at : at + pieces]) if rest else 0
        rows.append(Line(lines[at].number, " ".join([first + "\t" * lost, *rest])))
        at += pieces
    return rows


def _pieces(tabs: list[int], width: int, is_open: bool) -> int:
    """How many of the next lines make up one row. `is_open`: the first ends in a tab."""
    sums = list(accumulate(tabs))
    # Empty cells that follow the break are lost.
    if is_open and len(tabs) > 1 and tabs[0] < tabs[1] and 0 <= width - sums[1] <= _MOST_LOST:
        return 2
    return sums.index(width) + 1 if tabs[0] and width in sums else 1
