"""The figures that players can be ranked by, and who may be ranked."""

from collections.abc import Sequence

import pandas as pd

from crosstab.base import options
from crosstab.base.options import MEASURES, Ranking, Rules
from crosstab.base.words import Phrase, Text
from crosstab.event.tables import Tables, each
from crosstab.figures.records import Player

COLUMNS: dict[Ranking, str] = {
    "tpr": "tpr",
    "gain": "gain",
    "w-we": "w_we",
    "linear": "linear",
    "points": "points",
    "standing": "standing",
}
LABELS: dict[str, Text] = {
    "tpr": Phrase("TPR"),
    "gain": Phrase("TPR minus rating"),
    "w-we": Phrase("W − We"),
    "linear": Phrase("linear performance"),
    "points": Phrase("points"),
    "standing": Phrase("final place"),
}
IN_DOUBT = Phrase("a game is in doubt")
UNRATED = Phrase("unrated")


def _as_ranked(by: Ranking, value: float | None) -> float | None:
    """The higher the better, and figures that look equal are a tie."""
    if value is None:
        return None
    return -value if by == "standing" else round(value, 2)


def games_needed(rules: Rules, rounds: int) -> int:
    """To be ranked. Only a performance has a minimum that the organizer has not set."""
    if rules.min_games or (rules.by or "tpr") in MEASURES:
        return options.games_needed(rules.min_games, rounds)
    return 0


def figure(player: Player, by: Ranking) -> float | None:
    return _as_ranked(by, getattr(player, COLUMNS[by]))


def too_few(games: int, played: int, needed: int) -> Text | None:
    if games >= needed:
        return None
    if games == played:
        return Phrase(
            "{n} game, {needed} needed", "{n} games, {needed} needed", n=games, needed=needed
        )
    return Phrase(
        "{n} counted game, {needed} needed",
        "{n} counted games, {needed} needed",
        n=games,
        needed=needed,
    )


def _obstacle(
    by: Ranking,
    needed: int,
    value: float | None,
    withheld: bool,
    rating: int | None,
    games: int,
    counted_games: int,
) -> Text | None:
    if by not in MEASURES:
        return too_few(games, games, needed)
    if withheld:
        return IN_DOUBT
    if by in ("gain", "w-we") and not rating:
        return UNRATED
    if not games:
        return Phrase("no games")
    if value is None:
        return Phrase("no rated opponent")
    return too_few(counted_games, games, needed)


def obstacle(player: Player, by: Ranking, needed: int) -> Text | None:
    """Why a player cannot be ranked by a figure, if they cannot."""
    deciding = player.withheld, player.rating, player.games, player.counted_games
    return _obstacle(by, needed, figure(player, by), *deciding)


def add(tables: Tables, rules: Sequence[Rules]) -> None:
    """Each event has its own rules here, since one without ratings goes by its standings."""
    players, events = tables.players, tables.players["event"]
    by = events.map(pd.Series([own.by or "tpr" for own in rules]))
    rounds = [event.rounds for event in tables.events]
    needed = events.map(pd.Series(map(games_needed, rules, rounds)))
    chosen = pd.Series(pd.NA, players.index, "Float64")
    for name in by.unique():
        chosen = chosen.mask(by == name, players[COLUMNS[name]])
    figures = each(_as_ranked, by, chosen, dtype="Float64")
    deciding = [players[name] for name in ("withheld", "rating", "games", "counted_games")]
    players["reason"] = each(_obstacle, by, needed, figures, *deciding, dtype="object")
    players["eligible"] = players["reason"].isna()
    ranked = figures.where(players["eligible"]).groupby(players["event"])
    players["rank"] = ranked.rank(method="min", ascending=False).astype("Int64")


def in_order(players: Sequence[Player], by: Ranking) -> list[Player]:
    """The unranked last."""

    def place(player: Player) -> tuple[bool, bool, float, int]:
        value = figure(player, by)
        return not player.eligible, value is None, -(value or 0), player.standing

    return sorted(players, key=place)


def best(players: Sequence[Player], by: Ranking, needed: int) -> list[Player]:
    figures = {p: figure(p, by) or 0 for p in players if not obstacle(p, by, needed)}
    highest = max(figures.values(), default=0)
    return [player for player, value in figures.items() if value == highest]
