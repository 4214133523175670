"""Any number of events in one pair of pandas tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

import numpy as np
import pandas as pd

from crosstab.base.findings import Finding
from crosstab.event.event import Event

PLAYERS = {
    "number": "int64",
    "name": "object",
    "title": "object",
    "rating": "Int64",
    "national": "bool",  # the rating is not FIDE's
    "estimated": "bool",  # the file marks the rating as an estimate
    "federation": "object",
    "fide_id": "object",
    "sex": "object",  # "w" or "m"
    "born": "Int64",  # the year
    "birthday": "object",
    "club": "object",
    "team": "object",
    "board": "Int64",
    "board_unsettled": "bool",  # the line-ups leave it open
    "given_k": "Float64",
    "points": "float64",
    "standing": "int64",
    "printed_performance": "Int64",
    "withheld": "bool",  # a game of theirs is in doubt, so they get no figures
}
GAMES = {
    "player": "int64",
    "round": "int64",
    "opponent": "Int64",
    "kind": "object",
    "result": "Float64",  # 1, ½ or 0, whatever the event's scale
    "colour": "object",
    "cell": "object",
    "rated": "bool",  # false for a game of under one move
}


@dataclass(frozen=True)
class Tables:
    """Both tables have the column `event`, a place in `events`.

    `player` and `opponent` of the games are labels of the players' index. A player's `at` is their
    row within their own event.
    """

    events: Sequence[Event]
    players: pd.DataFrame
    games: pd.DataFrame
    starts: list[int]  # each event's first row of `players`, and the end of the last
    findings: list[list[Finding]]  # what working out the figures has to say of each event

    def rows(self, event: int) -> slice:
        return slice(self.starts[event], self.starts[event + 1])

    def for_players(self, value: Callable[[Event], object], dtype: str) -> "pd.Series[Any]":
        """A column of the players that holds something about each one's event."""
        return self.players["event"].map(pd.Series(map(value, self.events), dtype=dtype))


def stack(events: Sequence[Event]) -> Tables:
    starts = [0, *accumulate(event.size for event in events)]
    players = _table([event.players for event in events], PLAYERS)
    games = _table([event.games for event in events], GAMES)
    first_rows = pd.Series(starts)
    players["at"] = players.index - players["event"].map(first_rows)
    offset = games["event"].map(first_rows).astype("int64")
    games["player"] += offset
    games["opponent"] += offset
    return Tables(events, players, games, starts, [[] for _ in events])


def _table(parts: Sequence[dict[str, list[Any]]], dtypes: dict[str, str]) -> pd.DataFrame:
    lengths = [len(part[next(iter(dtypes))]) for part in parts]
    columns = {"event": pd.Series(pd.RangeIndex(len(parts)).repeat(lengths))}
    for name, dtype in dtypes.items():
        cells = [*chain(*(part[name] for part in parts))]
        # pandas reads None among numbers several times faster by way of floats.
        read_as = "float64" if dtype in ("Int64", "Float64") else dtype
        columns[name] = pd.Series(np.array(cells, read_as), dtype=dtype, copy=False)
    return pd.DataFrame(columns, copy=False)


def values(column: "pd.Series[Any]") -> list[Any]:
    """As Python's own, with None for the unknown."""
    found: list[Any] = column.to_numpy(dtype=object, na_value=None).tolist()  # type: ignore[call-overload]
    return found


def each(rule: Callable[..., object], *columns: "pd.Series[Any]", dtype: str) -> "pd.Series[Any]":
    """A rule that is written for one player or game, applied to every row."""
    return pd.Series(list(map(rule, *map(values, columns))), columns[0].index, dtype)
