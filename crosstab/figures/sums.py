"""Which games are played and counted, and each player's sums over them."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from crosstab.event import Event
from crosstab.model import Finding, Kind
from crosstab.options import Rules
from crosstab.rules import performance, rating
from crosstab.rules.performance import Performance

Unrated = int | Literal["skip"]


class Sums:
    """The games table as columns of whole numbers. A rating of 0 is none."""

    def __init__(self, event: Event) -> None:
        games, players = event.games, event.players
        self.ratings = np.nan_to_num(players["rating"].to_numpy()).astype(int)
        self.withheld = players["withheld"].to_numpy()
        self.player = games["player"].to_numpy()
        self.opponent = games["opponent"].to_numpy()
        self.halves = np.nan_to_num(2 * games["result"].to_numpy()).astype(int)
        self.played = games["kind"].to_numpy() == np.array(Kind.PLAYED, dtype=object)
        self.theirs = np.where(self.played, self.ratings[self.opponent], 0)

    def unrated_under(self, rules: Rules) -> Unrated:
        """As given; else 1400, or lower if the scale begins lower. With no ratings, none."""
        if rules.unrated:
            return rules.unrated
        rated = self.ratings[self.ratings > 0]
        return min(rating.LOWEST, int(rated.min())) if len(rated) else "skip"

    def ratings_used(self, unrated: Unrated, cap: int | None) -> NDArray[np.int_]:
        """For each row of the games table; 0 unless the game is counted."""
        used = self.theirs
        if unrated != "skip":
            used = np.where(self.played & (used == 0), int(unrated), used)
        if cap:
            own = self.ratings[self.player]
            used = np.where((used > 0) & (own > 0), np.clip(used, own - cap, own + cap), used)
        return used

    def performances(self, unrated: Unrated, cap: int | None) -> list[Performance | None]:
        used = self.ratings_used(unrated, cap)
        counted = used > 0
        games, halves, total = (
            np.bincount(self.player, column, len(self.ratings)).astype(int).tolist()
            for column in (counted, self.halves * counted, used)
        )
        return [
            performance.from_sums(*sums) if sums[0] and not withheld else None
            for withheld, *sums in zip(self.withheld.tolist(), games, halves, total, strict=True)
        ]


def about_ratings(sums: Sums, rules: Rules) -> list[Finding]:
    if sums.ratings.any():
        return []
    if isinstance(rules.unrated, int):
        message = (
            f"Nobody has a rating: with everyone at {rules.unrated}, a TPR only restates the "
            "percentage."
        )
        return [Finding("warning", "no-ratings", None, message)]
    message = (
        "The table has no ratings, so there are no performances. Bring the starting list with "
        "--players FILE. (--unrated N would give figures, but they would only restate the "
        "percentages.)"
    )
    return [Finding("error", "no-ratings", None, message)]
