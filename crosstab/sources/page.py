"""Saved HTML pages: their tables, and their preformatted text."""

import html
import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crosstab import limits
from crosstab.sources.grid import Grid, Text, clean

_TAG = re.compile(r"</?[a-zA-Z][^<>\n]*>")
_NESTING = ("div", "table", "span", "b", "i", "a", "font", "ul", "ol", "section", "blockquote")
_DEEPEST = 5_000


def without_tags(text: str) -> str:
    """A page's text, line for line."""
    return html.unescape(_TAG.sub("", re.sub(r"(?i)<br ?/?>(?!\r?\n)", "\n", text)))


def parts(text: str) -> list[Grid | Text]:
    _check_size(text.lower())
    page = LexborHTMLParser(text)
    page.strip_tags(["script", "style", "select", "template"])
    found: list[Grid | Text] = []
    headings: dict[str, list[str]] = {}
    previous, tables = "", 0
    title = clean(node.text()) if (node := page.css_first("title")) else ""
    for node in page.css("h1, h2, h3, h4, h5, h6, table, pre"):
        tag = node.tag or ""
        if tag.startswith("h"):
            # A heading ends those of its rank and below, unless it is the second of a pair.
            kept = headings.get(tag, []) if previous == tag else []
            headings = {rank: lines for rank, lines in headings.items() if rank < tag}
            headings[tag] = [*kept[-1:], clean(node.text(separator=" "))]
        above = [line for lines in headings.values() for line in lines]
        if tag == "pre":
            found.append(Text(node.text().splitlines(), above))
        elif tag == "table":
            tables += 1
            grid = _grid(node, Grid(table=tables, headings=above, title=title))
            found.append(grid)
            if sum(len(row) > 4 for row in grid.rows) < 3:  # details or links, under the heading
                continue
        previous = tag
    return found


def _check_size(lower: str) -> None:
    limits.check(lower.count("<"), limits.CELLS * 2, "tags")
    limits.check(lower.count("<tr"), limits.SHEET_ROWS, "rows")
    limits.check(lower.count("<table"), limits.TABLES, "tables")
    # The parser's time grows with the square of the depth.
    unclosed = sum(
        lower.count(f"<{tag}>") + lower.count(f"<{tag} ") - lower.count(f"</{tag}>")
        for tag in _NESTING
    )
    limits.check(unclosed, _DEEPEST, "tags left open")


def _span(cell: LexborNode, attribute: str) -> int:
    value = cell.attrs.get(attribute) or ""
    return min(max(int(value), 1), 100) if value.isdecimal() and len(value) < 6 else 1


def _own_text(node: LexborNode, depth: int = 0) -> str:
    """Without the tables inside: a name's cell may hold that player's whole card."""
    if node.tag == "table":
        return ""
    if depth > 20 or node.tag == "-text" or node.css_first("table") is None:
        return node.text(separator=" ")
    return " ".join(_own_text(child, depth + 1) for child in node.iter(include_text=True))


def _grid(table: LexborNode, grid: Grid) -> Grid:
    nested = len(table.css("table")) > 1
    styled = table.css_first("td > [class]") is not None
    spans = table.css_first("[colspan], [rowspan]") is not None
    grid.headings += [clean(part.text()) for part in table.iter() if part.tag == "caption"]
    rows = (row for part in table.iter() for row in part.iter() if row.tag == "tr")
    taken_until: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        cells: list[str] = []
        styles = {}
        for cell in (node for node in row.iter() if node.tag in ("td", "th")):
            while taken_until.get(len(cells), 0) >= number:
                cells.append("")
            if styled and (child := cell.child) and (child.next or child.tag != "-text"):
                classes = " ".join(inner.attrs.get("class") or "" for inner in cell.css("[class]"))
                styles[len(grid.rows), len(cells)] = classes.split()
            width, height = (_span(cell, "colspan"), _span(cell, "rowspan")) if spans else (1, 1)
            if height > 1:
                spanned = range(len(cells), len(cells) + width)
                taken_until |= dict.fromkeys(spanned, number + height - 1)
            cells += [_own_text(cell) if nested else cell.text(separator=" ")] + [""] * (width - 1)
        if grid.add(number, cells):
            grid.styles |= styles
    return grid
