"""Marks as they are seen in a table, and which of their characters may be colours."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from crosstab.reading.draft import Claim

OPPONENT = "\0"  # stands in a mark where the opponent's number was; no cell can hold it
_COLOURED = 0.6  # of the games; forfeits often have no colour
_MOST_COLOUR_PAIRS = 4  # that are tried


class Sighting(NamedTuple):
    """One player's mark for one game."""

    claim: Claim  # as the known notation reads it
    mark: str
    number: int | None = None
    opponent: int | None = None
    answer: int | None = None  # the opponent's sighting, if that names this player
    is_lone: bool = False  # it has no opponent, and nobody lists the player in that round
    colour: str = ""

    @property
    def is_paired(self) -> bool:
        return self.number is not None or self.opponent is not None


def shown(mark: str) -> str:
    """As a user would name it. A bare number has nothing else to go by."""
    return mark.replace(OPPONENT, "").strip() or "#"


def colourings(seen: list[Sighting]) -> list[list[Sighting]]:
    """The marks as they stand, and without each pair of characters that opponents share out."""
    found = [seen]
    for pair, from_left in product(_opposites(seen), (True, False)):
        plain = [_without_colour(one, pair, from_left) if one.number else one for one in seen]
        if plain not in found:
            found.append(plain)
    return found


def _opposites(seen: list[Sighting]) -> list[str]:
    games = Counter(
        (one.mark, seen[one.answer].mark)
        for at, one in enumerate(seen)
        if one.number and one.answer is not None and at < one.answer
    )
    opposed: Counter[str] = Counter()
    for (own, theirs), times in games.items():
        own_only, theirs_only = Counter(own) - Counter(theirs), Counter(theirs) - Counter(own)
        for pair in product(own_only, theirs_only):
            opposed["".join(sorted(pair))] += times
    return [
        pair
        for pair, times in opposed.most_common(_MOST_COLOUR_PAIRS)
        if times >= _COLOURED * games.total() and not any(map(str.isdigit, pair))
    ]


def _without_colour(one: Sighting, pair: str, from_left: bool) -> Sighting:
    places = [at for at, char in enumerate(one.mark) if char in pair]
    if not places:
        return one
    at = places[0 if from_left else -1]
    return one._replace(mark=one.mark[:at] + one.mark[at + 1 :], colour=one.mark[at].lower())
