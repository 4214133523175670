"""Who may win a prize. That is decided here and nowhere else.

An entrant must be in the prize's category. Of those, one is eligible whom their roster does not bar
(as it does a filler, or a team with too few members), and who meets the prize's other conditions.
"""

from collections.abc import Sequence

from crosstab.base.words import Text
from crosstab.prizes.conditions import CONDITIONS, Condition, Excluded, NotWithdrawn, Require
from crosstab.prizes.field import Basis
from crosstab.prizes.prize import Prize, PrizeFile

Conditions = tuple[Condition, ...]


def conditions_of(prize: Prize, file: PrizeFile) -> tuple[Conditions, Conditions]:
    """A prize's category and its other conditions, with those that hold for the whole file."""
    own = {type(condition): condition for condition in prize.conditions}
    required = prize.condition(Require).require
    must_stay = not prize.team if required is None else "no-withdrawal" in required
    if file.allocation and must_stay:  # US Chess has its own idea of a withdrawal
        own[Require] = Require(tuple(word for word in required or () if word != "no-withdrawal"))
        own[NotWithdrawn] = NotWithdrawn()
    found: list[Condition] = [Excluded(file.exclude)] if file.exclude else []
    found += [own.get(kind) or kind() for kind in CONDITIONS if kind in own or kind.always_holds]
    return (
        tuple(one for one in found if one.is_category),
        tuple(one for one in found if not one.is_category),
    )


def in_category(category: Sequence[Condition], basis: Basis, among: list[int]) -> list[int]:
    """Those of some entries who are in a category."""
    for condition in category:
        among = condition.admitted(basis, among)
    return among


def outsiders(category: Conditions, basis: Basis, among: list[int]) -> dict[int, Condition]:
    """Those who are not, each with the first condition that shuts them out."""
    found: dict[int, Condition] = {}
    for condition in category:
        admitted = condition.admitted(basis, among)
        found |= dict.fromkeys(set(among).difference(admitted), condition)
        among = admitted
    return found


class Eligibility(dict[int, Text | None]):
    """By entry, the first reason against somebody of a category, or None if they are eligible.

    Each is judged once, when they are first looked up.
    """

    def __init__(self, basis: Basis, requirements: Conditions) -> None:
        self.basis, self.requirements = basis, requirements

    def __missing__(self, entry: int) -> Text | None:
        self[entry] = reason = self._first_reason(entry)
        return reason

    def _first_reason(self, entry: int) -> Text | None:
        field = self.basis.field
        if reason := field.roster(entry).barred.get(field.entrants[entry].at):
            return reason
        for condition in self.requirements:
            if reason := condition.why_not(self.basis, entry):
                return reason
        return None
