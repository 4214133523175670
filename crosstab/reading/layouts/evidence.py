"""Choosing among the readings of a table, by how well each makes it agree with itself."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.place import Place
from crosstab.base.results import Kind, Result
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim, Shape
from crosstab.reading.vocabulary.notations import Games

MOST = 0.55  # of the cells must agree: a wrong reading can get half by its draws alone
_BEYOND_CHANCE = 12  # cells of played games that all agree
_SAMPLE = 40  # rows, which tell readings apart as well as a thousand do


@dataclass
class Tally:
    """How the cells fared under one reading."""

    agreed: int = 0
    decided: int = 0
    played: int = 0
    repaired: int = 0
    disagreed: int = 0

    def agree(self, result: Result, repaired: bool = False) -> None:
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
        return self.agreed >= max(2, MOST * (self.agreed + self.disagreed))

    @property
    def is_spotless(self) -> bool:
        return self.decided == self.agreed and not self.disagreed and not self.repaired

    @property
    def is_beyond_doubt(self) -> bool:
        return self.played >= _BEYOND_CHANCE and not self.disagreed and not self.repaired

    @property
    def strength(self) -> tuple[int, int, int, int]:
        # Where signs can be forfeits or games, a table of nothing but forfeits is the wrong one.
        return self.decided, self.agreed, self.played, -self.repaired


@dataclass
class Results:
    """All the results of a table, read one way."""

    claims: list[Claim] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    repaired: set[int] = field(default_factory=set)
    doubtful: set[int] = field(default_factory=set)
    summed: bool = False
    games_a_round: int = 1
    totals_agreeing: int = 0  # where marks were learnt from them
    question: Refusal | None = None  # what the user must settle before they can be used


@dataclass
class Reading:
    """One way to read a table's results."""

    shape: Shape
    notation: str
    layout: Phrase
    columns: set[int]
    numbers: list[int]
    tally: Tally
    read: Callable[[], Results]
    planned_rounds: int | None = None
    left_out: Sequence[int] = ()  # columns that name opponents, and were not read
    play_offs: Sequence[int] = ()  # the same, where only a few players met


Chosen = tuple[Reading, Results]


def sample(rows: int) -> range:
    """Spread over the table."""
    return range(0, rows, max(1, rows // _SAMPLE))


def in_step(own: Games, theirs: Games) -> Games | None:
    """The opponent's games in the order that agrees with one's own."""
    for order in (theirs, theirs[::-1]):
        if len(own) == len(order) and all(map(Result.agrees_with, own, order)):
            return order
    return None


def choose(readings: Iterable[Reading], where: Place) -> Chosen | None:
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


def _games(results: Results) -> list[tuple[int, int, str, int]]:
    return sorted(
        (claim.player, claim.opponent, claim.result.kind, claim.result.halves or 0)
        for claim in results.claims
        if claim.opponent is not None
    )


def _ambiguous(one: Reading, other: Reading, where: Place) -> Refusal:
    if one.notation == other.notation:
        return Refusal(
            Code.AMBIGUOUS,
            Phrase(
                "the crosstable at {at} can be read in two ways that give different games: with "
                "{one}, or with {other}. Say which with {@columns:HEADER=other}, naming the "
                "column that does not number the players.",
                at=where,
                one=one.layout,
                other=other.layout,
            ),
        )
    return Refusal(
        Code.AMBIGUOUS,
        Phrase(
            "the crosstable at {at} can be read in two ways that give different games: with "
            "{one}, or with {other}. Say which with {@notation:{first}} or {@notation:{second}}.",
            at=where,
            one=one.layout,
            other=other.layout,
            first=one.notation,
            second=other.notation,
        ),
    )
