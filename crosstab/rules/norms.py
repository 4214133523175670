"""Title norms (B.01 1.4): what each asks for, its tests, and the verdict.

The verdict tries the games that may be ignored to reach a norm (1.4.1e and f).
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, islice
from typing import Literal, NamedTuple

from crosstab.base.results import WIN
from crosstab.base.words import Phrase, Text
from crosstab.rules import performance
from crosstab.rules.performance import Performance
from crosstab.rules.rating import LOWEST

GAMES = 9
FEWEST_GAMES = 7  # in world and continental team events
PERCENT = 35
MINUTES = 120  # 1.1.3: for each player, if the game lasts 60 moves
APPROVED_MINUTES, APPROVED_FROM = 75, 2026  # 45+30, where FIDE has approved the event
REQUIRED_AT_LEAST = 3  # games against holders of a required title
HOLDERS = ("GM", "IM", "FM", "WGM", "WIM", "WFM")
MASTERS = ("GM", "IM", "WGM", "WIM")
FIDE_FLAG = "FID"  # such an opponent counts, but brings no federation
OUTSIDE_FIDE = "NON"  # 1.4.2a: such an opponent does not count
FEDERATION_CLAUSES = ("1.4.3", "1.4.4 own", "1.4.4 one")
_OTHER_FEDERATIONS = 2
_DOUBLE_OPPONENTS = 5  # a double round robin needs six players
EXEMPT = Phrase("exempt as a large international Swiss")
_NOT_SHOWN = Phrase("not shown")
_FLOOR_TWICE = Phrase("the floor must apply to both games against the lowest opponent")
_NO_TITLES = Phrase("the file shows no titles")
_NO_FEDERATIONS = Phrase("the file lacks federations")
Status = Literal["met", "confirm", "missed"]
BEST_FIRST: tuple[Status, ...] = ("met", "confirm", "missed")
EXEMPTION = Phrase(
    "it needs an exemption from the tests of federations, as a national championship or a zonal has"
)
_MOST_TRIALS = 1_000  # every choice of up to 12 games; beyond that, the weakest wins first


class Title(NamedTuple):
    """A title, with the performance, average and opponents that its norm asks for."""

    name: str
    rp: int
    ra: int
    floor: int
    required: tuple[str, ...]  # its own holders, and those of any higher title
    clause: str  # that asks for those

    @property
    def for_women(self) -> bool:
        """Whether only women can hold it."""
        return self.name.startswith("W")


TITLES = (
    Title("GM", 2600, 2380, 2200, MASTERS[:1], "1.4.5b"),
    Title("IM", 2450, 2230, 2050, MASTERS[:2], "1.4.5c"),
    Title("WGM", 2400, 2180, 2000, MASTERS[:3], "1.4.5d"),
    Title("WIM", 2250, 2030, 1850, MASTERS, "1.4.5e"),
)
BY_NAME = {title.name: title for title in TITLES}


class NormGame(NamedTuple):
    """A game over the board, with what a norm needs to know of the opponent."""

    round: int
    opponent: int  # any number that tells the opponents apart
    rating: int | None
    title: str | None
    federation: str | None
    halves: int
    rated: bool = True  # false for a game of under one move
    adjudicated: bool = False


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
    """The games that count (1.4.2).

    Adjudicated games do not, nor those against players outside FIDE, nor in a round robin those
    against the `scoreless`: the unrated who scored nothing.
    """
    of_members = (game for game in games if game.federation != OUTSIDE_FIDE)
    return [game for game in of_members if not game.adjudicated and game.opponent not in scoreless]


def floored(title: Title, ratings: Sequence[int | None]) -> list[int]:
    """The ratings as they count (1.4.6, 1.4.7): unrated is 1400; the lowest gets the floor."""
    counted = [rating or LOWEST for rating in ratings]
    lowest = min(counted)
    counted[counted.index(lowest)] = max(lowest, title.floor)
    return counted


def result(title: Title, games: Sequence[NormGame]) -> Performance:
    """The performance that counts for a title's norm."""
    ratings = floored(title, [game.rating for game in games])
    return performance.against(ratings, sum(game.halves for game in games))


def reaches(title: Title, found: Performance) -> bool:
    """Whether the performance, the opponents' average and the score are enough (1.4.8)."""
    return found.tpr >= title.rp and found.ra >= title.ra and found.percent >= PERCENT


def halves_required(title: Title, found: Performance) -> int | None:
    """The least score that makes the norm against these opponents."""
    for halves in range(2 * found.games + 1):
        if reaches(title, performance.from_sums(found.games, halves, found.total)):
            return halves
    return None


class NormTest(NamedTuple):
    """One requirement of a norm, with the player's figure and whether it is met."""

    clause: str
    what: Text
    figure: Text
    needed: Text
    passed: bool | None  # None: the file does not settle it
    lack: Text  # what is wrong, if it failed
    doubt: Text = ""

    def in_doubt(self, doubt: Text) -> "NormTest":
        """The same test as one that an arbiter has to confirm, for this reason."""
        return self._replace(passed=None, doubt=doubt)


def requirements(
    title: Title, games: Sequence[NormGame], circumstances: Circumstances, ignoring: bool
) -> list[NormTest]:
    """Every test of a norm on these games. `ignoring` says that others were left out."""
    return [
        _enough_games(len(games), circumstances, ignoring),
        *_results(title, games, circumstances),
        *_titles(title, games, circumstances),
        *_federations(games, circumstances),
    ]


def _at_least(clause: str, what: Text, figure: int, needed: int, lack: Phrase) -> NormTest:
    at_least = Phrase("at least {n}", n=needed)
    return NormTest(clause, what, str(figure), at_least, figure >= needed, lack)


def _enough_games(games: int, circumstances: Circumstances, ignoring: bool) -> NormTest:
    lack = Phrase("too few games ({n} of {needed})", n=games, needed=GAMES)
    test = _at_least("1.4.1", Phrase("Games"), games, GAMES, lack)
    as_nine_rounds = circumstances.rounds == GAMES or ignoring
    if games == GAMES - 1 and circumstances.free_point is not False and as_nine_rounds:
        eight = Phrase("8, with a forfeit win or an allocated bye")
        test = test._replace(needed=eight, passed=True)
        if ignoring:
            return test.in_doubt(
                Phrase(
                    "sources differ on ignoring games to leave 8 and a forfeit win or allocated bye"
                )
            )
        if circumstances.free_point is None:
            return test.in_doubt(Phrase("the bye must have been allocated by the pairing"))
        if circumstances.round_robin:
            return test.in_doubt(Phrase("sources differ on 8 games in a round robin"))
    elif FEWEST_GAMES <= games < GAMES and circumstances.teams:
        return test.in_doubt(
            Phrase("fewer than 9 games do only in world and continental team events")
        )
    return test


def _results(
    title: Title, games: Sequence[NormGame], circumstances: Circumstances
) -> list[NormTest]:
    found = lenient = result(title, games)
    if circumstances.double:  # the lowest opponent was met twice, and may be raised both times
        lowest = min(games, key=lambda game: game.rating or LOWEST)
        raised = max(lowest.rating or LOWEST, title.floor)
        both = [raised if g.opponent == lowest.opponent else g.rating or LOWEST for g in games]
        lenient = performance.against(both, found.halves)

    low_rp = Phrase("a performance under {needed} ({n})", n=found.tpr, needed=title.rp)
    low_ra = Phrase("an opponents' average under {needed} ({n})", n=found.ra, needed=title.ra)
    rp = _at_least("1.4.8", Phrase("Performance"), found.tpr, title.rp, low_rp)
    ra = _at_least("1.4.8a", Phrase("Opponents' average"), found.ra, title.ra, low_ra)
    if found.tpr < title.rp <= lenient.tpr:
        rp = rp.in_doubt(_FLOOR_TWICE)
    if found.ra < title.ra <= lenient.ra:
        ra = ra.in_doubt(_FLOOR_TWICE)

    score = Phrase(
        "{percent}% ({score:score}/{games})",
        percent=found.percent,
        score=found.score,
        games=found.games,
    )
    enough = Phrase("at least {percent}%", percent=PERCENT)
    low = Phrase("a score under {percent}%", percent=PERCENT)
    return [
        rp,
        ra,
        NormTest("1.4.8b", Phrase("Score"), score, enough, found.percent >= PERCENT, low),
    ]


def _titles(
    title: Title, games: Sequence[NormGame], circumstances: Circumstances
) -> list[NormTest]:
    holders = sum(game.title in HOLDERS for game in games)
    masters = sum(game.title in title.required for game in games)
    half, third = -(-len(games) // 2), max(REQUIRED_AT_LEAST, -(-len(games) // 3))
    which = Phrase("Opponents who are {titles:or}", titles=title.required)
    few_titled = Phrase("too few titled opponents ({n} of {needed})", n=holders, needed=half)
    few = Phrase(
        "too few opponents who are {titles:or} ({n} of {needed})",
        n=masters,
        needed=third,
        titles=title.required,
    )
    titled = _at_least("1.4.5a", Phrase("Titled opponents"), holders, half, few_titled)
    required = _at_least(title.clause, which, masters, third, few)
    if circumstances.double:
        required = required._replace(needed=Phrase("at least {n}, each game counted", n=half))
        if third <= masters < half:
            required = required.in_doubt(
                Phrase("sources differ on the count of titles in a double round robin")
            )
    found = [titled, required]
    if not circumstances.titles_shown:
        found = [test._replace(figure=_NOT_SHOWN).in_doubt(_NO_TITLES) for test in found]
    if circumstances.double:
        met = len({game.opponent for game in games})
        few = Phrase(
            "too few different opponents ({n} of {needed})", n=met, needed=_DOUBLE_OPPONENTS
        )
        found.append(
            _at_least("1.4.5f", Phrase("Different opponents"), met, _DOUBLE_OPPONENTS, few)
        )
    return found


def _federations(games: Sequence[NormGame], circumstances: Circumstances) -> list[NormTest]:
    met = Counter(game.federation for game in games)
    unknown = met.pop(None, 0) if circumstances.federation else len(games)
    del met[FIDE_FLAG], met[None]
    others = len(met.keys() - {circumstances.federation})
    own, most = met[circumstances.federation], max(met.values(), default=0)

    def settled(test: NormTest, surely: bool, perhaps: bool) -> NormTest:
        if surely:
            return test
        if circumstances.exempt:
            return test._replace(needed=EXEMPT, passed=True)
        if perhaps:
            return test._replace(figure=_NOT_SHOWN).in_doubt(_NO_FEDERATIONS)
        return test

    def at_most(clause: str, what: Text, figure: int, limit: int) -> NormTest:
        many = Phrase("too many of one federation ({n}, over {limit})", n=figure, limit=limit)
        needed = Phrase("at most {n}", n=limit)
        test = NormTest(clause, what, str(figure), needed, figure <= limit, many)
        return settled(test, figure + unknown <= limit, figure <= limit)

    # Where the player's own federation is not known, it may be one of those that were met.
    surely_others = others if circumstances.federation else others - 1
    few = Phrase("too few other federations ({n} of {needed})", n=others, needed=_OTHER_FEDERATIONS)
    variety = _at_least("1.4.3", Phrase("Other federations met"), others, _OTHER_FEDERATIONS, few)
    count = len(games)
    return [
        settled(
            variety, surely_others >= _OTHER_FEDERATIONS, others + unknown >= _OTHER_FEDERATIONS
        ),
        at_most("1.4.4 own", Phrase("Opponents of the player's federation"), own, 3 * count // 5),
        at_most("1.4.4 one", Phrase("Opponents of any one federation"), most, 2 * count // 3),
    ]


class Norm(NamedTuple):
    """The verdict on one player's norm for one title."""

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
        """The clauses of the tests that failed."""
        return [test.clause for test in self.tests if test.passed is False]

    @property
    def lacks(self) -> list[Text]:
        """What is wrong, for each test that failed."""
        return [test.lack for test in self.tests if test.passed is False]

    @property
    def status(self) -> Status:
        """Met, to be confirmed, or missed. A test of federations may have an exemption."""
        if any(clause not in FEDERATION_CLAUSES for clause in self.failed):
            return "missed"
        return "confirm" if self.doubts else "met"

    def doubting(self, *doubts: Text) -> "Norm":
        """The same norm with more for an arbiter to confirm."""
        return self._replace(doubts=[*self.doubts, *doubts])


def assess(title: Title, games: Sequence[NormGame], circumstances: Circumstances) -> Norm:
    """The verdict on a norm, on the best choice of games that the rules allow.

    A game of under one move is not rated, and the rules do not say whether it counts here. Where
    that matters, the norm is to be confirmed.
    """
    with_all = _with_last_round(title, games, circumstances)
    rated = [game for game in games if game.rated]
    if len(rated) in (0, len(games)):
        return with_all
    without = _with_last_round(title, rated, circumstances)
    if with_all.status == without.status:
        return with_all
    if BEST_FIRST.index(with_all.status) < BEST_FIRST.index(without.status):
        return with_all.doubting(Phrase("it needs a game that the file marks as not rated"))
    without = without._replace(ignored=[game for game in games if game not in without.kept])
    return without.doubting(Phrase("a game that the file marks as not rated must be left out"))


def _with_last_round(title: Title, games: Sequence[NormGame], circumstances: Circumstances) -> Norm:
    """1.4.2c: a forfeit does not cost the norm of one who needed the game and could lose it."""
    played = _best_choice(title, games, circumstances)
    if not circumstances.forfeited or len(games) >= GAMES or played.status == "met":
        return played
    as_loss = _norm_on(title, [*games, circumstances.forfeited], [], circumstances)
    if as_loss.status == "missed":
        return played
    if played.status == "missed" or len(as_loss.doubts) < len(played.doubts):
        return as_loss._replace(forfeited=circumstances.forfeited)
    return played


def _norm_on(
    title: Title, kept: Sequence[NormGame], ignored: list[NormGame], circumstances: Circumstances
) -> Norm:
    tests = requirements(title, kept, circumstances, bool(ignored))
    doubts = [test.doubt for test in tests if test.doubt]
    if any(test.passed is False and test.clause in FEDERATION_CLAUSES for test in tests):
        doubts.append(EXEMPTION)
    if ignored and circumstances.round_robin:
        doubts.append(Phrase("sources differ on ignoring wins in a round robin"))
    each_once = list(dict.fromkeys(doubts))
    return Norm(title.name, result(title, kept), tests, kept, ignored, each_once)


def _best_choice(title: Title, games: Sequence[NormGame], circumstances: Circumstances) -> Norm:
    """The norm on all games, unless ignoring some leaves fewer doubts: then with the best Rp."""
    whole = _norm_on(title, games, [], circumstances)
    if _cannot_be_surer(whole, circumstances) or not _could_help(title, games, circumstances):
        return whole
    trials, budget = [whole], _MOST_TRIALS
    for head, wins, dropped in _ways_to_ignore(games, circumstances):
        # The first choice drops the weakest, and has the best performance of them all.
        for choice in islice(combinations(wins, dropped), max(1, budget)):
            budget -= 1
            kept = [game for game in head if game not in choice]
            if reaches(title, result(title, kept)):
                ignored = [game for game in games if game not in kept]
                trials.append(_norm_on(title, kept, ignored, circumstances))
                if _cannot_be_surer(trials[-1], circumstances):
                    break
            elif list(choice) == wins[:dropped]:
                break
    standing = [norm for norm in trials if norm.status != "missed"]
    return min(
        standing, key=lambda n: (len(n.doubts), bool(n.ignored), -n.result.tpr), default=whole
    )


def _cannot_be_surer(norm: Norm, circumstances: Circumstances) -> bool:
    """Whether a norm stands, with no doubt that another choice of games could remove."""
    lasting = [_NO_TITLES] if circumstances.federation else [_NO_TITLES, _NO_FEDERATIONS]
    return norm.status != "missed" and all(doubt in lasting for doubt in norm.doubts)


def _could_help(title: Title, games: Sequence[NormGame], circumstances: Circumstances) -> bool:
    """Whether ignoring games might make the norm. It brings no titled opponents."""
    masters = sum(game.title in title.required for game in games)
    return not circumstances.titles_shown or masters >= REQUIRED_AT_LEAST


def _ways_to_ignore(
    games: Sequence[NormGame], circumstances: Circumstances
) -> Iterator[tuple[Sequence[NormGame], list[NormGame], int]]:
    """The games up to some round, their wins from the weakest up, and how many of those to drop."""
    fewest = GAMES if circumstances.free_point is False else GAMES - 1
    fewest = FEWEST_GAMES if circumstances.teams else fewest
    may_stop = circumstances.in_order and not circumstances.round_robin
    for left_out in range(1, len(games) - fewest + 1):
        for tail in range(left_out + 1 if may_stop else 1):
            head = games[: len(games) - tail]
            wins = [game for game in head if game.halves == WIN]
            yield head, sorted(wins, key=lambda game: game.rating or LOWEST), left_out - tail
