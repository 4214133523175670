"""What unrated players count as in their opponents' performances.

FIDE leaves that to the event. Unless the organizer says, they count as they played: at the rating
for which Elo's formula expects the score that they made.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import log, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosstab.base import limits
from crosstab.base.options import Unrated
from crosstab.figures.tables import Tables
from crosstab.rules.rating import LOWEST

Figures = NDArray[np.float64]
Rows = NDArray[np.int64]

# Notional draws steady a figure, so that 0%, 100% and a few games give a sane one.
_DRAWS_FOR_ALL, _DRAWS_FOR_EACH = 1, 2
_ROUND_TO = 10  # the value that all share; also the least that anyone counts as
_DEVIATIONS = 2  # by which the unrated must beat what 1400 foretells, on FIDE's scale
_POINTS_A_LOG = 400 / log(10)  # the scale of Elo's formula
_LONGEST_STEP, _SETTLED = 100, 1e-4  # rating points


class AgainstRated(NamedTuple):
    """How the unrated players of a section did against its rated ones."""

    games: int
    score: float


class Valuation(NamedTuple):
    """What the players of one section count as."""

    rule: Unrated
    ratings: Sequence[int | None]  # each player's own, or their stand-in; None leaves a game out
    evidence: AgainstRated | None = None  # if that is what one value for all was taken from
    is_floor: bool = False  # the evidence did not lift it above FIDE's lowest rating


class _Section(NamedTuple):
    """A section's ratings, with NaN for none, and the games that its unrated players played."""

    ratings: Figures
    has_played: NDArray[np.bool_]
    player: Rows
    opponent: Rows
    result: Figures

    @property
    def rated_field(self) -> Figures:
        """The ratings of those who played."""
        return self.ratings[self.has_played & ~np.isnan(self.ratings)]

    @property
    def against_rated(self) -> NDArray[np.bool_]:
        """Which of the games were against a rated opponent."""
        return ~np.isnan(self.ratings[self.opponent])


def valuations(tables: Tables, given: Unrated | None) -> list[Valuation]:
    """One for each event. A value that is given always wins."""
    found = []
    for event, section in zip(tables.events, _sections(tables), strict=True):
        own = [player.rating for player in event.players]
        rated, playing = len(section.rated_field), section.has_played.sum()
        if given == "estimate" or (given is None and 0 < 2 * rated < playing):
            each = zip(own, _estimates(section), strict=True)
            found.append(Valuation("estimate", [rating or estimate for rating, estimate in each]))
        elif given == "skip" or (given is None and not event.has_ratings):
            found.append(Valuation("skip", own))
        else:
            value, evidence, is_floor = (given, None, False) if given else _one_for_all(section)
            found.append(Valuation(value, [rating or value for rating in own], evidence, is_floor))
    return found


def _sections(tables: Tables) -> list[_Section]:
    played = tables.games[tables.games["played"]]
    ratings = tables.players["rating"].to_numpy("float64", na_value=np.nan)
    has_played = tables.players.index.isin(played["player"])
    games = played[played["own_rating"].isna()]
    player, opponent = games["player"].to_numpy("int64"), games["opponent"].to_numpy("int64")
    result = games["result"].to_numpy("float64")
    found = []
    for start, end in pairwise(tables.starts):
        own = slice(*np.searchsorted(player, [start, end]))
        sides = player[own] - start, opponent[own] - start, result[own]
        found.append(_Section(ratings[start:end], has_played[start:end], *sides))
    return found


def _one_for_all(section: _Section) -> tuple[int, AgainstRated | None, bool]:
    """The value that all unrated players share, what it rests on, and whether it is the floor."""
    met = section.against_rated
    if not met.any():
        return LOWEST, None, False
    score = float(section.result[met].sum())
    evidence = AgainstRated(int(met.sum()), score)
    if section.rated_field.min() >= LOWEST:  # FIDE's scale, on which Chess-Results takes 1400
        foretold = _expected(LOWEST - section.ratings[section.opponent[met]])
        if score - foretold.sum() <= _DEVIATIONS * sqrt((foretold * (1 - foretold)).sum()):
            return LOWEST, evidence, True
    value = _ROUND_TO * int(_played_as(section) / _ROUND_TO + 0.5)
    return min(max(value, _ROUND_TO), limits.RATING), evidence, False


def _played_as(section: _Section) -> float:
    """The rating of the unrated taken as one player, with a notional draw against the median."""
    met, middle = section.against_rated, float(np.median(section.rated_field))
    theirs = section.ratings[section.opponent[met]]
    ratings = np.array([np.nan, *theirs])
    games = np.zeros(len(theirs), "int64"), np.arange(1, len(ratings)), section.result[met]
    return float(_fitted(ratings, *games, anchor=middle, draws=_DRAWS_FOR_ALL)[0])


def _estimates(section: _Section) -> list[int]:
    """Each unrated player's own, with two notional draws against what all of them played as."""
    has_rated = bool(len(section.rated_field))
    anchor = _played_as(section) if has_rated else LOWEST
    games = section.player, section.opponent, section.result
    found = _fitted(section.ratings, *games, anchor=anchor, draws=_DRAWS_FOR_EACH)
    if not has_rated and section.has_played.any():  # the event's own scale
        found += LOWEST - found[section.has_played].mean()
    return list(map(int, np.rint(found).clip(_ROUND_TO, limits.RATING)))


def _expected(lead: Figures) -> Figures:
    expected: Figures = 1 / (1 + np.exp(-lead / _POINTS_A_LOG))
    return expected


def _fitted(
    ratings: Figures, player: Rows, opponent: Rows, result: Figures, anchor: float, draws: int
) -> Figures:
    """The ratings with each NaN filled in, so that its player's expected score is the one made.

    Each of them also has `draws` against `anchor`, which leaves exactly one answer. All move at
    once, so no order of rows matters: by Newton's step, or by half of it where opponents move too.
    """
    is_open, size = np.isnan(ratings), len(ratings)
    found = np.where(is_open, anchor, ratings)
    stride = _POINTS_A_LOG / (2 if is_open[opponent].any() else 1)
    while True:
        real, notional = _expected(found[player] - found[opponent]), _expected(found - anchor)
        surplus = np.bincount(player, result - real, size) + draws * (0.5 - notional)
        slope = np.bincount(player, real * (1 - real), size) + draws * notional * (1 - notional)
        step = is_open * (stride * surplus / slope).clip(-_LONGEST_STEP, _LONGEST_STEP)
        found += step
        if np.abs(step).max() < _SETTLED:
            return found
