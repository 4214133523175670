"""The eligible players of a contest in their order, worked out only as far down as it matters."""

from collections.abc import Iterator, Sequence
from itertools import count, filterfalse, groupby
from math import inf

from crosstab.base.options import MEASURES
from crosstab.figures import tie_breaks
from crosstab.prizes.contest.contests import Contest
from crosstab.prizes.contest.merit import Merit, percentage
from crosstab.prizes.reasons.terms import BIRTHDAY, TIES
from crosstab.prizes.regulations.prize import BY_AGE

Order = tuple[float, ...]  # the figure, then each tie-break that was needed; higher is better


class PrizeLine:
    """Money is shared within a group. Labels and Hort's halves go by the full order."""

    def __init__(self, contest: Contest, merit: Merit) -> None:
        self.contest, self.merit, self.reading = contest, merit, merit.reading
        ties = [BIRTHDAY, *contest.prize.ties] if contest.by in BY_AGE else contest.prize.ties
        self.steps = [*ties, "standing"]
        shares_by_points = contest.prize.is_hort or contest.by_us_chess
        self.depth = 1 if shares_by_points else 1 + len(ties)  # of an order, for a group
        self.ranked = sorted(contest.members, key=merit.figures.__getitem__, reverse=True)
        self.orders: dict[int, Order] = {}
        self._groups: list[list[int]] = []
        self._reached = 0  # in `ranked`

    def group(self, number: int) -> list[int]:
        """In the full order. Empty beyond the last."""
        while number >= len(self._groups):
            if self._reached == len(self.ranked):
                return []
            self._add_level()
        return self._groups[number]

    def _add_level(self) -> None:
        figures, ranked, start = self.merit.figures, self.ranked, self._reached
        figure, end = figures[ranked[start]], start + 1
        while end < len(ranked) and figures[ranked[end]] == figure:
            end += 1
        self._reached = end
        level = list(filterfalse(self.merit.obstacle, ranked[start:end]))
        if len(level) == 1:
            self.orders[level[0]] = (figure,)
            self._groups.append(level)
        elif level:
            self.orders |= self._ordered(level, self.steps)
            level.sort(key=self.orders.__getitem__, reverse=True)
            self._groups += [list(equals) for _, equals in groupby(level, self.group_order)]

    def groups(self) -> Iterator[list[int]]:
        for number in count():
            if not (group := self.group(number)):
                return
            yield group

    def reach(self, who: int) -> None:
        """Works out the order down to an eligible player."""
        while who not in self.orders:
            self.group(len(self._groups))

    def in_order(self, players: Sequence[int]) -> list[int]:
        """Any players, eligible or not, by the figure and the prize's own tie-breaks."""
        figure = self.merit.figures.__getitem__
        found = sorted(players, key=figure, reverse=True)
        if not self.contest.prize.ties:
            return found
        orders: dict[int, Order] = {}
        for _, level in groupby(found, figure):
            orders |= self._ordered(list(level), self.steps[:-1])
        return sorted(found, key=orders.__getitem__, reverse=True)

    def group_order(self, who: int) -> Order:
        return self.orders[who][: self.depth]

    def inseparable(self, players: Sequence[int]) -> list[list[int]]:
        """Players of one group, in runs that nothing parts."""
        return [list(equals) for _, equals in groupby(players, self.orders.__getitem__)]

    def _ordered(self, level: Sequence[int], steps: Sequence[str]) -> dict[int, Order]:
        """For players with one figure. Each tie-break parts only those who are still level."""
        orders: dict[int, Order] = {who: (self.merit.figures[who],) for who in level}
        if len(level) > 1:
            for step in steps:
                for _, equals in groupby(sorted(level, key=orders.__getitem__), orders.__getitem__):
                    if len(still := list(equals)) > 1:
                        for who, key in zip(still, self._keys(step, still), strict=True):
                            orders[who] += (key,)
        return orders

    def _keys(self, step: str, level: list[int]) -> list[float]:
        field = self.reading.field
        homes = {field.homes[who] for who in level}
        if step == "standing":  # places in different sections cannot be compared
            return [-self.reading.standings[who] if len(homes) == 1 else 0 for who in level]
        if step == BIRTHDAY:
            sign = 1 if self.contest.by == "youngest" else -1
            days = [day.toordinal() for who in level if (day := field.players[who].birthday)]
            return [sign * day for day in days] if len(days) == len(level) else [0] * len(level)
        if step in TIES:
            return [self._own_key(step, who) for who in level]
        found: dict[int, float] = {}
        for home in homes:
            own = [field.players[who].at for who in level if field.homes[who] == home]
            keys = tie_breaks.keys(step, field.sections[home], own)
            found |= {field.starts[home] + at: key for at, key in keys.items()}
        return [found[who] for who in level]

    def _own_key(self, step: str, who: int) -> float:
        player = self.reading.player(who)
        if step == "more-games":
            is_performance = self.contest.by in MEASURES and player.tpr is not None
            return player.counted_games if is_performance else player.games
        if step == "lower-rating":  # no rating is not a low rating
            return -(player.rating or inf)
        figure = player.tpr if step == "tpr" else percentage(player)
        return -inf if figure is None else figure
