"""A prize as it is contested in one event: who may win it, and in which order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import NamedTuple

from crosstab import names, options, sections, words
from crosstab.event import Event
from crosstab.figures import ranking
from crosstab.figures.records import Player
from crosstab.model import CrosstabError, Finding, Kind
from crosstab.options import MEASURES, Rules
from crosstab.prizes import categories
from crosstab.prizes.categories import Outside
from crosstab.prizes.prize import Prize, PrizeFile
from crosstab.reading.games import is_dummy
from crosstab.settings import within

_MOST_VALUES = 2000  # of a column, for `per`


@dataclass(frozen=True)
class Contest:
    """A prize with `per` is a contest for each value."""

    name: str
    prize: Prize
    by: str
    needed: int  # games
    field: Sequence[int]  # those whom it concerns, as places in the list of players
    outside: dict[int, Outside]
    barred: dict[int, str]  # by the regulations, whatever their figures

    @cached_property
    def entrants(self) -> int:
        return sum(at not in self.outside for at in self.field)


class Entry(NamedTuple):
    player: Player
    figure: float | None  # the higher the better, so a final place is negated
    order: tuple[float, ...]  # the figure, then the tie-breaks
    obstacle: str | None


def of(
    file: PrizeFile, event: Event, players: list[Player], rules: Rules
) -> tuple[list[Contest], list[Finding]]:
    contests: list[Contest] = []
    findings: list[Finding] = []
    for prize in file.prizes:
        with within(f"{file.source}: prize {words.quoted(prize.name)}"):
            if not _is_for(prize, event):
                continue
            by = prize.by or rules.by or "tpr"
            needed = 0
            if prize.min_games or by in MEASURES:
                needed = options.games_needed(prize.min_games or rules.min_games, event.rounds)
            outside, doubts = categories.outsiders(prize, event, players)
            barred = {p.at: why for p in players if (why := _bar(prize, event, p))}
            contest = Contest(prize.name, prize, by, needed, range(len(players)), outside, barred)
            contests += _for_each(contest, prize.per, event, players) if prize.per else [contest]
            findings += doubts
            if prize.per and not any(categories.column(event, players, prize.per).cells):
                message = f"{prize.name}: nobody has a value under {words.quoted(prize.per)}."
                findings.append(Finding("warning", "prize-value", None, message))
        if "last-round" in prize.require and not event.has_rounds:
            message = (
                f"{prize.name}: the table has no rounds, so check by hand that the winners played "
                "the last."
            )
            findings.append(Finding("warning", "prize-last-round", None, message))
    return contests, findings


def _is_for(prize: Prize, event: Event) -> bool:
    return not prize.section or (
        sections.pick(event.facts, prize.section, "section") == event.facts.order
    )


def check(file: PrizeFile, events: Sequence[Event]) -> None:
    """The columns and names in a prize must be found in some section that it is for."""
    for prize in file.prizes:
        with within(f"{file.source}: prize {words.quoted(prize.name)}"):
            if own := [event for event in events if _is_for(prize, event)]:
                all_read = bool(prize.section) or len(events) >= len(events[0].facts.sections)
                categories.check(prize, own)
                _check_names(prize, own, all_read)


def _check_names(prize: Prize, events: Sequence[Event], all_read: bool) -> None:
    known = [name for event in events if prize.exclude for name in event.players["name"]]
    keys = {names.key(name) for name in known}
    for name in (name for name in prize.exclude if names.key(name) not in keys):
        near = names.NearNames(known).of(name)
        if all_read or near:
            near += [other for other in known if set(names.key(name)) <= set(names.key(other))]
            hint = f"Did you mean {words.quoted(near[0])}?" if near else "Correct it or remove it."
            raise CrosstabError(
                f"exclude names {words.quoted(name)}, and nobody has that name. {hint}"
            )


def _for_each(contest: Contest, per: str, event: Event, players: list[Player]) -> list[Contest]:
    column = categories.column(event, players, per)
    found = column.found()
    if len(found) > _MOST_VALUES:
        raise CrosstabError(
            f"per = {words.quoted(per)} would make {len(found)} prizes. Name another column."
        )
    fields: dict[str, list[int]] = {key: [] for key in found}
    for at, cell in enumerate(column.cells):
        if cell:
            fields[column.key(cell)].append(at)
    each = [replace(contest, name=f"{contest.name} ({found[k]})", field=fields[k]) for k in found]
    return [one for one in each if one.entrants] or [replace(contest, field=[])]


def _bar(prize: Prize, event: Event, player: Player) -> str | None:
    if is_dummy(player.name):
        return "no player"
    if prize.exclude and names.key(player.name) in map(names.key, prize.exclude):
        return "excluded by name"
    if player.standing <= prize.exclude_top:
        return f"finished {words.ordinal(player.standing)}, among the first {prize.exclude_top}"
    if "last-round" in prize.require and event.has_rounds:
        at_the_board = (Kind.PLAYED, Kind.UNFINISHED, Kind.FAULTY)
        if not any(g.round == event.rounds and g.kind in at_the_board for g in player.rounds):
            return "did not play the last round"
    if "no-forfeit-loss" in prize.require and any(
        game.kind is Kind.FORFEIT and not game.result for game in player.rounds
    ):
        return "lost a game by forfeit"
    return None


def entries(contest: Contest, players: list[Player]) -> list[Entry]:
    """Everyone in the field, the best first."""
    found = []
    for at in contest.field:
        player = players[at]
        figure, obstacle = _figure(contest, player, players)
        outside = contest.outside.get(at)
        obstacle = outside.reason if outside else contest.barred.get(at) or obstacle
        ties = [_tie_break(tie, contest, player) for tie in contest.prize.ties]
        found.append(Entry(player, figure, (-inf if figure is None else figure, *ties), obstacle))
    return sorted(found, key=lambda entry: entry.order, reverse=True)


def _figure(
    contest: Contest, player: Player, players: list[Player]
) -> tuple[float | None, str | None]:
    by, prize = contest.by, contest.prize
    if by in MEASURES:
        return ranking.figure(player, by), ranking.obstacle(player, by, contest.needed)
    too_few = ranking.too_few(player, contest.needed, len(player.played))
    if by != "upset":
        return player.points if by == "points" else -player.standing, too_few
    gap = max(
        (upset.gap for upset in ranking.upsets_of(player, players, prize.draws)), default=None
    )
    if gap is None and player.withheld:
        return None, ranking.IN_DOUBT
    if gap is None:
        return None, "no upset" if player.rating else "unrated"
    return gap, f"a gap of {prize.min_gap} is needed" if gap < prize.min_gap else too_few


def _tie_break(tie: str, contest: Contest, player: Player) -> float:
    match tie:
        case "more-games":
            counted = contest.by in MEASURES and player.performance
            return counted.games if counted else len(player.played)
        case "lower-rating":  # no rating is not a low rating
            return -(player.rating or inf)
        case "tpr":
            return -inf if player.tpr is None else player.tpr
    return -player.standing
