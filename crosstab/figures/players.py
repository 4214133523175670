"""Every player's performance, rating change and tie-break figures."""

from typing import Any

from crosstab.event import NOBODY, Event
from crosstab.figures.records import Game, Player, RatingChange, met
from crosstab.figures.sums import Sums, Unrated
from crosstab.model import Kind, TimeControl
from crosstab.options import Rules
from crosstab.rules import performance, rating

_WHOLE = ("rating", "born", "printed_performance")


def time_control(event: Event, rules: Rules) -> TimeControl:
    return rules.time_control or event.facts.time_control or "standard"


def work_out(event: Event, sums: Sums, rules: Rules, unrated: Unrated) -> list[Player]:
    players = _players(event)
    _add_games(players, event, sums, rules, unrated)
    year = event.facts.start.year if event.facts.start else None
    for player, found in zip(players, sums.performances(unrated, rules.cap), strict=True):
        player.performance = found
        if player.withheld:
            continue
        pairs = met(player, players)
        if found:  # the cap is no part of PTP's definition
            counted = [other.rating or int(unrated) for game, other in pairs if game.rating_used]
            player.ptp = performance.perfect(counted, found.halves)
        if player.rating:
            player.change = _change(player, player.rating, rules, year)
        elif player.played and not rules.plain_elo:
            rated = [(other.rating, game.result or 0) for game, other in pairs if other.rating]
            halves = int(2 * sum(result for _, result in rated))
            player.first_rating = rating.first_rating([theirs for theirs, _ in rated], halves)
    for player in players:
        _add_opponents_averages(player, players)
    return players


def _players(event: Event) -> list[Player]:
    columns: list[list[Any]] = []
    names = [str(name) for name in event.players]
    for name in names:
        cells = event.players[name].tolist()
        if name in _WHOLE or name == "k":  # NaN is what differs from itself
            cells = [None if c != c else int(c) if name in _WHOLE else c for c in cells]
        columns.append(cells)
    return [
        Player(at, **dict(zip(names, row, strict=True)))
        for at, row in enumerate(zip(*columns, strict=True))
    ]


def _add_games(
    players: list[Player], event: Event, sums: Sums, rules: Rules, unrated: Unrated
) -> None:
    standard = time_control(event, rules) == "standard"
    names = ("player", "round", "opponent", "kind", "result", "colour", "cell")
    columns = [event.games[name].tolist() for name in names]
    columns += [sums.ratings_used(unrated, rules.cap).tolist(), sums.theirs.tolist()]
    for at, slot, opponent, kind, result, colour, cell, used, theirs in zip(*columns, strict=True):
        player, expected = players[at], None
        if theirs and player.rating and rules.plain_elo:
            expected = rating.plain_expected(player.rating, theirs)
        elif theirs and player.rating:
            expected = rating.expected(player.rating, theirs, standard) / 100
        opponent = None if opponent == NOBODY else opponent
        result = result if result == result else None
        player.rounds.append(
            Game(slot, opponent, kind, result, colour, cell, used or None, expected)
        )
    for player in players:
        player.rounds.sort(key=lambda game: game.round)
        player.played = [game for game in player.rounds if game.kind is Kind.PLAYED]


def _change(player: Player, own: int, rules: Rules, year: int | None) -> RatingChange | None:
    games = [game for game in player.played if game.expected is not None]
    if not games:
        return None
    given = player.k or rules.k
    k = given or rating.estimated_k(own, year - player.born if year and player.born else None)
    if not rules.plain_elo:
        k = rating.limited_k(k, len(games))
    score = sum([game.result or 0.0 for game in games])
    # The table's hundredths are exact: rounding only takes off what floats added.
    expected = round(sum([game.expected or 0.0 for game in games]), 9)
    w_we = round(score - expected, 9) + 0.0
    return RatingChange(len(games), score, expected, w_we, k, not given, round(k * w_we, 9) + 0.0)


def _add_opponents_averages(player: Player, players: list[Player]) -> None:
    opponents = [other for _, other in met(player, players)]
    if player.withheld or any(other.withheld for other in opponents):
        return
    if tprs := [other.performance.tpr for other in opponents if other.performance]:
        player.apro = performance.average(tprs)
        player.appo = performance.average([o.ptp for o in opponents if o.ptp is not None])
