"""Before the end of the last round: who needs what, for a norm or for a prize."""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import nlargest
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.findings import Code, Finding
from crosstab.base.measures import NO_FIGURE, Measure
from crosstab.base.results import Kind
from crosstab.base.words import Phrase, Text
from crosstab.event.model import Player
from crosstab.figures import last_round, norm_needs, norms
from crosstab.figures.last_round import RESULTS, LastRound
from crosstab.figures.norm_needs import NormNeed
from crosstab.figures.section import Section, work_out
from crosstab.prizes.conditions import NotTheFirst
from crosstab.prizes.contests import Contest, rank
from crosstab.prizes.field import Field, Roster
from crosstab.prizes.prize_list import PrizeList
from crosstab.rules.norms import GAMES
from crosstab.rules.rating import LOWEST

Figures = dict[int, dict[int, float]]  # by player, then by ending of the last round


class Threat(Struct, frozen=True):
    """A rival, with the results that would bring them ahead or level."""

    rival: Player
    results: tuple[int, ...]  # of the rival's; none if they have no game to play


class Way(Struct, frozen=True):
    """A result with which nobody has a better figure, unless a rival gets one of some results."""

    result: int | None  # None for a player with no game to play
    figure: float
    unless: list[Threat]
    equalled_by: list[Threat]


class Contender(Struct, frozen=True):
    """A player who can still have the best figure."""

    player: Player
    opponent: Player | None
    ways: list[Way]  # from the best result down

    @property
    def is_sure(self) -> bool:
        """Whether nobody can pass them, whatever the results."""
        has_every_result = len(self.ways) == len(RESULTS) or self.ways[0].result is None
        return has_every_result and not any(way.unless for way in self.ways)


class Race(Struct, frozen=True):
    """Who can still win a prize by its figure. Equal figures share a rank, before tie-breaks."""

    prize: Text
    measure: Measure
    places: int
    contenders: list[Contender]  # for the best figure; everyone else is out
    sure_of_a_place: list[Player]
    may_get_a_place: list[Player]
    other_prizes: Sequence[Text] = ()  # that could take one of these players away
    exclude_top: int = 0
    may_move: bool = False  # some of its figures hang on what the unrated will count as


class Needs(Struct, frozen=True):
    """What the last round can still bring, in norms and in prizes."""

    round: int  # the last
    last: LastRound | None  # None before it is paired
    seeks_norms: bool
    norms: list[NormNeed]
    races: list[Race] = []
    undecidable: list[Text] = []  # prizes that hang on other games too


def before_last_round(section: Section, prizes: PrizeList) -> Needs | None:
    """What is needed in the last round, or None if that is not the round to come."""
    event = section.event
    if not event.unfinished:
        return None
    if not any(game.kind is Kind.UNFINISHED for game in event.games):
        return _before_pairing(section)
    if not (last := last_round.paired(section)):
        return None
    seeks_norms = norms.are_sought(event, section.rules)
    for_norms = norm_needs.once_paired(section, last) if seeks_norms else []
    return Needs(event.rounds, last, seeks_norms, for_norms, *_races(section, prizes, last))


def about_the_unrated(section: Section, found: Needs | None) -> list[Finding]:
    """How to fix their value, where the last round can still move it."""
    if not (found and found.last and found.last.may_move):
        return []
    text = Phrase(
        "What the unrated count as can still move in the last round, and their opponents' "
        "performances with it. To fix it beforehand, announce a value and give it, as in "
        "{@unrated:{value}}.",
        value=section.unrated if isinstance(section.unrated, int) else LOWEST,
    )
    return [Finding.note(Code.UNRATED_MAY_MOVE, text)]


def if_one_more_round(section: Section) -> Needs | None:
    """What a round that the table does not show could bring. Norm events have 9, 11 or 13."""
    event = section.event
    is_swiss = event.has_rounds and not event.meetings
    if event.unfinished or not is_swiss or event.rounds % 2 or event.rounds < GAMES - 1:
        return None
    longer = replace(event, facts=replace(event.facts, planned_rounds=event.rounds + 1))
    return _before_pairing(*work_out([longer], replace(section.rules, tie_breaks=())))


def _before_pairing(section: Section) -> Needs | None:
    """A performance depends on the opponent, so only norms can be foretold."""
    event = section.event
    if event.length != event.rounds + 1 or not norms.are_sought(event, section.rules):
        return None
    return Needs(event.rounds + 1, None, True, norm_needs.before_pairing(section))


def _races(section: Section, prizes: PrizeList, last: LastRound) -> tuple[list[Race], list[Text]]:
    """The race for each prize that goes by a player's own games, and the undecidable ones."""
    decidable: dict[Contest, list[int]] = {}  # each with its category
    undecidable = []
    for contest, outcome in zip(prizes.contests, prizes.outcomes, strict=True):
        if (
            not contest.measure.by_own_games
            or not contest.stake.is_held
            or contest.stake.is_for_all
        ):
            continue
        if len(contest.rosters) > 1 or last.behind.intersection(outcome.category):
            undecidable.append(contest.name)
        else:
            decidable[contest] = outcome.category
    found = []
    for contest, figures in _figures(decidable, last).items():
        prize = contest.prize
        race = _race(contest, figures, last, section.players)
        may_move = not last.may_move.isdisjoint(decidable[contest])
        race = replace(
            race,
            other_prizes=[] if contest.stake.stacks else _also_in(race, contest, prizes),
            exclude_top=prize.condition(NotTheFirst).exclude_top,
            may_move=contest.measure.counts_the_unrated and may_move,
        )
        if race.contenders:
            found.append(race)
    return found, undecidable


def _figures(categories: Mapping[Contest, list[int]], last: LastRound) -> dict[Contest, Figures]:
    """The figures in each contest, under each ending of the last round."""
    found: dict[Contest, Figures] = {
        contest: {at: {} for at in category} for contest, category in categories.items()
    }
    # The field here is the section alone, in which a player's entry is their position.
    in_one_section = [replace(one, members=category) for one, category in categories.items()]
    for ending, played in last.endings.items():
        # Final places hang on everyone's games, so nobody is barred here for finishing high.
        unplaced = [player.but(standing=sys.maxsize) for player in played.players]
        rankings = rank(in_one_section, Field([Roster.of(played)]).but(unplaced))
        for ranking, figures in zip(rankings, found.values(), strict=True):
            for at, own in figures.items():
                own[ending] = NO_FIGURE if ranking.why_not(at) else ranking.figures[at]
    return found


def _also_in(race: Race, own: Contest, prizes: PrizeList) -> list[Text]:
    running = {player.at for player in race.sure_of_a_place + race.may_get_a_place}
    return [
        contest.name
        for contest, outcome in zip(prizes.contests, prizes.outcomes, strict=True)
        if contest.name is not race.prize
        and contest.stake.is_held
        and contest.stake.group == own.stake.group
        and not contest.stake.stacks
        and not running.isdisjoint(outcome.category)
    ]


class _Games:
    """The games that matter. Each ends in its own way, whatever the others do."""

    def __init__(self, figures: Figures, last: LastRound, players: Sequence[Player]) -> None:
        self.figures, self.last, self.players = figures, last, players
        self.at_board: dict[int, list[int]] = defaultdict(list)
        for player in figures:
            self.at_board[self._board(player)].append(player)

    def _board(self, player: int) -> int:
        pairing = self.last.pairings.get(player)
        return min(player, pairing.opponent) if pairing else player

    def results(self, player: int) -> Sequence[int]:
        """The results that a player can get; one, if they have no game."""
        return RESULTS if player in self.last.pairings else RESULTS[:1]

    def ranks(self, player: int, result: int) -> tuple[float, float]:
        """The best and the worst rank that a result can bring."""
        own = self.last.ending(player, result)
        figure, best, worst = self.figures[player][own], 1, 1
        if figure == NO_FIGURE:
            return inf, inf
        for board, seated in self.at_board.items():
            endings = [own] if board == self._board(player) else RESULTS
            ahead = [sum(self.figures[at][end] > figure for at in seated) for end in endings]
            best, worst = best + min(ahead), worst + max(ahead)
        return best, worst

    def way(self, player: int, result: int) -> Way:
        """What a result brings a player, and who could better or equal it."""
        own = self.last.ending(player, result)
        figure = self.figures[player][own]
        way = Way(result if player in self.last.pairings else None, figure, [], [])
        for rival, theirs in self.figures.items():
            if rival == player:
                continue
            endings = [own] if self._board(rival) == self._board(player) else RESULTS
            if better := [end for end in endings if theirs[end] > figure]:
                way.unless.append(self._threat(rival, better))
            if equal := [end for end in endings if theirs[end] == figure]:
                way.equalled_by.append(self._threat(rival, equal))
        return way

    def _threat(self, rival: int, endings: list[int]) -> Threat:
        if rival not in self.last.pairings:
            return Threat(self.players[rival], ())
        results = sorted((self.last.ending(rival, ending) for ending in endings), reverse=True)
        return Threat(self.players[rival], tuple(results))


def _race(contest: Contest, figures: Figures, last: LastRound, players: Sequence[Player]) -> Race:
    places = contest.prize.place_count
    games = _Games(_in_the_running(figures, places), last, players)
    race = Race(contest.name, contest.measure, places, [], [], [])
    for at in games.figures:
        ranks = {result: games.ranks(at, result) for result in games.results(at)}
        if ways := [games.way(at, result) for result, (best, _) in ranks.items() if best == 1]:
            opponent = players[last.pairings[at].opponent] if at in last.pairings else None
            race.contenders.append(Contender(players[at], opponent, ways))
        if all(worst <= places for _, worst in ranks.values()):
            race.sure_of_a_place.append(players[at])
        elif any(best <= places for best, _ in ranks.values()):
            race.may_get_a_place.append(players[at])
    return race


def _in_the_running(figures: Figures, places: int) -> Figures:
    """Without those who at their best are behind enough others at their worst. The best first."""
    assured = nlargest(places, (min(own.values()) for own in figures.values()))
    bar = assured[-1] if len(assured) == places else NO_FIGURE
    at_best = {at: max(own.values()) for at, own in figures.items()}
    left = [at for at, best in at_best.items() if best >= bar and best != NO_FIGURE]
    return {at: figures[at] for at in sorted(left, key=lambda at: -at_best[at])}
