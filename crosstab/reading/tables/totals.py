"""A table's printed totals: whether results add up to them, and what marks must be worth for it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from crosstab.base.results import DRAW, LOSS, SCALES, UNREADABLE, WIN, Kind, Result, Scale
from crosstab.base.roles import Role
from crosstab.reading.draft import Claim
from crosstab.reading.score import ENOUGH_PLAYERS, HEADED_TOTALS, UNHEADED_TOTALS, are_own_points
from crosstab.reading.tables.players import PlayerTable
from crosstab.reading.vocabulary import cells

Worth = tuple[int, ...]  # in half points, of each of an unknown's marks
Points = dict[int, float]  # by row
_SMALL = 60  # players; among so few, wrong values can make up for each other
_FIRM = 0.75  # in a short event, colours taken for results make half of the totals agree


def scored(result: Result) -> int | None:
    """A result's half points; None for an absence, which gets nothing even where a loss gets 1."""
    return result.halves if result.halves or result.kind is Kind.PLAYED else None


class Unknown(Struct, eq=False):
    """A mark, or two that answer each other, and what they may be worth."""

    marks: tuple[str, ...]
    worths: Sequence[Worth]  # the trial begins with the first
    games: int
    is_lone: bool = False


class Contribution(NamedTuple):
    """What one cell adds to a player's total: so many half points, or what a mark is worth."""

    row: int
    halves: int | None
    mark: str | None = None


class Fit(NamedTuple):
    """What the totals say of a table's unknown marks."""

    worths: dict[Unknown, Worth]  # those that the totals bear out
    agreeing: int = 0  # players
    is_firm: bool = False  # enough to tell a win from a loss, on which every figure rests


class PrintedTotals(Struct, dict=True):
    """The columns that may hold a table's totals."""

    players: PlayerTable
    results: set[int]  # the columns that hold results, and so no totals

    def _column(self, at: int) -> Points:
        read = enumerate(cells.totals(self.players.table.column(at)))
        return {row: points for row, points in read if points is not None}

    @cached_property
    def headed(self) -> list[Points]:
        """The columns headed as points, but for idle formulas and an event's own points."""
        roles = self.players.roles
        columns = (self._column(at) for at in roles if roles[at] is Role.POINTS)
        games = len(self.results)
        return [
            one for one in columns if any(one.values()) and not are_own_points(one.values(), games)
        ]

    @cached_property
    def unheaded(self) -> list[Points]:
        """The other columns of figures, since the word for points may be unknown too."""
        table, found = self.players.table, []
        for at in sorted(set(range(len(table.header))) - self.results):
            if self.players.roles.get(at) in (None, Role.TIE_BREAK):
                column = self._column(at)
                is_full = len(column) >= max(ENOUGH_PLAYERS, UNHEADED_TOTALS * len(table.rows))
                if is_full and len(set(column.values())) > 1:
                    found.append(column)
        return found

    def agreement(self, claims: list[Claim]) -> float:
        """The share of the headed totals that these results add up to, on the best scale."""
        counts = [[0, 0, 0] for _ in self.players.table.rows]
        for claim in claims:
            if (halves := scored(claim.result)) is not None:
                counts[claim.player][halves] += 1
        unread = {claim.player for claim in claims if claim.result is UNREADABLE}
        shares = []
        for column, scale in product(self.headed, SCALES):
            summed = {
                row: losses * scale[LOSS] + draws * scale[DRAW] + wins * scale[WIN]
                for row, (losses, draws, wins) in enumerate(counts)
                if row in column and row not in unread
            }
            agreeing = sum(points == column[row] for row, points in summed.items())
            if agreeing == len(summed):
                return 1
            # Points for a loss also look like games that the table lacks, so most must agree.
            if not scale[LOSS] or agreeing >= UNHEADED_TOTALS * len(summed):
                shares.append(agreeing / len(summed))
        return max(shares, default=1)

    def contradict(self, claims: list[Claim]) -> bool:
        """Whether most headed totals differ from what these results add up to."""
        return bool(self.headed) and self.agreement(claims) < HEADED_TOTALS

    def far_ahead(self, claims: list[Claim]) -> set[int]:
        """Who has more points than results, if most have, and some more than a bye explains."""
        if not self.contradict(claims):
            return set()
        excess = dict(self.headed[0])
        for claim in claims:
            if claim.player in excess:
                excess[claim.player] -= (claim.result.halves or LOSS) / WIN
        is_far = min(excess.values()) >= 0 and max(excess.values()) > 1
        return {row for row, points in excess.items() if points} if is_far else set()

    def fit(self, entries: list[Contribution], unknowns: list[Unknown]) -> Fit:
        """The unknowns' best values under a column headed as points, or else under any other."""
        if self.headed and (found := _fit(self.headed, entries, unknowns, HEADED_TOTALS)):
            return found
        return _fit(self.unheaded, entries, unknowns, UNHEADED_TOTALS) or Fit({})


def _fit(
    columns: list[Points], entries: list[Contribution], unknowns: list[Unknown], needed: float
) -> Fit | None:
    """The unknowns' best values under any column and scale; None unless `needed` totals agree."""
    trials = []
    for column, scale in product(columns, SCALES):
        trial = _Trial(column, scale, entries, unknowns)
        if trial.gaps:
            trial.improve()
            trials.append(trial)
            if not trial.error:
                break  # a short cut: none can come closer
    if not trials:
        return None
    best = min(trials, key=lambda trial: trial.error)
    for trial in (best, trials[0]):
        if best.error and len(trial.gaps) <= _SMALL:
            trial.shake()
            best = min(best, trial, key=lambda trial: trial.error)
    agreeing = best.agreeing(best.gaps)
    if agreeing < needed * len(best.gaps):
        return None
    worths = {one: best.chosen[one] for one in unknowns if best.bears_out(one)}
    return Fit(worths, agreeing, agreeing >= _FIRM * len(best.gaps))


class _Trial:
    """Values for the unknowns under one column of totals and one scale, to be improved on.

    `gaps` has what each player's printed total is above their results, with the values now
    `chosen`.
    """

    def __init__(
        self, printed: Points, scale: Scale, entries: list[Contribution], unknowns: list[Unknown]
    ) -> None:
        self.scale = scale
        self.gaps = {row: printed[row] for row, _, _ in entries if row in printed}
        self.times: dict[str, Counter[int]] = defaultdict(Counter)  # a mark's, in each row
        for row, halves, mark in entries:
            if row in self.gaps and mark is not None:
                self.times[mark][row] += 1
            elif row in self.gaps and halves is not None:
                self.gaps[row] -= scale[halves]
        self.chosen = {one: tuple(LOSS for _ in one.marks) for one in unknowns}
        for one in unknowns:
            self.choose(one, one.worths[0])

    def choose(self, unknown: Unknown, worth: Worth) -> None:
        """Take this value for an unknown."""
        before, after = self._points(self.chosen[unknown]), self._points(worth)
        for mark, old, new in zip(unknown.marks, before, after, strict=True):
            if change := new - old:
                for row, times in self.times[mark].items():
                    self.gaps[row] -= times * change
        self.chosen[unknown] = worth

    def _points(self, worth: Worth) -> list[float]:
        """What each mark scores. Where neither does, nobody played and gets a point for a loss."""
        return [self.scale[halves] if any(worth) else 0 for halves in worth]

    def rows(self, unknown: Unknown) -> set[int]:
        """The players whose totals an unknown enters."""
        return {row for mark in unknown.marks for row in self.times[mark]}

    def agreeing(self, rows: Iterable[int]) -> int:
        """How many of these players' totals agree."""
        return sum(not self.gaps[row] for row in rows)

    @property
    def error(self) -> float:
        """By how many wins the totals are off, all together."""
        return sum(map(abs, self.gaps.values())) / self.scale[WIN]

    def improve(self, held: Unknown | None = None) -> None:
        """Change one unknown at a time, but not `held`, until none brings the totals closer."""
        is_moving = True
        while is_moving and self.error:
            moves = [self._improved(one) for one in self.chosen if one is not held]
            is_moving = any(moves)

    def shake(self) -> None:
        """Begin again from each other value of each unknown, and keep what comes closest."""
        best, least = dict(self.chosen), self.error
        for unknown in self.chosen:
            for worth in unknown.worths:
                if least and worth != best[unknown]:
                    self.choose(unknown, worth)
                    self.improve(held=unknown)
                    self.improve()
                    if self.error < least:
                        best, least = dict(self.chosen), self.error
                    for one, kept in best.items():
                        self.choose(one, kept)

    def _improved(self, unknown: Unknown) -> bool:
        """Give an unknown the value that brings its totals closest, and say whether that is new."""
        rows, before = self.rows(unknown), self.chosen[unknown]

        def error_with(worth: Worth) -> float:
            self.choose(unknown, worth)
            return sum(abs(self.gaps[row]) for row in rows)

        self.choose(unknown, min([before, *unknown.worths], key=error_with))
        return self.chosen[unknown] != before

    def bears_out(self, unknown: Unknown) -> bool:
        """Whether most totals that an unknown enters agree, and fewer would with another value."""
        rows, chosen, agreeing = self.rows(unknown), self.chosen[unknown], {}
        for worth in unknown.worths:
            self.choose(unknown, worth)
            agreeing[worth] = self.agreeing(rows)
        self.choose(unknown, chosen)
        own = agreeing.pop(chosen)
        return own > max(agreeing.values(), default=0) and own >= HEADED_TOTALS * len(rows)
