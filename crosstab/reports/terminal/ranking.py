"""A ranking as plain text: its first rows, and as many columns as there is room for."""

from collections.abc import Sequence
from typing import NamedTuple

from crosstab.base.options import Style
from crosstab.reports.terminal import layout


class Ranked(NamedTuple):
    rank: str
    name: str
    cells: Sequence[str]
    reason: str  # why there is no rank


class Header(NamedTuple):
    label: str
    is_text: bool = False


def lines(
    headings: Sequence[Header], rows: Sequence[Ranked], spare: Sequence[int], style: Style
) -> list[str]:
    """`spare` are the columns that a narrow screen can do without, the least needed first."""
    shown = rows[: style.top]
    if not shown:
        return []
    kept = list(range(len(headings)))
    table = _table(headings, shown, kept)
    for column in spare:
        if style.narrow and max(map(layout.width, table)) > layout.WIDTH:
            kept.remove(column)
            table = _table(headings, shown, kept)
    found, edge = table[:1], max(map(layout.width, table))
    for line, row in zip(table[1:], shown, strict=True):
        whole = f"{line}{' ' * (edge - layout.width(line))}  {row.reason}".rstrip()
        if style.narrow and row.reason and layout.width(whole) > layout.WIDTH:
            found += [line, f"      {row.reason}"]
        else:
            found.append(whole)
    if rest := len(rows) - len(shown):
        found.append(f"and {rest:,} more; {style.voice.option('top', 'all')} shows everyone")
    return found


def _table(headings: Sequence[Header], rows: Sequence[Ranked], kept: list[int]) -> list[str]:
    table = [["#", "Name", *(headings[at].label for at in kept)]]
    table += [[row.rank or "-", row.name, *(row.cells[at] for at in kept)] for row in rows]
    texts = [place for place, at in enumerate(kept, 2) if headings[at].is_text]
    return layout.aligned(table, [1, *texts])
