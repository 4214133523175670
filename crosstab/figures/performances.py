"""Which games count and at what rating; each player's score, performance, and what builds on it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from crosstab.base import limits
from crosstab.base.options import Rules, Unrated
from crosstab.figures import unrated
from crosstab.figures.tables import Tables
from crosstab.figures.unrated import Valuation
from crosstab.rules import performance
from crosstab.rules.performance import Performance
from crosstab.rules.tables import CERTAIN, DP, expectation, half_up

Differing = dict[int, Performance | None]  # by player
Convention = Callable[[Unrated | None, int | None], Differing]  # from `unrated` and `cap`
_EXPECTED = np.array([expectation(gap) for gap in range(-CERTAIN, CERTAIN + 1)])
_SUMS = ["counted_games", "counted_score", "opponents_total"]
_DTYPES = {
    "ra": "Int64",
    "percent": "Int64",
    "dp": "Int64",
    "tpr": "Int64",
    "notional": "boolean",
    "linear": "Float64",
}


def add_ratings_used(
    tables: Tables, rules: Rules, fixed: Sequence[Valuation] = ()
) -> list[Valuation]:
    """Adds what each opponent counts as, and gives each event's rule for the unrated.

    That rule is worked out from the games, unless it is `fixed`.
    """
    games, ratings = tables.games, tables.players["rating"]
    games["own_rating"] = tables.of_player(ratings)
    games["opponent_rating"] = tables.of_opponent(ratings)
    valuations = list(fixed) or unrated.valuations(tables, rules.unrated)
    counts_as = [rating for valuation in valuations for rating in valuation.ratings]
    tables.players["counts_as"] = pd.Series(counts_as, dtype="float64").astype("Int64")
    games["rating_used"] = ratings_used(tables, rules.cap)
    return valuations


def ratings_used(
    tables: Tables, cap: int | None, unrated_as: Unrated | None = None
) -> "pd.Series[Any]":
    """The rating at which each game enters the performance; none for one that does not count.

    `unrated_as` is a number or "skip" to try in place of the rule in force.
    """
    games, ratings = tables.games, tables.players["counts_as"]
    if unrated_as == "skip":
        ratings = tables.players["rating"]
    elif isinstance(unrated_as, int):
        ratings = tables.players["rating"].fillna(unrated_as)
    used = tables.of_opponent(ratings).where(games["played"])
    if cap:
        own = games["own_rating"]
        used = (own + (used - own).clip(-cap, cap)).fillna(used)
    return used


def summed(tables: Tables, where: "pd.Series[Any]", **columns: "pd.Series[Any]") -> pd.DataFrame:
    """For every player: how many of their games these are, their score, and any other sums."""
    games = tables.games
    wanted = {"player": games["player"], "games": 1, "score": games["result"], **columns}
    sums = pd.DataFrame(wanted, copy=False)[where].groupby("player", sort=False).sum()
    return sums.reindex(tables.players.index, fill_value=0)


def add(tables: Tables) -> None:
    """Adds the games, the score, and the performance with its working."""
    players, games = tables.players, tables.games
    players[["games", "score"]] = summed(tables, games["played"])
    players[_SUMS] = _counted(tables, games["rating_used"])
    found = workings(tables)
    for name, dtype in _DTYPES.items():
        players[name] = pd.Series([one and getattr(one, name) for one in found], dtype=dtype)
    players["gain"] = players["tpr"] - players["rating"]


def workings(tables: Tables) -> list[Performance | None]:
    """The performance of every row of the players."""
    return list(map(_from_sums, *(tables.players[name].tolist() for name in _SUMS)))


def _counted(tables: Tables, used: "pd.Series[Any]") -> pd.DataFrame:
    is_sound = ~tables.of_player(tables.players["withheld"])
    return summed(tables, used.notna() & is_sound, total=used)


def _from_sums(games: int, score: float, total: int) -> Performance | None:
    return performance.from_sums(games, int(2 * score), total) if games else None


def add_perfect(tables: Tables) -> None:
    """C.07 10.3, PTP: the lowest rating at which the table expects at least the score made.

    A cap is no part of its definition. Everyone's is sought at once, by halving.
    """
    players, used = tables.players, ratings_used(tables, cap=None).dropna()
    whose, theirs = tables.games["player"][used.index].to_numpy(), used.to_numpy("int64")
    needed = 100 * players["counted_score"].to_numpy("float64")
    low, high = np.full(len(players), -CERTAIN), np.full(len(players), limits.RATING + CERTAIN)
    while (low < high).any():
        middle = (low + high) // 2
        expected = _EXPECTED.take(middle[whose] - theirs + CERTAIN, mode="clip")
        is_enough = np.bincount(whose, expected, len(players)) >= needed
        low, high = np.where(is_enough, low, middle + 1), np.where(is_enough, middle, high)
        low = np.minimum(low, high)
    at_zero = used.groupby(whose).min().reindex(players.index) + DP[0]
    ptp = pd.Series(high, dtype="Int64").where(needed > 0, at_zero)
    players["ptp"] = ptp.where(players["tpr"].notna())


def add_opponents_averages(tables: Tables) -> None:
    """APRO and APPO. One opponent in doubt puts the average in doubt."""
    players, games = tables.players, tables.games
    theirs = {name: tables.of_opponent(players[name]) for name in ("tpr", "ptp")}
    in_doubt = games["opponent"].isin(players.index[players["withheld"]])
    sums = summed(tables, games["played"], known=theirs["tpr"].notna(), doubts=in_doubt, **theirs)
    known = sums["known"].astype("Int64")
    known = known.where((known > 0) & (sums["doubts"] == 0) & ~players["withheld"])
    players["apro"] = half_up(sums["tpr"].astype("Int64"), known)  # type: ignore[arg-type]
    players["appo"] = half_up(sums["ptp"].astype("Int64"), known)  # type: ignore[arg-type]


class Conventions:
    """Performances under other rules than those in force, each summed once for all events."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._in_force = [tables.players[name].tolist() for name in _SUMS]
        self._sums: dict[tuple[Unrated | None, int | None], list[list[Any]]] = {}

    def differing(self, event: int, unrated: Unrated | None, cap: int | None) -> Differing:
        """Those that would be otherwise in one event. `unrated` None keeps the rule in force."""
        if (unrated, cap) not in self._sums:
            counted = _counted(self._tables, ratings_used(self._tables, cap, unrated))
            self._sums[unrated, cap] = [column.tolist() for _, column in counted.items()]
        rows = self._tables.rows(event)
        sums = zip(*(column[rows] for column in self._sums[unrated, cap]), strict=True)
        in_force = zip(*(column[rows] for column in self._in_force), strict=True)
        pairs = enumerate(zip(sums, in_force, strict=True))
        return {at: _from_sums(*other) for at, (other, own) in pairs if other != own}


def as_columns(found: Performance | None, rating: int | None) -> dict[str, Any]:
    """The fields of a player who has this performance."""
    sums = (found.games, found.score, found.total) if found else (0, 0, 0)
    fields: dict[str, Any] = {name: found and getattr(found, name) for name in _DTYPES}
    fields.update(zip(_SUMS, sums, strict=True))
    fields["gain"] = found.tpr - rating if found and rating else None
    return fields
