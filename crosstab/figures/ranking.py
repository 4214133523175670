"""The figures that players can be ranked by, who may be ranked, and the upsets."""

from typing import NamedTuple

from crosstab import totals, words
from crosstab.figures.records import Game, Player, met
from crosstab.options import Measure

LABELS = {
    "tpr": "TPR",
    "gain": "TPR minus rating",
    "w-we": "W − We",
    "linear": "linear performance",
    "points": "points",
    "standing": "final place",
    "upset": "widest rating gap beaten",
}
IN_DOUBT = "a game is in doubt"


def figure(player: Player, by: Measure) -> float | None:
    """As it is shown, so that figures that look equal are a tie."""
    if by == "w-we":
        return round(player.change.w_we, 2) if player.change else None
    if by == "linear":
        return player.performance.linear if player.performance else None
    return player.tpr if by == "tpr" else player.gain


def shown(value: float, by: str) -> str:
    match by:
        case "gain" | "w-we":
            return f"{LABELS[by]} {words.signed(value, 2 if by == 'w-we' else 0)}"
        case "linear":
            return f"linear {value:.1f}"
        case "points":
            return words.points(value)
        case "standing":
            return f"{words.ordinal(int(-value))} place"
        case "upset":
            return f"gap {words.score(value)}"
    return f"TPR {value:.0f}"


def too_few(player: Player, needed: int, games: int | None = None) -> str | None:
    if games is None:
        games = player.performance.games if player.performance else len(player.counted)
    if games >= needed:
        return None
    return (
        f"{words.count(games, 'game' if games == len(player.played) else 'counted game')}, "
        f"{needed} needed"
    )


def obstacle(player: Player, by: Measure, needed: int) -> str | None:
    """Why a player cannot be ranked by a figure, if they cannot."""
    if player.withheld:
        return IN_DOUBT
    if by in ("gain", "w-we") and not player.rating:
        return "unrated"
    if not player.played:
        return "no games"
    if figure(player, by) is None:
        return "no rated opponent"
    return too_few(player, needed)


def rank(players: list[Player], by: Measure, needed: int) -> list[Player]:
    """Sets each rank or reason, and gives all players in order, the unranked last."""
    for player in players:
        player.reason = obstacle(player, by, needed)
    figures = {player: figure(player, by) for player in players}
    eligible = [player for player in players if not player.reason]
    places = totals.shared_places([figures[player] or 0 for player in eligible])
    for player, place in zip(eligible, places, strict=True):
        player.rank = place
    return sorted(
        players, key=lambda p: (not p.rank, figures[p] is None, -(figures[p] or 0), p.standing)
    )


def best(players: list[Player], by: Measure, needed: int) -> list[Player]:
    figures = {p: figure(p, by) or 0 for p in players if not obstacle(p, by, needed)}
    highest = max(figures.values(), default=0)
    return [player for player, value in figures.items() if value == highest]


class Upset(NamedTuple):
    gap: float
    player: Player
    opponent: Player
    game: Game


def upsets_of(player: Player, players: list[Player], draws: bool = False) -> list[Upset]:
    """Results against higher-rated players. A draw counts half the gap."""
    return [
        Upset((opponent.rating - player.rating) * game.result, player, opponent, game)
        for game, opponent in met(player, players)
        if player.rating and opponent.rating and opponent.rating > player.rating
        if game.result and (draws or game.result == 1)
    ]


def biggest_upsets(players: list[Player], most: int = 5) -> list[Upset]:
    found = [upset for player in players for upset in upsets_of(player, players)]
    notable = [upset for upset in found if upset.gap >= 100]
    return sorted(notable, key=lambda upset: -upset.gap)[:most]
