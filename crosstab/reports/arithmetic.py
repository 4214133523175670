"""A performance's sums written out, so that anyone can redo them by hand."""

from crosstab.base import words
from crosstab.base.words import Phrase, say
from crosstab.rules import performance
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


def _quotient(numerator: int, denominator: int) -> str:
    hundredths, rest = divmod(100 * numerator, denominator)
    return words.decimal(hundredths / 100, 2) + "…" if rest else words.decimal(hundredths / 100)


def _rounded(exact: str, rounded: str) -> str:
    if exact == rounded:
        return exact
    return say("{exact}, rounded {rounded}", exact=exact, rounded=rounded)


def percent(share: object) -> str:
    return say("{share}%", share=share)


def out_of(score: float, games: int) -> str:
    return say("{score:score} of {games}", score=score, games=games)


def steps(found: Performance) -> list[tuple[str, str]]:
    mean, share = _quotient(found.total, found.games), _quotient(50 * found.halves, found.games)
    row = percent(found.percent)
    tpr = say("{figure} (notional)", figure=found.tpr) if found.notional else found.tpr
    margin = f"{'−' if found.margin < 0 else '+'} 400 × {abs(found.margin)} ÷ {found.games}"
    return [
        (say("Ra"), f"{found.total} ÷ {found.games} = {_rounded(mean, str(found.ra))}"),
        (say("Score"), f"{out_of(found.score, found.games)} = {_rounded(percent(share), row)}"),
        (say("dp"), say("{dp}, the table's row for {row}", dp=words.signed(found.dp), row=row)),
        (say("TPR"), f"{words.plus(found.ra, found.dp)} = {tpr}"),
        (say("Linear"), f"{mean} {margin} = {words.decimal(found.linear, 1)}"),
    ]


def likely(found: Performance) -> str:
    low, high = performance.likely_range(found)
    if low is None:
        return say("{high} or less", high=high)
    if high is None:
        return say("{low} or more", low=low)
    return say("{low} to {high}", low=low, high=high)
