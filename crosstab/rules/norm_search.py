"""The verdict on a norm, with the games that may be ignored to reach it (B.01 1.4.1e and f)."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Literal, NamedTuple

from crosstab.rules import norms
from crosstab.rules.norms import Game, Setting, Test, Title
from crosstab.rules.performance import Performance

_MOST_TRIALS = 20_000  # every choice of up to 15 games; beyond that, the fewest ignored first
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
    tests = norms.tests(title, kept, setting)
    doubts = [test.doubt for test in tests if test.doubt]
    if any(test.passed is False and test.clause in norms.FEDERATION_CLAUSES for test in tests):
        doubts.append(_EXEMPTION)
    if ignored and setting.round_robin:
        doubts.append("sources differ on ignoring wins in a round robin")
    return Norm(title.name, norms.result(title, kept), tests, ignored, list(dict.fromkeys(doubts)))


def assess(title: Title, games: Sequence[Game], setting: Setting) -> Norm:
    """On all games if that makes the norm, or if no choice of them does better."""
    whole = trial(title, games, [], setting)
    if whole.status == "met":
        return whole
    trials = [whole]
    for kept in islice(_choices(games, setting), _MOST_TRIALS):
        if norms.reaches(title, norms.result(title, kept)):
            trials.append(trial(title, kept, [game for game in games if game not in kept], setting))
    standing = [norm for norm in trials if norm.status != "missed"]
    return min(
        standing, key=lambda n: (len(n.doubts), len(n.ignored), -n.result.tpr), default=whole
    )


def _choices(games: Sequence[Game], setting: Setting) -> Iterator[list[Game]]:
    """Without some wins, and in a Swiss without all games after some round."""
    fewest = norms.FEWEST_GAMES if setting.teams else norms.GAMES
    for left_out in range(1, len(games) - fewest + 1):
        for tail in range(1 if setting.round_robin else left_out + 1):
            head = games[: len(games) - tail]
            wins = sorted((game for game in head if game.halves == 2), key=lambda g: g.rating or 0)
            for dropped in combinations(wins, left_out - tail):
                yield [game for game in head if game not in dropped]
