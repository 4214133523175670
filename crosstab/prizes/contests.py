"""A prize as it is contested: whom it concerns, who is eligible, and in what order they stand.

A prize makes one contest in each section or one across them, and one for each value of `per`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import count, filterfalse, groupby
from math import inf

from crosstab.base.entrant import Need
from crosstab.base.findings import Code, Refusal
from crosstab.base.measures import POINTS, STANDING, Measure
from crosstab.base.text import fold
from crosstab.base.words import Joined, Key, Phrase, Text
from crosstab.event import sections
from crosstab.prizes import ties
from crosstab.prizes.allocation.rules import Allocation, allocate
from crosstab.prizes.allocation.shares import NOTHING, Order, Stake
from crosstab.prizes.conditions import CONDITIONS, Band, Condition, Excluded
from crosstab.prizes.field import Basis, Field
from crosstab.prizes.prize import ACROSS, IN_EACH, SHARINGS, Prize, PrizeFile

_MOST_VALUES = 2000  # of a column, for `per`


@dataclass(frozen=True, eq=False)
class Contest:
    """One prize among one set of entrants."""

    name: Text
    prize: Prize
    measure: Measure
    rosters: Sequence[int]  # of the field
    concerned: list[int]  # the entries of those rosters; with `per`, those with its value
    members: list[int]  # those of them who are in its category
    category: tuple[Condition, ...]
    requirements: tuple[Condition, ...]  # its other conditions
    stake: Stake

    def basis(self, field: Field) -> Basis:
        """What its conditions and tie-breaks look at, in a field."""
        return Basis(field, self.measure, not self.prize.by)

    def outsiders(self, field: Field, among: list[int]) -> dict[int, Condition]:
        """Those who are not in its category, each with the first condition that shuts them out."""
        basis = self.basis(field)
        found: dict[int, Condition] = {}
        for condition in self.category:
            admitted = condition.admitted(basis, among)
            found |= dict.fromkeys(set(among).difference(admitted), condition)
            among = admitted
        return found


def section_is(prize: Prize, word: str, field: Field) -> bool:
    """Whether a prize's `section` is "all" or "each", as asked, and no section is called so."""
    if fold(prize.section or "") != word:
        return False
    named = field.rosters[0].facts.sections
    return not any(fold(label).rpartition(" ")[2] == word for both in named for label in both)


def scopes(prize: Prize, field: Field) -> list[list[int]]:
    """The rosters of each contest that a prize makes."""
    every = range(len(field.rosters))
    if section_is(prize, ACROSS, field):
        return [list(every)]
    if not prize.section or section_is(prize, IN_EACH, field):
        return [[at] for at in every]
    wanted = sections.pick(field.rosters[0].facts, prize.section, Key("section"))
    return [[at] for at in every if field.rosters[at].facts.order == wanted]


def for_prize(prize: Prize, scope: list[int], file: PrizeFile, field: Field) -> list[Contest]:
    """The contests of a prize among some rosters: one, or one for each value of `per`."""
    measure = prize.measure(field.rosters[scope[0]].measure)
    conditions = _conditions(prize, file)
    category = tuple(one for one in conditions if one.is_category)
    requirements = tuple(one for one in conditions if not one.is_category)
    members = concerned = field.within(scope)
    for condition in category:
        members = condition.admitted(Basis(field, measure, not prize.by), members)
    stake = _stake(prize, measure, scope, file, field, len(members) >= prize.min_entrants)
    contest = Contest(
        prize.name, prize, measure, scope, concerned, members, category, requirements, stake
    )
    return _for_each_value(contest, field) if prize.per else [contest]


def _conditions(prize: Prize, file: PrizeFile) -> list[Condition]:
    """The prize's own, those that always hold, and the exclusions of the whole file."""
    own = {type(condition): condition for condition in prize.conditions}
    found = [own.get(kind) or kind() for kind in CONDITIONS if kind in own or kind.always_holds]
    return [Excluded(file.exclude), *found] if file.exclude else found


def _stake(
    prize: Prize, measure: Measure, scope: list[int], file: PrizeFile, field: Field, is_held: bool
) -> Stake:
    part = file.part_paid(field.size)
    amounts = [Fraction(amount) * part for amount in prize.amounts]
    limits = None
    if prize.unrated_limit is not None:
        ratings = field.band_ratings(prize.band.rating)
        unrated = [entry for entry in field.within(scope) if not ratings[entry]]
        limits = dict.fromkeys(unrated, Fraction(prize.unrated_limit))
    can_be_pooled = measure is POINTS and not prize.stack and len(scope) == 1
    return Stake(
        amounts=amounts + [NOTHING] * (prize.place_count - len(amounts)),
        paid_places=len(amounts),
        labels=prize.labels,
        is_held=is_held,
        stacks=prize.stack,
        limits=limits,
        is_hort=prize.is_hort,
        hort_within_places=SHARINGS[prize.sharing].within_places,
        is_pooled=bool(file.allocation and amounts and can_be_pooled),
        section=scope[0],
        precedence=_precedence(prize),
    )


def _precedence(prize: Prize) -> tuple[float, ...]:
    """For rule 32B: place prizes, then the classes from the highest down, then the rest."""
    band = prize.band
    others = [one for one in prize.conditions if one.is_category and not isinstance(one, Band)]
    if others or prize.per or band.unrated_players == "only":
        return 2, 0, 0
    return int(band.has_ends), -(band.rating_under or inf), -(band.rating_from or 0)


def _for_each_value(contest: Contest, field: Field) -> list[Contest]:
    prize = contest.prize
    columns = [field.column(name) for name in prize.per]
    by_values: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for entry in contest.concerned:
        if all(column.cells[entry] for column in columns):
            by_values[tuple(column.keys[entry] for column in columns)].append(entry)
    if len(by_values) > _MOST_VALUES:
        text = Phrase(
            "a prize for each {columns:and} would make {count} prizes. Name another column in "
            "{#per}.",
            columns=prize.per,
            count=len(by_values),
        )
        raise Refusal(Code.BAD_PRIZE, text)

    def narrowed(name: Text, concerned: list[int], members: list[int]) -> Contest:
        stake = replace(contest.stake, is_held=len(members) >= prize.min_entrants)
        return replace(contest, name=name, concerned=concerned, members=members, stake=stake)

    spellings = [column.found(contest.concerned) for column in columns]
    places = [{key: place for place, key in enumerate(found)} for found in spellings]
    inside, each = set(contest.members), []
    for values in sorted(by_values, key=lambda values: list(map(dict.__getitem__, places, values))):
        if members := [entry for entry in by_values[values] if entry in inside]:
            name = _named(contest.name, ", ".join(map(dict.__getitem__, spellings, values)))
            each.append(narrowed(name, by_values[values], members))
    return each or [narrowed(contest.name, [], [])]


def _named(name: Text, values: str) -> Text:
    return f"{name} ({values})" if isinstance(name, str) else Joined([name, f"({values})"], " ")


class Eligibility:
    """Decides who of a category may win. Eligibility is decided here and nowhere else."""

    def __init__(self, basis: Basis, requirements: tuple[Condition, ...]) -> None:
        self.basis, self.requirements = basis, requirements
        self._reasons: dict[int, Text | None] = {}

    def why_not(self, entry: int) -> Text | None:
        """The first reason against an entrant, or None if they are eligible."""
        if entry not in self._reasons:
            self._reasons[entry] = self._first_reason(entry)
        return self._reasons[entry]

    def _first_reason(self, entry: int) -> Text | None:
        field = self.basis.field
        if reason := field.roster(entry).barred.get(field.entrants[entry].at):
            return reason
        for condition in self.requirements:
            if reason := condition.why_not(self.basis, entry):
                return reason
        return None


class Ranking:
    """The eligible entrants of a contest in order, worked out only as far down as it matters.

    They stand in groups that share money. Labels and Hort's halves go by the full order, which
    also parts a group by the final standings.
    """

    def __init__(self, contest: Contest, eligibility: Eligibility) -> None:
        self.contest, self.basis = contest, eligibility.basis
        self.why_not = eligibility.why_not
        self.field = self.basis.field
        self.figures = self.field.figures(contest.measure)
        shares_by_points = contest.stake.is_hort or contest.stake.is_pooled
        self._depth = 1 if shares_by_points else len(self.tie_breaks)  # of an order, for a group
        # Eligible or not.
        self.by_figure = sorted(contest.members, key=self.figures.__getitem__, reverse=True)
        self.orders: dict[int, Order] = {}
        self._groups: list[list[int]] = []
        self._reached = 0  # in `by_figure`

    @property
    def tie_breaks(self) -> list[ties.Tie]:
        """The prize's own, and last the final standings."""
        found = [ties.named(word) for word in (*self.contest.prize.ties, STANDING.name)]
        return [ties.BIRTHDAY, *found] if Need.BIRTHS in self.contest.measure.needs else found

    def group(self, number: int) -> list[int]:
        """The group at a position from 0, in the full order. It is empty beyond the last."""
        while number >= len(self._groups):
            if self._reached == len(self.by_figure):
                return []
            self._add_next_figure()
        return self._groups[number]

    def _add_next_figure(self) -> None:
        figures, entries, start = self.figures, self.by_figure, self._reached
        figure, end = figures[entries[start]], start + 1
        while end < len(entries) and figures[entries[end]] == figure:
            end += 1
        self._reached = end
        level = list(filterfalse(self.why_not, entries[start:end]))
        if len(level) == 1:
            self.orders[level[0]] = (figure,)
            self._groups.append(level)
        elif level:
            self.orders |= self._ordered(level, self.tie_breaks)
            level.sort(key=self.orders.__getitem__, reverse=True)
            self._groups += [list(equals) for _, equals in groupby(level, self.group_order)]

    def groups(self) -> Iterator[list[int]]:
        """All groups, from the best down."""
        for number in count():
            if not (group := self.group(number)):
                return
            yield group

    def reach(self, entry: int) -> None:
        """Works out the order down to an eligible entrant."""
        while entry not in self.orders:
            self.group(len(self._groups))

    def in_order(self, entries: Sequence[int]) -> list[int]:
        """Any entrants, eligible or not, by the figure and the prize's own tie-breaks."""
        figure = self.figures.__getitem__
        found = sorted(entries, key=figure, reverse=True)
        if not self.contest.prize.ties:
            return found
        orders: dict[int, Order] = {}
        for _, level in groupby(found, figure):
            orders |= self._ordered(list(level), self.tie_breaks[:-1])
        return sorted(found, key=orders.__getitem__, reverse=True)

    def group_order(self, entry: int) -> Order:
        """As much of an entrant's order as their group has in common."""
        return self.orders[entry][: self._depth]

    def inseparable(self, entries: Sequence[int]) -> list[list[int]]:
        """Entrants of one group, in runs that nothing parts."""
        return [list(equals) for _, equals in groupby(entries, self.orders.__getitem__)]

    def _ordered(self, level: Sequence[int], tie_breaks: Sequence[ties.Tie]) -> dict[int, Order]:
        """The orders of entrants with one figure. A tie-break parts only those still level."""
        orders: dict[int, Order] = {entry: (self.figures[entry],) for entry in level}
        if len(level) == 1:
            return orders
        for tie in tie_breaks:
            for _, equals in groupby(sorted(level, key=orders.__getitem__), orders.__getitem__):
                if len(still := list(equals)) > 1:
                    for entry, value in zip(still, tie.values(self.basis, still), strict=True):
                        orders[entry] += (value,)
        return orders


def rank(contests: Sequence[Contest], field: Field) -> list[Ranking]:
    """The ranking of each contest. Where contests ask the same, an entrant is judged once."""
    eligibility = cache(Eligibility)
    return [Ranking(one, eligibility(one.basis(field), one.requirements)) for one in contests]


def hand_out(rankings: Sequence[Ranking], file: PrizeFile) -> list[Allocation]:
    """What becomes of each contest, under the file's rule of allocation."""
    ranked = {ranking.contest.stake: ranking for ranking in rankings}
    return allocate(ranked, by_us_chess=bool(file.allocation))
