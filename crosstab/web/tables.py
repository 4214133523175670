"""A file's tables as the page shows them, with what a click on a column or a cell must say."""

from collections import Counter
from typing import Any

from crosstab.base.options import DETAILS, Hints
from crosstab.base.place import column_letters
from crosstab.base.text import fold
from crosstab.reading import corrections, files
from crosstab.reading.tables import roles
from crosstab.reading.tables.table import Table
from crosstab.reading.understood import Understood
from crosstab.sources.files import Source

Shown = dict[str, Any]


def of_file(source: Source, one_event: bool) -> list[Shown]:
    """Every table, whole. The page draws only a part of a long one."""
    found = files.tables(source, Hints(one_event=one_event).with_own(source.reading))
    rows = [row for one in found for row in corrections.uncorrected(one.table)]
    called = Counter(fold(corrections.row_names(row).numbered) for row in rows)
    return [
        {
            "sheet": one.table.grid.sheet,
            "number": one.table.grid.table,
            "place": str(one.table.place()),
            "isList": one.is_list,
            "isFixed": one.is_fixed,
            "columns": [_column(one, at) for at in range(len(one.table.header))],
            "rows": _rows(one, called),
        }
        for one in found
        if one.table.rows
    ]


def _column(shown: Understood, at: int) -> Shown:
    table, place = shown.table, shown.table.place(0, at)
    return {
        "header": table.header[at],
        "name": _column_name(table, at),
        "role": shown.roles.get(at, ""),
        "line": table.column_origins[at][0],  # of a player's two
        "column": place.column,
        "character": place.character,
    }


def _column_name(table: Table, at: int) -> str:
    """What an option must call a column to mean no other: if possible, its header."""
    position, columns = table.column_origins[at][1], range(len(table.header))
    for name in (table.header[at], column_letters(position), str(position + 1)):
        meant = [other for other in columns if name and roles.is_named(table, other, name)]
        if meant == [at]:
            return name.upper() if name in DETAILS else name  # or it would be a player's detail
    return column_letters(position)


def _rows(shown: Understood, called: Counter[str]) -> list[Shown]:
    """A table's rows, each with the name that a correction calls it by, and its old cells."""
    table, found = shown.table, []
    for at, old in enumerate(corrections.uncorrected(table)):
        names, places = corrections.row_names(old), table.grid.places(table.origins[at], 0)
        found.append(
            {
                "name": names.numbered if called[fold(names.numbered)] == 1 else names.whole,
                "cells": table.rows[at],
                "was": None if old == table.rows[at] else old,
                "players": shown.players[at],
                "lines": [[place.page, place.row] for place in places],
            }
        )
    return found
