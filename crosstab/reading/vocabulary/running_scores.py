"""A wall chart's scores so far, which stand in place of results: a result is the step between."""

import re
from typing import NamedTuple

from crosstab.base import numbers

_RUNNING = re.compile(r"(?:(.*?)(?: ?\(| |/))?([XF]?)(\d+(?:[.,][05])?|\d*½)\)?")
_STEPS = {0.0: "0", 0.5: "½", 1.0: "1"}
_STEADY = 0.8  # of a column's scores must be at most a point above those before


class Round(NamedTuple):
    """A column with results for its running scores, and everyone's score after it."""

    cells: list[str]
    so_far: list[float]


def after(before: list[float], column: list[str]) -> Round | None:
    """The next round; None unless most of the column's cells go on from these scores."""
    found, steps = Round(list(column), list(before)), []
    for row, cell in enumerate(column):
        match = _RUNNING.fullmatch(cell)
        if match and (score := numbers.points(match[3])) is not None:
            steps.append(step := score - before[row])
            forfeit = "f" if match[2] else ""
            found.cells[row] = f"{match[1] or ''} {_STEPS.get(step, '?')}{forfeit}".strip()
            found.so_far[row] = score
    is_steady = sum(step in _STEPS for step in steps) >= _STEADY * len(steps)
    return found if is_steady and any(steps) else None
