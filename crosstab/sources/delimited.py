"""Text with a separator between its cells: CSV, tabs, and the pipes of Markdown."""

import csv
import html
import re
from collections import Counter
from collections.abc import Iterator

from crosstab.sources.grid import Grid, Text

_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)([^*_`]+)\1")
_FORMATTING = re.compile(r"</?(?:b|i|u|em|strong|span|a|br|sup|center)\b[^<>]*>", re.I)
_KEPT_AS_TEXT = re.compile(r'="(.*)"')


def splits(text: Text) -> Iterator[list[Grid]]:
    """The text under each separator that it has, the one on most lines first."""
    sample = [line for line in text.lines if line][:2000]
    lines_with = Counter({mark: sum(mark in line for line in sample) for mark in "\t;|,"})
    for mark, lines in lines_with.most_common():
        if lines > 1:
            yield [_pipes(text) if mark == "|" else _separated(text, mark)]


def _separated(text: Text, separator: str) -> Grid:
    try:
        return _by_quoting(text, separator, strict=True)
    except csv.Error:
        # A stray quote must not swallow the rows below it, so each line stands alone.
        return _by_quoting(text, separator, strict=False)


def _by_quoting(text: Text, separator: str, strict: bool) -> Grid:
    grid = Grid(headings=text.headings)
    if strict:
        lines = (line + "\n" for line in text.lines)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        rows = ((reader.line_num, row) for row in reader)
    else:
        rows = ((number, _cells(line, separator)) for number, line in enumerate(text.lines, 1))
    for number, row in rows:
        grid.add(number, (_unwrapped(cell) if cell[:1] in "='" else cell for cell in row))
    return grid


def _cells(line: str, separator: str) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _unwrapped(cell: str) -> str:
    """Without the wrapping that keeps a spreadsheet from taking a cell for a formula."""
    if found := _KEPT_AS_TEXT.fullmatch(cell):
        return found[1]
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _pipes(text: Text) -> Grid:
    grid = Grid(headings=text.headings)
    for number, line in enumerate(text.lines, 1):
        if '"' in line and "\\|" not in line:
            cells = _cells(line.strip().removeprefix("|"), "|")
        else:
            cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
        grid.add(number, map(_without_markdown, cells))
    return grid


def _without_markdown(cell: str) -> str:
    cell = _FORMATTING.sub(" ", _LINK.sub(r"\1", cell[:1000])).strip()
    if (found := _EMPHASIS.fullmatch(cell)) and found[2].strip():
        cell = found[2]
    return html.unescape(re.sub(r"\\([|*_+.#-])", r"\1", cell))
