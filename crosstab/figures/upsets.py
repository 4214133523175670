"""Results against higher-rated players."""

from collections.abc import Sequence
from typing import NamedTuple

from crosstab.figures.records import Game, Player, met

_NOTABLE_GAP = 100  # less is no surprise to anyone
_SHOWN = 5


class Upset(NamedTuple):
    gap: float
    player: Player
    opponent: Player
    game: Game


def by_player(player: Player, players: Sequence[Player], draws: bool = False) -> list[Upset]:
    """A draw counts half the gap."""
    found = []
    for game, opponent in met(player, players):
        gap = opponent.rating - player.rating if player.rating and opponent.rating else 0
        if gap > 0 and game.result and (draws or game.result == 1):
            found.append(Upset(gap * game.result, player, opponent, game))
    return found


def biggest(players: Sequence[Player]) -> list[Upset]:
    found = [upset for player in players for upset in by_player(player, players)]
    notable = [upset for upset in found if upset.gap >= _NOTABLE_GAP]
    return sorted(notable, key=lambda upset: -upset.gap)[:_SHOWN]
