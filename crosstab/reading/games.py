"""A draft from games that name their two players, as lists of games and PGN files do."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from crosstab import limits, names, values, words
from crosstab.model import UNREADABLE, Claim, Column, Draft, Finding, Kind, Result, Role, Shape
from crosstab.reading import notations
from crosstab.reading.roles import is_rating

Spot = tuple[int, int]
Sides = Literal["colours", "opponent", "unsaid"]  # what a file calls the two players
_NOBODY = {
    "",
    "?",
    "-",
    "bye",
    "spielfrei",
    "exempt",
    "vrij",
    "freilos",
    "libre",
    "---",
    "not paired",
}
_COLOURS = ("white", "black")


@dataclass
class Side:
    name: str
    details: dict[Role, tuple[str, Spot]] = field(default_factory=dict)


@dataclass
class Game:
    sides: tuple[Side, Side]
    results: tuple[Result, ...] | None  # white's and black's; None if unreadable
    text: str
    spot: Spot
    round: str = ""


def is_nobody(name: str) -> bool:
    return names.fold(name).strip("(). ") in _NOBODY


def is_dummy(name: str) -> bool:
    """A row named "Bye" evens out the field."""
    return bool(name.strip("?- ")) and is_nobody(name)


def everyone_plays_once(games: list[Game]) -> bool:
    players = [names.key(s.name) for game in games for s in game.sides if not is_nobody(s.name)]
    return len(players) == len(set(players))


class _Players:
    """Everyone who is named, told apart by FIDE ID and else by name."""

    def __init__(self, locate: Callable[[Spot], str]) -> None:
        self.sides: list[Side] = []
        self.findings: list[Finding] = []
        self._locate = locate
        self._by_name: dict[tuple[str, ...], list[int]] = {}
        self._by_id: dict[str, int] = {}
        self._changed: set[int] = set()

    def _id(self, side: Side) -> str:
        text = side.details.get(Role.FIDE_ID, ("",))[0]
        return "" if values.is_blank(text) else text

    def find(self, side: Side) -> int:
        own = self._id(side)
        namesakes = self._by_name.setdefault(names.key(side.name), [])
        fitting = (at for at in namesakes if not own or not self._id(self.sides[at]))
        player = self._by_id.get(own, next(fitting, len(self.sides)))
        if player == len(self.sides):
            limits.check(player + 1, limits.PLAYERS, "players")
            self.sides.append(Side(side.name))
            namesakes.append(player)
        if own:
            self._by_id[own] = player
        for role, (text, spot) in side.details.items():
            if text and (role not in (Role.RATING, Role.FIDE_ID) or not values.is_blank(text)):
                first = self.sides[player].details.setdefault(role, (text, spot))[0]
                if role is Role.RATING and first != text and player not in self._changed:
                    self._note_change(player, first, text, spot)
        return player

    def _note_change(self, player: int, first: str, text: str, spot: Spot) -> None:
        if not (is_rating(first) and is_rating(text)) or values.rating(first) != values.rating(
            text
        ):
            self._changed.add(player)
            message = (
                f"{self.sides[player].name} is rated {text} here; the first, {first}, is used."
            )
            self.findings.append(Finding("warning", "rating-changes", self._locate(spot), message))

    def columns(self) -> list[Column]:
        roles = dict.fromkeys(role for side in self.sides for role in side.details)
        return [self._column(role) for role in roles]

    def _column(self, role: Role) -> Column:
        cells = [side.details.get(role, ("", (0, 0))) for side in self.sides]
        header = role.replace("-", " ").capitalize().replace("Fide id", "FIDE ID")
        return Column(
            header, role, [text for text, _ in cells], lambda at: self._locate(cells[at][1])
        )

    def near_names(self) -> list[Finding]:
        near = names.NearNames(side.name for side in self.sides)
        by_name = {side.name: side for side in self.sides}
        return [
            Finding(
                "warning",
                "near-names",
                None,
                f"{words.quoted(side.name)} and {words.quoted(other)} are taken for two players. "
                "If they are one, spell the name the same way in every game.",
            )
            for side in self.sides
            for other in near.of(side.name)
            if side.name < other and not _differ(side, by_name[other])
        ]


def _differ(one: Side, other: Side) -> bool:
    """Whether FIDE IDs or ratings show two people."""
    shared = {Role.FIDE_ID, Role.RATING} & one.details.keys() & other.details.keys()
    return any(one.details[role][0] != other.details[role][0] for role in shared)


def without_dummies(draft: Draft) -> None:
    """Nobody plays a dummy, whatever the cells say."""
    dummies = {at for at, name in enumerate(draft.names) if is_dummy(name)}
    changed = False
    for at, claim in enumerate(draft.claims if dummies else ()):
        if claim.result.kind is Kind.PLAYED and dummies & {claim.player, claim.opponent}:
            draft.claims[at] = claim._replace(result=claim.result._replace(kind=Kind.FORFEIT))
            changed = True
    if changed:
        name = words.quoted(draft.names[min(dummies)])
        message = f"{name} is taken for no player, and results against it as forfeits."
        draft.findings.append(Finding("note", "dummy", None, message))


def draft(
    games: list[Game], locate: Callable[[Spot], str], layout: str, sides: Sides = "colours"
) -> Draft:
    limits.check(len(games), limits.GAMES, "games")
    players = _Players(locate)
    games, findings = _without_repeats(games, locate)
    pairs = [[None if is_nobody(s.name) else players.find(s) for s in g.sides] for g in games]
    own_side_only = sides == "opponent" and _is_told_twice(games, pairs)
    rounds = _rounds(games, [pair[:1] for pair in pairs] if own_side_only else pairs)
    met: Counter[object] = Counter()
    claims = []
    for at, (game, pair) in enumerate(zip(games, pairs, strict=True)):
        meeting = tuple(pair) if own_side_only else frozenset(pair)
        met[meeting] += 1
        slot = rounds[at] if rounds else met[meeting]
        for side, player in enumerate(pair[:1] if own_side_only else pair):
            if player is not None:
                result = _result(game, side, pair[1 - side] is not None)
                if sides == "opponent":
                    result = result._replace(colour="")
                claims.append(Claim(player, slot, pair[1 - side], result, game.text, game.spot))
    claims.sort(key=lambda claim: (claim.player, claim.slot if rounds else 0))
    found = [side.name for side in players.sides]
    numbers = list(range(1, len(found) + 1))
    made = Draft(
        Shape.GAMES, layout, found, numbers, players.columns(), claims, locate, bool(rounds)
    )
    made.findings = findings + players.findings + players.near_names() + _doubts(games, locate)
    return made


def _doubts(games: list[Game], locate: Callable[[Spot], str]) -> list[Finding]:
    found = [
        Finding("warning", "no-opponent", locate(game.spot), message)
        for game in games
        for side, other in (game.sides, game.sides[::-1])
        if other.name in ("", "?") and game.results and game.results[0].kind is Kind.PLAYED
        for message in [f"{side.name} has no opponent here. If it was no bye, add the name."]
    ]
    if double := next((g for g in games if re.fullmatch(r"2\D+0|0\D+2", g.text)), None):
        message = (
            f"{words.quoted(double.text)} is taken as one game. If it was two, give each a row."
        )
        found.append(Finding("warning", "two-nil", locate(double.spot), message))
    return found


def _is_told_twice(games: list[Game], pairs: list[list[int | None]]) -> bool:
    """Whether each game has a row from either player's side."""
    told = Counter(
        (game.round, pair[0], pair[1], game.results)
        for game, pair in zip(games, pairs, strict=True)
        if None not in pair
    )
    replies = Counter(
        {
            (round_, b, a, results and results[::-1]): n
            for (round_, a, b, results), n in told.items()
        }
    )
    return (told & replies).total() > 0.8 * told.total()


def _result(game: Game, side: int, has_opponent: bool) -> Result:
    result = game.results[side] if game.results else UNREADABLE
    if has_opponent:
        return result._replace(colour=_COLOURS[side])
    other = game.sides[1 - side].name
    if game.results and result.halves is not None:
        # A name left out beside a real result is a slip, not a bye.
        is_rated = not values.is_blank(game.sides[1 - side].details.get(Role.RATING, ("",))[0])
        is_slip = other in ("", "?") and (is_rated or game.results[1 - side].halves == 2)
        return UNREADABLE if is_slip else notations.without_opponent(result)
    return notations.for_rounds()[0].read(game.text or other) or notations.MEANINGS["not-paired"]


def _rounds(games: list[Game], pairs: list[list[int | None]]) -> list[int] | None:
    """Each game's round, if all have one and it means a round: in a match, 1.1 and 1.2 do not."""
    rounds = [values.place(game.round.partition(".")[0]) or 0 for game in games]
    seats = [(r, p) for r, pair in zip(rounds, pairs, strict=True) for p in pair if p is not None]
    if not all(rounds) or max(rounds) > limits.ROUNDS or len(set(seats)) < 0.9 * len(seats):
        return None
    # One game to each "round" is a numbering of the games, unless it is a match.
    is_numbering = len(set(rounds)) > 0.8 * len(games) and len({p for _, p in seats}) > 3
    return None if is_numbering and len(games) > 2 else rounds


def _without_repeats(
    games: list[Game], locate: Callable[[Spot], str]
) -> tuple[list[Game], list[Finding]]:
    keys = [(g.round, *(names.key(side.name) for side in g.sides), g.results) for g in games]
    if not all(game.round.strip("?-") for game in games) or len({key[0] for key in keys}) < 2:
        return games, []
    first: dict[object, Game] = {}
    findings = []
    for key, game in zip(keys, games, strict=True):
        if first.setdefault(key, game) is not game:
            white, black = (side.name for side in game.sides)
            message = (
                f"The game {white} – {black} of round {game.round} is listed twice; it counts once."
            )
            findings.append(Finding("warning", "game-twice", locate(game.spot), message))
    return list(first.values()), findings
