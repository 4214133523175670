"""Which games are played and which are counted, and at what rating each opponent counts."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from crosstab.base.options import Rules, TimeControl, Unrated
from crosstab.base.results import Kind
from crosstab.event.event import Event
from crosstab.event.tables import Tables
from crosstab.figures import unrated
from crosstab.figures.unrated import Valuation


def time_control(event: Event, rules: Rules) -> TimeControl:
    return rules.time_control or event.facts.time_control or "standard"


def add(tables: Tables, rules: Rules, fixed: Sequence[Valuation] = ()) -> list[Valuation]:
    """Gives what each event's players count as. That is worked out, unless it is `fixed`."""
    games, ratings = tables.games, tables.players["rating"]
    games["played"] = games["kind"] == Kind.PLAYED
    games["own_rating"] = games["player"].map(ratings).astype("Int64")
    games["opponent_rating"] = games["opponent"].map(ratings).astype("Int64")
    valuations = list(fixed) or unrated.valuations(tables, rules.unrated)
    counts_as = [rating for valuation in valuations for rating in valuation.ratings]
    tables.players["counts_as"] = pd.Series(counts_as, dtype="float64").astype("Int64")
    games["rating_used"] = ratings_used(tables, rules.cap)
    return valuations


def ratings_used(
    tables: Tables, cap: int | None, unrated_as: Unrated | None = None
) -> "pd.Series[Any]":
    """A game is counted if it was played and has a rating here.

    `unrated_as` is a number or "skip" to try in place of the rule in force.
    """
    games, ratings = tables.games, tables.players["counts_as"]
    if unrated_as == "skip":
        ratings = tables.players["rating"]
    elif isinstance(unrated_as, int):
        ratings = tables.players["rating"].fillna(unrated_as)
    used = games["opponent"].map(ratings).astype("Int64").where(games["played"])
    if cap:
        own = games["own_rating"]
        used = (own + (used - own).clip(-cap, cap)).fillna(used)
    return used
