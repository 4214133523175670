"""The records that every later layer speaks of: a game, a player and an event. All are read-only.

Reading fills in what the file says. `figures` makes copies that have the figures too.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from itertools import chain
from statistics import median_high
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.findings import Answer, Finding
from crosstab.base.options import Rules, TimeControl
from crosstab.base.results import DRAW, PLAYED, WIN, Kind, Result, Scale
from crosstab.base.roles import Role
from crosstab.base.words import Text
from crosstab.reading.draft import Facts, Shape
from crosstab.rules.norms import Norm
from crosstab.rules.performance import Performance, from_sums


class Game(Struct, frozen=True, gc=False):
    """One player's side of a round, which may also be a bye, a forfeit or an absence."""

    round: int  # in an event without rounds, which meeting of the two players this is
    opponent: int | None  # a place in the event's list of players
    kind: Kind
    halves: int | None  # LOSS, DRAW or WIN, whatever the event's scale; None if there is no result
    colour: str
    cell: str  # as the file has it
    rated: bool  # false for a game of under one move
    adjudicated: bool = False
    claimed: Result | None = None  # what the cell says, where the checks do not bear it out
    # The figures.
    rating_used: int | None = None  # in the performance; None for a game that is not counted
    expected: float | None = None  # None for a game that changes no rating
    change: float | None = None

    @property
    def played(self) -> bool:
        """Whether it was played over the board, and both rows agree on it."""
        return self.kind is PLAYED

    @property
    def result(self) -> float | None:
        """1, ½ or 0, as reports show it."""
        return None if self.halves is None else self.halves / 2

    def but(self, **fields: object) -> "Game":
        """A copy with these fields changed."""
        return replace(self, **fields)


class Player(Struct, frozen=True, eq=False, kw_only=True, gc=False):
    """Somebody who has a row in the event, with their rounds. None stands for the unknown."""

    at: int  # their place in the event's list of players
    number: int
    name: str
    rounds: Sequence[Game] = ()
    title: str | None = None
    federation: str | None = None
    fide_id: str | None = None
    sex: str | None = None  # "w" or "m"
    born: int | None = None  # the year
    birthday: date | None = None
    club: str | None = None
    is_filler: bool = False  # a row that stands for nobody, such as TRF's dummy for the bye
    rating: int | None = None
    national: bool = False  # the rating is not FIDE's
    estimated: bool = False  # the file marks the rating as an estimate
    unreadable_rating: str = ""  # the cell, if it holds something else
    given_k: float | None = None
    team: str | None = None
    board: int | None = None
    board_unsettled: bool = False  # the line-ups leave it open
    points: float
    printed_standing: int  # the final place as the file shows it
    standing: int  # the same, or as the tie-breaks that were asked for give it
    printed_performance: int | None = None
    withheld: bool = False  # a game of theirs is in doubt, so they get no figures

    # The figures: the performance.
    counts_as: int | None = None  # for their opponents: the rating, or what stands in for it
    games: int = 0
    score: float = 0
    counted_games: int = 0
    counted_score: float = 0
    opponents_total: int = 0
    ra: int | None = None
    percent: int | None = None
    dp: int | None = None
    tpr: int | None = None
    notional: bool | None = None
    linear: float | None = None
    gain: int | None = None
    ptp: int | None = None
    apro: int | None = None
    appo: int | None = None
    # The rating change.
    rated_games: int = 0
    rated_score: float = 0
    expected: float | None = None
    w_we: float | None = None
    k: float | None = None
    k_estimated: bool | None = None
    rating_change: float | None = None
    first_rating: int | None = None
    first_rating_working: Text | None = None  # or why there is none
    # Norms, tie-breaks and the ranking.
    norms: Sequence[Norm] = ()
    tie_breaks: Mapping[str, float | None] = {}
    rank: int | None = None
    reason: Text | None = None  # why there is no rank

    def __repr__(self) -> str:
        return f"<Player {self.number} {self.name!r}>"

    @property
    def fide_rating(self) -> int | None:
        """Without national ratings and estimates, which are none in a norm."""
        return None if self.national or self.estimated else self.rating

    @property
    def eligible(self) -> bool:
        """Whether they are ranked."""
        return self.rank is not None

    @property
    def played(self) -> list[Game]:
        """Their games over the board."""
        return [game for game in self.rounds if game.kind is PLAYED]

    @property
    def was_paired(self) -> bool:
        """Whether any round's pairing had them in it. Nobody can ask for a full-point bye."""
        return any(
            game.halves == WIN if game.kind is Kind.BYE else game.kind is not Kind.UNPAIRED
            for game in self.rounds
        )

    @property
    def counted(self) -> list[Game]:
        """The games that enter their performance."""
        return [game for game in self.rounds if game.rating_used]

    @property
    def performance(self) -> Performance | None:
        """The working of the TPR."""
        if self.tpr is None:
            return None
        return from_sums(self.counted_games, int(2 * self.counted_score), self.opponents_total)

    def but(self, **fields: object) -> "Player":
        """A copy with these fields changed."""
        return replace(self, **fields)

    def wins_that_lowered(self) -> list[tuple[Game, int]]:
        """Each win that cost performance, with the TPR without it."""
        own, found = self.performance, []
        if not own or own.games < 2:
            return []
        for game in self.rounds:
            if game.rating_used and game.halves == WIN:
                without = from_sums(own.games - 1, own.halves - WIN, own.total - game.rating_used)
                if without.tpr > own.tpr:
                    found.append((game, without.tpr))
        return found


def met(player: Player, players: Sequence[Player]) -> list[tuple[Game, Player]]:
    """A player's games over the board, each with its opponent."""
    return [(game, players[game.opponent]) for game in player.played if game.opponent is not None]


class File(NamedTuple):
    """What an event was read from. The files of one event's rounds count as one."""

    name: str
    checksum: str


class FileColumn(NamedTuple):
    """A column of the file or of the list of players, as printed."""

    header: str
    role: Role | None
    cells: list[str]


class Event(Struct, frozen=True, dict=True):
    """One section of a tournament, after its games were checked against each other."""

    name: str
    file: File
    facts: Facts
    players: Sequence[Player]  # in the file's order
    rounds: int  # the last with a pairing; without rounds, the most games that anyone was due
    has_rounds: bool
    scale: Scale
    columns: Sequence[FileColumn]
    ratings: Mapping[str, list[int | None]]  # every column of ratings before the event, by header
    order_known: bool  # players who share a place are tied, and not just level on points
    # How it was read.
    shape: Shape
    layout: Text = ""
    rating_source: Text = ""
    summary: Text = ""
    unfinished: Text = ""  # what is still to be played, if anything
    findings: Sequence[Finding] = ()
    boards_by: str = "list"  # the setting under which the boards were worked out
    is_one_round: bool = False  # nobody is paired twice
    out_of_order: Collection[int] = ()  # players whom a correction seems to have moved
    is_garbled: bool = False  # most of the table disagrees with itself
    # The file's events under each other answer to a question; none for one that is refused.
    otherwise: Mapping[Answer, Sequence["Event"]] = {}

    @property
    def source(self) -> str:
        """The name of its file."""
        return self.file.name

    @property
    def size(self) -> int:
        """The number of its players."""
        return len(self.players)

    @property
    def length(self) -> int:
        """Its rounds, with those still to come."""
        return max(self.rounds, self.facts.planned_rounds or 0)

    @property
    def games(self) -> Iterator[Game]:
        """Each side of each game, bye and forfeit, by player and round."""
        return chain.from_iterable(player.rounds for player in self.players)

    @cached_property
    def has_teams(self) -> bool:
        """Whether it is an event of teams, in which players have boards."""
        return any(player.team for player in self.players)

    @cached_property
    def has_ratings(self) -> bool:
        """Whether anyone who played is rated; before the first result, anyone at all."""
        rated = [player for player in self.players if player.rating]
        if any(player.played for player in rated):
            return True
        return bool(rated) and not any(game.played for game in self.games)

    @cached_property
    def meetings(self) -> int:
        """How often everyone meets everyone else; 0 in a Swiss."""
        if self.facts.system == "swiss":
            return 0
        others, is_grid = self.size - 1, self.shape is Shape.GRID
        if self.facts.system == "round-robin":
            return max(1, -(-self.length // max(1, others + self.size % 2)))
        rests = self.size % 2 if self.has_rounds else 0
        if not is_grid and self.length < others + rests:
            return 0
        if not is_grid and any(g.kind is Kind.BYE and g.halves == DRAW for g in self.games):
            return 0  # only in a Swiss can one ask for a round off
        times: list[int] = []
        for player in self.players:
            times += Counter(g.opponent for g in player.rounds if g.opponent is not None).values()
        # A game may be missing, or a play-off added: go by what most pairs did.
        most_met = 2 * len(times) > self.size * others
        return median_high(times or [1]) if is_grid or most_met else 0

    def time_control(self, rules: Rules) -> TimeControl:
        """As the organizer says, else as the file does."""
        return rules.time_control or self.facts.time_control or "standard"

    def has_games_to_come(self, player: Player) -> bool:
        """Whether a game of theirs is open, or a round is still to be paired."""
        is_open = any(game.kind is Kind.UNFINISHED for game in player.rounds)
        return is_open or (self.has_rounds and self.length > self.rounds)
