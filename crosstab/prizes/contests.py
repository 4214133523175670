"""A prize as it is contested: whom it concerns, who is eligible, and in what order they stand.

A prize makes one contest in each section or one across them, and one for each value of `per` and
each of its `rating_groups`.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, filterfalse, groupby
from math import inf
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.entrant import Need
from crosstab.base.findings import Code, Refusal
from crosstab.base.measures import POINTS, STANDING, Measure, for_teams
from crosstab.base.text import fold
from crosstab.base.words import Key, Phrase, Text
from crosstab.event import sections
from crosstab.prizes import teams, ties
from crosstab.prizes.allocation.rules import Allocation, allocate
from crosstab.prizes.allocation.shares import NOTHING, Limit, Order, Stake
from crosstab.prizes.conditions import Band, Condition
from crosstab.prizes.eligibility import Eligibility, conditions_of, in_category
from crosstab.prizes.field import Basis, Field
from crosstab.prizes.prize import ACROSS, IN_EACH, SHARINGS, Prize, PrizeFile, band_name

_MOST_VALUES = 2000  # of a column, for `per`


class Contest(Struct, frozen=True, eq=False):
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
    values: frozenset[tuple[str, str]] = frozenset()  # with `per`, each column with its key

    def basis(self, field: Field) -> Basis:
        """What its conditions and tie-breaks look at, in a field."""
        return Basis(field, self.measure, _is_by_ranking(self.prize))

    def lies_within(self, other: Self) -> bool:
        """Whether its category is part of another's, by their wording."""
        own = {type(condition): condition for condition in self.category}
        return (
            set(self.rosters) <= set(other.rosters)
            and self.values >= other.values
            and all((own.get(type(one)) or type(one)()).lies_within(one) for one in other.category)
        )


def _is_by_ranking(prize: Prize) -> bool:
    return not prize.by and not prize.is_for_all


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
    """The contests of a prize among some rosters: one, or one for each value or rating group."""
    measure = prize.measure(field.rosters[scope[0]].measure)
    category, requirements = conditions_of(prize, file)
    concerned = field.within(scope)
    members = in_category(category, Basis(field, measure, _is_by_ranking(prize)), concerned)
    stake = _stake(prize, measure, scope, file, field)
    contest = Contest(
        prize.name, prize, measure, scope, concerned, members, category, requirements, stake
    )
    found = _for_each_value(contest, field) if prize.per else [contest]
    if prize.rating_groups:
        found = [group for one in found for group in _for_each_rating_group(one, field)]
    return [replace(one, stake=_own_stake(one, field)) for one in found]


def _stake(
    prize: Prize, measure: Measure, scope: list[int], file: PrizeFile, field: Field
) -> Stake:
    part = file.part_paid(field.size)
    amounts = [Fraction(amount) * part for amount in prize.amounts]
    limit = None
    if (most := prize.unrated_limit) is not None:
        ratings = field.band_ratings(prize.band.rating)
        unrated = {entry for entry in field.within(scope) if not ratings[entry]}
        limit = Limit(unrated, Fraction(most), is_a_part=isinstance(most, Fraction))
    group: Hashable = fold(prize.group)
    if prize.team:  # its entries are those of these teams
        group = group, fold(prize.team), tuple(scope)
    is_plain = not (prize.is_on_top or prize.team or prize.is_for_all)
    can_be_pooled = measure is POINTS and is_plain and len(scope) == 1
    return Stake(
        amounts=amounts + [NOTHING] * (prize.place_count - len(amounts)),
        paid_places=len(amounts),
        labels=prize.labels,
        stacks=prize.is_on_top,
        group=group,
        is_for_all=prize.is_for_all,
        limit=limit,
        is_hort=prize.is_hort and not prize.is_for_all,
        hort_within_places=SHARINGS[prize.sharing].within_places,
        is_pooled=bool(file.allocation and amounts and can_be_pooled),
        section=scope[0],
    )


def _own_stake(contest: Contest, field: Field) -> Stake:
    """The prize's stake, with what depends on who is in one of its contests."""
    prize, stake = contest.prize, contest.stake
    present = field.present(contest.members)
    entered = len(field.teams_of(prize.team, present) if prize.team else present)
    times = max(entered, 1) if prize.is_for_all else 1
    return replace(
        stake,
        amounts=[*stake.amounts] * times,
        paid_places=stake.paid_places * times,
        labels=[*stake.labels] * times,
        is_held=entered >= prize.min_entrants,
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

    spellings = [column.found(contest.concerned) for column in columns]
    places = [{key: place for place, key in enumerate(found)} for found in spellings]
    inside, each = set(contest.members), []
    for values in sorted(by_values, key=lambda values: list(map(dict.__getitem__, places, values))):
        if members := [entry for entry in by_values[values] if entry in inside]:
            name = _named(contest.name, ", ".join(map(dict.__getitem__, spellings, values)))
            own = frozenset(zip(map(fold, prize.per), values, strict=True))
            each.append(
                replace(
                    contest, name=name, concerned=by_values[values], members=members, values=own
                )
            )
    return each or [replace(contest, concerned=[], members=[])]


def _for_each_rating_group(contest: Contest, field: Field) -> list[Contest]:
    """From the highest down. Equal ratings stay together, in the group where they begin.

    The unrated, if they are let in, are in the lowest.
    """
    prize, whole = contest.prize, contest.prize.band
    rating_of = field.band_ratings(whole.rating)
    ratings = sorted(filter(None, (rating_of[one] for one in field.present(contest.members))))[::-1]
    groups: dict[int, int] = {}
    for position, rating in enumerate(ratings):
        groups.setdefault(rating, position * prize.rating_groups // len(ratings))
    lowest = list({group: rating for rating, group in groups.items()}.values())[:-1]
    edges = zip([whole.rating_under, *lowest], [*lowest, whole.rating_from], strict=True)
    found = []
    for high, low in edges:
        band = Band(low, high, None if low or high else False, whole.rating)
        if whole.unrated_players is True and low == whole.rating_from:
            band = replace(band, unrated_players=True)
        others = [one for one in prize.conditions if not isinstance(one, Band)]
        found.append(
            replace(
                contest,
                name=_named(contest.name, band_name(band)) if band.has_ends else contest.name,
                prize=replace(prize, conditions=[band, *others]),
                members=in_category([band], contest.basis(field), contest.members),
                category=(band, *(one for one in contest.category if not isinstance(one, Band))),
            )
        )
    return found


def _named(name: Text, detail: Text) -> Text:
    if isinstance(name, str) and isinstance(detail, str):
        return f"{name} ({detail})"
    return Phrase("{name} ({details})", name=name, details=detail)


class Ranking:
    """The eligible entrants of a contest in order, worked out only as far down as it matters.

    They stand in groups that share money. Labels and Hort's halves go by the full order, which
    also parts a group by the final standings.
    """

    def __init__(self, contest: Contest, eligibility: Eligibility) -> None:
        self.contest, self.basis = contest, eligibility.basis
        self.as_set = contest  # as the prize file sets it: for teams, among their players
        self.why_not = eligibility.__getitem__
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
        if self.contest.stake.is_for_all:  # nothing ranks them
            self.orders = dict.fromkeys(filterfalse(self.why_not, entries), (0,))
            self._groups, self._reached = [list(self.orders)], len(entries)
            return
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
        given = 0
        while self.group(given):
            known = self._groups[given:]
            given += len(known)
            yield from known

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

    def goes_before(self, other: Self) -> bool:
        """Whether its category is wider. A prize that is `settled` keeps its place in the file."""
        own, theirs = self.as_set, other.as_set
        return not own.prize.settled and theirs.lies_within(own) and not own.lies_within(theirs)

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


class TeamRanking(Ranking):
    """The teams of a contest in order. Its `contest` and its `field` are those of the teams."""

    def __init__(self, contest: Contest, eligibility: Eligibility) -> None:
        stake = replace(contest.stake, is_for_all=False)
        self.players = Ranking(replace(contest, stake=stake), eligibility)
        ranked = chain.from_iterable(self.players.groups())
        self.teams = teams.formed(
            contest.prize, eligibility.basis, contest.rosters, contest.members, ranked
        )
        among_teams = replace(
            contest,
            measure=for_teams(contest.measure),
            concerned=list(self.teams.counted),
            members=list(self.teams.counted),
            category=(),
            requirements=(),
        )
        super().__init__(among_teams, Eligibility(among_teams.basis(self.teams.field), ()))
        self.as_set = contest

    @property
    def tie_breaks(self) -> list[ties.Tie]:
        """The prize's own, and last the members' final places."""
        return [self.teams.tie(tie) for tie in self.players.tie_breaks if tie is not ties.BIRTHDAY]


def rank(contests: Sequence[Contest], field: Field) -> list[Ranking]:
    """The ranking of each contest. Where contests ask the same, an entrant is judged once."""
    eligibility = cache(Eligibility)
    found: list[Ranking] = []
    for contest in contests:
        kind = TeamRanking if contest.prize.team else Ranking
        found.append(kind(contest, eligibility(contest.basis(field), contest.requirements)))
    return found


def hand_out(
    rankings: Sequence[Ranking], file: PrizeFile, roughly: bool = False
) -> list[Allocation]:
    """What becomes of each contest, under the file's rule of allocation."""
    ranked = {ranking.contest.stake: ranking for ranking in rankings}
    return allocate(ranked, by_us_chess=bool(file.allocation), roughly=roughly)
