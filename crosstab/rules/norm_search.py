"""The verdict on a norm, with the games that may be ignored to reach it (B.01 1.4.1e and f)."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Literal, NamedTuple

from crosstab.base.results import WIN
from crosstab.base.words import Phrase, Text
from crosstab.rules import norm_requirements, norms
from crosstab.rules.norm_requirements import FEDERATION_CLAUSES, NormTest
from crosstab.rules.norms import Circumstances, NormGame, Title
from crosstab.rules.performance import Performance
from crosstab.rules.rating import LOWEST

Status = Literal["met", "confirm", "missed"]
BEST_FIRST: tuple[Status, ...] = ("met", "confirm", "missed")
EXEMPTION = Phrase(
    "it needs an exemption from the tests of federations, as a national championship or a zonal has"
)
_MOST_TRIALS = 1_000  # every choice of up to 12 games; beyond that, the weakest wins first


class Norm(NamedTuple):
    title: str
    result: Performance
    tests: list[NormTest]
    kept: Sequence[NormGame]
    ignored: list[NormGame]
    doubts: list[Text]  # what an arbiter has to confirm
    forfeited: NormGame | None = None  # a last round that is kept as a loss, by 1.4.2c
    uncounted: Sequence[NormGame] = ()  # played, but left out by 1.4.2a or b

    @property
    def failed(self) -> list[str]:
        return [test.clause for test in self.tests if test.passed is False]

    @property
    def status(self) -> Status:
        if any(clause not in FEDERATION_CLAUSES for clause in self.failed):
            return "missed"
        return "confirm" if self.doubts else "met"

    def doubting(self, *doubts: Text) -> "Norm":
        return self._replace(doubts=[*self.doubts, *doubts])


def assess(title: Title, games: Sequence[NormGame], setting: Circumstances) -> Norm:
    """A game of under one move is not rated, and the rules do not say whether it counts here."""
    with_all = _with_last_round(title, games, setting)
    rated = [game for game in games if game.rated]
    if len(rated) in (0, len(games)):
        return with_all
    without = _with_last_round(title, rated, setting)
    if with_all.status == without.status:
        return with_all
    if BEST_FIRST.index(with_all.status) < BEST_FIRST.index(without.status):
        return with_all.doubting(Phrase("it needs a game that the file marks as not rated"))
    without = without._replace(ignored=[game for game in games if game not in without.kept])
    return without.doubting(Phrase("a game that the file marks as not rated must be left out"))


def _with_last_round(title: Title, games: Sequence[NormGame], setting: Circumstances) -> Norm:
    """1.4.2c: a forfeit does not cost the norm of one who needed the game and could lose it."""
    played = _best_choice(title, games, setting)
    if not setting.forfeited or len(games) >= norms.GAMES or played.status == "met":
        return played
    as_loss = _trial(title, [*games, setting.forfeited], [], setting)
    if as_loss.status == "missed":
        return played
    if played.status == "missed" or len(as_loss.doubts) < len(played.doubts):
        return as_loss._replace(forfeited=setting.forfeited)
    return played


def _trial(
    title: Title, kept: Sequence[NormGame], ignored: list[NormGame], setting: Circumstances
) -> Norm:
    tests = norm_requirements.tests(title, kept, setting, bool(ignored))
    doubts = [test.doubt for test in tests if test.doubt]
    if any(test.passed is False and test.clause in FEDERATION_CLAUSES for test in tests):
        doubts.append(EXEMPTION)
    if ignored and setting.round_robin:
        doubts.append(Phrase("sources differ on ignoring wins in a round robin"))
    each_once = list(dict.fromkeys(doubts))
    return Norm(title.name, norms.result(title, kept), tests, kept, ignored, each_once)


def _best_choice(title: Title, games: Sequence[NormGame], setting: Circumstances) -> Norm:
    """On all games, unless a choice of them leaves fewer doubts: then the one with the best Rp."""
    whole = _trial(title, games, [], setting)
    if whole.status == "met" or not _could_help(title, games, setting):
        return whole
    trials, budget = [whole], _MOST_TRIALS
    for head, wins, dropped in _ways(games, setting):
        # The first choice drops the weakest. If that falls short, so do all the others.
        for choice in islice(combinations(wins, dropped), max(1, budget)):
            budget -= 1
            kept = [game for game in head if game not in choice]
            if norms.reaches(title, norms.result(title, kept)):
                trials.append(_trial(title, kept, [g for g in games if g not in kept], setting))
            elif list(choice) == wins[:dropped]:
                break
    standing = [norm for norm in trials if norm.status != "missed"]
    return min(
        standing, key=lambda n: (len(n.doubts), bool(n.ignored), -n.result.tpr), default=whole
    )


def _could_help(title: Title, games: Sequence[NormGame], setting: Circumstances) -> bool:
    """Ignoring games brings no titled opponents."""
    masters = sum(game.title in title.required for game in games)
    return not setting.titles_shown or masters >= norms.REQUIRED_AT_LEAST


def _ways(
    games: Sequence[NormGame], setting: Circumstances
) -> Iterator[tuple[Sequence[NormGame], list[NormGame], int]]:
    """The games up to some round, their wins from the weakest up, and how many of those to drop."""
    fewest = norms.GAMES if setting.free_point is False else norms.GAMES - 1
    fewest = norms.FEWEST_GAMES if setting.teams else fewest
    may_stop = setting.in_order and not setting.round_robin
    for left_out in range(1, len(games) - fewest + 1):
        for tail in range(left_out + 1 if may_stop else 1):
            head = games[: len(games) - tail]
            wins = [game for game in head if game.halves == WIN]
            yield head, sorted(wins, key=lambda game: game.rating or LOWEST), left_out - tail
