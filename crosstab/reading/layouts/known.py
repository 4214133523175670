"""The layouts that are tried, in their order."""

from collections.abc import Callable, Iterable, Sequence

from crosstab.base.options import Hints
from crosstab.reading import corrections
from crosstab.reading.layouts import grids, rounds
from crosstab.reading.layouts.layout import Layout, ListLayout
from crosstab.reading.tables.players import PlayerTable
from crosstab.reading.tables.table import Table

# Each gives the ways in which a table of players may hold results, in batches. A batch is compared
# as a whole, and the next is tried only if that leaves a doubt.
CROSSTABLES: list[Callable[[PlayerTable], Iterable[Sequence[Layout]]]] = [
    grids.locate,
    rounds.locate,
    rounds.locate_indirect,
]


def list_in(table: Table, hints: Hints) -> ListLayout | None:
    """The table as a list of games, if it is one."""
    from crosstab.reading.layouts import cards, games, matches  # of no use to a crosstable

    corrections.make(table, hints)
    for locate in (matches.locate, games.locate, cards.locate):
        if found := locate(table, hints):
            return found
    return None
