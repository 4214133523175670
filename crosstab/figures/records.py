"""The rows of the two tables as read-only records, for prizes and reports."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import Any, NoReturn

from msgspec import Struct

from crosstab.base.results import Kind
from crosstab.base.words import Text
from crosstab.event.tables import Tables, values
from crosstab.rules.norm_search import Norm
from crosstab.rules.performance import Performance, from_sums


class Game(Struct, frozen=True):
    """What happened in one round, which may be no game at all."""

    round: int
    opponent: int | None  # a place in the event's list of players
    kind: Kind
    result: float | None
    colour: str
    cell: str
    rated: bool
    played: bool
    rating_used: int | None  # in the performance; None for a game that is not counted
    expected: float | None  # None for a game that changes no rating
    change: float | None


class Player:
    """Every column of the players' table is an attribute. Those that code relies on are named."""

    # As the file has them; see event/tables.py.
    at: int
    number: int
    name: str
    title: str | None
    rating: int | None
    national: bool
    estimated: bool
    federation: str | None
    fide_id: str | None
    sex: str | None
    born: int | None
    birthday: date | None
    club: str | None
    team: str | None
    board: int | None
    board_unsettled: bool
    points: float
    standing: int
    printed_performance: int | None
    withheld: bool
    # Performance.
    counts_as: int | None  # for their opponents: the rating, or what stands in for it
    games: int
    score: float
    counted_games: int
    counted_score: float
    opponents_total: int
    ra: int | None
    percent: int | None
    dp: int | None
    tpr: int | None
    notional: bool | None
    linear: float | None
    gain: int | None
    ptp: int | None
    apro: int | None
    appo: int | None
    # Rating change. Without one, all but the first two are None.
    rated_games: int
    rated_score: float
    expected: float | None
    w_we: float | None
    k: float | None
    k_estimated: bool | None
    rating_change: float | None
    first_rating: int | None
    first_rating_working: Text | None  # or why there is none
    # The rest.
    norms: Sequence[Norm]
    tie_breaks: dict[str, float | None]
    eligible: bool
    rank: int | None
    reason: Text | None  # why there is no rank
    rounds: list[Game]

    def __init__(self, columns: dict[str, Any]) -> None:
        object.__setattr__(self, "__dict__", columns)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a player's {name} is read-only")

    def __repr__(self) -> str:
        return f"<Player {self.number} {self.name!r}>"

    @property
    def played(self) -> list[Game]:
        return [game for game in self.rounds if game.played]

    @property
    def counted(self) -> list[Game]:
        return [game for game in self.rounds if game.rating_used]

    @property
    def performance(self) -> Performance | None:
        """The working of the TPR."""
        if self.tpr is None:
            return None
        return from_sums(self.counted_games, int(2 * self.counted_score), self.opponents_total)

    def but(self, **columns: Any) -> "Player":
        """The same player, as they would be with other figures."""
        return Player(vars(self) | columns)

    def wins_that_lowered(self) -> list[tuple[Game, int]]:
        """Each win that cost performance, with the TPR without it."""
        own, found = self.performance, []
        if not own or own.games < 2:
            return []
        for game in self.rounds:
            if game.rating_used and game.result == 1:
                without = from_sums(own.games - 1, own.halves - 2, own.total - game.rating_used)
                if without.tpr > own.tpr:
                    found.append((game, without.tpr))
        return found


def met(player: Player, players: Sequence[Player]) -> list[tuple[Game, Player]]:
    """The played games, each with its opponent."""
    return [(game, players[game.opponent]) for game in player.rounds if game.played]  # type: ignore[index]


class Records:
    """The finished tables, from which each event's players are made."""

    def __init__(self, tables: Tables) -> None:
        opponents = tables.games["opponent"].map(tables.players["at"]).astype("Int64")
        games = tables.games.assign(opponent=opponents)
        self._games = [values(games[name]) for name in Game.__struct_fields__]
        self._players = {str(name): values(column) for name, column in tables.players.items()}
        self._starts = tables.starts
        self._first_games = games["player"].searchsorted(range(len(tables.players) + 1)).tolist()

    def players(self, event: int) -> list[Player]:
        start, end = self._starts[event : event + 2]
        first, *ends = self._first_games[start : end + 1]
        games = list(map(Game, *(column[first : ends[-1]] for column in self._games)))
        columns = {name: column[start:end] for name, column in self._players.items()}
        columns["rounds"] = [games[a - first : b - first] for a, b in pairwise([first, *ends])]
        rows = zip(*columns.values(), strict=True)
        return [Player(dict(zip(columns, row, strict=False))) for row in rows]
