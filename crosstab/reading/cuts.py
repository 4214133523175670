"""Choose: how a text is cut into cells. At a separator, where its words line up, or at each space.

Each table of a text may be cut in its own way. The cuts are tried from the surest down, and what
is made of the same lines in two of them is compared by its `Score`. Lines that one cut has settled
are not cut again.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crosstab.reading import corrections, vocabulary
from crosstab.reading.score import Score
from crosstab.reading.tables.search import tables_in
from crosstab.reading.tables.table import Table
from crosstab.sources import aligned, delimited, pasted
from crosstab.sources.grid import Grid, Lines, Part

Made = TypeVar("Made")  # of a table: a draft, or a layout
Cuts = list[Table]  # one table in each way that its lines were cut, the surest first


class Search(Struct, Generic[Made]):
    """What a search made of a file's tables."""

    found: list[tuple[Table, Made]] = []
    passed: list[Cuts] = []  # nothing was made of these
    rest: list[Lines] = []  # the text around what was found

    def overlaid_with(self, other: "Search[Made]") -> "Search[Made]":
        """With what another search found, in place of what this one made of the same lines."""

        def is_apart(table: Table) -> bool:
            return not any(table.is_cut_anew(own) for own, _ in other.found)

        found = [entry for entry in self.found if is_apart(entry[0])] + other.found
        found.sort(key=lambda entry: entry[0].span[0])
        return Search(found, [cuts for cuts in self.passed if is_apart(cuts[0])])


def search(
    parts: Sequence[Part],
    read: Callable[[Table], Made | None],
    weigh: Callable[[Table, Made], tuple[Score, bool]] = lambda table, made: (Score(), True),
    is_other: Callable[[Table], bool] = lambda table: False,
) -> Search[Made]:
    """What `read` makes of each table in its best cut, and the tables that it makes nothing of.

    `weigh` gives the score of what was made, and whether no other cut need be tried. `is_other`
    says that a table is surely something else, and so is cut rightly.
    """
    result: Search[Made] = Search()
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


def _ways_to_cut(text: Lines) -> Iterator[list[Grid]]:
    """Each way to cut lines into cells, the surest first. Lines may be taken out in between."""
    if not text.pages:
        for mend in (delimited.with_blocks_joined, delimited.with_rows_whole):
            if mended := mend(text):
                yield [delimited.separated(mended, "\t")]
        yield from ([grid] for grid in delimited.splits(text))
    if text.lines:
        yield aligned.split(text, vocabulary.known("codes"))
        yield pasted.split(text, vocabulary.any_of("round"))


class _Read(Struct, Generic[Made], eq=False):
    """A table in one cut of its lines, and what was made of it."""

    table: Table
    made: Made
    score: Score


def _in_lines(
    part: Lines,
    read: Callable[[Table], Made | None],
    weigh: Callable[[Table, Made], tuple[Score, bool]],
    is_other: Callable[[Table], bool],
) -> Search[Made]:
    text = replace(part)  # a copy, from which lines are taken out
    kept: list[_Read[Made]] = []
    failed: list[tuple[Table, list[Table]]] = []  # each with all the tables of its cut
    for grids in _ways_to_cut(text):
        earlier, settled = list(kept), []
        tables = [table for grid in grids for table in tables_in(grid)]
        for table in tables:
            if (made := read(table)) is None:
                failed.append((table, tables))
                if is_other(table):
                    settled.append(table.span)
                continue
            score, is_final = weigh(table, made)
            new = _Read(table, made, score)
            rivals = [one for one in earlier if one.table.overlaps(table)]
            if not rivals or _merit([new]) > _merit(rivals):
                kept = [*(one for one in kept if one not in rivals), new]
                if is_final:
                    settled.append(table.span)
        text.drop(settled)
    kept.sort(key=lambda one: one.table.span[0])
    text.drop(one.table.span for one in kept)
    found = [(one.table, one.made) for one in kept]
    return Search(found, _passed(failed, [one.table for one in kept]), [text])


def _merit(tables: list[_Read[Made]]) -> tuple[int, tuple[int, ...]]:
    """What two cuts of the same lines are compared by: the user's corrections, then the score.

    A cut in which a correction finds its cell must not lose by the fault that this may bring.
    """
    corrected = sum(corrections.made_in(one.table) for one in tables)
    return corrected, sum((one.score for one in tables), Score()).rank


def _passed(failed: list[tuple[Table, list[Table]]], kept: list[Table]) -> list[Cuts]:
    """The tables that nothing was made of in any cut, each with all its cuts."""
    found: list[Cuts] = []
    for table, of_its_cut in failed:
        # Tables that stand side by side have the same lines too, but in the same cut.
        read_here = {id(other) for other in kept if table.overlaps(other)}
        if read_here.difference(map(id, of_its_cut)):
            continue
        for cuts in found:
            if cuts[0].grid is not table.grid and cuts[0].overlaps(table):
                cuts.append(table)
                break
        else:
            found.append([table])
    return found
