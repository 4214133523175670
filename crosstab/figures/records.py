"""One player's event: who they are, their games, and the figures worked out for them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from crosstab.model import Kind
from crosstab.rules.norm_search import Norm
from crosstab.rules.performance import Performance, from_sums
from crosstab.rules.rating import FirstRating


class Game(NamedTuple):
    """What happened in one round, which may be no game at all."""

    round: int
    opponent: int | None  # a place in the list of players
    kind: Kind
    result: float | None
    colour: str
    cell: str
    rating_used: int | None  # in the performance; None for a game left out
    expected: float | None  # for the rating change; None unless both players are rated


class RatingChange(NamedTuple):
    games: int
    score: float
    expected: float
    w_we: float
    k: float
    k_estimated: bool
    change: float


@dataclass(slots=True, eq=False)
class Player:
    at: int  # the row in the event's table of players
    number: int
    name: str
    title: str | None
    rating: int | None
    national: bool
    federation: str | None
    fide_id: str | None
    sex: str | None
    born: int | None
    club: str | None
    k: float | None
    points: float
    standing: int
    printed_performance: int | None
    withheld: bool  # a game of theirs is in doubt, so they get no figures
    rounds: list[Game] = field(default_factory=list)
    played: list[Game] = field(default_factory=list)
    performance: Performance | None = None
    change: RatingChange | None = None
    first_rating: FirstRating | None = None
    ptp: int | None = None
    apro: int | None = None
    appo: int | None = None
    norms: list[Norm] = field(default_factory=list)
    rank: int | None = None
    reason: str | None = None  # why there is no rank

    @property
    def score(self) -> float:
        return sum([game.result or 0.0 for game in self.played], 0.0)

    @property
    def counted(self) -> list[Game]:
        return [game for game in self.played if game.rating_used]

    @property
    def tpr(self) -> int | None:
        return self.performance.tpr if self.performance else None

    @property
    def gain(self) -> int | None:
        return self.performance.tpr - self.rating if self.performance and self.rating else None

    def change_in(self, game: Game) -> float | None:
        if not self.change or game.expected is None:
            return None
        return round(self.change.k * ((game.result or 0) - game.expected), 9) + 0.0

    def wins_that_lowered(self) -> list[tuple[Game, int]]:
        """Each win that cost performance, with the TPR without it."""
        if not (own := self.performance) or own.games < 2:
            return []
        without = (
            (game, from_sums(own.games - 1, own.halves - 2, own.total - game.rating_used).tpr)
            for game in self.played
            if game.result == 1 and game.rating_used
        )
        return [(game, tpr) for game, tpr in without if tpr > own.tpr]


def met(player: Player, players: list[Player]) -> list[tuple[Game, Player]]:
    """The played games, each with its opponent."""
    return [(game, players[game.opponent]) for game in player.played if game.opponent is not None]
