"""Tables that state their rounds indirectly, with the cells put as a crosstable has them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from crosstab import names, values
from crosstab.reading.roles import Roles, free_columns
from crosstab.reading.tables import Table

_RUNNING = re.compile(r"(?:(.*) )?([XF]?)(\d+(?:[.,][05])?|\d*½)")
_STEPS = {0.0: "0", 0.5: "½", 1.0: "1"}


def tables(table: Table, roles: Roles, name: int) -> Iterator[Table]:
    free = free_columns(table, roles, name)
    for columns in (_without_running_scores(table, free), _with_numbers(table, free, name)):
        if columns:
            rows = [
                [columns[c][at] if c in columns else cell for c, cell in enumerate(row)]
                for at, row in enumerate(table.rows)
            ]
            yield replace(table, rows=rows)


def _without_running_scores(table: Table, free: list[int]) -> dict[int, list[str]]:
    """A wall chart has the score so far under each pairing; the result is the step it takes."""
    so_far = [0.0] * len(table.rows)
    restated = {}
    for column in free:
        found = [_RUNNING.fullmatch(cell) for cell in table.column(column)]
        scores = [values.points(match[3]) if match else None for match in found]
        steps = [
            None if s is None else s - before for s, before in zip(scores, so_far, strict=True)
        ]
        taken = [step for step in steps if step is not None]
        if sum(step in _STEPS for step in taken) < 0.8 * len(taken) or not any(taken):
            continue
        restated[column] = [
            f"{match[1] or ''} {_STEPS.get(step, '?')}{'f' * bool(match[2])}".strip()
            if match and step is not None
            else cell
            for match, step, cell in zip(found, steps, table.column(column), strict=True)
        ]
        so_far = [before + (step or 0) for before, step in zip(so_far, steps, strict=True)]
    return restated if len(restated) > 1 and max(so_far) > 1 else {}


def _with_numbers(table: Table, free: list[int], name: int) -> dict[int, list[str]]:
    """Opponents who are given by name, by their row instead."""
    rows = {names.key(cell): str(row) for row, cell in enumerate(table.column(name), 1)}
    restated = {}
    for column in free if len(rows) == len(table.rows) else ():
        if sum(names.key(row[column]) in rows for row in table.rows[:20]) >= 2:
            restated[column] = [rows.get(names.key(cell), cell) for cell in table.column(column)]
    return restated
