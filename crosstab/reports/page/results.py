"""The crosstable on a page: an event's results as they were understood, in one notation."""

from collections.abc import Sequence

from crosstab.base import words
from crosstab.base.results import BYES, Kind
from crosstab.base.words import Phrase, say
from crosstab.event.model import Game, Player
from crosstab.figures.section import Section
from crosstab.reading.draft import Shape

KEY = Phrase(
    "12w1 is a win with White against number 12; + and − are forfeits, … is unfinished, and ? is "
    "in doubt."
)
Table = tuple[list[str], list[list[str]]]


def _result(game: Game) -> str:
    if game.kind is Kind.FORFEIT:
        return "+" if game.result else "−"
    if game.kind is Kind.FAULTY:
        return f"?{game.cell}"
    return "…" if game.kind is Kind.UNFINISHED else words.score(game.result or 0)


def _cell(game: Game, players: Sequence[Player]) -> str:
    if game.kind in BYES:
        return say("bye {result}", result=_result(game))
    if game.opponent is None or game.kind is Kind.FAULTY:
        return "" if game.kind is Kind.UNPAIRED else _result(game)
    number, result = players[game.opponent].number, _result(game)
    match game.colour[:1].lower():
        case "w":
            return say("{number}w{result}", number=number, result=result)
        case "b":
            return say("{number}b{result}", number=number, result=result)
    return f"{number}:{result}"


def _by_opponent(players: Sequence[Player]) -> Table:
    rows = [["×" if player is other else "" for other in players] for player in players]
    for player, row in zip(players, rows, strict=True):
        for game in player.rounds:
            if game.opponent is not None:
                row[game.opponent] = f"{row[game.opponent]} {_result(game)}".strip()
    return [str(player.number) for player in players], rows


def _by_round(players: Sequence[Player], has_rounds: bool) -> Table:
    """Without rounds, a player's games simply follow each other."""
    rows = []
    for player in players:
        row: dict[int, str] = {}
        for count, game in enumerate(player.rounds, 1):
            number = game.round if has_rounds else count
            row[number] = f"{row.get(number, '')} {_cell(game, players)}".strip()
        rows.append(row)
    numbers = range(1, max(max(row, default=1) for row in rows) + 1)
    headers = [
        say("Rd {number}", number=n) if has_rounds else say("Game {number}", number=n)
        for n in numbers
    ]
    return headers, [[row.get(number, "") for number in numbers] for row in rows]


def table(section: Section) -> Table:
    """The headers of the results, and their cells for each player."""
    if section.event.shape is Shape.GRID:
        return _by_opponent(section.players)
    return _by_round(section.players, section.event.has_rounds)
