"""Saved HTML pages: their tables, and their preformatted text."""

import html
import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crosstab.base import limits
from crosstab.base.text import clean
from crosstab.base.words import Phrase
from crosstab.sources.grid import Grid, Lines, Part

_TAG = re.compile(r"</?[a-zA-Z][^<>\n]*>")
_NESTING = ("div", "table", "span", "b", "i", "a", "font", "ul", "ol", "section", "blockquote")
_INLINE = frozenset(["-text", "a", "b", "i", "u", "em", "strong", "span", "font", "o:p", "big"])
_MOST_OPEN = 5_000  # tags; the parser's time grows with the square of the depth
_DEEPEST = 20  # tags inside a cell that are looked into
_WIDEST_SPAN = 100
_LINES_A_RECORD = 3  # at the most
_THROUGHOUT = 0.8  # of the rows; a header and a footer may be left
_FEWEST_ROWS, _FEWEST_CELLS = 3, 5  # a smaller table is details or links under a heading


def without_tags(text: str) -> str:
    """A page's text, line for line."""
    return html.unescape(_TAG.sub("", re.sub(r"(?i)<br ?/?>(?!\r?\n)", "\n", text)))


def parts(text: str) -> list[Part]:
    """A page's tables and preformatted texts, each with the headings above it."""
    _check_size(text.lower())
    page = LexborHTMLParser(text)
    page.strip_tags(["script", "style", "select", "template"])
    found: list[Part] = []
    headings: dict[str, list[str]] = {}
    previous, tables = "", 0
    title = clean(node.text()) if (node := page.css_first("title")) else ""
    for node in page.css("h1, h2, h3, h4, h5, h6, table, pre"):
        tag = node.tag or ""
        if tag.startswith("h"):
            # A heading ends those of its rank and below, unless it is the second of a pair.
            kept = headings.get(tag, []) if previous == tag else []
            headings = {rank: lines for rank, lines in headings.items() if rank < tag}
            headings[tag] = [*kept[-1:], clean(_text(node))]
        above = [line for lines in headings.values() for line in lines]
        if tag == "pre":
            found.append(Lines.numbered(node.text().splitlines(), above))
        elif tag == "table":
            if _is_part_of_a_cell(node):
                continue
            tables += 1
            limits.check(tables, limits.TABLES, Phrase("tables"))
            found.append(grid := _grid(node, Grid(table=tables, headings=above, title=title)))
            if sum(len(row) >= _FEWEST_CELLS for row in grid.rows) < _FEWEST_ROWS:
                continue
        previous = tag
    return found


def _check_size(lower: str) -> None:
    limits.check(lower.count("<"), limits.CELLS * 2, Phrase("tags"))
    limits.check(lower.count("<tr"), limits.SHEET_ROWS, Phrase("rows"))
    unclosed = sum(
        lower.count(f"<{tag}>") + lower.count(f"<{tag} ") - lower.count(f"</{tag}>")
        for tag in _NESTING
    )
    limits.check(unclosed, _MOST_OPEN, Phrase("tags left open"))


def _is_part_of_a_cell(table: LexborNode) -> bool:
    """A table of one row inside a cell only sets a picture beside the cell's text."""
    return table.parent is not None and table.parent.tag == "td" and len(table.css("tr")) == 1


def _text(node: LexborNode, depth: int = 0) -> str:
    """As a browser shows it, without the tables inside: a name's cell may hold a whole card."""
    if node.tag == "-text" or depth > _DEEPEST:
        return node.text()
    if node.tag == "table" and not _is_part_of_a_cell(node):
        return ""
    text = ""
    for child in node.iter(include_text=True):
        if not child.is_element_node and not child.is_text_node:
            continue
        more = _text(child, depth + 1)
        # Numbers in tags of their own are set apart by their style: 1 and 53 are not 153.
        is_apart = child.tag != "-text" and text[-1:].isdigit() and child.attrs.get("class")
        text += f" {more} " if child.tag not in _INLINE or is_apart else more
    return text


def _span(cell: LexborNode, attribute: str) -> int:
    value = (cell.attrs.get(attribute) or "")[:5]
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isdecimal() else 1


def _grid(table: LexborNode, grid: Grid) -> Grid:
    has_spans = table.css_first("[colspan], [rowspan]") is not None
    grid.headings += [clean(part.text()) for part in table.iter() if part.tag == "caption"]
    rows = _rows(table)
    covered = _with_spans(rows) if has_spans else ([(cell, True) for cell in row] for row in rows)
    for number, row in enumerate(covered, 1):
        cells, styles = list[str](), {}
        for cell, is_shown in row:
            text, classes = _content(cell) if is_shown else ("", [])
            if classes:
                styles[len(grid.rows), len(cells)] = classes
            cells.append(text)
        if grid.add(number, cells):
            grid.styles |= styles
    return grid


def _rows(table: LexborNode) -> list[list[LexborNode]]:
    rows = (row for part in table.iter() for row in part.iter() if row.tag == "tr")
    return [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in rows]


def _content(cell: LexborNode) -> tuple[str, list[str]]:
    """A cell's text, and the class names of the tags inside it."""
    child = cell.child
    if child is None or (child.tag == "-text" and child.next is None):
        return cell.text(), []
    classes = " ".join(inner.attrs.get("class") or "" for inner in cell.css("[class]"))
    return _text(cell), classes.split()


def _with_spans(rows: list[list[LexborNode]]) -> Iterator[list[tuple[LexborNode, bool]]]:
    """For each place in each row, the cell that covers it, and whether its text belongs there."""
    heights = [max((_span(cell, "rowspan") for cell in row), default=1) for row in rows]
    in_pairs = sum(height for height in heights if 1 < height <= _LINES_A_RECORD)
    # Where each record takes several lines, its cells are tall. Elsewhere, rows share a value.
    are_shared = in_pairs < _THROUGHOUT * len(rows)
    from_above: dict[int, tuple[int, LexborNode, bool]] = {}  # by column: up to which row, and what
    for number, row in enumerate(rows):
        places: list[tuple[LexborNode, bool]] = []
        for cell in [*row, None]:
            while (above := from_above.get(len(places))) and above[0] >= number:
                places.append(above[1:])
            if cell is None:
                break
            last = number + _span(cell, "rowspan") - 1
            for across in range(_span(cell, "colspan")):
                is_repeated = are_shared and not across and cell.tag == "td" and number > 0
                from_above[len(places)] = last, cell, is_repeated
                places.append((cell, not across))
        yield places
