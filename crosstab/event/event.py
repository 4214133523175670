"""One section of a tournament, after its games were checked against each other."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from crosstab.base.findings import Finding
from crosstab.base.results import Kind, Result, Scale
from crosstab.base.roles import Role
from crosstab.base.words import Text
from crosstab.reading.draft import Facts, Shape


class FileColumn(NamedTuple):
    """A column of the file or of the list of players, as printed."""

    header: str
    role: Role | None
    cells: list[str]


@dataclass(frozen=True)
class Event:
    """`players` and `games` hold the columns that `tables` names, with None for the unknown.

    Players are in the file's order. Games have a row for each side of each game, bye and forfeit,
    by player and round; their `player` and `opponent` are rows of `players`.
    """

    name: str
    source: str
    facts: Facts
    rounds: int
    has_rounds: bool
    scale: Scale
    players: dict[str, list[Any]]
    games: dict[str, list[Any]]
    columns: list[FileColumn]
    ratings: dict[str, list[int | None]]  # every column of ratings before the event, by header
    order_known: bool  # players who share a place are tied, and not just level on points
    # How it was read.
    shape: Shape
    checksum: str = ""
    layout: Text = ""
    rating_source: Text = ""
    summary: Text = ""
    unfinished: Text = ""  # what is still to be played, if anything
    findings: list[Finding] = field(default_factory=list)
    boards_by: str = "list"  # the setting under which the boards were worked out
    is_one_round: bool = False  # nobody is paired twice
    out_of_order: Collection[int] = ()  # players whom a correction seems to have moved
    is_garbled: bool = False  # most of the table disagrees with itself
    unreadable_ratings: dict[int, str] = field(default_factory=dict)  # by player
    claimed: dict[int, Result] = field(default_factory=dict)  # by row of `games`, if at fault

    @property
    def size(self) -> int:
        return len(self.players["name"])

    @property
    def has_teams(self) -> bool:
        return any(self.players["team"])

    @cached_property
    def has_ratings(self) -> bool:
        """Whether anyone who played is rated; before the first result, anyone at all."""
        ratings, games = (
            self.players["rating"],
            zip(self.games["player"], self.games["kind"], strict=True),
        )
        if Kind.PLAYED not in self.games["kind"]:
            return any(ratings)
        return any(ratings[player] for player, kind in games if kind is Kind.PLAYED)

    @cached_property
    def fide_ratings(self) -> list[int | None]:
        """Without national ratings and estimates, which are none in a norm."""
        rows = zip(
            *(self.players[name] for name in ("rating", "national", "estimated")), strict=True
        )
        return [None if national or estimated else rating for rating, national, estimated in rows]
