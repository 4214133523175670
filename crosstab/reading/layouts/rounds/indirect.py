"""Tables that state their rounds indirectly, with the cells put as a crosstable has them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from crosstab.base import names, numbers
from crosstab.reading.tables.players import PlayerTable

Columns = dict[int, list[str]]

_RUNNING = re.compile(r"(?:(.*?)(?: ?\(| |/))?([XF]?)(\d+(?:[.,][05])?|\d*½)\)?")
_STEPS = {0.0: "0", 0.5: "½", 1.0: "1"}
_STEADY = 0.8  # of a column's scores must be at most a point above those before
_SAMPLE = 20  # rows, of which two must name a player


def tables(players: PlayerTable) -> Iterator[PlayerTable]:
    for columns in (_without_running_scores(players), _with_numbers(players)):
        if columns:
            rows = [list(row) for row in players.table.rows]
            for column, cells in columns.items():
                for row, cell in zip(rows, cells, strict=True):
                    row[column] = cell
            yield replace(players, table=replace(players.table, rows=rows))


def _without_running_scores(players: PlayerTable) -> Columns:
    """A wall chart has the score so far under each pairing; the result is the step it takes."""
    so_far = [0.0] * len(players.table.rows)
    found = {}
    for column in players.free:
        cells, steps = players.table.column(column), {}
        for row, cell in enumerate(cells):
            match = _RUNNING.fullmatch(cell)
            if match and (score := numbers.points(match[3])) is not None:
                steps[row] = score - so_far[row]
                forfeit = "f" if match[2] else ""
                cells[row] = f"{match[1] or ''} {_STEPS.get(steps[row], '?')}{forfeit}".strip()
        steady = sum(step in _STEPS for step in steps.values())
        if steady >= _STEADY * len(steps) and any(steps.values()):
            found[column] = cells
            for row, step in steps.items():
                so_far[row] += step
    return found if len(found) > 1 and max(so_far) > 1 else {}


def _with_numbers(players: PlayerTable) -> Columns:
    """Opponents who are given by name, by their row instead."""
    table = players.table
    rows = {names.key(cell): str(row) for row, cell in enumerate(table.column(players.name), 1)}
    if len(rows) < len(table.rows):  # namesakes
        return {}
    found = {}
    for column in players.free:
        if sum(names.key(row[column]) in rows for row in table.rows[:_SAMPLE]) >= 2:
            found[column] = [rows.get(names.key(cell), cell) for cell in table.column(column)]
    return found
