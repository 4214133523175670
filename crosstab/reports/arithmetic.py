"""A performance's sums written out, so that anyone can redo them by hand."""

from crosstab import words
from crosstab.rules import norms, performance
from crosstab.rules.performance import Performance

FIGURES = ("ra", "percent", "dp", "tpr", "notional", "linear")
NOTIONAL = (
    "At 0% and 100% the score gives no rating difference; FIDE sets a notional ±800, "
    "which says little about strength."
)
LIKELY = (
    f"Where the strength behind a result lies about {performance.LIKELY} times in 100: Wilson's "
    "interval for the percentage, taken through the dp table. It decides no prize."
)


def _quotient(numerator: int, denominator: int) -> str:
    hundredths, rest = divmod(100 * numerator, denominator)
    return f"{hundredths / 100:.2f}…" if rest else f"{hundredths / 100:g}"


def steps(found: Performance) -> list[tuple[str, str]]:
    mean, share = _quotient(found.total, found.games), _quotient(50 * found.halves, found.games)
    rounded = f", rounded {found.ra}" if mean != str(found.ra) else ""
    row = f", rounded {found.percent}%" if share != str(found.percent) else ""
    return [
        ("Ra", f"{found.total} ÷ {found.games} = {mean}{rounded}"),
        ("Score", f"{words.score(found.score)} of {found.games} = {share}%{row}"),
        ("dp", f"{words.signed(found.dp)}, the table's row for {found.percent}%"),
        ("TPR", f"{words.plus(found.ra, found.dp)} = {found.tpr}{' (notional)' * found.notional}"),
        (
            "Linear",
            f"{mean} {'−' if found.margin < 0 else '+'} 400 × {abs(found.margin)} ÷ {found.games} "
            f"= {found.linear:.1f}",
        ),
    ]


def likely(found: Performance) -> str:
    low, high = performance.likely_range(found)
    if low is None or high is None:
        return f"{high} or less" if low is None else f"{low} or more"
    return f"{low} to {high}"


def norm_note(ratings: list[int], halves: int) -> str:
    """For the calculator, which knows neither titles nor federations."""
    if len(ratings) < norms.FEWEST_GAMES:
        return ""
    reached = [
        t.name
        for t in norms.TITLES
        if norms.reaches(t, performance.of(norms.floored(t, ratings), halves))
    ]
    if not reached:
        return ""
    return (
        f"This reaches the performance, average and {norms.PERCENT}% of a norm for "
        f"{words.listed(reached)}. It is a first check only: a norm also needs {norms.GAMES} "
        "games as a rule, titled opponents and several federations."
    )
