"""The calculators' answers, written out. Nothing slow is imported."""

import json
from typing import Any

from crosstab.base import words
from crosstab.base.words import say
from crosstab.reports import arithmetic
from crosstab.reports.terminal import layout
from crosstab.rules import norms
from crosstab.rules.performance import Performance

RESULTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def _norm_note(titles: list[str]) -> str:
    return say(
        "This reaches the performance, average and {percent}% of a norm for {titles:and}. It is a "
        "first check only: a norm also needs {games} games as a rule, titled opponents and "
        "several federations.",
        percent=norms.PERCENT,
        titles=titles,
        games=norms.GAMES,
    )


def performance_working(found: Performance, titles: list[str]) -> list[str]:
    lines = layout.labelled([*arithmetic.steps(found), ("Likely range", arithmetic.likely(found))])
    if found.notional:
        lines.append(str(arithmetic.NOTIONAL))
    if titles:
        lines.append(_norm_note(titles))
    return lines


def elo_working(
    own: int, theirs: int, factor: float, result: str | None, found: dict[str, Any]
) -> list[str]:
    expected = f"{found['expected']:.3f}"
    steps = [("Expected score", f"1 ÷ (1 + 10^(({theirs} − {own}) ÷ 400)) = {expected}")]
    for name in [result] if result else RESULTS:
        product = f"{factor:g} × ({words.score(RESULTS[name])} − {expected})"
        change = f"{words.signed(found[name], 1)}, to {own + found[name]:.1f}"
        steps.append((name.capitalize(), f"{product} = {change}"))
    return layout.labelled(steps)


def render(kind: str, fields: dict[str, Any], working: list[str], narrow: bool) -> bytes:
    if kind == "json":
        return f"{json.dumps(fields)}\n".encode()
    if kind == "csv":
        values = ["" if value is None else json.dumps(value) for value in fields.values()]
        return f"{','.join(fields)}\n{','.join(values)}\n".encode()
    return layout.text(working, narrow).encode()
