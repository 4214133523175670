"""The tests of a title norm (B.01 1.4) on one set of games."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from crosstab import words
from crosstab.rules import performance
from crosstab.rules.performance import Performance
from crosstab.rules.rating import LOWEST

GAMES = 9
FEWEST_GAMES = 7  # in world and continental team events
PERCENT = 35
HOLDERS = frozenset(["GM", "IM", "FM", "WGM", "WIM", "WFM"])
NO_FEDERATION = "FID"
FEDERATION_CLAUSES = ("1.4.3", "1.4.4 own", "1.4.4 one")


class Title(NamedTuple):
    name: str
    rp: int
    ra: int
    floor: int
    required: tuple[str, ...]  # its own holders, and those of any higher title

    @property
    def for_women(self) -> bool:
        return self.name.startswith("W")


TITLES = (
    Title("GM", 2600, 2380, 2200, ("GM",)),
    Title("IM", 2450, 2230, 2050, ("GM", "IM")),
    Title("WGM", 2400, 2180, 2000, ("GM", "IM", "WGM")),
    Title("WIM", 2250, 2030, 1850, ("GM", "IM", "WGM", "WIM")),
)


class Game(NamedTuple):
    round: int
    opponent: int  # any number that tells the opponents apart
    rating: int | None
    title: str | None
    federation: str | None
    halves: int


class Setting(NamedTuple):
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


class Test(NamedTuple):
    clause: str
    what: str
    figure: str
    needed: str
    passed: bool | None  # None: the file does not settle it
    doubt: str = ""


def floored(title: Title, ratings: Sequence[int | None]) -> list[int]:
    """1.4.6 and 1.4.7: unrated is 1400, and the lowest opponent alone is raised to the floor."""
    lowest, *others = sorted(rating or LOWEST for rating in ratings)
    return [max(lowest, title.floor), *others]


def result(title: Title, games: Sequence[Game]) -> Performance:
    ratings = floored(title, [game.rating for game in games])
    return performance.of(ratings, sum(game.halves for game in games))


def reaches(title: Title, found: Performance) -> bool:
    """1.4.8."""
    return found.tpr >= title.rp and found.ra >= title.ra and found.percent >= PERCENT


def tests(title: Title, games: Sequence[Game], setting: Setting, ignoring: bool) -> list[Test]:
    return [
        _enough_games(len(games), setting, ignoring),
        *_results(title, games, setting),
        *_titles(title, games, setting),
        *_federations(games, setting),
    ]


def _enough_games(games: int, setting: Setting, ignoring: bool) -> Test:
    test = Test("1.4.1", "Games", str(games), f"at least {GAMES}", games >= GAMES)
    as_nine_rounds = setting.rounds == GAMES or ignoring
    if games == GAMES - 1 and setting.free_point is not False and as_nine_rounds:
        test = test._replace(needed="8, with a forfeit win or an allocated bye", passed=True)
        if ignoring:
            doubt = "sources differ on ignoring games to leave 8 and a forfeit win or allocated bye"
            return test._replace(passed=None, doubt=doubt)
        if setting.free_point is None:
            return test._replace(
                passed=None, doubt="the bye must have been allocated by the pairing"
            )
        if setting.round_robin:
            return test._replace(passed=None, doubt="sources differ on 8 games in a round robin")
    elif FEWEST_GAMES <= games < GAMES and setting.teams:
        doubt = "fewer than 9 games do only in world and continental team events"
        return test._replace(passed=None, doubt=doubt)
    return test


def _results(title: Title, games: Sequence[Game], setting: Setting) -> list[Test]:
    found = lenient = result(title, games)
    if setting.double:  # the lowest opponent was met twice, and may be raised both times
        lowest = min(games, key=lambda game: game.rating or LOWEST)
        raised = max(lowest.rating or LOWEST, title.floor)
        both = [raised if g.opponent == lowest.opponent else g.rating or LOWEST for g in games]
        lenient = performance.of(both, found.halves)

    def at_least(clause: str, what: str, figure: int, at_best: int, needed: int) -> Test:
        test = Test(clause, what, str(figure), f"at least {needed}", figure >= needed)
        if figure < needed <= at_best:
            doubt = "the floor must apply to both games against the lowest opponent"
            return test._replace(passed=None, doubt=doubt)
        return test

    score = f"{found.percent}% ({words.score(found.score)}/{found.games})"
    return [
        at_least("1.4.8", "Performance", found.tpr, lenient.tpr, title.rp),
        at_least("1.4.8a", "Opponents' average", found.ra, lenient.ra, title.ra),
        Test("1.4.8b", "Score", score, f"at least {PERCENT}%", found.percent >= PERCENT),
    ]


def _titles(title: Title, games: Sequence[Game], setting: Setting) -> list[Test]:
    holders = sum(game.title in HOLDERS for game in games)
    required = sum(game.title in title.required for game in games)
    half, third = -(-len(games) // 2), max(3, -(-len(games) // 3))
    which = f"Opponents who are {words.listed(title.required, last='or')}"
    found = [
        Test("1.4.5a", "Titled opponents", str(holders), f"at least {half}", holders >= half),
        Test("1.4.5b", which, str(required), f"at least {third}", required >= third),
    ]
    if setting.double:
        opponents = len({game.opponent for game in games})
        found[1] = found[1]._replace(needed=f"at least {half}, each game counted")
        if third <= required < half:
            doubt = "sources differ on the count of titles in a double round robin"
            found[1] = found[1]._replace(passed=None, doubt=doubt)
        found.append(
            Test("1.4.5c", "Different opponents", str(opponents), "at least 5", opponents >= 5)
        )
    if not setting.titles_shown:
        doubt = "the file shows no titles"
        found[:2] = [t._replace(figure="not shown", passed=None, doubt=doubt) for t in found[:2]]
    return found


def _federations(games: Sequence[Game], setting: Setting) -> list[Test]:
    met = Counter(game.federation for game in games)
    unknown = met.pop(None, 0) if setting.federation else len(games)
    del met[NO_FEDERATION], met[None]
    others = len(met.keys() - {setting.federation})
    own, most = met[setting.federation], max(met.values(), default=0)
    own_limit, limit = 3 * len(games) // 5, 2 * len(games) // 3

    def test(clause: str, what: str, figure: int, needed: str, surely: bool, maybe: bool) -> Test:
        if surely:
            return Test(clause, what, str(figure), needed, True)
        if setting.exempt:
            return Test(clause, what, str(figure), "exempt as a large international Swiss", True)
        if maybe:
            return Test(clause, what, "not shown", needed, None, "the file lacks federations")
        return Test(clause, what, str(figure), needed, False)

    return [
        test("1.4.3", "Other federations met", others, "at least 2",
             others >= 2 + (not setting.federation), others + unknown >= 2),
        test("1.4.4 own", "Opponents of the player's federation", own, f"at most {own_limit}",
             own + unknown <= own_limit, own <= own_limit),
        test("1.4.4 one", "Opponents of any one federation", most, f"at most {limit}",
             most + unknown <= limit, most <= limit),
    ]  # fmt: skip
