"""Text in columns and lines. A cell is never cut: a cut number is a wrong one."""

from collections.abc import Collection, Iterable, Sequence

from crosstab.base.words import Text

WIDTH = 100
_GAP = "  "
_NARROW_SIGNS = str.maketrans("", "", "−…€")  # one column each, like the Latin letters
_DEEPEST_HANG = 60  # further in, too little of the line is left


def width(text: str) -> int:
    """The columns that a text takes in a terminal, where some letters take two."""
    if text.isascii() or max(text.translate(_NARROW_SIGNS), default="") < "\u0300":
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def aligned(rows: Sequence[Sequence[Text]], left: Collection[int], indent: str = "") -> list[str]:
    """Rows as a table. Columns are set to the right unless in `left`; empty ones are dropped."""
    lines: list[list[str]] = [[] for _ in rows]
    for at, column in enumerate(zip(*rows, strict=True)):
        cells = [str(cell) for cell in column]
        widths = [width(cell) for cell in cells]
        if widest := max(widths):
            for line, cell, own in zip(lines, cells, widths, strict=True):
                space = " " * (widest - own)
                line.append(cell + space if at in left else space + cell)
    return [(indent + _GAP.join(line)).rstrip() for line in lines]


def labelled(steps: Sequence[tuple[Text, Text]], indent: str = "") -> list[str]:
    """Texts in a column beside their labels."""
    return aligned(steps, (0, 1), indent)


def wrapped(line: str) -> list[str]:
    """A line broken to fit WIDTH. The rest hangs under the last column that leaves it room."""
    if width(line) <= WIDTH:
        return [line]
    import textwrap

    gap = line.rfind(_GAP, 0, _DEEPEST_HANG)
    hang = " " * (gap + len(_GAP)) if gap >= 0 else ""
    wide_letters = max(0, width(line[:WIDTH]) - WIDTH)
    return textwrap.wrap(
        line,
        max(WIDTH - wide_letters, WIDTH // 2),
        subsequent_indent=hang,
        break_long_words=False,
        break_on_hyphens=False,
    )


def text(lines: Iterable[Text], narrow: bool) -> str:
    """Lines as one text, broken to fit if the screen is `narrow`."""
    shown = [str(line) for line in lines]
    if narrow:
        shown = [piece for line in shown for piece in wrapped(line)]
    return "\n".join(shown) + "\n"


def under(heading: Text, lines: Sequence[Text]) -> list[str]:
    """Lines indented under a heading. Without lines, there is no heading either."""
    return [str(heading), *(f"  {line}" for line in lines)] if lines else []


def parted(blocks: Iterable[Sequence[str]]) -> list[str]:
    """The lines of all blocks, with an empty line between those that hold something."""
    return [line for block in blocks if block for line in ("", *block)][1:]
