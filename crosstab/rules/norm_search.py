"""The verdict on a norm, with the games that may be ignored to reach it (B.01 1.4.1e and f)."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Literal, NamedTuple

from crosstab.rules import norms
from crosstab.rules.norms import Game, Setting, Test, Title
from crosstab.rules.performance import Performance
from crosstab.rules.rating import LOWEST

_MOST_TRIALS = 1_000  # every choice of up to 12 games; beyond that, the weakest wins first
_EXEMPTION = (
    "it needs an exemption from the tests of federations, as a national championship or a zonal has"
)


class Norm(NamedTuple):
    title: str
    result: Performance
    tests: list[Test]
    ignored: list[Game]
    doubts: list[str]  # what an arbiter has to confirm

    @property
    def failed(self) -> list[str]:
        return [test.clause for test in self.tests if test.passed is False]

    @property
    def status(self) -> Literal["met", "confirm", "missed"]:
        if set(self.failed) - set(norms.FEDERATION_CLAUSES):
            return "missed"
        return "confirm" if self.doubts else "met"


def trial(title: Title, kept: Sequence[Game], ignored: list[Game], setting: Setting) -> Norm:
    tests = norms.tests(title, kept, setting, bool(ignored))
    doubts = [test.doubt for test in tests if test.doubt]
    if any(test.passed is False and test.clause in norms.FEDERATION_CLAUSES for test in tests):
        doubts.append(_EXEMPTION)
    if ignored and setting.round_robin:
        doubts.append("sources differ on ignoring wins in a round robin")
    return Norm(title.name, norms.result(title, kept), tests, ignored, list(dict.fromkeys(doubts)))


def assess(title: Title, games: Sequence[Game], setting: Setting) -> Norm:
    """On all games, unless a choice of them leaves fewer doubts: then the one with the best Rp."""
    whole = trial(title, games, [], setting)
    if whole.status == "met" or not _could_help(title, games, setting):
        return whole
    trials, budget = [whole], _MOST_TRIALS
    for head, wins, dropped in _ways(games, setting):
        # The first choice drops the weakest. If that falls short, so do all the others.
        for choice in islice(combinations(wins, dropped), max(1, budget)):
            budget -= 1
            kept = [game for game in head if game not in choice]
            if norms.reaches(title, norms.result(title, kept)):
                trials.append(trial(title, kept, [g for g in games if g not in kept], setting))
            elif list(choice) == wins[:dropped]:
                break
    standing = [norm for norm in trials if norm.status != "missed"]
    return min(
        standing, key=lambda n: (len(n.doubts), bool(n.ignored), -n.result.tpr), default=whole
    )


def _could_help(title: Title, games: Sequence[Game], setting: Setting) -> bool:
    """Ignoring games brings no titled opponents."""
    return not setting.titles_shown or sum(game.title in title.required for game in games) >= 3


def _ways(
    games: Sequence[Game], setting: Setting
) -> Iterator[tuple[Sequence[Game], list[Game], int]]:
    """The games up to some round, their wins from the weakest up, and how many of those to drop."""
    fewest = norms.GAMES if setting.free_point is False else norms.GAMES - 1
    fewest = norms.FEWEST_GAMES if setting.teams else fewest
    may_stop = setting.in_order and not setting.round_robin
    for left_out in range(1, len(games) - fewest + 1):
        for tail in range(left_out + 1 if may_stop else 1):
            head = games[: len(games) - tail]
            wins = [game for game in head if game.halves == 2]
            yield head, sorted(wins, key=lambda game: game.rating or LOWEST), left_out - tail
