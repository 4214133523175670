"""The answers of the two calculators. They start quickly, so nothing slow is imported."""

import json
from math import copysign, floor

from crosstab import words
from crosstab.reports import arithmetic
from crosstab.reports.columns import labelled
from crosstab.rules import performance, rating

RESULTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def _rendered(fields: dict[str, object], lines: list[str], output_format: str) -> bytes:
    if output_format == "json":
        lines = [json.dumps(fields)]
    elif output_format == "csv":
        lines = [
            ",".join(fields),
            ",".join("" if v is None else json.dumps(v) for v in fields.values()),
        ]
    return "\n".join([*lines, ""]).encode()


def tpr(ratings: list[int], halves: int, output_format: str) -> bytes:
    found = performance.of(ratings, halves)
    fields = {name: getattr(found, name) for name in ("games", "score", *arithmetic.FIGURES)}
    notes = [arithmetic.NOTIONAL * found.notional, arithmetic.norm_note(ratings, halves)]
    lines = [
        *labelled([*arithmetic.steps(found), ("Likely range", arithmetic.likely(found))]),
        *filter(None, notes),
    ]
    return _rendered(fields, lines, output_format)


def _rounded(number: float, decimals: int) -> float:
    """Halves go away from zero, as they do by hand."""
    scale = 10.0**decimals
    return copysign(floor(abs(number) * scale + 0.5), number) / scale + 0.0


def elo(own: int, opponent: int, k: float, result: str | None, output_format: str) -> bytes:
    expected = rating.plain_expected(own, opponent)
    changes = {name: _rounded(k * (score - expected), 1) for name, score in RESULTS.items()}
    shown = _rounded(expected, 3)
    steps = [("Expected score", f"1 ÷ (1 + 10^(({opponent} − {own}) ÷ 400)) = {shown:.3f}")]
    for name in [result] if result else RESULTS:
        change = (
            f"{k:g} × ({words.score(RESULTS[name])} − {shown:.3f}) = "
            f"{words.signed(changes[name], 1)}"
        )
        steps.append((name.capitalize(), f"{change}, to {own + changes[name]:.1f}"))
    fields = {"expected": shown, "change": changes[result] if result else None, **changes}
    return _rendered({**fields}, labelled(steps), output_format)
