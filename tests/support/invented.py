"""Believable invented events, with their true games. The same seed gives the same event.

Nothing here uses crosstab, so tests can take these games as the truth. `layouts` lays an event
out as programs do, and `containers` saves a table as a file.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from random import Random
from typing import NamedTuple

_WOMEN = "Ada Brita Carla Dagny Edda Freja Greta Hedda Ines Jutta Kaja Liv Mirte Noémi Oda Zoë"
_MEN = "Anton Björn Casper Dario Emil Fabian Goran Henk Ivo Jonas Kuno Lasse Matteo Nils Otto René"
_STEMS = (
    "Alder Amber Birk Bram Brück Cald Carn Dal Dorn Eik Elm Falk Fenn Gald Grön Hart Hazel Holl "
    "Ives Jarn Kest Korv Lark Lind Marl Mor Nettel Nord Orm Pell Quen Rav Rook Sand Skar Tarn "
    "Thorn Ull Vest Wick"
)
_ENDINGS = "by berg beck dal ford gard ham holm ley lund mark mont quist rud stad ton vik well"
_CLUBS = ["Harbour Rooks", "Northgate", "Old Mill", "Riverside", "Two Bishops", "University"]
_FEDERATIONS = ["NOR"] * 8 + ["SWE", "SWE", "DEN", "GER", "GER", "NED", "ENG", "POL", "IND", "ESP"]
_TITLES = {
    "m": [(2490, "GM"), (2390, "IM"), (2290, "FM"), (2220, "CM")],
    "w": [(2490, "GM"), (2300, "WGM"), (2200, "WIM"), (2100, "WFM")],
}
_LOOKAHEAD = 12


@dataclass(frozen=True)
class Player:
    name: str  # "Last, First"
    rating: int | None
    strength: int  # what decides their games
    title: str = ""
    federation: str = "NOR"
    sex: str = "m"
    born: int = 1990
    club: str = ""
    fide_id: int | None = None


class Entry(NamedTuple):
    """A player's round. `kind` is spelt as in crosstab's table of games."""

    kind: str  # played, forfeit, unfinished, bye, allocated bye, not paired
    halves: int | None = 0
    opponent: int | None = None  # an index in `players`
    colour: str = ""  # w or b


NOT_PAIRED = Entry("not paired")


@dataclass
class Tournament:
    """`players` are in the order of their starting numbers, and `rows` has each one's rounds."""

    name: str
    start: date
    players: list[Player]
    rows: list[list[Entry]] = field(default_factory=list)
    is_round_robin: bool = False

    @property
    def rounds(self) -> int:
        return len(self.rows[0])

    def points(self, player: int) -> float:
        return sum(entry.halves or 0 for entry in self.rows[player]) / 2

    def played(self, player: int) -> list[Entry]:
        return [entry for entry in self.rows[player] if entry.kind == "played"]

    def buchholz(self) -> list[float]:
        points = [self.points(player) for player in range(len(self.players))]
        return [sum(points[e.opponent] for e in row if e.opponent is not None) for row in self.rows]

    def ranking(self) -> list[int]:
        """The players from first to last: by points, Buchholz and starting number."""
        buchholz = self.buchholz()
        return sorted(range(len(self.players)), key=lambda p: (-self.points(p), -buchholz[p]))


def people(count: int, seed: int = 0, unrated: float = 0.08, mean: int = 1900) -> list[Player]:
    """Players with different names; `unrated` is the share without a rating."""
    random = Random(f"people {seed}")
    firsts = {"w": _WOMEN.split(), "m": _MEN.split()}
    stems, endings = _STEMS.split(), _ENDINGS.split()
    found: dict[str, Player] = {}
    while len(found) < count:
        sex = "w" if random.random() < 0.22 else "m"
        last = random.choice(stems) + random.choice(endings)
        if len(found) > 5000:
            last += "-" + random.choice(stems)
        name = f"{last}, {random.choice(firsts[sex])}"
        level = round(random.gauss(mean, 270))
        rating = None if random.random() < unrated else min(2780, max(1401 + level % 90, level))
        found[name] = found.get(name) or Player(
            name,
            rating,
            strength=round(random.gauss(rating or 1500, 70)),
            title=next((title for least, title in _TITLES[sex] if (rating or 0) >= least), ""),
            federation=random.choice(_FEDERATIONS),
            sex=sex,
            born=2016 - min(75, round(random.expovariate(1 / 24))),
            club=random.choice(_CLUBS),
            fide_id=990_000_000 + seed % 90 * 100_000 + len(found) if rating else None,
        )
    return list(found.values())


def _seeded(players: int | Sequence[Player], seed: int, unrated: float) -> list[Player]:
    field_ = people(players, seed, unrated) if isinstance(players, int) else players
    return sorted(field_, key=lambda player: (-(player.rating or 0), player.name))


def game(
    event: Tournament, white: int, black: int, random: Random, forfeits: float, unfinished: bool
) -> tuple[Entry, Entry]:
    if unfinished:
        return Entry("unfinished", None, black, "w"), Entry("unfinished", None, white, "b")
    if random.random() < forfeits:
        kind, halves = "forfeit", random.choice((0, 2))
    else:
        gap = event.players[black].strength - event.players[white].strength - 30
        expected = 1 / (1 + 10 ** (gap / 400))
        draw, luck = 0.6 * min(expected, 1 - expected), random.random()
        kind, halves = "played", (luck < expected - draw / 2) + (luck < expected + draw / 2)
    return Entry(kind, halves, black, "w"), Entry(kind, 2 - halves, white, "b")


def _pairs(order: list[int], scores: list[int], met: list[set[int]]) -> list[tuple[int, int]]:
    """Each score group's upper half meets its lower half; whoever is left floats down."""
    pairs: list[tuple[int, int]] = []
    floaters: list[int] = []
    for _, members in groupby(order, key=scores.__getitem__):
        group = floaters + list(members)
        upper, lower = group[: len(group) // 2], group[len(group) // 2 :][::-1]
        floaters = []
        for player in upper:
            other = next((o for o in lower[-_LOOKAHEAD:][::-1] if o not in met[player]), None)
            if other is None:
                floaters.append(player)
            else:
                del lower[lower.index(other, max(0, len(lower) - _LOOKAHEAD))]
                pairs.append((player, other))
        floaters += lower[::-1]
    for one, other in zip(floaters[0::2], floaters[1::2], strict=True):
        _squeeze_in(pairs, one, other, met)
    return pairs


def _squeeze_in(pairs: list[tuple[int, int]], one: int, other: int, met: list[set[int]]) -> None:
    """Two who have met swap opponents with the lowest board that allows it, or else sit out."""
    if other not in met[one]:
        pairs.append((one, other))
        return
    for board in reversed(range(len(pairs))):
        for first, second in (pairs[board], pairs[board][::-1]):
            if first not in met[one] and second not in met[other]:
                pairs[board] = first, one
                pairs.append((second, other))
                return


def swiss(
    players: int | Sequence[Player] = 60,
    rounds: int = 7,
    seed: int = 0,
    *,
    unrated: float = 0.08,
    byes: float = 0.02,
    forfeits: float = 0.02,
    withdrawals: float = 0.01,
    unfinished: float = 0,
    name: str = "Harbour Open",
    start: date = date(2025, 7, 12),
) -> Tournament:
    """The shares are chances in each round; `unfinished` is for the last round's games."""
    random = Random(f"swiss {seed}")
    event = Tournament(name, start, _seeded(players, seed, unrated))
    everyone = range(len(event.players))
    event.rows = [[NOT_PAIRED] * rounds for _ in everyone]
    scores, whites = [0 for _ in everyone], [0 for _ in everyone]
    met: list[set[int]] = [set() for _ in everyone]
    staying, had_bye = list(everyone), set[int]()
    for round_ in range(rounds):
        is_last = round_ == rounds - 1
        staying = [p for p in staying if round_ < 2 or random.random() >= withdrawals]
        resting = {p for p in staying if not is_last and random.random() < byes}
        entries = dict.fromkeys(resting, Entry("bye", 1))
        order = sorted((p for p in staying if p not in resting), key=lambda p: -scores[p])
        if len(order) % 2:
            odd = next((p for p in reversed(order) if p not in had_bye), order[-1])
            order.remove(odd)
            had_bye.add(odd)
            entries[odd] = Entry("allocated bye", 2)
        for board, pair in enumerate(_pairs(order, scores, met)):
            white, black = sorted(pair[:: -1 if board % 2 else 1], key=whites.__getitem__)
            is_open = is_last and random.random() < unfinished
            entries[white], entries[black] = game(event, white, black, random, forfeits, is_open)
            met[white].add(black)
            met[black].add(white)
            whites[white] += 1
            whites[black] -= 1
        for player, entry in entries.items():
            event.rows[player][round_] = entry
            scores[player] += entry.halves or 0
    return event


def round_robin(
    players: int | Sequence[Player] = 6,
    cycles: int = 1,
    seed: int = 0,
    *,
    unrated: float = 0,
    forfeits: float = 0,
    unfinished: float = 0,
    name: str = "Club Championship",
    start: date = date(2025, 3, 4),
) -> Tournament:
    random = Random(f"round robin {seed}")
    event = Tournament(name, start, _seeded(players, seed, unrated), is_round_robin=True)
    count = len(event.players)
    circle = count - 1 + count % 2  # one seat stays put; with an odd count it is empty
    event.rows = [[NOT_PAIRED] * (circle * cycles) for _ in range(count)]
    for round_ in range(circle * cycles):
        cycle, turn = divmod(round_, circle)
        pairs = [((turn + n) % circle, (turn - n) % circle) for n in range(1, circle // 2 + 1)]
        for board, pair in enumerate([(turn, circle), *pairs]):
            if max(pair) < count:
                white, black = pair[:: -1 if ((board or turn) + cycle) % 2 else 1]
                is_open = round_ == circle * cycles - 1 and random.random() < unfinished
                sides = game(event, white, black, random, forfeits, is_open)
                event.rows[white][round_], event.rows[black][round_] = sides
    return event
