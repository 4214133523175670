"""A draft from games that name their two players."""

import re
from collections import Counter
from functools import cache
from itertools import accumulate, pairwise

from crosstab.base import limits, names, numbers
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.results import MEANINGS, NOT_PAIRED, PAIRINGS, UNREADABLE, WIN, Kind, Result
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase, Text
from crosstab.reading.draft import Claim, Draft, Shape
from crosstab.reading.pairings import placeholders, repeats
from crosstab.reading.pairings.entrants import Entrants, Presence
from crosstab.reading.pairings.game import NamedGame, Side
from crosstab.reading.vocabulary import cells, notations

_SEATED_ONCE = 0.9  # of a round's players; if fewer, "rounds" are matches of several games
_A_ROUND_A_GAME = 0.8  # with so many rounds to the games, the column only numbers the games
_FEWEST_FOR_A_ROUND = 4  # players, who can play two games at once
_ANSWERED = 0.8  # of the rows, for a list to give every game from both sides
_LEFT_OUT = ("", "?")  # as a name


def marked(text: str, hints: Hints) -> tuple[Result, ...] | None:
    """Both sides' results, if the user has said what a cell means for the first."""
    if text not in hints.marks:
        return None
    result = MEANINGS[hints.marks[text]]
    return result, result.mirrored() if result.kind in PAIRINGS else NOT_PAIRED


def draft_from(
    games: list[NamedGame],
    layout: Text,
    hints: Hints,
    may_answer: bool = False,
) -> Draft:
    """With `may_answer`, each game may have a row from either player's side."""
    limits.check(len(games), limits.GAMES, Phrase("games"))
    games = [_without_a_bye(game) for game in games] if hints.marks else games
    nobody = placeholders.among_games(games, hints.marks)
    games, findings = repeats.within_rounds(games)
    sides = 1 if may_answer and _are_answered(games, nobody) else 2
    rounds = _rounds(games, sides, nobody)
    if not rounds:
        findings += _round_not_read(games, sides, nobody)
        games, more = repeats.without_rounds(games)
        findings += more
    entrants = Entrants(_presences(games, rounds, sides, nobody))
    claims = _claims(games, rounds, sides, entrants.player, hints)
    numbers_ = list(range(1, len(entrants.names) + 1))
    draft = Draft(
        Shape.GAMES,
        layout,
        entrants.names,
        numbers_,
        entrants.columns,
        claims,
        bool(rounds),
    )
    draft.findings = findings + entrants.findings + _doubts(games, hints)
    return draft


def _without_a_bye(game: NamedGame) -> NamedGame:
    """Where a mark is said to mean a bye, whatever stands for the opponent is nobody."""
    if not game.results or game.results[0].kind in PAIRINGS:
        return game
    player = game.sides[cells.is_nobody(game.sides[0].name)]
    return game._replace(sides=(player, Side("-")))


def _are_answered(games: list[NamedGame], nobody: set[Side]) -> bool:
    rows: Counter[object] = Counter()
    answers: Counter[object] = Counter()
    for game in games:
        if nobody.isdisjoint(game.sides):
            own, other = (names.key(side.name) for side in game.sides)
            rows[game.round, own, other, game.results] += 1
            answers[game.round, other, own, game.results and game.results[::-1]] += 1
    return (rows & answers).total() > _ANSWERED * rows.total()


def _round(game: NamedGame) -> int:
    """0 if it has none."""
    number = numbers.place(game.round.partition(".")[0]) or 0
    return number if number <= limits.ROUNDS else 0


def _round_not_read(games: list[NamedGame], sides: int, nobody: set[Side]) -> list[Finding]:
    """Where most games have their round, and the others cost the event its rounds."""
    lacking = [game for game in games if not _round(game)]
    if not 0 < 2 * len(lacking) <= len(games):
        return []
    if not _rounds(list(filter(_round, games)), sides, nobody):
        return []
    where, cell = lacking[0].place, lacking[0].round
    white, black = (side.name for side in lacking[0].sides)
    if cell:
        return [
            Finding.warning(
                Code.UNUSED,
                Phrase(
                    "The game {white} – {black} has {cell:quoted} for its round, so the whole "
                    "event is read without rounds. Every game counts. Give each game its round's "
                    "number.",
                    white=white,
                    black=black,
                    cell=cell,
                ),
                where,
            )
        ]
    return [
        Finding.warning(
            Code.UNUSED,
            Phrase(
                "The game {white} – {black} has no round, so the whole event is read without "
                "rounds. Every game counts. Give each game its round's number.",
                white=white,
                black=black,
            ),
            where,
        )
    ]


def _rounds(games: list[NamedGame], sides: int, nobody: set[Side]) -> list[int]:
    """Each game's round, if all have one and it means a round: in a match, 1.1 and 1.2 do not."""
    rounds = list(map(_round, games))
    if not all(rounds):
        return []
    who = cache(lambda side: (names.key(side.name), side.text(Role.TEAM)))
    seats = [
        (round_, who(side))
        for round_, game in zip(rounds, games, strict=True)
        for side in game.sides[:sides]
        if side not in nobody
    ]
    if len(set(seats)) < _SEATED_ONCE * len(seats):
        return []
    is_numbering = len(games) > 2 and len(set(rounds)) > _A_ROUND_A_GAME * len(games)
    return [] if is_numbering and len({p for _, p in seats}) >= _FEWEST_FOR_A_ROUND else rounds


def _orders(games: list[NamedGame]) -> list[int]:
    """Each game's number in the list. The single games of a row that sums them share one."""
    are_new = (one.place is not before.place for before, one in pairwise(games))
    return list(accumulate(are_new, initial=0))


def _places(game: NamedGame, side: Side) -> list[Place]:
    return [game.place_of(one.column) for one in side.said] or [game.place_of(0)]


def _presences(
    games: list[NamedGame], rounds: list[int], sides: int, nobody: set[Side]
) -> dict[Side, Presence]:
    found: dict[Side, Presence] = {}
    orders = _orders(games)
    for at, game in enumerate(games):
        for order, side in enumerate(game.sides):
            if (presence := found.get(side)) is None:
                presence = found[side] = Presence(_places(game, side))
            presence.seats.add(rounds[at] if rounds and order < sides else (orders[at], game.place))
    return {side: presence for side, presence in found.items() if side not in nobody}


def _claims(
    games: list[NamedGame], rounds: list[int], sides: int, players: dict[Side, int], hints: Hints
) -> list[Claim]:
    met: Counter[object] = Counter()
    claims, orders = [], _orders(games)
    for at, game in enumerate(games):
        pair = players.get(game.sides[0]), players.get(game.sides[1])
        if rounds:
            slot = rounds[at]
        else:
            meeting = pair if sides == 1 else frozenset(pair)
            met[meeting] += 1
            slot = met[meeting]
        for side in range(sides):
            player, opponent = pair[side], pair[1 - side]
            if player is None:
                continue
            if opponent is None:
                result = _alone(game, side, hints)
            else:
                result = _coloured(
                    game.results[side] if game.results else UNREADABLE, game.colours[side]
                )
            claims.append(
                Claim(player, slot, opponent, result, game.text, game.place, game.board, orders[at])
            )
    claims.sort(key=lambda claim: (claim.player, claim.slot if rounds else 0))
    return claims


@cache
def _coloured(result: Result, colour: str) -> Result:
    return result._replace(colour=colour)


def _alone(game: NamedGame, side: int, hints: Hints) -> Result:
    """The result of a player without an opponent."""
    other = game.sides[1 - side]
    if other.name in hints.marks:
        return MEANINGS[hints.marks[other.name]].without_opponent()
    if game.results and game.results[side].halves is not None:
        # A name left out beside a rating or a win is a slip, not a bye.
        reply = game.results[1 - side]
        is_somebody = cells.rating_value(other.text(*RATING_ROLES)) or reply.halves == WIN
        is_slip = other.name in _LEFT_OUT and is_somebody and reply.kind is not Kind.FORFEIT
        return UNREADABLE if is_slip else game.results[side].without_opponent()
    alone = notations.for_rounds()[0].read(game.text or other.name)
    return alone if alone and not alone.number else NOT_PAIRED


def _doubts(games: list[NamedGame], hints: Hints) -> list[Finding]:
    found = []
    for game in games:
        white, black = game.sides[0].name, game.sides[1].name
        is_played = game.results and game.results[0].kind is Kind.PLAYED
        if is_played and (white in _LEFT_OUT) != (black in _LEFT_OUT):
            name = black if white in _LEFT_OUT else white
            found.append(
                Finding.warning(
                    Code.NO_OPPONENT,
                    Phrase(
                        "{name} has no opponent here. If it was no bye, add the name.", name=name
                    ),
                    game.place,
                )
            )
    texts = {game.text for game in games} - hints.marks.keys()
    if doubles := {text for text in texts if re.fullmatch(r"2\D+0|0\D+2", text)}:
        first = next(game for game in games if game.text in doubles)
        found.append(
            Finding.warning(
                Code.TWO_NIL,
                Phrase(
                    "{cell:quoted} is taken as one game. If each row is the sum of two games, use "
                    "{@notation:sums}.",
                    cell=first.text,
                ),
                first.place,
            )
        )
    return found
