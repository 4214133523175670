"""The two tables of B.02 8.1, and FIDE's way of rounding."""

from bisect import bisect_right
from functools import cache

# 8.1.1, from 50% to 100%. Below 50% the figures are the same, negated.
_FROM_HALF = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)  # fmt: skip
DP = (*(-dp for dp in _FROM_HALF[:0:-1]), *_FROM_HALF)  # by percent

# 8.1.2: the gaps at which the stronger player's expectation rises by a hundredth.
_STEPS = (
    4, 11, 18, 26, 33, 40, 47, 54, 62, 69,
    77, 84, 92, 99, 107, 114, 122, 130, 138, 146,
    154, 163, 171, 180, 189, 198, 207, 216, 226, 236,
    246, 257, 268, 279, 291, 303, 316, 329, 345, 358,
    375, 392, 412, 433, 457, 485, 518, 560, 620, 736,
)  # fmt: skip
CERTAIN = _STEPS[-1]  # from this gap on, the table expects a full point
_PD = tuple(50 + bisect_right(_STEPS, gap) for gap in range(CERTAIN))


@cache
def expectation(gap: int) -> int:
    """The expected score, in hundredths, of a player rated `gap` above the opponent."""
    if gap >= 0:
        return _PD[gap] if gap < CERTAIN else 100
    return 100 - _PD[-gap] if gap > -CERTAIN else 0


def half_up(numerator: int, denominator: int) -> int:
    """A quotient rounded as FIDE does: 62.5 is 63. Python's round would make it 62."""
    return (2 * numerator + denominator) // (2 * denominator)
