"""The sums of a performance or a game written out, so that anyone can redo them by hand.

The calculators answer with these, so nothing slow is imported.
"""

import json
from typing import Any

from crosstab.base import words
from crosstab.base.results import RESULT_NAMES
from crosstab.base.words import Phrase, say
from crosstab.reports import text_layout
from crosstab.rules import norms, performance
from crosstab.rules.performance import Performance

FIGURES = ("ra", "percent", "dp", "tpr", "notional", "linear")
NOTIONAL = Phrase(
    "At 0% and 100% the score gives no rating difference; FIDE sets a notional ±800, "
    "which says little about strength."
)
LIKELY = Phrase(
    "Where the strength behind a result lies about {times} times in 100: Wilson's interval for "
    "the percentage, taken through the dp table. It decides no prize.",
    times=performance.LIKELY,
)
RESULTS = {name: halves / 2 for halves, name in RESULT_NAMES.items()}


def _quotient(numerator: int, denominator: int) -> str:
    hundredths, rest = divmod(100 * numerator, denominator)
    return words.decimal(hundredths / 100, 2) + "…" if rest else words.decimal(hundredths / 100)


def _rounded(exact: str, rounded: str) -> str:
    if exact == rounded:
        return exact
    return say("{exact}, rounded {rounded}", exact=exact, rounded=rounded)


def percent(share: object) -> str:
    """A number with the language's percent sign."""
    return say("{share}%", share=share)


def out_of(score: float, games: int) -> str:
    """A score with its games: "4½ of 7"."""
    return say("{score:score} of {games}", score=score, games=games)


def tpr(found: Performance) -> str:
    """The TPR, called notional at 0% and 100%."""
    return say("{figure} (notional)", figure=found.tpr) if found.notional else str(found.tpr)


def steps(found: Performance) -> list[tuple[str, str]]:
    """The sums for Ra, the percentage, dp, the TPR and the linear estimate, with labels."""
    mean, share = _quotient(found.total, found.games), _quotient(50 * found.halves, found.games)
    row = percent(found.percent)
    margin = f"{'−' if found.margin < 0 else '+'} 400 × {abs(found.margin)} ÷ {found.games}"
    return [
        (say("Ra"), f"{found.total} ÷ {found.games} = {_rounded(mean, str(found.ra))}"),
        (say("Score"), f"{out_of(found.score, found.games)} = {_rounded(percent(share), row)}"),
        (say("dp"), say("{dp}, the table's row for {row}", dp=words.signed(found.dp), row=row)),
        (say("TPR"), f"{words.plus(found.ra, found.dp)} = {tpr(found)}"),
        (say("Linear"), f"{mean} {margin} = {words.decimal(found.linear, 1)}"),
    ]


def steps_and_range(found: Performance) -> list[tuple[str, str]]:
    """The steps, and then the range in which the strength behind the result is likely to lie."""
    return [*steps(found), (say("Likely range"), _likely(found))]


def _likely(found: Performance) -> str:
    low, high = performance.likely_range(found)
    if low is None:
        return say("{high} or less", high=high)
    if high is None:
        return say("{low} or more", low=low)
    return say("{low} to {high}", low=low, high=high)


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
    """The lines that `crosstab tpr` shows. `titles` are those whose norm it reaches."""
    lines = text_layout.labelled(steps_and_range(found))
    if found.notional:
        lines.append(str(NOTIONAL))
    if titles:
        lines.append(_norm_note(titles))
    return lines


def elo_working(
    own: int, theirs: int, factor: float, result: str | None, found: dict[str, Any]
) -> list[str]:
    """The lines that `crosstab elo` shows, for one result or all three."""
    expected = f"{found['expected']:.3f}"
    steps = [("Expected score", f"1 ÷ (1 + 10^(({theirs} − {own}) ÷ 400)) = {expected}")]
    for name in [result] if result else RESULTS:
        product = f"{factor:g} × ({words.score(RESULTS[name])} − {expected})"
        change = f"{words.signed(found[name], 1)}, to {own + found[name]:.1f}"
        steps.append((name.capitalize(), f"{product} = {change}"))
    return text_layout.labelled(steps)


def answer(kind: str, fields: dict[str, Any], working: list[str], narrow: bool) -> bytes:
    """A calculator's output: its fields as JSON or CSV, or else its working."""
    if kind == "json":
        return f"{json.dumps(fields)}\n".encode()
    if kind == "csv":
        values = ["" if value is None else json.dumps(value) for value in fields.values()]
        return f"{','.join(fields)}\n{','.join(values)}\n".encode()
    return text_layout.text(working, narrow).encode()
