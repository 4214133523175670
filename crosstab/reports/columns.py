"""Text in columns, for a terminal. A cell is never cut or wrapped: a cut number is a wrong one."""

from collections.abc import Collection, Sequence


def _width(text: str) -> int:
    if text.isascii() or all(char < "\u0300" or char in "−…" for char in text):
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def aligned(rows: Sequence[Sequence[str]], left: Collection[int], indent: str = "") -> list[str]:
    """Columns are set to the right, except those in `left`. Empty ones are dropped."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(at: int, cell: str) -> str:
        space = " " * (widths[at] - _width(cell))
        return cell + space if at in left else space + cell

    return [
        (indent + "  ".join(padded(at, cell) for at, cell in enumerate(row) if widths[at])).rstrip()
        for row in rows
    ]


def labelled(steps: Sequence[tuple[str, str]], indent: str = "") -> list[str]:
    return aligned(steps, (0, 1), indent)
