"""The figures that players can be ranked by, and who may be ranked."""

from collections.abc import Sequence
from functools import partial

from crosstab.base import options
from crosstab.base.options import Measure, Rules
from crosstab.base.words import Phrase, Text
from crosstab.event.tables import Tables, each
from crosstab.figures.records import Player

COLUMNS: dict[Measure, str] = {"tpr": "tpr", "gain": "gain", "w-we": "w_we", "linear": "linear"}
LABELS: dict[str, Text] = {
    "tpr": Phrase("TPR"),
    "gain": Phrase("TPR minus rating"),
    "w-we": Phrase("W − We"),
    "linear": Phrase("linear performance"),
}
IN_DOUBT = Phrase("a game is in doubt")
UNRATED = Phrase("unrated")


def _as_shown(value: float | None) -> float | None:
    """So that figures that look equal are a tie."""
    return None if value is None else round(value, 2)


def figure(player: Player, by: Measure) -> float | None:
    value: float | None = getattr(player, COLUMNS[by])
    return _as_shown(value) if by == "w-we" else value  # the others are rounded already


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
    by: Measure,
    needed: int,
    value: float | None,
    withheld: bool,
    rating: int | None,
    games: int,
    counted_games: int,
) -> Text | None:
    if withheld:
        return IN_DOUBT
    if by in ("gain", "w-we") and not rating:
        return UNRATED
    if not games:
        return Phrase("no games")
    if value is None:
        return Phrase("no rated opponent")
    return too_few(counted_games, games, needed)


def obstacle(player: Player, by: Measure, needed: int) -> Text | None:
    """Why a player cannot be ranked by a figure, if they cannot."""
    deciding = player.withheld, player.rating, player.games, player.counted_games
    return _obstacle(by, needed, figure(player, by), *deciding)


def add(tables: Tables, rules: Rules) -> None:
    players, by = tables.players, rules.by or "tpr"
    needed = tables.for_players(lambda e: options.games_needed(rules.min_games, e.rounds), "int64")
    figures = each(_as_shown, players[COLUMNS[by]], dtype="Float64")
    deciding = [players[name] for name in ("withheld", "rating", "games", "counted_games")]
    players["reason"] = each(partial(_obstacle, by), needed, figures, *deciding, dtype="object")
    players["eligible"] = players["reason"].isna()
    ranked = figures.where(players["eligible"]).groupby(players["event"])
    players["rank"] = ranked.rank(method="min", ascending=False).astype("Int64")


def in_order(players: Sequence[Player], by: Measure) -> list[Player]:
    """The unranked last."""

    def place(player: Player) -> tuple[bool, bool, float, int]:
        value = figure(player, by)
        return not player.eligible, value is None, -(value or 0), player.standing

    return sorted(players, key=place)


def best(players: Sequence[Player], by: Measure, needed: int) -> list[Player]:
    figures = {p: figure(p, by) or 0 for p in players if not obstacle(p, by, needed)}
    highest = max(figures.values(), default=0)
    return [player for player, value in figures.items() if value == highest]
