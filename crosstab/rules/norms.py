"""What a title norm asks for (B.01 1.4), and the performance that counts for it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from crosstab.rules import performance
from crosstab.rules.performance import Performance
from crosstab.rules.rating import LOWEST

GAMES = 9
FEWEST_GAMES = 7  # in world and continental team events
PERCENT = 35
MINUTES = 120  # 1.1.3: for each player, if the game lasts 60 moves
REQUIRED_AT_LEAST = 3  # games against holders of a required title
HOLDERS = ("GM", "IM", "FM", "WGM", "WIM", "WFM")
MASTERS = ("GM", "IM", "WGM", "WIM")
FIDE_FLAG = "FID"  # such an opponent counts, but brings no federation
OUTSIDE_FIDE = "NON"  # 1.4.2a: such an opponent does not count


class Title(NamedTuple):
    name: str
    rp: int
    ra: int
    floor: int
    required: tuple[str, ...]  # its own holders, and those of any higher title
    clause: str  # that asks for those

    @property
    def for_women(self) -> bool:
        return self.name.startswith("W")


TITLES = (
    Title("GM", 2600, 2380, 2200, MASTERS[:1], "1.4.5b"),
    Title("IM", 2450, 2230, 2050, MASTERS[:2], "1.4.5c"),
    Title("WGM", 2400, 2180, 2000, MASTERS[:3], "1.4.5d"),
    Title("WIM", 2250, 2030, 1850, MASTERS, "1.4.5e"),
)
BY_NAME = {title.name: title for title in TITLES}


class NormGame(NamedTuple):
    round: int
    opponent: int  # any number that tells the opponents apart
    rating: int | None
    title: str | None
    federation: str | None
    halves: int
    rated: bool = True  # false for a game of under one move


class Circumstances(NamedTuple):
    """What the tests need to know besides the games."""

    federation: str | None = None  # the player's own
    round_robin: bool = False
    double: bool = False
    teams: bool = False
    titles_shown: bool = True
    exempt: bool = False  # from the tests of federations, by 1.4.3d
    free_point: bool | None = False  # a forfeit win or an allocated bye; None: perhaps
    rounds: int = GAMES
    in_order: bool = True  # the games are in the order in which they were played
    forfeited: NormGame | None = None  # the last round, as a loss, if the opponent stayed away


def open_to(held: str | None, sex: str | None) -> list[Title]:
    """The titles that a player could seek."""
    higher = [title for title in TITLES if held not in title.required]
    return [title for title in higher if not (title.for_women and sex == "m")]


def counting(games: Sequence[NormGame], scoreless: Collection[int]) -> list[NormGame]:
    """1.4.2: not against those outside FIDE, nor a round robin's unrated who scored nothing."""
    return [g for g in games if g.federation != OUTSIDE_FIDE and g.opponent not in scoreless]


def floored(title: Title, ratings: Sequence[int | None]) -> list[int]:
    """1.4.6 and 1.4.7: unrated is 1400, and the lowest opponent alone is raised to the floor."""
    counted = [rating or LOWEST for rating in ratings]
    lowest = min(counted)
    counted[counted.index(lowest)] = max(lowest, title.floor)
    return counted


def result(title: Title, games: Sequence[NormGame]) -> Performance:
    ratings = floored(title, [game.rating for game in games])
    return performance.against(ratings, sum(game.halves for game in games))


def reaches(title: Title, found: Performance) -> bool:
    """1.4.8."""
    return found.tpr >= title.rp and found.ra >= title.ra and found.percent >= PERCENT


def halves_required(title: Title, found: Performance) -> int | None:
    """The least score that makes the norm against these opponents."""
    for halves in range(2 * found.games + 1):
        if reaches(title, performance.from_sums(found.games, halves, found.total)):
            return halves
    return None
