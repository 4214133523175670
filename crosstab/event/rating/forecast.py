"""What the results say about a column of ratings: do they foretell them, or follow from them?"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import StatisticsError, correlation, fmean, linear_regression, median
from typing import NamedTuple

from crosstab.base.results import Kind
from crosstab.reading.draft import Draft
from crosstab.rules.tables import expectation

Ratings = Sequence[int | None]
_ELO_FROM = 400  # a field's middle rating; grades and points lie far below
_FEWEST_PLAYERS = 4
# Student's t for a correlation. Two honest ratings of one field reach 6 only in large events,
# and then with a correlation far below this one.
_BEYOND_CHANCE, _CLOSE = 6, 0.8
_HIGHEST_K = 80  # of any federation
_FORMULAS_APART = 40  # points by which the formulas for a performance differ, for most players
_FEWEST_GAMES = 30  # for a verdict on the whole field
_CLEAR_GAP = 100  # rating points; nearer games tell little
_COIN = 0.58  # of the decided games, which tossing one may give the favourites; they take 0.8
_TOO_EXACT = 0.2  # of the usual scatter about the expected scores; draws alone leave over a half


class Favourites(NamedTuple):
    games: int
    scored: int  # percent
    expected: int


def is_elo_scale(ratings: Ratings) -> bool:
    return median(list(filter(None, ratings)) or [0]) >= _ELO_FROM


def _games(draft: Draft, ratings: Ratings) -> list[tuple[int, int, float]]:
    """For each side of each game between rated players: the player, their lead, their result."""
    found, played = [], Kind.PLAYED
    for claim in draft.claims:
        if claim.result.kind is played and claim.opponent is not None:
            own, theirs = ratings[claim.player], ratings[claim.opponent]
            if own and theirs:
                found.append((claim.player, own - theirs, (claim.result.halves or 0) / 2))
    return found


def _surpluses(games: list[tuple[int, int, float]]) -> dict[int, float]:
    found: dict[int, float] = {}
    for player, lead, result in games:
        found[player] = found.get(player, 0) + result - expectation(lead) / 100
    return found


def follows_from(draft: Draft, later: Ratings, earlier: Ratings) -> bool:
    """Whether one column is what the results make of the other: new ratings, or performances."""
    games = _games(draft, earlier)
    surpluses = _surpluses(games)
    changes = {at: a - b for at in surpluses if (a := later[at]) and (b := earlier[at])}
    if len(changes) < _FEWEST_PLAYERS:
        return False
    pairs = [surpluses[at] for at in changes], list(changes.values())
    try:
        r, k = correlation(*pairs), linear_regression(*pairs).slope
    except StatisticsError:  # one of the two does not vary
        return False
    if r < _CLOSE or r * r * (len(changes) - 2) < _BEYOND_CHANCE**2 * (1 - r * r):
        return False
    # True ratings also explain where false ones went wrong, but not in either of these ways.
    gains = _linear_gains(games)
    return (
        k < _HIGHEST_K or median(abs(changes[at] - gains[at]) for at in changes) < _FORMULAS_APART
    )


def _linear_gains(games: list[tuple[int, int, float]]) -> dict[int, float]:
    """Each player's linear performance less their rating."""
    each = defaultdict(list)
    for player, lead, result in games:
        each[player].append(800 * result - 400 - lead)
    return {player: fmean(own) for player, own in each.items()}


def is_hindsight(draft: Draft, ratings: Ratings) -> bool:
    """Whether everyone scored just what was expected, as only performances can make it seem."""
    games = _games(draft, ratings)
    scatter = sum(expectation(lead) * (100 - expectation(lead)) for _, lead, _ in games) / 100**2
    missed = sum(surplus**2 for surplus in _surpluses(games).values())
    return len(games) >= _FEWEST_GAMES and missed < _TOO_EXACT * scatter


def fails_to_foretell(draft: Draft, ratings: Ratings) -> Favourites | None:
    """As when a column was sorted without its names, or holds other numbers."""
    led = [game for game in _games(draft, ratings) if game[1] >= _CLEAR_GAP]
    decided = [result for _, _, result in led if result != 0.5]
    if len(decided) < _FEWEST_GAMES or sum(decided) > _COIN * len(decided):
        return None
    scored = sum(result for _, _, result in led)
    expected = sum(expectation(lead) for _, lead, _ in led)
    return Favourites(len(led), round(100 * scored / len(led)), expected // len(led))
