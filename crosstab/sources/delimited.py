"""Text with a separator between its cells: CSV, tabs, and the pipes of Markdown."""

import csv
import html
import re
from collections import Counter
from collections.abc import Iterator

from crosstab.sources.grid import Grid, Lines

_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)([^*_`]+)\1")
_FORMATTING = re.compile(r"</?(?:b|i|u|em|strong|span|a|br|sup|center)\b[^<>]*>", re.I)
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
_SAMPLE = 2000  # lines, by which the separators are ranked
_LONGEST_MARKDOWN = 1000  # characters of a cell; links in longer ones take squared time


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
    grid = text.new_grid()
    texts = (line.text + "\n" for line in text.lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            grid.add(text.lines[reader.line_num - 1].number, map(_unwrapped, row))
    except csv.Error:  # a stray quote must not swallow the rows below it
        grid = text.new_grid()
        for line in text.lines:
            grid.add(line.number, map(_unwrapped, _cells(line.text, separator)))
    return grid


def _cells(line: str, separator: str) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _unwrapped(cell: str) -> str:
    """Without the wrapping that keeps a spreadsheet from taking a cell for a formula."""
    if cell[:1] == "=" and (found := _KEPT_AS_TEXT.fullmatch(cell)):
        return found[1]
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _pipes(text: Lines) -> Grid:
    grid = text.new_grid()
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
