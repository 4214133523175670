"""The cells of a table of rounds, under one notation and one numbering of the players."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from crosstab.base import limits
from crosstab.base.results import UNREADABLE, Result
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim
from crosstab.reading.layouts import evidence
from crosstab.reading.layouts.evidence import Results, Tally
from crosstab.reading.layouts.numbering import Numbering
from crosstab.reading.layouts.rounds.round_columns import Group, Rounds
from crosstab.reading.tables.players import PlayerTable
from crosstab.reading.vocabulary import damage, notations
from crosstab.reading.vocabulary.damage import Cause


class CellMeanings(NamedTuple):
    """What a cell means, or else what it may have meant before it was damaged."""

    results: tuple[Result, ...]
    cause: Cause | None = None


@dataclass
class RoundCells:
    players: PlayerTable
    read: Callable[[str], Result | None]
    numbering: Numbering
    as_typed: bool  # a formula stands for its text, not for its value
    row_of: dict[int, int] = field(init=False)
    agreeing: set[str] = field(init=False, default_factory=set)  # cells, among those tallied
    _possible: dict[str, CellMeanings] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        self.row_of = self.numbering.rows()

    def text(self, row: int, group: Group) -> str:
        return self.players.table.result_text(row, group, self.as_typed)

    def possible(self, text: str) -> CellMeanings:
        if text not in self._possible:
            result = self.read(text)
            self._possible[text] = CellMeanings((result,)) if result else self._before_damage(text)
        return self._possible[text]

    def _before_damage(self, text: str) -> CellMeanings:
        suspected = damage.suspected(text)
        if not suspected or (suspected.needs_total and not self.players.may_have_lost_halves):
            return CellMeanings(())
        originals = list(suspected.originals)
        if suspected.cause is Cause.NUMBER and self.players.has_kept_its_draws:
            originals.remove(f"={text}")
        results = [result for typed in originals if (result := self.read(typed))]
        if suspected.cause is Cause.NUMBER:
            is_lined_up = bool(self.players.table.grid.starts)  # and so never in a spreadsheet
            results = [result for result in results if result.number and not is_lined_up]
        return CellMeanings(tuple(results), suspected.cause)

    def confirmed(self, row: int, group: Group, results: tuple[Result, ...]) -> Result | None:
        """The one meaning that the opponent's cell bears out."""
        number, found = self.numbering.numbers[row], set()
        for result in results:
            if (other := self.row_of.get(result.number or 0, row)) != row:
                for reply in self.possible(self.text(other, group)).results:
                    if reply.number == number and result.agrees_with(reply):
                        found.add(result)
        return found.pop() if len(found) == 1 else None

    def tally(self, group: Group) -> Tally:
        tally = Tally()
        for row in evidence.sample(len(self.numbering.numbers)):
            results, cause = self.possible(text := self.text(row, group))
            if result := self.confirmed(row, group, results):
                tally.agree(result, cause is not None)
                self.agreeing.add(text)
            elif not results or any(result.number in self.row_of for result in results):
                tally.disagreed += 1
        return tally

    def has_games(self, group: Group) -> bool:
        """Most cells have an opponent and a colour, as a column of figures never has."""
        rows = range(len(self.numbering.numbers))
        read = (self.read(self.text(row, group)) for row in rows)
        return 2 * sum(bool(one and one.number and one.colour) for one in read) > len(rows)

    def results(self, rounds: Rounds) -> Results:
        limits.check(rounds[-1][0], limits.ROUNDS, Phrase("rounds"))
        table, found = self.players.table, Results()
        for row in range(len(table.rows)):
            for round_, group in rounds:
                text, spot = self.text(row, group), table.place(row, group[0])
                results, cause = self.possible(text)
                result = results[0] if results else UNREADABLE
                if cause and result.number:
                    result = self.confirmed(row, group, results) or UNREADABLE
                elif self.as_typed and self._was_formula(row, group, text):
                    cause = Cause.FORMULA
                if cause and result is not UNREADABLE:
                    found.findings.append(damage.repaired(spot, text, cause, [result]))
                    found.repaired.add(row)
                opponent = self.row_of.get(result.number) if result.number else None
                found.claims.append(Claim(row, round_, opponent, result, text, spot))
        return found

    def _was_formula(self, row: int, group: Group, text: str) -> bool:
        table = self.players.table
        is_formula = table.spot(row, group[0]) in table.grid.formulas and text.startswith("=")
        return is_formula or text != table.result_text(row, group)


def name_colours(claims: list[Claim]) -> None:
    """Put white and black in place of the table's letters."""
    letters = Counter(claim.result.colour for claim in claims)
    del letters[""], letters[notations.UNKNOWN_COLOUR]
    colours = notations.colours(letter for letter, _ in letters.most_common(2))
    named: dict[Result, Result] = {}
    for at, claim in enumerate(claims):
        if (result := claim.result).colour:
            if result not in named:
                named[result] = result._replace(colour=colours.get(result.colour, ""))
            claims[at] = claim.but(result=named[result])
