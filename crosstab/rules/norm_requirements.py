"""The tests of a title norm (B.01 1.4) on one set of games."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from crosstab.base.words import Phrase, Text
from crosstab.rules import norms, performance
from crosstab.rules.norms import FEWEST_GAMES, GAMES, PERCENT, Circumstances, NormGame, Title
from crosstab.rules.rating import LOWEST

FEDERATION_CLAUSES = ("1.4.3", "1.4.4 own", "1.4.4 one")
_OTHER_FEDERATIONS = 2
_DOUBLE_OPPONENTS = 5  # a double round robin needs six players

EXEMPT = Phrase("exempt as a large international Swiss")
_NOT_SHOWN = Phrase("not shown")
_FLOOR_TWICE = Phrase("the floor must apply to both games against the lowest opponent")
_NO_TITLES = Phrase("the file shows no titles")
_NO_FEDERATIONS = Phrase("the file lacks federations")


class NormTest(NamedTuple):
    clause: str
    what: Text
    figure: Text
    needed: Text
    passed: bool | None  # None: the file does not settle it
    lack: Text  # what is wrong, if it failed
    doubt: Text = ""

    def in_doubt(self, doubt: Text) -> "NormTest":
        return self._replace(passed=None, doubt=doubt)


def tests(
    title: Title, games: Sequence[NormGame], setting: Circumstances, ignoring: bool
) -> list[NormTest]:
    return [
        _enough_games(len(games), setting, ignoring),
        *_results(title, games, setting),
        *_titles(title, games, setting),
        *_federations(games, setting),
    ]


def _at_least(clause: str, what: Text, figure: int, needed: int, lack: Phrase) -> NormTest:
    """The words for what is lacking get the figure as `n`, and `needed`."""
    lack.values.update(n=figure, needed=needed)
    at_least = Phrase("at least {n}", n=needed)
    return NormTest(clause, what, str(figure), at_least, figure >= needed, lack)


def _enough_games(games: int, setting: Circumstances, ignoring: bool) -> NormTest:
    lack = Phrase("too few games ({n} of {needed})")
    test = _at_least("1.4.1", Phrase("Games"), games, GAMES, lack)
    as_nine_rounds = setting.rounds == GAMES or ignoring
    if games == GAMES - 1 and setting.free_point is not False and as_nine_rounds:
        eight = Phrase("8, with a forfeit win or an allocated bye")
        test = test._replace(needed=eight, passed=True)
        if ignoring:
            return test.in_doubt(
                Phrase(
                    "sources differ on ignoring games to leave 8 and a forfeit win or allocated bye"
                )
            )
        if setting.free_point is None:
            return test.in_doubt(Phrase("the bye must have been allocated by the pairing"))
        if setting.round_robin:
            return test.in_doubt(Phrase("sources differ on 8 games in a round robin"))
    elif FEWEST_GAMES <= games < GAMES and setting.teams:
        return test.in_doubt(
            Phrase("fewer than 9 games do only in world and continental team events")
        )
    return test


def _results(title: Title, games: Sequence[NormGame], setting: Circumstances) -> list[NormTest]:
    found = lenient = norms.result(title, games)
    if setting.double:  # the lowest opponent was met twice, and may be raised both times
        lowest = min(games, key=lambda game: game.rating or LOWEST)
        raised = max(lowest.rating or LOWEST, title.floor)
        both = [raised if g.opponent == lowest.opponent else g.rating or LOWEST for g in games]
        lenient = performance.against(both, found.halves)

    low_rp = Phrase("a performance under {needed} ({n})")
    low_ra = Phrase("an opponents' average under {needed} ({n})")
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


def _titles(title: Title, games: Sequence[NormGame], setting: Circumstances) -> list[NormTest]:
    holders = sum(game.title in norms.HOLDERS for game in games)
    masters = sum(game.title in title.required for game in games)
    half, third = -(-len(games) // 2), max(norms.REQUIRED_AT_LEAST, -(-len(games) // 3))
    which = Phrase("Opponents who are {titles:or}", titles=title.required)
    few_titled = Phrase("too few titled opponents ({n} of {needed})")
    few = Phrase("too few opponents who are {titles:or} ({n} of {needed})", titles=title.required)
    titled = _at_least("1.4.5a", Phrase("Titled opponents"), holders, half, few_titled)
    required = _at_least(title.clause, which, masters, third, few)
    if setting.double:
        required = required._replace(needed=Phrase("at least {n}, each game counted", n=half))
        if third <= masters < half:
            required = required.in_doubt(
                Phrase("sources differ on the count of titles in a double round robin")
            )
    found = [titled, required]
    if not setting.titles_shown:
        found = [test._replace(figure=_NOT_SHOWN).in_doubt(_NO_TITLES) for test in found]
    if setting.double:
        met = len({game.opponent for game in games})
        few = Phrase("too few different opponents ({n} of {needed})")
        found.append(
            _at_least("1.4.5f", Phrase("Different opponents"), met, _DOUBLE_OPPONENTS, few)
        )
    return found


def _federations(games: Sequence[NormGame], setting: Circumstances) -> list[NormTest]:
    met = Counter(game.federation for game in games)
    unknown = met.pop(None, 0) if setting.federation else len(games)
    del met[norms.FIDE_FLAG], met[None]
    others = len(met.keys() - {setting.federation})
    own, most = met[setting.federation], max(met.values(), default=0)

    def settled(test: NormTest, surely: bool, perhaps: bool) -> NormTest:
        if surely:
            return test
        if setting.exempt:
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
    surely_others = others if setting.federation else others - 1
    few = Phrase("too few other federations ({n} of {needed})")
    variety = _at_least("1.4.3", Phrase("Other federations met"), others, _OTHER_FEDERATIONS, few)
    count = len(games)
    return [
        settled(
            variety, surely_others >= _OTHER_FEDERATIONS, others + unknown >= _OTHER_FEDERATIONS
        ),
        at_most("1.4.4 own", Phrase("Opponents of the player's federation"), own, 3 * count // 5),
        at_most("1.4.4 one", Phrase("Opponents of any one federation"), most, 2 * count // 3),
    ]
