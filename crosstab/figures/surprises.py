"""Results against the ratings: the biggest upsets, and how well the seeding foretold the games."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from crosstab.base.measures import upset_gap
from crosstab.base.words import Phrase, Text
from crosstab.event.model import Game, Player, met
from crosstab.rules.tables import expectation

_NOTABLE_GAP = 100  # less is no surprise to anyone
_SHOWN = 5
_GAPS = (1, 100, 200, 400)
_FEWEST_GAMES = 10
_FALSE_ALARMS = 0.05  # the chance that anyone at all is named in a field rated rightly


class Upset(NamedTuple):
    """A win against a higher-rated opponent."""

    gap: float
    player: Player
    opponent: Player
    game: Game


def biggest_upsets(players: Sequence[Player]) -> list[Upset]:
    """The few wins across the widest gaps."""
    notable = [
        Upset(gap, player, opponent, game)
        for player in players
        for game, opponent in met(player, players)
        if (gap := upset_gap(player, opponent, game)) >= _NOTABLE_GAP
    ]
    return sorted(notable, key=lambda upset: -upset.gap)[:_SHOWN]


class Band(NamedTuple):
    """The games in which the higher-rated player led by about so much."""

    gap: Text
    games: int
    expected: float
    scored: float


class Surprise(NamedTuple):
    """A player whose score lies beyond chance for their rating."""

    player: Player
    score: float
    expected: float
    games: int


class Seeding(NamedTuple):
    """The favourites' scores, in all and by the size of the gap."""

    whole: Band
    bands: list[Band]
    surprises: list[Surprise]


def seeding(players: Sequence[Player]) -> Seeding | None:
    """How well the ratings foretold the games. The 400-point rule is no forecast, and not used."""
    sound = [player for player in players if player.rating and not player.withheld]
    forecasts = {player: _against_rated(player, players) for player in sound}
    led = [(gap, result) for games in forecasts.values() for gap, result in games if gap > 0]
    if len(led) < _FEWEST_GAMES:
        return None
    threshold = _FALSE_ALARMS / (2 * len(forecasts))
    surprises = [
        Surprise(player, band.scored, band.expected, band.games)
        for player, games in forecasts.items()
        if _tail(games) < threshold and (band := _band("", games))
    ]
    surprises.sort(key=lambda surprise: surprise.expected - surprise.score)
    return Seeding(_band(Phrase("All"), led), _by_gap(led), surprises)


def _against_rated(player: Player, players: Sequence[Player]) -> list[tuple[int, float]]:
    """A rated player's lead over each rated opponent, with the result."""
    return [
        ((player.rating or 0) - other.rating, game.result or 0.0)
        for game, other in met(player, players)
        if other.rating
    ]


def _by_gap(led: list[tuple[int, float]]) -> list[Band]:
    labels = [Phrase("{low} to {high}", low=low, high=high - 1) for low, high in pairwise(_GAPS)]
    labels.append(Phrase("{low} or more", low=_GAPS[-1]))
    bands = []
    for number, label in enumerate(labels, 1):
        if games := [game for game in led if bisect_right(_GAPS, game[0]) == number]:
            bands.append(_band(label, games))
    return bands


def _band(label: Text, games: list[tuple[int, float]]) -> Band:
    expected = sum(expectation(gap) for gap, _ in games) / 100
    return Band(label, len(games), expected, sum(result for _, result in games))


def _tail(games: list[tuple[int, float]]) -> float:
    """The chance of a score at least this far out on its side. Draws would only lessen it."""
    shares = [min(0.99, max(0.01, expectation(gap) / 100)) for gap, _ in games]
    score = sum(result for _, result in games)
    if score < sum(shares):
        shares, score = [1 - share for share in shares], len(games) - score
    chances = [1.0]  # of each number of wins
    for share in shares:
        chances = [
            a * (1 - share) + b * share for a, b in zip([*chances, 0], [0, *chances], strict=True)
        ]
    whole = int(score)
    return sum(chances[whole + 1 :]) + chances[whole] * (0.5 if score > whole else 1)
