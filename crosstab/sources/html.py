"""Saved HTML pages: their tables, and their preformatted text."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crosstab.base import limits
from crosstab.base.text import clean
from crosstab.base.words import Phrase
from crosstab.sources.grid import Grid, Lines, Merge, Part

_TAG = re.compile(r"</?[a-zA-Z][^<>\n]*>")
_NESTING = ("div", "table", "span", "b", "i", "a", "font", "ul", "ol", "section", "blockquote")
_INLINE = frozenset(["-text", "a", "b", "i", "u", "em", "strong", "span", "font", "o:p", "big"])
_MOST_OPEN = 5_000  # tags; the parser's time grows with the square of the depth
_DEEPEST = 20  # tags inside a cell that are looked into
_WIDEST_SPAN = 100
_NOT_SHOWN = re.compile(r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)", re.I)
# These are hidden by a style sheet that is not saved with the page.
_HIDING_CLASSES = ("sortkey", "sr-only", "visually-hidden", "screen-reader-text")
_HIDING_RULES = 100  # that are looked at
_FEWEST_ROWS, _FEWEST_CELLS = 3, 5  # a smaller table is details or links under a heading


def without_tags(text: str) -> str:
    """A page's text, line for line."""
    return html.unescape(_TAG.sub("", re.sub(r"(?i)<br ?/?>(?!\r?\n)", "\n", text)))


def parts(text: str) -> list[Part]:
    """A page's tables and preformatted texts, each with the headings above it."""
    _check_size(text.lower())
    page = LexborHTMLParser(text)
    has_hidden = _hide(page)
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
            grid = Grid(table=tables, headings=above, title=title)
            found.append(_grid(node, grid, has_hidden))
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


def _hide(page: LexborHTMLParser) -> bool:
    """Take out the text that a browser hides within a cell, such as a key to sort by.

    A whole table may be behind a tab, and stays. Hidden rows and cells get the attribute `hidden`.
    Says whether there are any.
    """
    hidden = page.css(", ".join(["[hidden]", *(f".{name}" for name in _hiding_classes(page))]))
    styled = page.css("[style*=none i], [style*=visibility i]")
    hidden += [node for node in styled if _NOT_SHOWN.search(node.attrs.get("style") or "")]
    is_a_sheet = page.css_first('meta[content^="Excel.Sheet"]') is not None
    in_tables = False
    for node in hidden:
        if node.tag in ("tr", "td", "th"):
            node.attrs["hidden"], in_tables = "", True
        elif not node.css_first("table, pre, tr") and not _is_clipped(node, is_a_sheet):
            node.decompose(recursive=False)
    return in_tables


def _is_clipped(node: LexborNode, is_a_sheet: bool) -> bool:
    """Whether a hidden text is the end of one too long for its cell, as Excel writes it."""
    of_its_cell = node.parent.attrs.get("class") if node.parent else None
    return node.tag == "span" and (is_a_sheet or bool(re.fullmatch(r"xl\d+", of_its_cell or "")))


def _hiding_classes(page: LexborHTMLParser) -> list[str]:
    """The classes that a page's styles always hide, and not only in print or on a small screen."""
    found, depth = list(_HIDING_CLASSES), 0
    styles = (node.text() for node in page.css("style:not([media*=print])"))
    pieces = re.split(r"([{}])", " ".join(styles))
    for before, brace, after in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
        if brace == "{" and not depth and _NOT_SHOWN.search(after):
            selectors = (
                re.fullmatch(r"\w*\.([a-zA-Z][\w-]*)", s.strip()) for s in before.split(",")
            )
            found += [selector[1] for selector in selectors if selector]
        depth += 1 if brace == "{" else -1
    return found[:_HIDING_RULES]


def _is_part_of_a_cell(table: LexborNode) -> bool:
    """Whether a table has one row inside a cell, and so only sets a picture beside its text."""
    return table.parent is not None and table.parent.tag == "td" and len(table.css("tr")) == 1


def _text(node: LexborNode, depth: int = 0) -> str:
    """A tag's text as a browser shows it, without the tables inside, which may be whole cards."""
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


def _grid(table: LexborNode, grid: Grid, has_hidden: bool) -> Grid:
    grid.headings += [clean(part.text()) for part in table.iter() if part.tag == "caption"]
    groups = [[row for row in part.iter() if row.tag == "tr"] for part in table.iter()]
    lines = [row for group in groups for row in group]
    rows = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in lines]
    if has_hidden:
        grid.hidden_lines = {at for at, row in enumerate(lines, 1) if "hidden" in row.attrs}
        rows, grid.hidden_columns = _without_hidden_cells(rows)
    merges: list[Merge] = []
    placed: Iterable[Sequence[LexborNode | None]] = rows
    if table.css_first("[colspan], [rowspan]"):
        placed = _with_spans(rows, list(accumulate(map(len, groups))), merges)
    for number, row in enumerate(placed, 1):
        cells, styles = list[str](), {}
        for cell in row:
            text, classes = ("", []) if cell is None else _content(cell)
            if classes:
                styles[len(grid.rows), len(cells)] = classes
            cells.append(text)
        if grid.add(number, cells):
            grid.styles |= styles
    grid.cover(merges)
    return grid


def _without_hidden_cells(rows: list[list[LexborNode]]) -> tuple[list[list[LexborNode]], set[int]]:
    """The rows without their hidden cells. Whole hidden columns are kept, and are given too."""
    hidden = {
        tuple(at for at, cell in enumerate(row) if "hidden" in cell.attrs)
        for row in rows
        if len(row) > 1
    }
    if len(hidden) == 1:
        return rows, set(hidden.pop())
    return [[cell for cell in row if "hidden" not in cell.attrs] for row in rows], set()


def _content(cell: LexborNode) -> tuple[str, list[str]]:
    """A cell's text, and the class names of the tags inside it."""
    child = cell.child
    if child is None or (child.tag == "-text" and child.next is None):
        return cell.text(), []
    classes = " ".join(inner.attrs.get("class") or "" for inner in cell.css("[class]"))
    return _text(cell), classes.split()


def _with_spans(
    rows: list[list[LexborNode]], ends: list[int], merges: list[Merge]
) -> Iterator[list[LexborNode | None]]:
    """Each row's cells at their places, with None where another covers one. Adds to `merges`.

    `ends` has the last line of the table's head and of each body, beyond which no cell reaches.
    """
    covered: dict[int, int] = {}  # by column, down to which line
    for line, row in enumerate(rows, 1):
        places: list[LexborNode | None] = []
        for cell in row:
            while covered.get(len(places), 0) >= line:
                places.append(None)
            last = min(line + _span(cell, "rowspan") - 1, ends[bisect_left(ends, line)])
            if last > line and cell.tag == "td":
                merges.append(Merge(line, last, len(places)))
            for across in range(_span(cell, "colspan")):
                covered[len(places)] = last
                places.append(None if across else cell)
        yield places
