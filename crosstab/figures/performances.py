"""Each player's games, score and performance, and the figures that FIDE builds on those."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from crosstab.base.options import Unrated
from crosstab.event.tables import Tables, each
from crosstab.figures import counting
from crosstab.rules import performance
from crosstab.rules.performance import Performance
from crosstab.rules.tables import half_up

Convention = Callable[[Unrated | None, int | None], list[Performance | None]]  # unrated, cap
_SUMS = ["counted_games", "counted_score", "opponents_total"]
_DTYPES = {
    "ra": "Int64",
    "percent": "Int64",
    "dp": "Int64",
    "tpr": "Int64",
    "notional": "boolean",
    "linear": "Float64",
}


def summed(tables: Tables, where: "pd.Series[Any]", **columns: "pd.Series[Any]") -> pd.DataFrame:
    """For every player: how many of their games these are, their score, and any other sums."""
    games = tables.games
    chosen = pd.DataFrame({"games": 1, "score": games["result"], **columns}, copy=False)[where]
    sums = chosen.groupby(games["player"][where], sort=False).sum()
    return sums.reindex(tables.players.index, fill_value=0)


def add(tables: Tables) -> None:
    players, games = tables.players, tables.games
    players[["games", "score"]] = summed(tables, games["played"])
    players[_SUMS] = _counted(tables, games["rating_used"])
    found = workings(tables)
    for name, dtype in _DTYPES.items():
        players[name] = pd.Series([one and getattr(one, name) for one in found], dtype=dtype)
    players["gain"] = players["tpr"] - players["rating"]


def workings(tables: Tables) -> list[Performance | None]:
    """For every row of the players."""
    return _performances(tables.players[_SUMS])


def _counted(tables: Tables, used: "pd.Series[Any]") -> pd.DataFrame:
    is_sound = ~tables.games["player"].map(tables.players["withheld"]).astype(bool)
    return summed(tables, used.notna() & is_sound, total=used)


def _performances(counted: pd.DataFrame) -> list[Performance | None]:
    rows = zip(*(column.tolist() for _, column in counted.items()), strict=True)
    return [
        performance.from_sums(games, int(2 * score), total) if games else None
        for games, score, total in rows
    ]


def add_perfect(tables: Tables, unrated: Unrated | None) -> None:
    """PTP, of whose definition a cap is no part."""
    players, used = tables.players, counting.ratings_used(tables, unrated, None).dropna()
    whose = tables.games["player"][used.index]
    ends = np.searchsorted(whose, players.index, side="right").tolist()  # games are by player
    ratings = used.tolist()
    opponents = pd.Series([ratings[a:b] for a, b in zip([0, *ends], ends, strict=False)])
    players["ptp"] = each(
        _perfect, opponents, players["counted_score"], players["tpr"], dtype="Int64"
    )


def _perfect(opponents: list[int], score: float, tpr: int | None) -> int | None:
    return None if tpr is None else performance.perfect(opponents, int(2 * score))


def add_opponents_averages(tables: Tables) -> None:
    """APRO and APPO. One opponent in doubt puts the average in doubt."""
    players, games = tables.players, tables.games
    theirs = {name: games["opponent"].map(players[name]) for name in ("tpr", "ptp")}
    in_doubt = games["opponent"].isin(players.index[players["withheld"]])
    sums = summed(tables, games["played"], known=theirs["tpr"].notna(), doubts=in_doubt, **theirs)
    known = sums["known"].astype("Int64")
    known = known.where((known > 0) & (sums["doubts"] == 0) & ~players["withheld"])
    players["apro"] = half_up(sums["tpr"].astype("Int64"), known)  # type: ignore[arg-type]
    players["appo"] = half_up(sums["ptp"].astype("Int64"), known)  # type: ignore[arg-type]


class Conventions:
    """Performances under other rules than those in force, each worked out once for all events."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._known: dict[tuple[Unrated | None, int | None], list[Performance | None]] = {}

    def performances(
        self, event: int, unrated: Unrated | None, cap: int | None
    ) -> list[Performance | None]:
        if (unrated, cap) not in self._known:
            used = counting.ratings_used(self._tables, unrated, cap)
            self._known[unrated, cap] = _performances(_counted(self._tables, used))
        return self._known[unrated, cap][self._tables.rows(event)]


def as_columns(found: Performance | None, rating: int | None) -> dict[str, Any]:
    """What to give `Player.but` for a player with this performance."""
    return {
        "counted_games": found.games if found else 0,
        "counted_score": found.score if found else 0.0,
        "opponents_total": found.total if found else 0,
        "gain": found.tpr - rating if found and rating else None,
        **{name: found and getattr(found, name) for name in _DTYPES},
    }
