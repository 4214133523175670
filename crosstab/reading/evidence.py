"""Choosing among the readings of a table, by how well each makes it agree with itself."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from crosstab import values, words
from crosstab.model import Claim, CrosstabError, Finding, Kind, Result, Role, Shape
from crosstab.reading.roles import Roles, leading_numbers
from crosstab.reading.tables import Table

_ENOUGH = 0.55
_SAMPLE = 40


@dataclass
class Tally:
    """How the cells fared under one reading."""

    agreed: int = 0
    decided: int = 0
    played: int = 0
    repaired: int = 0
    disagreed: int = 0

    def agree(self, result: Result, repaired: bool) -> None:
        self.agreed += 1
        self.decided += result.kind is not Kind.UNFINISHED
        self.played += result.kind is Kind.PLAYED
        self.repaired += repaired

    def add(self, other: "Tally") -> None:
        self.agreed += other.agreed
        self.decided += other.decided
        self.played += other.played
        self.repaired += other.repaired
        self.disagreed += other.disagreed

    @property
    def fits(self) -> bool:
        return self.agreed >= max(2, _ENOUGH * (self.agreed + self.disagreed))

    @property
    def is_spotless(self) -> bool:
        return self.decided == self.agreed and not self.disagreed and not self.repaired

    @property
    def strength(self) -> tuple[int, int, int, int]:
        # Where signs can be forfeits or games, a table of nothing but forfeits is the wrong one.
        return self.decided, self.agreed, self.played, -self.repaired


@dataclass
class Results:
    """All the results of a table, read one way."""

    claims: list[Claim]
    findings: list[Finding]
    repaired: set[int]


@dataclass
class Reading:
    """One way to read a table's results."""

    shape: Shape
    notation: str
    layout: str
    columns: set[int]
    numbers: list[int]
    tally: Tally
    read: Callable[[], Results]
    planned_rounds: int | None = None
    left_out: Sequence[int] = ()  # columns that name opponents, and were not read


def sample(rows: int) -> range:
    """Enough rows to tell readings apart, spread over the table."""
    return range(0, rows, max(1, rows // _SAMPLE))


def numberings(table: Table, roles: Roles, name: int) -> list[tuple[str, list[int]]]:
    """What an opponent's number may refer to: the row's position, or a column."""
    found = {tuple(range(1, len(table.rows) + 1)): "row"}
    columns = [(leading_numbers(table.column(name)) or [], "number")]
    for at, header in enumerate(table.header):
        is_short_id = roles.get(at) is Role.OTHER and at < name
        if roles.get(at) in (None, Role.NUMBER, Role.RANK) or is_short_id:
            columns.append((table.column(at), words.quoted(header) if header else "number"))
    for cells, label in columns:
        numbers: list[int] = []
        for cell in cells:
            number = values.place(cell) if cell else numbers[-1] + 1 if numbers else None
            if not number:
                break
            numbers.append(number)
        is_whole = len(numbers) == len(table.rows) and cells.count("") < 0.7 * len(cells)
        if is_whole and len(set(numbers)) >= 0.9 * len(numbers):
            found.setdefault(tuple(numbers), label)
    return [(label, list(numbers)) for numbers, label in found.items()]


def _games(results: Results) -> list[tuple[int, int, str, int]]:
    return sorted(
        (claim.player, claim.opponent, claim.result.kind, claim.result.halves or 0)
        for claim in results.claims
        if claim.opponent is not None
    )


def choose(readings: Iterable[Reading], where: str) -> tuple[Reading, Results] | None:
    """The reading that fits best. Two that fit equally must give the same games."""
    fitting = [reading for reading in readings if reading.tally.fits]
    if not fitting:
        return None
    strongest = max(reading.tally.strength for reading in fitting)
    equals = [reading for reading in fitting if reading.tally.strength == strongest]
    best, *rivals = sorted(equals, key=lambda reading: reading.tally.disagreed)
    results = best.read()
    for rival in rivals:
        if rival.tally == best.tally and _games(rival.read()) != _games(results):
            raise _ambiguous(best, rival, where)
    return best, results


def _ambiguous(one: Reading, other: Reading, where: str) -> CrosstabError:
    cure = f"--notation {one.notation} or --notation {other.notation}"
    if one.notation == other.notation:
        cure = "--column HEADER=other, naming the column that does not number the players"
    return CrosstabError(
        f"the crosstable at {where} can be read in two ways that give different games: "
        f"with {one.layout}, or with {other.layout}. Say which with {cure}."
    )
