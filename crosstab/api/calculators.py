"""The two calculators: what is typed, and the answers. Nothing slow is imported."""

import re
from collections.abc import Sequence
from math import copysign, floor
from typing import Any

from crosstab.base import numbers, options
from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.words import Phrase
from crosstab.reports import arithmetic
from crosstab.reports.arithmetic import RESULTS
from crosstab.rules import norms
from crosstab.rules.performance import Performance, from_sums
from crosstab.rules.rating import plain_expected

_LOWEST_ELO = 100  # the floor of US Chess and of the servers; no Elo scale goes lower
_SLIP = 5  # a rating so many times below another has lost a digit
_RESULT = re.compile(r"[01½+=-]|0?\.5|[01]\.0|1/2|[01½][-:][01½]")


def opponents(typed: str | Sequence[object]) -> list[int]:
    """The opponents' ratings, from a list or a text of them."""
    parts = options.parted(typed) if isinstance(typed, str) else [str(part) for part in typed]
    if not parts:
        raise Refusal(
            Code.BAD_VALUE,
            Phrase("There are no ratings. Give one for each game, as in 1800,1900,2000."),
        )
    # 0 alone may be an unrated opponent, and 1 a round: those have messages of their own.
    if results := [part for part in parts if _RESULT.fullmatch(part) and not part.isdigit()]:
        raise Refusal(
            Code.BAD_VALUE,
            Phrase(
                "{value:quoted} looks like a result, not a rating. Give only the opponents' "
                "ratings, and the total as the score.",
                value=results[0],
            ),
        )
    whole = [int(part) for part in parts if re.fullmatch(r"[0-9]{1,4}", part)]
    small = [number for number in whole if number < _LOWEST_ELO]
    if any(small) and max(whole) > _SLIP * max(*small, _LOWEST_ELO):
        raise Refusal(
            Code.BAD_VALUE,
            Phrase(
                "Among these ratings, {numbers:and} cannot be one. If round numbers or results "
                "came along, take them out: give only the opponents' ratings.",
                numbers=list(dict.fromkeys(small)),
            ),
        )
    return [options.rating("rating", part) for part in parts]


def doubts(ratings: Sequence[int]) -> list[Finding]:
    """A warning if one rating seems to have lost a digit."""
    if min(ratings) * _SLIP < max(ratings):
        return [
            Finding.warning(
                Code.ODD_RATING,
                Phrase(
                    "{rating} is far below the other ratings. Check for a slip.",
                    rating=min(ratings),
                ),
            )
        ]
    return []


def halves(score: object, games: int) -> int:
    """A score such as 4.5, 4,5, 4½ or 4½/7, in half points."""
    text = str(score).strip()
    points = numbers.points(text) if re.fullmatch(r"[0-9.,½/ ]+", text) else None
    if points is None or points % 0.5:
        raise Refusal(
            Code.BAD_VALUE,
            Phrase(
                "The score cannot be {value:quoted}. Give whole or half points, such as 4, 4.5 or "
                "4½.",
                value=options.as_typed(text),
            ),
        )
    if games == 2 and text.replace(" ", "") == "1/2":
        raise Refusal(
            Code.BAD_VALUE,
            Phrase("With two games, 1/2 may be one point or a half. Write 1 or 0.5."),
        )
    if points > games:
        raise Refusal(
            Code.BAD_VALUE,
            Phrase(
                "A score of {score:score} is more than {n:whole} game can give. Give a rating for "
                "each game played, and leave byes and forfeits out of the score.",
                "A score of {score:score} is more than {n:whole} games can give. Give a rating "
                "for each game played, and leave byes and forfeits out of the score.",
                score=points,
                n=games,
            ),
        )
    out_of = re.search(r"/ ?([0-9]+)$", re.sub(r"(^| )1/2", "", text))
    if out_of and int(out_of[1]) != games:
        raise Refusal(
            Code.BAD_VALUE,
            Phrase(
                "The score is out of {out_of}, but there are {games} ratings. Give one for each "
                "game.",
                out_of=out_of[1],
                games=games,
            ),
        )
    return int(2 * points)


def _performance(ratings: Sequence[int], score: object) -> Performance:
    return from_sums(len(ratings), halves(score, len(ratings)), sum(ratings))


def performance(ratings: str | Sequence[object], score: object) -> dict[str, Any]:
    """The fields of `crosstab tpr`."""
    found = _performance(opponents(ratings), score)
    return {name: getattr(found, name) for name in ("games", "score", *arithmetic.FIGURES)}


def _titles_reached(ratings: list[int], scored: int) -> list[str]:
    """By the figures alone: the calculator knows neither titles nor federations."""
    if len(ratings) < norms.FEWEST_GAMES:
        return []
    reached = []
    for title in norms.TITLES:
        if norms.reaches(
            title, from_sums(len(ratings), scored, sum(norms.floored(title, ratings)))
        ):
            reached.append(title.name)
    return reached


def performance_working(ratings: list[int], score: object) -> list[str]:
    """The lines that show how the performance comes about."""
    found = _performance(ratings, score)
    return arithmetic.performance_working(found, _titles_reached(ratings, found.halves))


def _rounded(number: float, decimals: int) -> float:
    """Halves go away from zero, as they do by hand."""
    scale = 10.0**decimals
    return copysign(floor(abs(number) * scale + 0.5), number) / scale + 0.0


def _game(rating: object, opponent: object, k: object) -> tuple[int, int, float]:
    own, theirs = options.rating("rating", rating), options.rating("opponent", opponent)
    return own, theirs, options.READERS["k"]("k", k)


def elo(rating: object, opponent: object, k: object, result: str | None) -> dict[str, Any]:
    """The fields of `crosstab elo`."""
    own, theirs, factor = _game(rating, opponent, k)
    expected = plain_expected(own, theirs)
    changes = {name: _rounded(factor * (score - expected), 1) for name, score in RESULTS.items()}
    change = None if result is None else changes[options.one_of("result", result, RESULTS)]
    return {"expected": _rounded(expected, 3), "change": change, **changes}


def elo_working(rating: object, opponent: object, k: object, result: str | None) -> list[str]:
    """The lines that show how the expected score and the change come about."""
    found = elo(rating, opponent, k, result)
    return arithmetic.elo_working(*_game(rating, opponent, k), result, found)
