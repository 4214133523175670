"""The ranking of an event's players by one measure, and who is left out of it."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from crosstab.base import options
from crosstab.base.measures import MEASURES, NO_FIGURE, TPR, Measure, too_few_games
from crosstab.base.numbers import shared_places
from crosstab.base.options import Rules
from crosstab.base.words import Text
from crosstab.event.model import Player


def measure_of(rules: Rules) -> Measure:
    """What the ranking goes by."""
    return MEASURES[rules.by] if rules.by else TPR


def games_needed(rules: Rules, rounds: int) -> int:
    """The games needed to be ranked. Only a performance has a minimum by default."""
    if rules.min_games or measure_of(rules).is_performance:
        return options.games_needed(rules.min_games, rounds)
    return 0


def _figure(player: Player, players: Sequence[Player], measure: Measure) -> float:
    """The higher the better. Figures that a ranking shows as equal are a tie."""
    return round(measure.ranked(measure.figure(player, players)), 2)


def _figures(players: Sequence[Player], measure: Measure) -> dict[Player, float]:
    return {player: _figure(player, players, measure) for player in players}


def _why_unranked(player: Player, measure: Measure, figure: float, needed: int) -> Text | None:
    reason = measure.why_no_figure(player, figure)
    return reason or too_few_games(measure.games(player), player.games, needed)


def rankable(players: Sequence[Player], measure: Measure, needed: int) -> dict[Player, float]:
    """Those who can be ranked by a measure, each with their figure."""
    figures = _figures(players, measure).items()
    return {one: own for one, own in figures if not _why_unranked(one, measure, own, needed)}


def ranked(players: Sequence[Player], rules: Rules, rounds: int) -> list[Player]:
    """The players, each with a rank or with the reason why they have none."""
    measure, needed = measure_of(rules), games_needed(rules, rounds)
    figures = _figures(players, measure)
    reasons = {one: _why_unranked(one, measure, own, needed) for one, own in figures.items()}
    eligible = [player for player in players if not reasons[player]]
    ranks = dict(zip(eligible, shared_places([figures[one] for one in eligible]), strict=True))
    return [replace(player, rank=ranks.get(player), reason=reasons[player]) for player in players]


def in_order(players: Sequence[Player], measure: Measure) -> list[Player]:
    """The players from the best down, with the unranked last."""
    with_a_rank = sorted((one for one in players if one.rank), key=attrgetter("rank", "standing"))
    others = [one for one in players if not one.rank]
    others.sort(key=lambda one: (-_figure(one, players, measure), one.standing))
    return with_a_rank + others


def best(players: Sequence[Player], measure: Measure, needed: int) -> list[Player]:
    """Those with the best figure, of the players who can be ranked by it."""
    figures = rankable(players, measure, needed)
    highest = max(figures.values(), default=NO_FIGURE)
    return [player for player, figure in figures.items() if figure == highest]
