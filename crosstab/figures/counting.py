"""Which games are played and which are counted, and at what rating each opponent counts."""

from typing import Any

import pandas as pd

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Rules, TimeControl, Unrated
from crosstab.base.results import Kind
from crosstab.base.words import Phrase
from crosstab.event.event import Event
from crosstab.event.tables import Tables
from crosstab.rules.rating import LOWEST


def time_control(event: Event, rules: Rules) -> TimeControl:
    return rules.time_control or event.facts.time_control or "standard"


def unrated_in(event: Event, given: Unrated | None) -> Unrated:
    """As given; else 1400, or lower if the event's scale begins lower. With no ratings, none."""
    lowest = min(filter(None, event.players["rating"]), default=None)
    return given or (min(LOWEST, lowest) if lowest else "skip")


def add(tables: Tables, rules: Rules) -> None:
    games, ratings = tables.games, tables.players["rating"]
    games["played"] = games["kind"] == Kind.PLAYED
    games["own_rating"] = games["player"].map(ratings).astype("Int64")
    games["opponent_rating"] = games["opponent"].map(ratings).astype("Int64")
    games["rating_used"] = ratings_used(tables, rules.unrated, rules.cap)


def ratings_used(tables: Tables, unrated: Unrated | None, cap: int | None) -> "pd.Series[Any]":
    """A game is counted if it was played and has a rating here."""
    games = tables.games
    stand_ins = [unrated_in(event, unrated) for event in tables.events]
    by_event = pd.Series([None if each == "skip" else each for each in stand_ins], dtype="Int64")
    used = games["opponent_rating"].fillna(games["event"].map(by_event)).where(games["played"])
    if cap:
        own = games["own_rating"]
        used = (own + (used - own).clip(-cap, cap)).fillna(used)
    return used


def about_ratings(event: Event, rules: Rules) -> list[Finding]:
    if any(event.players["rating"]):
        return []
    if isinstance(rules.unrated, int):
        return [
            Finding.warning(
                Code.NO_RATINGS,
                Phrase(
                    "Nobody has a rating: with everyone at {rating}, a TPR only restates the "
                    "percentage.",
                    rating=rules.unrated,
                ),
            )
        ]
    return [
        Finding.error(
            Code.NO_RATINGS,
            Phrase(
                "The table has no ratings, so there are no performances. Bring the starting list "
                "with {@players}. (With {@unrated} there would be figures, but they would only "
                "restate the percentages.)"
            ),
        )
    ]
