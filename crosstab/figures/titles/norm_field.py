"""An event as the title regulations see it: whose games count, and against whom."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from crosstab.base.results import LOSS, Kind
from crosstab.base.words import Phrase, Text
from crosstab.event.event import Event
from crosstab.figures import schedule
from crosstab.rules import norm_search, norms
from crosstab.rules.norm_search import Norm
from crosstab.rules.norms import Circumstances, NormGame, Title

IF_A_WOMAN = Phrase("the file does not show whether the player is a woman")
_MAY_HOLD_IT = Phrase("the player may hold the title already")
_PRESENT = (Kind.PLAYED, Kind.ALLOCATED_BYE, Kind.UNFINISHED)


class Guests(NamedTuple):
    """Rated players of other federations than the host's, who miss one round at most."""

    players: int
    federations: int
    masters: int


_EXEMPTING = Guests(players=20, federations=3, masters=10)  # 1.4.3d, in every round


class NormField:
    """Players are rows of the event."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.titles, self.federations = event.players["title"], event.players["federation"]
        self.titles_shown = any(self.titles)
        self.meetings = schedule.meetings(event)

    def rating(self, player: int) -> int | None:
        return self.event.fide_ratings[player]

    def open_to(self, player: int) -> list[Title]:
        return norms.open_to(self.titles[player], self.event.players["sex"][player])

    def game(self, number: int, opponent: int, halves: int, rated: bool = True) -> NormGame:
        title, federation = self.titles[opponent], self.federations[opponent]
        return NormGame(number, opponent, self.rating(opponent), title, federation, halves, rated)

    def played(self, player: int) -> list[NormGame]:
        games, found = self.event.games, []
        for row in schedule.rows(self.event, player):
            if games["kind"][row] == Kind.PLAYED:
                number, opponent = games["round"][row], games["opponent"][row]
                halves = int(2 * games["result"][row])
                found.append(self.game(number, opponent, halves, games["rated"][row]))
        return found

    def games(self, player: int) -> list[NormGame]:
        return norms.counting(self.played(player), self.scoreless)

    def setting(self, player: int) -> Circumstances:
        event = self.event
        return Circumstances(
            federation=self.federations[player],
            round_robin=self.meetings > 0,
            double=self.meetings > 1,
            teams=event.facts.teams,
            titles_shown=self.titles_shown,
            exempt=self.is_exempt,
            free_point=self._free_point(player),
            rounds=schedule.length(event),
            in_order=event.has_rounds,
            forfeited=self._forfeited(player),
        )

    def assess(
        self, player: int, title: Title, games: Sequence[NormGame], setting: Circumstances
    ) -> Norm:
        doubts: list[Text] = []
        if title.for_women and self.event.players["sex"][player] is None:
            doubts.append(IF_A_WOMAN)
        if not self.titles_shown:
            doubts.append(_MAY_HOLD_IT)
        minutes = self.event.facts.minutes
        if minutes and minutes < norms.MINUTES:  # and the user says that the file is wrong
            clock = Phrase("each player must have had {n} minutes for 60 moves", n=norms.MINUTES)
            doubts.append(clock)
        uncounted = [game for game in self.played(player) if game not in games]
        norm = norm_search.assess(title, games, setting)._replace(uncounted=uncounted)
        return norm.doubting(*doubts)

    @cached_property
    def scoreless(self) -> set[int]:
        """In a round robin, the unrated who scored nothing against rated players."""
        if not self.meetings:
            return set()
        games = self.event.games
        found = {player for player in range(self.event.size) if not self.rating(player)}
        for row, player in enumerate(games["player"]):
            has_scored = games["kind"][row] == Kind.PLAYED and games["result"][row]
            if has_scored and self.rating(games["opponent"][row]):
                found.discard(player)
        return found

    def _free_points(self, player: int) -> list[int]:
        """The rows of a player's full points without a game."""
        games = self.event.games
        return [
            row
            for row in schedule.rows(self.event, player)
            if games["result"][row] == 1
            and games["kind"][row] != Kind.PLAYED
            and games["round"][row] <= self.event.rounds
        ]

    def _free_point(self, player: int) -> bool | None:
        """1.4.1c."""
        kinds = [self.event.games["kind"][row] for row in self._free_points(player)]
        if Kind.FORFEIT in kinds or Kind.ALLOCATED_BYE in kinds:
            return True
        return None if Kind.BYE in kinds else False

    def _forfeited(self, player: int) -> NormGame | None:
        """1.4.2c."""
        games, last = self.event.games, schedule.length(self.event)
        if self.event.has_rounds:
            for row in self._free_points(player):
                opponent = games["opponent"][row]
                if games["round"][row] == last and opponent is not None:
                    as_loss = self.game(last, opponent, LOSS)
                    return as_loss if norms.counting([as_loss], self.scoreless) else None
        return None

    @cached_property
    def is_exempt(self) -> bool:
        """1.4.3d."""
        players = zip(self.titles, self.federations, strict=True)
        masters = [federation for title, federation in players if title in norms.MASTERS]
        foreign = len(masters) - masters.count(self.event.facts.host)
        if self.meetings or not self.event.has_rounds or foreign < _EXEMPTING.masters:
            return False
        return all(have >= need for have, need in zip(self.guests, _EXEMPTING, strict=True))

    @cached_property
    def guests(self) -> Guests:
        """The fewest of any round. Where the file names no host, whoever the host may be."""
        regulars = self._regulars()
        federations = {self.federations[player] for player in regulars}
        host = self.event.facts.host
        hosts = {host} if host in federations else federations
        counts = []
        for number in range(1, self.event.rounds + 1):
            present = [player for player, rounds in regulars.items() if number in rounds]
            players = Counter(self.federations[player] for player in present)
            masters = Counter(
                self.federations[p] for p in present if self.titles[p] in norms.MASTERS
            )
            for host in hosts:
                others = len(players.keys() - {host})
                counts.append(
                    Guests(players.total() - players[host], others, masters.total() - masters[host])
                )
        return Guests(*map(min, zip(*counts, strict=True))) if counts else Guests(0, 0, 0)

    def _regulars(self) -> dict[int, set[int]]:
        """The rated players of a federation who miss one round at most, with their rounds."""
        games = self.event.games
        present: list[set[int]] = [set() for _ in range(self.event.size)]
        columns = games["player"], games["round"], games["kind"], games["result"]
        for player, number, kind, result in zip(*columns, strict=True):
            if kind in _PRESENT or (kind == Kind.FORFEIT and result == 1):
                present[player].add(number)
        return {
            player: rounds
            for player, rounds in enumerate(present)
            if len(rounds) >= self.event.rounds - 1
            and self.rating(player)
            and self.federations[player] not in (None, norms.FIDE_FLAG, norms.OUTSIDE_FIDE)
        }
