"""The last round played out in imagination, by the same code that will judge the real one."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from crosstab.base.numbers import shared_places
from crosstab.base.results import DRAW, LOSS, WIN, Kind
from crosstab.event.event import Event
from crosstab.figures import schedule
from crosstab.figures.records import Player
from crosstab.figures.section import Section, counted, work_out

RESULTS = (WIN, DRAW, LOSS)


class Pairing(NamedTuple):
    round: int
    opponent: int


@dataclass(frozen=True)
class LastRound:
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
        return self.endings[self.ending(player, result)].players[player]


def paired(section: Section) -> LastRound | None:
    """None unless games are open, and no further round is to come."""
    event = section.event
    if event.has_rounds and schedule.length(event) > event.rounds:
        return None
    games, open_rows = event.games, _open_rows(event)
    to_play = defaultdict(list)
    for row in open_rows:
        to_play[games["player"][row]].append(Pairing(games["round"][row], games["opponent"][row]))
    behind = {player for player, pairings in to_play.items() if len(pairings) > 1}
    if 2 * len(behind) >= len(to_play):  # no games, or a schedule with several rounds to go
        return None
    events = [_played_out(event, open_rows, result, lambda player: player) for result in RESULTS]
    rules = replace(section.rules, tie_breaks=())
    endings = work_out(events, rules, fixed=[section.valuation] * len(events))
    pairings = {player: own[0] for player, own in to_play.items() if player not in behind}
    return LastRound(
        pairings, behind, dict(zip(RESULTS, endings, strict=True)), _may_move(section, open_rows)
    )


def _may_move(section: Section, open_rows: list[int]) -> set[int]:
    """The opponents of the unrated, unless those count the same at best and at worst."""
    if section.rules.unrated not in (None, "estimate") or all(p.rating for p in section.players):
        return set()
    event, players = section.event, section.players

    def unrated_first(player: int) -> int:
        return player + len(players) * bool(players[player].rating)

    extremes = [_played_out(event, open_rows, result, unrated_first) for result in (WIN, LOSS)]
    if all(one.ratings == section.valuation.ratings for one in counted(extremes, section.rules)[1]):
        return set()
    games = zip(
        event.games["player"], event.games["opponent"], extremes[0].games["kind"], strict=True
    )
    return {at for at, other, kind in games if kind is Kind.PLAYED and not players[other].rating}


def _open_rows(event: Event) -> list[int]:
    games = enumerate(zip(event.games["kind"], event.games["opponent"], strict=True))
    return [row for row, (kind, other) in games if kind == Kind.UNFINISHED and other is not None]


def _played_out(event: Event, rows: list[int], result: int, order: Callable[[int], int]) -> Event:
    """Of each open game, whoever comes first in `order` has this result."""
    games = event.games
    kinds, results, points = (
        list(games["kind"]),
        list(games["result"]),
        list(event.players["points"]),
    )
    for row in rows:
        player = games["player"][row]
        halves = result if order(player) < order(games["opponent"][row]) else WIN - result
        kinds[row], results[row] = Kind.PLAYED, halves / 2
        points[player] += event.scale[halves]
    return replace(
        event,
        games=games | {"kind": kinds, "result": results},
        players=event.players | {"points": points, "standing": shared_places(points)},
        order_known=False,
        unfinished="",
    )
