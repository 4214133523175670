"""Tables with a column for each round, whose cells name the opponent."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from crosstab.base.options import Hints
from crosstab.base.results import NOT_PAIRED, Kind, Result
from crosstab.reading.draft import Shape
from crosstab.reading.layouts import evidence
from crosstab.reading.layouts.evidence import Chosen, Reading, Results, Tally
from crosstab.reading.layouts.marks import learning, printed_totals, round_marks
from crosstab.reading.layouts.numbering import Numbering, numberings
from crosstab.reading.layouts.rounds import round_columns
from crosstab.reading.layouts.rounds.round_cells import RoundCells, name_colours
from crosstab.reading.layouts.rounds.round_columns import Group, Rounds
from crosstab.reading.tables.players import PlayerTable
from crosstab.reading.vocabulary import notations
from crosstab.reading.vocabulary.notations import RoundNotation

Numbered = list[tuple[Numbering, list[int]]]  # each with the columns that name opponents by it

_WORTH_TRYING = 0.3  # of the games that the likeliest notation sees
_BEYOND_CHANCE = 6  # cells that must agree in a lone column without a round's header


class RoundColumns(NamedTuple):
    """The columns that are rounds, and the evidence for them."""

    cells: RoundCells
    rounds: Rounds
    tally: Tally
    left_out: list[int]
    play_offs: list[int]
    is_last: bool = False  # of a cell's numbers, the last is the opponent's

    @property
    def columns(self) -> set[int]:
        return {column for _, group in self.rounds for column in group}

    def reading(self, notation: str, like: str, read: Callable[[], Results]) -> Reading:
        numbering = self.cells.numbering
        return Reading(
            Shape.SWISS,
            notation,
            numbering.layout(like),
            self.columns,
            numbering.numbers,
            self.tally,
            read,
            self.rounds[-1][0],
            self.left_out,
            self.play_offs,
        )


def readings(players: PlayerTable, hints: Hints) -> Iterator[Reading]:
    """Under the known notations."""
    numbered = _numbered(players)
    for groups in round_columns.groupings(players, [opponents for _, opponents in numbered]):
        is_settled = False
        for as_typed in _formula_choices(players):
            for notation, frame in _frames(players, groups, numbered, as_typed, hints.notation):
                is_sure = frame.tally.is_spotless and frame.tally.is_beyond_doubt
                is_settled |= is_sure and not frame.left_out
                yield frame.reading(notation.name, notation.like, partial(_results, frame, hints))
        if is_settled:  # only to save time
            return


def _frames(
    players: PlayerTable, groups: list[Group], numbered: Numbered, as_typed: bool, only: str | None
) -> Iterator[tuple[RoundNotation, RoundColumns]]:
    """Once a notation leaves no doubt, only those that read all of its games can rival it."""
    proven: set[str] = set()
    for notation in _likely_notations(players, groups, as_typed, only):
        if not all(map(notation.read, proven)):  # only to save time
            continue
        for numbering, opponents in numbered:
            cells = RoundCells(players, notation.read, numbering, as_typed)
            if (frame := _frame(cells, groups, opponents)) and _has_results(frame):
                yield notation, frame
                if frame.tally.is_beyond_doubt and not frame.left_out:
                    proven = cells.agreeing


def pairings(players: PlayerTable) -> Iterator[RoundColumns]:
    """Each way in which the opponents' numbers answer each other, whatever stands beside them."""
    numbered = [(numbering, columns) for numbering, columns in _numbered(players) if columns]
    if not numbered:  # only to save time
        return
    for groups in round_columns.groupings(players, [opponents for _, opponents in numbered]):
        for (numbering, opponents), as_typed in product(numbered, _formula_choices(players)):
            frames = []
            for is_last in (False, True):
                cells = RoundCells(players, partial(_pairing, is_last), numbering, as_typed)
                if (frame := _frame(cells, groups, opponents)) and _are_pairings(frame):
                    frames.append(frame._replace(is_last=is_last))
            if frames:
                yield max(frames, key=lambda frame: frame.tally.agreed)


def _are_pairings(frame: RoundColumns) -> bool:
    """One column of figures may half answer itself by chance."""
    return frame.tally.fits and (len(frame.rounds) > 1 or frame.tally.disagreed <= 1)


def _pairing(is_last: bool, text: str) -> Result:
    number = round_marks.apart(text, is_last).number
    return Result(Kind.UNFINISHED, None, number) if number else NOT_PAIRED


def in_its_own_marks(frame: RoundColumns, hints: Hints) -> Chosen:
    """With no notation to go by."""
    frame = frame._replace(cells=replace(frame.cells, read=notations.anywhere))
    results = _results(frame, hints)
    like = next((c.text for c in results.claims if c.result.kind is Kind.PLAYED), "")
    return frame.reading("", like, partial(_results, frame, hints)), results


def _numbered(players: PlayerTable) -> Numbered:
    """The numberings under which some columns name opponents, with those columns; or else all."""
    found = [(one, round_columns.of_opponents(players, one)) for one in numberings(players)]
    # The others would be tried in vain, and each costs a reading of the table.
    return [(numbering, columns) for numbering, columns in found if columns] or found


def _formula_choices(players: PlayerTable) -> tuple[bool, ...]:
    return (False, True) if players.table.grid.formulas else (False,)


def _likely_notations(
    players: PlayerTable, groups: list[Group], as_typed: bool, only: str | None
) -> list[RoundNotation]:
    table = players.table
    rows = evidence.sample(len(table.rows))
    texts = {table.result_text(row, group, as_typed) for row in rows for group in groups}
    seen = Counter(
        name
        for text in texts
        for name, result in notations.meanings(text).items()
        if result.number and only in (None, name)
    )
    most = max(seen.values(), default=0)
    return [one for one in notations.for_rounds() if seen[one.name] > _WORTH_TRYING * most]


def _frame(cells: RoundCells, groups: list[Group], opponents: list[int]) -> RoundColumns | None:
    tallies = {group: cells.tally(group) for group in groups}
    found, play_offs = round_columns.rounds_among(cells.players, tallies, cells.has_games)
    tally, used = Tally(), set(play_offs)
    for _, group in found:
        tally.add(tallies[group])
        used.update(group)
    if not tally.agreed or 0 < tally.decided <= tally.repaired:
        return None  # a column of bare numbers would pass for draws
    is_lone_column = len(found) == 1 and not round_columns.label(cells.players.table, found[0][1])
    if is_lone_column and tally.agreed < _BEYOND_CHANCE:
        return None
    return RoundColumns(cells, found, tally, sorted(set(opponents) - used), play_offs)


def _has_results(frame: RoundColumns) -> bool:
    """Only a first round can be all pairings; else the results are in columns left out."""
    is_first = [number for number, _ in frame.rounds] == [1]
    return frame.tally.decided > 0 or (is_first and not frame.left_out)


def _results(frame: RoundColumns, hints: Hints) -> Results:
    cells = frame.cells
    found = cells.results(frame.rounds)
    printed = printed_totals.PrintedTotals(cells.players, frame.columns)
    if learning.are_in_doubt(found.claims, frame.tally, printed, hints):
        learning.learn(found, round_marks.sightings(found.claims, cells.numbering), printed, hints)
    name_colours(found.claims)
    return found
