"""Any number of events as two pandas tables, and their figures put back on the records.

A call to pandas costs about the same however small the table, so a batch stacks its events.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, islice
from operator import attrgetter
from typing import Any

import numpy as np
import pandas as pd
from msgspec import Struct
from msgspec.structs import replace

from crosstab.event.model import Event, Game, Player

# The fields of the records that the figures start from.
_OF_PLAYERS = {
    "rating": "Int64",
    "title": "object",
    "sex": "object",
    "born": "Int64",
    "given_k": "Float64",
    "withheld": "bool",
}
_OF_GAMES = {"opponent": "Int64", "played": "bool", "halves": "Int64", "rated": "bool"}


class Tables(Struct, frozen=True, dict=True):
    """A row for each player, and a row for each side of each game, bye and forfeit.

    Both have the column `event`, a place in `events`. A game's `player` and `opponent` are labels
    of the players' index. A column that is added under the name of a field of `Player` goes back
    on the records.
    """

    events: Sequence[Event]
    players: pd.DataFrame
    games: pd.DataFrame
    starts: list[int]  # each event's first row of `players`, and the end of the last

    def rows(self, event: int) -> slice:
        """Where an event's players are."""
        return slice(self.starts[event], self.starts[event + 1])

    def for_players(self, value: Callable[[Event], object], dtype: str) -> "pd.Series[Any]":
        """A column of the players that holds something about each one's event."""
        return self.players["event"].map(pd.Series(map(value, self.events), dtype=dtype))

    def of_player(self, column: "pd.Series[Any]") -> "pd.Series[Any]":
        """A column of the players as one of the games: each game gets its player's value."""
        return _looked_up(column, self.games["player"])

    def of_opponent(self, column: "pd.Series[Any]") -> "pd.Series[Any]":
        """The same with the opponent's value, which a bye lacks."""
        return _looked_up(column, self.games["opponent"])

    def with_figures(self, at: int) -> Event:
        """One of the events, with the finished tables' figures on its players and games."""
        event, rows = self.events[at], self.rows(at)
        own_games = slice(self._first_games[at], self._first_games[at + 1])
        of_games = zip(event.games, *(own[own_games] for own in self._game_figures), strict=True)
        games = (
            replace(game, rating_used=used, expected=expected, change=change)
            for game, used, expected, change in of_games
        )
        figures = zip(*(own[rows] for own in self._player_figures.values()), strict=True)
        players = []
        for player, own in zip(event.players, figures, strict=True):
            fields = dict(zip(self._player_figures, own, strict=True))
            rounds = list(islice(games, len(player.rounds)))
            players.append(replace(player, rounds=rounds, **fields))
        return replace(event, players=players)

    @cached_property
    def _player_figures(self) -> dict[str, list[Any]]:
        added = [name for name in Player.__struct_fields__ if name not in _OF_PLAYERS]
        return {name: values(self.players[name]) for name in added if name in self.players}

    @cached_property
    def _game_figures(self) -> list[list[Any]]:
        return [values(self.games[name]) for name in ("rating_used", "expected", "change")]

    @cached_property
    def _first_games(self) -> list[int]:
        return list(self.games["player"].searchsorted(self.starts))


def _looked_up(column: "pd.Series[Any]", rows: "pd.Series[Any]") -> "pd.Series[Any]":
    """As `rows.map(column)`, which would make a Python object of every number."""
    found = column.array.take(rows.to_numpy("int64", na_value=-1), allow_fill=True)
    return pd.Series(found, copy=False)


def stack(events: Sequence[Event]) -> Tables:
    """The events' players and games, before any figure."""
    everyone = [player for event in events for player in event.players]
    sizes = [event.size for event in events]
    starts = [0, *accumulate(sizes)]
    players = _table(everyone, _OF_PLAYERS)
    players["event"] = pd.RangeIndex(len(events)).repeat(sizes)
    games = _table([game for player in everyone for game in player.rounds], _OF_GAMES)
    games["player"] = players.index.repeat([len(player.rounds) for player in everyone])
    games["event"] = _looked_up(players["event"], games["player"])
    games["opponent"] += _looked_up(pd.Series(starts), games["event"])
    games["result"] = games["halves"] / 2
    return Tables(events, players, games, starts)


def _table(records: Sequence[Player] | Sequence[Game], dtypes: dict[str, str]) -> pd.DataFrame:
    columns = {}
    for name, dtype in dtypes.items():
        cells = list(map(attrgetter(name), records))
        # pandas reads None among numbers several times faster by way of floats.
        read_as = "float64" if dtype in ("Int64", "Float64") else dtype
        columns[name] = pd.Series(np.array(cells, read_as), dtype=dtype, copy=False)
    return pd.DataFrame(columns, copy=False)


def values(column: "pd.Series[Any]") -> list[Any]:
    """A column as Python's own values, with None for the unknown."""
    found: list[Any] = column.to_numpy(dtype=object, na_value=None).tolist()  # type: ignore[call-overload]
    return found


def each(rule: Callable[..., object], *columns: "pd.Series[Any]", dtype: str) -> "pd.Series[Any]":
    """A rule that is written for one player or game, applied to every row."""
    return pd.Series(list(map(rule, *map(values, columns))), columns[0].index, dtype)
