"""The last round played out in imagination, by the same code that will judge the real one."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.numbers import shared_places
from crosstab.base.results import DRAW, LOSS, WIN, Kind
from crosstab.event.model import Event, Player, met
from crosstab.figures.section import Section, counted, work_out

RESULTS = (WIN, DRAW, LOSS)


class Pairing(NamedTuple):
    """A game that is still to be played."""

    round: int
    opponent: int


class LastRound(Struct, frozen=True):
    """A player's figures hang on their own game alone, so three endings show all of them.

    The unrated count in each ending as they do now, though all results together may move that.
    """

    pairings: dict[int, Pairing]  # of those who have one game to play
    behind: set[int]  # those who have more, of whom nothing can be said
    endings: dict[int, Section]  # by the result of the earlier listed player of every game
    may_move: set[int]  # those whose performance also hangs on what the unrated will count as

    def ending(self, player: int, result: int) -> int:
        """The ending in which a player has this result, or their result in this ending."""
        is_second = player in self.pairings and self.pairings[player].opponent < player
        return WIN - result if is_second else result

    def after(self, player: int, result: int) -> Player:
        """A player with the figures that this result of theirs would give."""
        return self.endings[self.ending(player, result)].players[player]


def paired(section: Section) -> LastRound | None:
    """Its endings. None unless games are open, and no further round is to come."""
    event = section.event
    if event.has_rounds and event.length > event.rounds:
        return None
    to_play = {player.at: own for player in event.players if (own := _open_games(player))}
    behind = {player for player, pairings in to_play.items() if len(pairings) > 1}
    if 2 * len(behind) >= len(to_play):  # no games, or a schedule with several rounds to go
        return None
    events = [_played_out(event, result, lambda player: player) for result in RESULTS]
    rules = replace(section.rules, tie_breaks=())
    endings = work_out(events, rules, fixed=[section.valuation] * len(events))
    pairings = {player: own[0] for player, own in to_play.items() if player not in behind}
    return LastRound(pairings, behind, dict(zip(RESULTS, endings, strict=True)), _may_move(section))


def _may_move(section: Section) -> set[int]:
    """The opponents of the unrated, unless those count the same at best and at worst."""
    if section.rules.unrated not in (None, "estimate") or all(p.rating for p in section.players):
        return set()
    event, players = section.event, section.players

    def unrated_first(player: int) -> int:
        return player + len(players) * bool(players[player].rating)

    extremes = [_played_out(event, result, unrated_first) for result in (WIN, LOSS)]
    if all(one.ratings == section.valuation.ratings for one in counted(extremes, section.rules)[1]):
        return set()
    return {p.at for p in extremes[0].players if not all(o.rating for _, o in met(p, players))}


def _open_games(player: Player) -> list[Pairing]:
    unfinished = (game for game in player.rounds if game.kind is Kind.UNFINISHED)
    return [Pairing(game.round, game.opponent) for game in unfinished if game.opponent is not None]


def _played_out(event: Event, result: int, order: Callable[[int], int]) -> Event:
    """The event at its end. Of each open game, whoever comes first in `order` has this result."""
    players = []
    for player in event.players:
        rounds, points = list(player.rounds), player.points
        for at, game in enumerate(rounds):
            if game.kind is Kind.UNFINISHED and game.opponent is not None:
                halves = result if order(player.at) < order(game.opponent) else WIN - result
                rounds[at] = game.but(kind=Kind.PLAYED, halves=halves)
                points += event.scale[halves]
        players.append(player.but(rounds=rounds, points=points))
    places = zip(players, shared_places([player.points for player in players]), strict=True)
    players = [player.but(standing=place, printed_standing=place) for player, place in places]
    return replace(event, players=players, order_known=False, unfinished="")
