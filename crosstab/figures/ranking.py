"""The figures that players can be ranked by, and who may be ranked."""

from collections.abc import Sequence

from crosstab.base import options
from crosstab.base.numbers import shared_places
from crosstab.base.options import MEASURES, Ranking, Rules
from crosstab.base.words import Phrase, Text
from crosstab.event.model import Player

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


def obstacle(player: Player, by: Ranking, needed: int) -> Text | None:
    """Why a player cannot be ranked by a figure, if they cannot."""
    if by not in MEASURES:
        return too_few(player.games, player.games, needed)
    if player.withheld:
        return IN_DOUBT
    if by in ("gain", "w-we") and not player.rating:
        return UNRATED
    if not player.games:
        return Phrase("no games")
    if figure(player, by) is None:
        return Phrase("no rated opponent")
    return too_few(player.counted_games, player.games, needed)


def ranked(players: Sequence[Player], rules: Rules, rounds: int) -> list[Player]:
    """The players, each with a rank or with the reason why they have none."""
    by, needed = rules.by or "tpr", games_needed(rules, rounds)
    reasons = {player: obstacle(player, by, needed) for player in players}
    figures = {p: figure(p, by) or 0 for p in players if not reasons[p]}
    ranks = dict(zip(figures, shared_places(list(figures.values())), strict=True))
    return [player.but(rank=ranks.get(player), reason=reasons[player]) for player in players]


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
