"""How an event is known again in another file, whatever the layout.

Only numbers are hashed, since a text's hash differs from one process to the next.
"""

from array import array
from collections.abc import Iterable, Sequence
from zlib import crc32

from msgspec import Struct

from crosstab.base import names
from crosstab.base.results import DRAW, WIN, Kind
from crosstab.event.model import Event

# So many games do not come out alike in two events by chance.
_OPENING_GAMES, _RATED_GAMES = 4, 10


class Fingerprint(Struct, frozen=True):
    """An event as a few numbers, which a copy of it has too."""

    results: int  # how many games and forfeits it has
    games: Sequence[int]  # a number for each game, made of the two names and the result; sorted
    pairings: int  # of who played whom
    opening: int | None  # of the first round with its results
    signs: list[int]  # those that seldom mislead: of the name with the date, of the games by rating

    @property
    def likenesses(self) -> list[int]:
        """The numbers that two events are unlikely to share unless they are one."""
        return [*self.signs, self.opening] if self.opening else self.signs


def fingerprint(event: Event) -> Fingerprint:
    """The fingerprint of one event or section."""
    keys = [_number(*names.key(player.name)) for player in event.players]
    ratings = [player.rating for player in event.players]
    games, pairs, opening, by_ratings, forfeits = [], [], [], set(), 0
    for player, key, own in zip(event.players, keys, ratings, strict=True):
        for game in player.rounds:
            if (opponent := game.opponent) is None or keys[opponent] < key:  # from one side only
                continue
            if game.kind is not Kind.PLAYED:
                forfeits += game.kind is Kind.FORFEIT
                continue
            halves = game.halves or 0
            pairs.append(pair := hash((key, keys[opponent])))
            games.append(hash((pair, halves)))
            if game.round == 1 and event.has_rounds:
                opening.append(games[-1])
            if own and (theirs := ratings[opponent]):
                is_lower = own < theirs or (own == theirs and halves < DRAW)
                by_ratings.add((own, theirs, halves) if is_lower else (theirs, own, WIN - halves))
    signs = [_of_all(map(hash, by_ratings))] if len(by_ratings) >= _RATED_GAMES else []
    if event.facts.start:
        signs.append(hash((_number(event.name), event.facts.start.toordinal())))
    return Fingerprint(
        len(games) + forfeits,
        array("q", sorted(games)),
        _of_all(pairs or [_number(str(event.file.checksum), event.name)]),
        _of_all(opening) if len(opening) >= _OPENING_GAMES else None,
        signs,
    )


def _number(*words: str) -> int:
    return crc32(" ".join(words).encode(errors="backslashreplace"))


def _of_all(hashes: Iterable[int]) -> int:
    return hash(tuple(sorted(hashes)))
