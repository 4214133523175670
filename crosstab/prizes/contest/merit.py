"""Each player's figure for a prize, and what makes a player of its category ineligible."""

from collections.abc import Sequence
from math import inf

from crosstab.base import names, words
from crosstab.base.options import MEASURES
from crosstab.base.results import PAIRINGS, Kind
from crosstab.base.words import Phrase, Text
from crosstab.event.model import Game, Player
from crosstab.figures import ranking, surprises
from crosstab.figures.section import Section
from crosstab.prizes.contest.contests import Contest, games_needed
from crosstab.prizes.contest.field import Interpretation
from crosstab.prizes.regulations.prize import BY_AGE, Prize
from crosstab.rules.performance import Performance

NO_FIGURE = -inf
_AT_THE_BOARD = (Kind.PLAYED, Kind.UNFINISHED, Kind.FAULTY)
_PAIRED = (*_AT_THE_BOARD, Kind.FORFEIT, Kind.ALLOCATED_BYE)


class Merit:
    """Shared by the prizes that ask the same of a player, so that each player is judged once."""

    def __init__(
        self,
        reading: Interpretation,
        prize: Prize,
        by: str,
        figures: list[float],
        excluded: set[names.Key],
    ) -> None:
        self.reading, self.prize, self.by, self.figures = reading, prize, by, figures
        self._excluded = excluded
        self._obstacles: dict[int, Text | None] = {}

    def obstacle(self, who: int) -> Text | None:
        if who not in self._obstacles:
            self._obstacles[who] = self._bar(who) or self._shortfall(who)
        return self._obstacles[who]

    def _bar(self, who: int) -> Text | None:
        """What the regulations rule out, whatever the figure."""
        prize, field = self.prize, self.reading.field
        player, standing = field.players[who], self.reading.standings[who]
        if player.is_filler:
            return Phrase("no player")
        if player in field.barred:
            return field.barred[player]
        if self._excluded and names.key(player.name) in self._excluded:
            return Phrase("excluded by name")
        if standing <= prize.exclude_top:
            return Phrase(
                "finished {place:ordinal}, among the first {top}",
                place=standing,
                top=prize.exclude_top,
            )
        if player.points < prize.min_points:
            return Phrase(
                "{points}, {needed:score} needed",
                points=words.points(player.points),
                needed=prize.min_points,
            )
        return _unmet(prize, player, field.section(who)) if prize.require else None

    def _shortfall(self, who: int) -> Text | None:
        by, prize, field = self.by, self.prize, self.reading.field
        player, figure = self.reading.player(who), self.figures[who]
        is_reserve = prize.reserve_min_games and field.is_reserve(who)
        rule = prize.reserve_min_games if is_reserve else prize.min_games
        needed = games_needed(rule, prize.by, field.section(who))
        if by in MEASURES:
            return ranking.obstacle(player, by, needed)
        if figure == NO_FIGURE:
            return _why_no_figure(player, by)
        if by == "upset" and figure < prize.min_gap:
            return Phrase("a gap of {gap} is needed", gap=prize.min_gap)
        return ranking.too_few(player.games, player.games, needed)


def _why_no_figure(player: Player, by: str) -> Text:
    if by in BY_AGE:
        return Phrase("year of birth unknown")
    if player.withheld:
        return ranking.IN_DOUBT
    if by == "percent":
        return Phrase("no games")
    return Phrase("no upset") if player.rating else ranking.UNRATED


def _unmet(prize: Prize, player: Player, section: Section) -> Text | None:
    if section.event.has_rounds:
        last = [game for game in player.rounds if game.round == section.event.rounds]
        if "last-round" in prize.require and not any(g.kind in _AT_THE_BOARD for g in last):
            return Phrase("did not play the last round")
        has_stayed = any(map(_was_paired, last)) or _has_met_everyone(player, section)
        if "no-withdrawal" in prize.require and not has_stayed:
            return Phrase("not paired in the last round")
    forfeits = (game for game in player.rounds if game.kind is Kind.FORFEIT)
    if "no-forfeit-loss" in prize.require and any(not game.result for game in forfeits):
        return Phrase("lost a game by forfeit")
    return None


def _was_paired(game: Game) -> bool:
    """Most tables do not tell an allocated bye from another, but nobody can ask for a full one."""
    return game.kind in _PAIRED or (game.kind is Kind.BYE and game.result == 1)


def _has_met_everyone(player: Player, section: Section) -> bool:
    """In a round robin of an odd number, somebody is free in the last round."""
    others = len(section.players) - 1
    cycles, rest = divmod(section.event.rounds, others + 1)
    paired = [game.opponent for game in player.rounds if game.kind in PAIRINGS]
    return not rest and len(set(paired)) == others and len(paired) == cycles * others


class Merits:
    """Those of one reading."""

    def __init__(self, reading: Interpretation, excluded: Sequence[str]) -> None:
        self.reading, self.excluded = reading, excluded
        self._figures: dict[tuple[str, bool], list[float]] = {}
        self._merits: dict[tuple[object, ...], Merit] = {}

    def for_contest(self, contest: Contest) -> Merit:
        prize, by = contest.prize, contest.by
        asked = (
            (by, prize.by, prize.draws, prize.min_gap),
            (prize.min_games, prize.reserve_min_games, prize.min_points),
            (tuple(prize.exclude), prize.exclude_top, tuple(prize.require)),
        )
        if (by, prize.draws) not in self._figures:
            self._figures[by, prize.draws] = _figures(self.reading, by, prize.draws)
        if asked not in self._merits:
            excluded = set(map(names.key, [*self.excluded, *prize.exclude]))
            figures = self._figures[by, prize.draws]
            self._merits[asked] = Merit(self.reading, prize, by, figures, excluded)
        return self._merits[asked]


def _figures(reading: Interpretation, by: str, draws: bool) -> list[float]:
    """The higher the better."""
    field = reading.field
    found: list[float | None]
    if by in MEASURES:
        found = [ranking.figure(player, by) for player in field.players]
        if by != "w-we":  # which is the same in every reading
            for who, performance in reading.changed.items():
                found[who] = _by_performance(performance, field.players[who].rating, by)
    elif by == "standing":
        found = [-place for place in reading.standings]
    elif by == "upset":
        found = [_upset(p, own, draws) for own in field.sections for p in own.players]
    else:
        found = [_plain_figure(player, by) for player in field.players]
    return [NO_FIGURE if figure is None else figure for figure in found]


def _by_performance(found: Performance | None, rating: int | None, by: str) -> float | None:
    if not found:
        return None
    if by == "gain":
        return found.tpr - rating if rating else None
    return found.tpr if by == "tpr" else found.linear


def _upset(player: Player, section: Section, draws: bool) -> float | None:
    return max(
        (one.gap for one in surprises.upsets_by(player, section.players, draws)), default=None
    )


def percentage(player: Player) -> float | None:
    """Of the games played, and unrounded: 5 of 7 is more than 71%."""
    return 100 * player.score / player.games if player.games and not player.withheld else None


def _plain_figure(player: Player, by: str) -> float | None:
    if by in BY_AGE:
        return player.born and (player.born if by == "youngest" else -player.born)
    return percentage(player) if by == "percent" else player.points
