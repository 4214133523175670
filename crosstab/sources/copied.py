"""A table copied from a browser. Tabs part its cells, but a picture or a block breaks a row."""

from dataclasses import replace
from itertools import accumulate, pairwise

from crosstab.sources.grid import Line, Lines

_FEWEST_TABS = 3  # in a row; with fewer, any line of prose might pass for one
_WIDTHS_TRIED = 5  # a page has few tables wider than the one that was wanted
_MOST_LOST = 2  # cells
_MOST_PIECES = 8  # lines of one row


def with_rows_whole(text: Lines) -> Lines | None:
    """None if no row is broken. Some line, as a rule the header, shows how wide a whole one is."""
    tabs = [line.text.count("\t") for line in text.lines]
    widths = sorted({count for count in tabs if count >= _FEWEST_TABS})[-_WIDTHS_TRIED:]
    mended = min((_rows(text.lines, tabs, width) for width in widths), key=len, default=text.lines)
    return replace(text, lines=mended) if len(mended) < len(text.lines) else None


def with_blocks_joined(text: Lines) -> Lines | None:
    """Where cells hold paragraphs, each has a line, and so has the tab between two of them."""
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
    """How many of the next lines make up one row; 1 if none do."""
    sums = list(accumulate(tabs))
    # Empty cells that follow the break are lost.
    if is_open and len(tabs) > 1 and tabs[0] < tabs[1] and 0 <= width - sums[1] <= _MOST_LOST:
        return 2
    return sums.index(width) + 1 if tabs[0] and width in sums else 1
