"""What a norm asks of a player's last game: which result, or against which opponent."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from crosstab.base.results import BYES, WIN
from crosstab.base.words import Phrase
from crosstab.event.model import Player
from crosstab.figures.last_round import RESULTS, LastRound
from crosstab.figures.norms import NormField
from crosstab.figures.section import Section
from crosstab.rules import norms
from crosstab.rules.norms import BEST_FIRST, Norm, NormGame, Title
from crosstab.rules.rating import LOWEST

_UNMET_FEDERATION = "?"  # stands for any that the player has not met
_HANGS_ON_ANOTHER_GAME = Phrase("it hangs on whether an unrated player scores in the last round")


class Wanted(NamedTuple):
    """An opponent who would do."""

    rating: int | None  # at least; None for any
    titles: tuple[str, ...]  # one of them; none for any
    not_of: tuple[str, ...]  # federations


class NormNeed(NamedTuple):
    """What each result of the last round would do for one player's norm."""

    player: Player
    title: str
    so_far: Norm | None  # on the games played, if it is listed there
    after: dict[int, Norm]  # by result; before the pairing, against the best opponent left
    wanted: dict[int, Wanted]  # before the pairing, by each result that could do

    @property
    def results(self) -> list[int]:
        """Those that would do."""
        return [result for result, norm in self.after.items() if norm.status != "missed"]


def _so_far(player: Player, title: Title) -> Norm | None:
    return next((norm for norm in player.norms if norm.title == title.name), None)


def once_paired(section: Section, last: LastRound) -> list[NormNeed]:
    """For everyone who could make a norm, or is listed as near one."""
    field, found = NormField(section.event), []
    for player in section.ranking:
        if player.at not in last.pairings or player.withheld:
            continue
        records = [player, *(last.after(player.at, result) for result in RESULTS)]
        listed = {norm.title for record in records for norm in record.norms}
        for title in field.open_to(player.at):
            if title.name in listed or field.scoreless:
                after = {
                    result: _after(field, last, player.at, title, result) for result in RESULTS
                }
                found.append(NormNeed(player, title.name, _so_far(player, title), after, {}))
    return [need for need in found if need.results or need.so_far]


def _after(field: NormField, last: LastRound, player: int, title: Title, result: int) -> Norm:
    number, opponent = last.pairings[player]
    to_play = field.game(number, opponent, result)
    games = [*field.played(player), to_play]
    if field.event.has_rounds:
        games.sort()  # a postponed game has its place in its own round
    setting = field.setting(player)
    found = [
        field.assess(player, title, norms.counting(games, scoreless) or games, setting)
        for scoreless in _who_stays_scoreless(field, last, player, result)
    ]
    best = min(found, key=lambda norm: BEST_FIRST.index(norm.status))
    is_settled = all(norm.status == best.status for norm in found)
    if not norms.counting([to_play], ()):
        best = best._replace(uncounted=[*best.uncounted, to_play])
    return best if is_settled else best.doubting(_HANGS_ON_ANOTHER_GAME)


def _who_stays_scoreless(
    field: NormField, last: LastRound, player: int, result: int
) -> Iterator[set[int]]:
    """A round robin leaves out the unrated who score nothing, which a last game may change."""
    opponent, scoreless = last.pairings[player].opponent, set(field.scoreless)
    if result != WIN and field.ratings[player]:
        scoreless.discard(opponent)
    may_score = [
        other
        for other in scoreless - {opponent, player}
        if other in last.behind
        or (other in last.pairings and field.ratings[last.pairings[other].opponent])
    ]
    for count in range(len(may_score) + 1):
        for scoring in combinations(may_score, count):
            yield scoreless.difference(scoring)


def before_pairing(section: Section) -> list[NormNeed]:
    """With one round to come, and every game so far finished."""
    field, found = NormField(section.event), []
    highest = max(field.ratings[at] or LOWEST for at in range(section.event.size))
    for player in section.ranking:
        sits_out = any(g.round > section.event.rounds and g.kind in BYES for g in player.rounds)
        games = [] if player.withheld or sits_out else field.games(player.at)
        if games:
            for title in field.within_reach(player.at, to_beat=highest):
                found += _against_anyone(field, player, title, games)
    return [need for need in found if need.results or need.so_far]


def _against_anyone(
    field: NormField, player: Player, title: Title, games: list[NormGame]
) -> list[NormNeed]:
    met = Counter(game.opponent for game in player.rounds)
    others = [at for at in range(field.event.size) if at != player.at]
    left = [at for at in others if met[at] < (field.meetings or 1)] or others
    strongest = max(left, key=lambda at: field.ratings[at] or LOWEST)
    federations = sorted({code for at in left if (code := field.federations[at])})
    setting = field.setting(player.at)

    @cache
    def verdict(game: NormGame) -> Norm:
        counted = norms.counting([game], field.scoreless if game.halves == WIN else ())
        return field.assess(player.at, title, [*games, *counted], setting)

    after, wanted = {}, {}
    for result in RESULTS:
        best = field.game(field.event.rounds + 1, strongest, result)._replace(
            title="GM" if field.titles_shown else None,
            federation=_UNMET_FEDERATION if federations else None,
        )
        after[result] = verdict(best)
        if after[result].status != "missed":
            wanted[result] = _least(verdict, best, title, federations)
    return [NormNeed(player, title.name, _so_far(player, title), after, wanted)]


def _least(
    verdict: Callable[[NormGame], Norm], best: NormGame, title: Title, federations: list[str]
) -> Wanted:
    """Takes from the best opponent whatever the norm can do without: rating, title, federation."""
    doubts = len(verdict(best).doubts)

    def would_do(game: NormGame) -> bool:
        norm = verdict(game)
        return norm.status != "missed" and len(norm.doubts) <= doubts

    # A search over all choices of games is slow. So each choice that would do is followed down
    # as far as it goes, and only then is another one sought.
    game = _weakest(title, verdict(best), best)
    while game.rating and game.rating > LOWEST:
        weaker = game._replace(rating=game.rating - 1)
        if not would_do(weaker):
            break
        game = _weakest(title, verdict(weaker), weaker)
    least = game.rating or LOWEST
    titles: tuple[str, ...] = ()
    if not would_do(game._replace(title=None)):
        titles = norms.HOLDERS if would_do(game._replace(title="FM")) else title.required
    game = game._replace(title=titles[-1] if titles else None)
    not_of = [code for code in federations if not would_do(game._replace(federation=code))]
    return Wanted(least if least > LOWEST else None, titles, tuple(not_of))


def _weakest(title: Title, norm: Norm, last: NormGame) -> NormGame:
    """The last game against the lowest rating with which a norm's choice of games still does."""

    def is_enough(rating: int) -> bool:
        kept = [game._replace(rating=rating) if game == last else game for game in norm.kept]
        return norms.reaches(title, norms.result(title, kept))

    ratings = range(LOWEST, max(LOWEST, last.rating or LOWEST) + 1)
    return last._replace(rating=ratings[bisect_left(ratings, True, key=is_enough)])
