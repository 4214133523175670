"""A round's cell taken apart into the opponent's number and the rest, which is its mark."""

from functools import lru_cache
from typing import NamedTuple

from crosstab.base.results import UNREADABLE
from crosstab.reading.draft import Claim
from crosstab.reading.layouts.marks.sightings import OPPONENT, Sighting
from crosstab.reading.layouts.numbering import Numbering
from crosstab.reading.vocabulary import damage, notations

_HIGHEST_SCORE = 3  # a bye's cell may hold its points; a higher number is somebody's


class NumberAndMark(NamedTuple):
    number: int | None
    mark: str


@lru_cache(maxsize=1 << 14)
def apart(cell: str, is_last: bool) -> NumberAndMark:
    """The opponent is the first number in the cell, or the last."""
    text = notations.normalised(cell)
    runs = list(notations.NUMBER.finditer(text)) if len(text) <= notations.LONGEST else []
    if not runs or not int((run := runs[-1 if is_last else 0])[0]):
        return NumberAndMark(None, text)
    return NumberAndMark(int(run[0]), text[: run.start()] + OPPONENT + text[run.end() :])


def _answers(claims: list[Claim], numbering: Numbering, is_last: bool) -> dict[int, int]:
    """For each claim whose opponent names the player in turn, that opponent's claim."""
    row_of = numbering.rows()
    named = {
        (claim.player, row_of.get(apart(claim.text, is_last).number or 0), claim.slot): at
        for at, claim in enumerate(claims)
    }
    return {
        at: named[other, row, slot]
        for (row, other, slot), at in named.items()
        if other is not None and other != row and (other, row, slot) in named
    }


def sightings(claims: list[Claim], numbering: Numbering) -> list[Sighting]:
    by_first, by_last = _answers(claims, numbering, False), _answers(claims, numbering, True)
    is_last = len(by_last) > len(by_first)
    answers, row_of = by_last if is_last else by_first, numbering.rows()
    parts = [apart(claim.text, is_last) for claim in claims]
    of_games = {parts[at].mark for at in answers}
    found = []
    for at, (claim, (number, mark)) in enumerate(zip(claims, parts, strict=True)):
        if claim.result is UNREADABLE:
            is_pairing = (number or 0) > _HIGHEST_SCORE or mark in of_games
        else:
            is_pairing = claim.is_pairing or at in answers
        if is_pairing and number:
            found.append(Sighting(claim, mark, number, row_of.get(number), answers.get(at)))
        else:
            found.append(Sighting(claim, notations.normalised(claim.text)))
    listed = {(one.opponent, one.claim.slot) for one in found}
    return [one._replace(is_lone=True) if _is_lone(one, listed) else one for one in found]


def _is_lone(one: Sighting, listed: set[tuple[int | None, int]]) -> bool:
    if one.number or one.claim.is_pairing or (one.claim.player, one.claim.slot) in listed:
        return False
    return len(one.mark) <= notations.LONGEST and not damage.hides_a_result(one.claim.text)
