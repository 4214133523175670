"""Reading every table of a file, with its text cut into cells in the way that reads best."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from crosstab.reading import vocabulary
from crosstab.reading.tables import pasted
from crosstab.reading.tables.search import tables_in
from crosstab.reading.tables.table import Table
from crosstab.sources import aligned, copied, delimited
from crosstab.sources.grid import Grid, Lines, Part

Found = TypeVar("Found")


@dataclass(frozen=True)
class BorneOut:
    """How well a table bears out what was made of it."""

    weight: int = 0
    is_final: bool = True  # no other way to cut its lines need be tried


@dataclass
class Search(Generic[Found]):
    found: list[tuple[Table, Found]] = field(default_factory=list)
    passed: list[list[Table]] = field(default_factory=list)  # each in every way that it was cut
    rest: list[Lines] = field(default_factory=list)  # the text around what was found


def search(
    parts: list[Part],
    read: Callable[[Table], Found | None],
    weigh: Callable[[Table, Found], BorneOut] = lambda table, made: BorneOut(),
    is_other: Callable[[Table], bool] = lambda table: False,
) -> Search[Found]:
    """What `read` makes of each table, and the tables that it makes nothing of.

    `is_other` says of such a table that it is surely something else, and so is cut rightly.
    """
    result: Search[Found] = Search()
    for part in parts:
        if isinstance(part, Lines):
            own = _in_lines(part, read, weigh, is_other)
            result.found += own.found
            result.passed += own.passed
            result.rest += own.rest
            continue
        for table in tables_in(part):
            if (made := read(table)) is None:
                result.passed.append([table])
            else:
                result.found.append((table, made))
    return result


def _cuts(text: Lines) -> Iterator[list[Grid]]:
    """Each way to cut lines into cells, the surest first. Lines may be taken out in between."""
    if not text.pages:
        for mend in (copied.with_blocks_joined, copied.with_rows_whole):
            if mended := mend(text):
                yield [delimited.separated(mended, "\t")]
        yield from ([grid] for grid in delimited.splits(text))
    yield aligned.split(text, vocabulary.known("codes"))
    yield pasted.split(text)


def _in_lines(
    part: Lines,
    read: Callable[[Table], Found | None],
    weigh: Callable[[Table, Found], BorneOut],
    is_other: Callable[[Table], bool],
) -> Search[Found]:
    text = replace(part)
    best: list[tuple[Table, Found, int]] = []
    failed: list[Table] = []
    for grids in _cuts(text):
        earlier, settled = list(best), []
        for table in (table for grid in grids for table in tables_in(grid)):
            if (made := read(table)) is None:
                failed.append(table)
                if is_other(table):
                    settled.append(table.span)
                continue
            support = weigh(table, made)
            rivals = [entry for entry in earlier if entry[0].overlaps(table)]
            if not rivals or support.weight > sum(weight for _, _, weight in rivals):
                lost = {id(entry) for entry in rivals}
                best = [entry for entry in best if id(entry) not in lost]
                best.append((table, made, support.weight))
                if support.is_final:
                    settled.append(table.span)
        text.drop(settled)
    best.sort(key=lambda entry: entry[0].span[0])
    left = [table for table in failed if not any(table.overlaps(entry[0]) for entry in best)]
    text.drop(table.span for table, _, _ in best)
    return Search([(table, made) for table, made, _ in best], _by_place(left), [text])


def _by_place(tables: list[Table]) -> list[list[Table]]:
    """Those that share lines are one table, cut in several ways. The surest way stays first."""
    groups: list[list[Table]] = []
    for table in tables:
        same = (g for g in groups if g[0].grid is not table.grid and g[0].overlaps(table))
        if (group := next(same, None)) is None:
            groups.append([table])
        else:
            group.append(table)
    return groups
