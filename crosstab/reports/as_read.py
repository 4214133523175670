"""The crosstable as it was understood, in one notation whatever the file's was."""

from crosstab import words
from crosstab.analysis import Analysis
from crosstab.figures.records import Game, Player
from crosstab.model import BYES, Kind, Shape

KEY = (
    "12w1 is a win with White against number 12; + and − are forfeits, … is unfinished, and ? is "
    "in doubt."
)


def _result(game: Game) -> str:
    if game.kind is Kind.FORFEIT:
        return "+" if game.result else "−"
    if game.kind is Kind.FAULTY:
        return f"?{game.cell}"
    return "…" if game.kind is Kind.UNFINISHED else words.score(game.result or 0)


def _cell(game: Game, players: list[Player]) -> str:
    if game.kind in BYES:
        return f"bye {_result(game)}"
    if game.opponent is None or game.kind is Kind.FAULTY:
        return "" if game.kind is Kind.UNPAIRED else _result(game)
    return f"{players[game.opponent].number}{game.colour[:1].lower() or ':'}{_result(game)}"


def table(analysis: Analysis) -> tuple[list[str], list[list[str]]]:
    """The headers of the results, and their cells for each player."""
    players, event = analysis.players, analysis.event
    if event.shape is Shape.GRID:
        rows = [["×" * (player is other) for other in players] for player in players]
        for player, row in zip(players, rows, strict=True):
            for game in (game for game in player.rounds if game.opponent is not None):
                row[game.opponent or 0] = f"{row[game.opponent or 0]} {_result(game)}".strip()
        return [str(player.number) for player in players], rows
    slots = [
        [game.round - 1 for game in player.rounds]
        if event.has_rounds
        else range(len(player.rounds))
        for player in players
    ]
    width = max((max(own, default=0) + 1 for own in slots), default=0)
    rows = [[""] * width for _ in players]
    for player, own, row in zip(players, slots, rows, strict=True):
        for slot, game in zip(own, player.rounds, strict=True):
            row[slot] = f"{row[slot]} {_cell(game, players)}".strip()
    return [f"{'Rd' if event.has_rounds else 'Game'} {n + 1}" for n in range(width)], rows
