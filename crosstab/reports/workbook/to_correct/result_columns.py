"""The results of the table to correct: by round, by opponent, or as a list of games."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from crosstab.base.findings import Code
from crosstab.base.results import BYES, Kind, Result
from crosstab.event.model import Event
from crosstab.reading.draft import Shape


class Cell(NamedTuple):
    text: str
    style: str = "plain"  # or result, faulty


Cells = tuple[str, list[Cell]]  # under their header


class GameRow(NamedTuple):
    """One row of the table of games, with what a faulty cell claimed."""

    player: int
    slot: int
    opponent: int | None
    result: Result
    text: str
    is_faulty: bool

    @property
    def score(self) -> str:
        if self.result.kind is Kind.FAULTY:
            return "?" + self.text.lstrip("?")
        if self.result.halves is None:
            return ""
        return ("--+" if self.result.kind is Kind.FORFEIT else "0½1")[self.result.halves]


def plain(values: Iterable[object]) -> list[Cell]:
    return [Cell(str(value or "")) for value in values]


def sides(event: Event) -> list[GameRow]:
    """Every player's side of every game."""
    found = []
    for player in event.players:
        for game in player.rounds:
            result = game.claimed or Result(game.kind, game.halves, None, game.colour, game.rated)
            if game.opponent is not None:
                result = result._replace(
                    number=event.players[game.opponent].number or result.number
                )
            is_faulty = game.claimed is not None
            found.append(
                GameRow(player.at, game.round, game.opponent, result, game.cell, is_faulty)
            )
    return found


def ruled_short(everyone: list[GameRow]) -> list[GameRow]:
    """Those of games that the arbiter scored ½-0 or 0-0."""
    results = {(s.player, s.opponent, s.slot): s.result for s in everyone if not s.is_faulty}
    found = []
    for side in everyone:
        reply = (
            None if side.opponent is None else results.get((side.opponent, side.player, side.slot))
        )
        if reply and side.result.falls_short_with(reply):
            found.append(side)
    return found


def fit_rounds(event: Event, everyone: list[GameRow]) -> bool:
    """Without colours, a ½-0 in two cells would be taken for a slip."""
    once_a_round = len({(side.player, side.slot) for side in everyone}) == len(everyone)
    has_colours = all(side.result.colour for side in ruled_short(everyone))
    # A list of games may be of some rounds only; among columns, a gap is an error.
    is_excerpt = event.shape is not Shape.SWISS and any(
        f.code is Code.MISSING_ROUND and "rounds" in f.text.values for f in event.findings
    )
    return event.has_rounds and once_a_round and has_colours and not is_excerpt


def _marked(text: str, *own: GameRow) -> Cell:
    return Cell(text, "faulty" if any(side.is_faulty for side in own) else "result")


def _in_a_round(side: GameRow) -> str:
    result = side.result
    if result.kind is Kind.FAULTY:
        return side.score
    if result.number:
        return f"{result.number}{result.colour[:1] or 'u'}{side.score}"
    return "PAB" if result.kind is Kind.ALLOCATED_BYE else f"-{side.score}"


def rounds(event: Event, everyone: list[GameRow]) -> list[Cells]:
    """A round that the file lacks stays missing."""
    found: dict[int, list[Cell]] = defaultdict(lambda: [_marked("")] * event.size)
    for side in everyone:
        found[side.slot][side.player] = _marked(_in_a_round(side), side)
    return [(f"{number}.Rd", found[number]) for number in sorted(found)]


def grid(event: Event, everyone: list[GameRow]) -> list[Cells]:
    met: dict[tuple[int, int | None], list[GameRow]] = defaultdict(list)
    for side in everyone:
        met[side.player, side.opponent].append(side)

    def cell(player: int, opponent: int) -> Cell:
        own = met[player, opponent]
        if own and own[0].result.kind is Kind.FAULTY:
            return _marked(own[0].score, *own)
        scores = " ".join(side.score or "_" for side in own).rstrip(" _")
        return _marked("*" if player == opponent else scores, *own)

    players = range(event.size)
    found = [(str(other + 1), [cell(player, other) for player in players]) for other in players]
    byes = [[s.score for s in met[player, None] if s.result.kind in BYES] for player in players]
    if any(byes):
        found.append(("Bye", [_marked(" ".join(own)) for own in byes]))
    return found


def _games(everyone: list[GameRow]) -> list[tuple[GameRow, GameRow | None]]:
    """White's side of each game, and Black's if there is one."""
    waiting: dict[tuple[int | None, int | None, int], list[GameRow]] = defaultdict(list)
    games: list[tuple[GameRow, GameRow | None]] = []
    for side in everyone:
        if replies := waiting[side.opponent, side.player, side.slot]:
            reply = replies.pop()
            games.append((side, reply) if side.result.colour == "white" else (reply, side))
        else:
            waiting[side.player, side.opponent, side.slot].append(side)
    games += [(side, None) for unanswered in waiting.values() for side in unanswered]
    return sorted(games, key=lambda game: game[0].slot)


def game_list(event: Event, everyone: list[GameRow], details: list[Cells]) -> list[Cells]:
    """`details` are what stands beside each name, with the names first and under no header."""
    games = _games(everyone)
    columns = [("Round", plain(white.slot for white, _ in games))] if event.has_rounds else []
    for colour in ("White", "Black"):
        who = [white.player if colour == "White" else white.opponent for white, _ in games]
        for header, cells in details:
            nobody = Cell("" if header else "bye")
            own = [nobody if player is None else cells[player] for player in who]
            columns.append((f"{colour} {header}".strip(), own))
    return [*columns, ("Result", [_result(*game) for game in games])]


def _result(white: GameRow, black: GameRow | None) -> Cell:
    if white.result.kind is Kind.FAULTY or (black is None and white.opponent is not None):
        return Cell("?" + white.text.lstrip("?"), "faulty")
    if white.result.halves is None:
        return _marked("*", white)
    theirs = black.score if black else "1½0"[white.result.halves]
    between = "/" if white.result.kind is Kind.FORFEIT else "-"
    return _marked(f"{white.score}{between}{theirs}", white)
