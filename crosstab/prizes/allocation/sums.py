"""The steps of the sum behind a share, as figures. `terms.py` puts them into words."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct


class Sum(Struct, frozen=True):
    """Some amounts, and what they come to."""

    parts: Sequence[Fraction]
    total: Fraction


class Split(Struct, frozen=True):
    """Money that is shared equally."""

    money: Sum
    among: int


class HortShare(Struct, frozen=True):
    """Half of one's own place is kept, and the other halves are a pool."""

    kept: Fraction
    own: Split  # the places of those who stand together; none, if they are behind the paid places
    from_pool: Fraction
    pool: Split
    shares_last_part: bool  # of the pool, since the order is open across the last paid place


class CutToLimit(Struct, frozen=True):
    """A share that was more than the entrant may take."""

    whole: Fraction
    limit: Fraction


class FromLimitInTie(Struct, frozen=True):
    """What another in the tie could not take."""

    amount: Fraction


class FromLimitAbove(Struct, frozen=True):
    """What a higher place could not take, and passed down to this one."""

    amount: Fraction


class Evened(Struct, frozen=True):
    """The prizes of entrants who tied, shared so that nobody is worse off for taking one."""

    entries: Sequence[int]
    money: Sum  # a part for each prize
    is_a_tie: bool  # or else one of them would have had less than another whom they beat


class ScoreGroupPool(Struct, frozen=True):
    """Under rule 32B, the places that a score group brings in."""

    brought: Mapping[Hashable, Sum]  # by the stake that they come from
    money: Fraction
    held_back: Mapping[int, Fraction]  # by entry, for those who may not take an equal share
    among: int  # the others


class AtLimit(Struct, frozen=True):
    """Under rule 32B, the most that an entrant may take from a pool."""

    amount: Fraction
    is_own_limit: bool  # or else it is the largest prize that they could have won alone


Step = (
    Split
    | HortShare
    | CutToLimit
    | FromLimitInTie
    | FromLimitAbove
    | Evened
    | ScoreGroupPool
    | AtLimit
)
