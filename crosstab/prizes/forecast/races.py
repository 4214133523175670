"""Who can still have the best figure for a prize that goes by a player's own games."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import nlargest
from math import inf
from typing import NamedTuple

from crosstab.base.words import Text
from crosstab.event.model import Player
from crosstab.figures.last_round import RESULTS, LastRound
from crosstab.prizes.contest.merit import NO_FIGURE

Figures = Mapping[int, Mapping[int, float]]  # by player, then by ending of the last round


class Threat(NamedTuple):
    rival: Player
    results: tuple[int, ...]  # of the rival's; none if they have no game to play


class Way(NamedTuple):
    """A result with which nobody has a better figure, unless a rival gets one of some results."""

    result: int | None  # None for a player with no game to play
    figure: float
    unless: list[Threat]
    equalled_by: list[Threat]


class Contender(NamedTuple):
    player: Player
    opponent: Player | None
    ways: list[Way]  # from the best result down

    @property
    def is_sure(self) -> bool:
        has_every_result = len(self.ways) == len(RESULTS) or self.ways[0].result is None
        return has_every_result and not any(way.unless for way in self.ways)


class Race(NamedTuple):
    """It is about the figure. Equal figures share a rank, whatever tie-breaks may follow."""

    prize: Text
    by: str
    places: int
    contenders: list[Contender]  # for the best figure; everyone else is out
    sure_of_a_place: list[Player]
    may_get_a_place: list[Player]
    other_prizes: Sequence[Text] = ()  # that could take one of these players away
    exclude_top: int = 0
    may_move: bool = False  # some of its figures hang on what the unrated will count as


class _Games:
    """The games that matter. Each ends in its own way, whatever the others do."""

    def __init__(self, figures: Figures, last: LastRound, players: Sequence[Player]) -> None:
        self.figures, self.last, self.players = figures, last, players
        self.at_board: dict[int, list[int]] = defaultdict(list)
        for player in figures:
            self.at_board[self._board(player)].append(player)

    def _board(self, player: int) -> int:
        pairing = self.last.pairings.get(player)
        return min(player, pairing.opponent) if pairing else player

    def results(self, player: int) -> Sequence[int]:
        return RESULTS if player in self.last.pairings else RESULTS[:1]

    def ranks(self, player: int, result: int) -> tuple[float, float]:
        """The best and the worst that a result can bring."""
        own = self.last.ending(player, result)
        figure, best, worst = self.figures[player][own], 1, 1
        if figure == NO_FIGURE:
            return inf, inf
        for board, seated in self.at_board.items():
            endings = [own] if board == self._board(player) else RESULTS
            ahead = [sum(self.figures[at][end] > figure for at in seated) for end in endings]
            best, worst = best + min(ahead), worst + max(ahead)
        return best, worst

    def way(self, player: int, result: int) -> Way:
        own = self.last.ending(player, result)
        figure = self.figures[player][own]
        way = Way(result if player in self.last.pairings else None, figure, [], [])
        for rival, theirs in self.figures.items():
            if rival == player:
                continue
            endings = [own] if self._board(rival) == self._board(player) else RESULTS
            if better := [end for end in endings if theirs[end] > figure]:
                way.unless.append(self._threat(rival, better))
            if equal := [end for end in endings if theirs[end] == figure]:
                way.equalled_by.append(self._threat(rival, equal))
        return way

    def _threat(self, rival: int, endings: list[int]) -> Threat:
        if rival not in self.last.pairings:
            return Threat(self.players[rival], ())
        results = sorted((self.last.ending(rival, ending) for ending in endings), reverse=True)
        return Threat(self.players[rival], tuple(results))


def run(
    prize: Text, by: str, places: int, figures: Figures, last: LastRound, players: Sequence[Player]
) -> Race:
    games = _Games(_in_the_running(figures, places), last, players)
    race = Race(prize, by, places, [], [], [])
    for at in games.figures:
        ranks = {result: games.ranks(at, result) for result in games.results(at)}
        if ways := [games.way(at, result) for result, (best, _) in ranks.items() if best == 1]:
            opponent = players[last.pairings[at].opponent] if at in last.pairings else None
            race.contenders.append(Contender(players[at], opponent, ways))
        if all(worst <= places for _, worst in ranks.values()):
            race.sure_of_a_place.append(players[at])
        elif any(best <= places for best, _ in ranks.values()):
            race.may_get_a_place.append(players[at])
    return race


def _in_the_running(figures: Figures, places: int) -> Figures:
    """Without those who at their best are behind enough others at their worst. The best first."""
    assured = nlargest(places, (min(own.values()) for own in figures.values()))
    bar = assured[-1] if len(assured) == places else NO_FIGURE
    at_best = {at: max(own.values()) for at, own in figures.items()}
    left = [at for at, best in at_best.items() if best >= bar and best != NO_FIGURE]
    return {at: figures[at] for at in sorted(left, key=lambda at: -at_best[at])}
