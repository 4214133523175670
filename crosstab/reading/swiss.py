"""Tables with a column for each round, whose cells name the opponent."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from crosstab import limits
from crosstab.model import UNREADABLE, Claim, Kind, Result, Role, Shape
from crosstab.reading import damage, evidence, headers, notations
from crosstab.reading.evidence import Reading, Results, Tally
from crosstab.reading.notations import RoundNotation
from crosstab.reading.roles import Roles, free_columns
from crosstab.reading.rounds import Group, groupings, of_opponents
from crosstab.reading.tables import Table


@dataclass
class _Cells:
    """A table's cells under one notation and one numbering of the players."""

    table: Table
    notation: RoundNotation
    numbers: list[int]
    as_typed: bool
    has_totals: bool
    row_of: dict[int, int] = field(init=False)
    _meanings: dict[str, tuple[tuple[Result, ...], damage.Damage | None]] = field(init=False)

    def __post_init__(self) -> None:
        self.row_of = {number: row for row, number in reversed(list(enumerate(self.numbers)))}
        self._meanings = {}

    def text(self, row: int, group: Group) -> str:
        return self.table.result_text(row, group, self.as_typed)

    def meanings(self, text: str) -> tuple[tuple[Result, ...], damage.Damage | None]:
        """What a cell means, or else what it may have meant before it was damaged."""
        if text not in self._meanings:
            result, harm = self.notation.read(text), None
            options = [result]
            if (
                not result
                and (harm := damage.of(text))
                and (self.has_totals or not harm.needs_total)
            ):
                options = [self.notation.read(original) for original in harm.originals]
                if harm.cause == "a number":  # which lined-up text never made of a result
                    options = [o for o in options if o and o.number and not self.table.grid.starts]
            self._meanings[text] = tuple(option for option in options if option), harm
        return self._meanings[text]

    def confirmed(self, row: int, group: Group, options: tuple[Result, ...]) -> Result | None:
        """The one meaning that the opponent's cell bears out."""
        found = {
            option
            for option in options
            if (other := self.row_of.get(option.number or 0)) is not None and other != row
            for reply in self.meanings(self.text(other, group))[0]
            if reply.number == self.numbers[row] and option.agrees_with(reply)
        }
        return found.pop() if len(found) == 1 else None

    def tally(self, group: Group) -> Tally:
        tally = Tally()
        for row in evidence.sample(len(self.numbers)):
            options, harm = self.meanings(self.text(row, group))
            if result := self.confirmed(row, group, options):
                tally.agree(result, harm is not None)
            elif not options or any(option.number in self.row_of for option in options):
                tally.disagreed += 1
        return tally


def _label(table: Table, group: Group) -> tuple[str, int] | None:
    labels = [found for column in group if (found := headers.label(table.header[column]))]
    return labels[0] if labels else None


def _rounds(cells: _Cells, tallies: dict[Group, Tally], roles: Roles) -> list[tuple[int, Group]]:
    """The columns that agree with themselves, and their fellows, each with its round."""
    table = cells.table
    sure = [g for g, tally in tallies.items() if tally.agreed and tally.agreed >= tally.disagreed]
    if not sure:
        return []
    labels = {group: _label(table, group) for group in tallies}
    stem = Counter(label[0] if (label := labels[g]) else None for g in sure).most_common(1)[0][0]

    def is_fellow(group: Group) -> bool:
        if stem is not None:
            return bool((label := labels[group]) and label[0] == stem)
        if sure[0] < group < sure[-1]:
            return not any(table.header[column] for column in group) or tallies[group].agreed > 0
        read = (cells.notation.read(cells.text(row, group)) for row in range(len(table.rows)))
        coloured = sum(bool(result and result.number and result.colour) for result in read)
        return coloured > len(table.rows) / 2

    groups = [g for g in tallies if g in sure or roles.get(g[0]) is Role.ROUND or is_fellow(g)]
    numbers = [label[1] if (label := labels[group]) else 0 for group in groups]
    if all(numbers) and len(set(numbers)) == len(numbers):
        return sorted(zip(numbers, groups, strict=True))
    return list(enumerate(groups, 1))


def readings(table: Table, roles: Roles, name: int, only: str | None) -> Iterator[Reading]:
    numberings = evidence.numberings(table, roles, name)
    has_totals = Role.POINTS in roles.values()
    free = free_columns(table, roles, name)
    anchors = [of_opponents(table, free, numbers) for _, numbers in numberings]
    for groups in groupings(table, free, anchors):
        spotless = False
        for as_typed in (False, True) if table.grid.formulas else (False,):
            for notation in _likely_notations(table, groups, as_typed, only):
                for (label, numbers), own in zip(numberings, anchors, strict=True):
                    if any(anchors) and not own:
                        continue
                    cells = _Cells(table, notation, numbers, as_typed, has_totals)
                    if reading := _reading(cells, groups, roles, label):
                        reading.left_out = sorted(set(own) - reading.columns)
                        spotless |= reading.tally.is_spotless and not reading.left_out
                        yield reading
        if spotless:
            return


def _likely_notations(
    table: Table, groups: list[Group], as_typed: bool, only: str | None
) -> list[RoundNotation]:
    """Those that see games in about as many cells as any does."""
    rows = evidence.sample(len(table.rows))
    texts = {table.result_text(row, group, as_typed) for row in rows for group in groups}
    seen = Counter(
        name
        for text in texts
        for name, result in notations.meanings(text).items()
        if result.number and only in (None, name)
    )
    most = max(seen.values(), default=0)
    return [n for n in notations.for_rounds() if seen[n.name] > 0.3 * most]


def _reading(cells: _Cells, groups: list[Group], roles: Roles, label: str) -> Reading | None:
    tallies = {group: cells.tally(group) for group in groups}
    rounds = _rounds(cells, tallies, roles)
    tally = Tally()
    for _, group in rounds:
        tally.add(tallies[group])
    if tally.repaired == tally.agreed:  # a column of bare numbers would pass for draws
        return None
    if len(rounds) > 1 and not tally.decided:  # the results are in columns that were left out
        return None
    if len(rounds) == 1 and tally.agreed < 6 and not _label(cells.table, rounds[0][1]):
        return None  # so little agrees by chance
    return Reading(
        Shape.SWISS,
        cells.notation.name,
        f"cells like {cells.notation.like}, opponents by {label}",
        {column for _, group in rounds for column in group},
        cells.numbers,
        tally,
        partial(_results, cells, rounds),
        planned_rounds=rounds[-1][0],
    )


def _results(cells: _Cells, rounds: list[tuple[int, Group]]) -> Results:
    limits.check(rounds[-1][0], limits.ROUNDS, "rounds")
    table, found = cells.table, Results([], [], set())
    for row in range(len(table.rows)):
        for round_, group in rounds:
            text = cells.text(row, group)
            options, harm = cells.meanings(text)
            result = options[0] if options else UNREADABLE
            cause = harm.cause if harm else None
            if harm and options and result.number:
                result = cells.confirmed(row, group, options) or UNREADABLE
            elif cells.as_typed and text != table.result_text(row, group):
                cause = "a formula"
            elif cells.as_typed and table.spot(row, group[0]) in table.grid.formulas:
                cause = "a formula" if text.startswith("=") else None
            if cause and result is not UNREADABLE:
                where = table.where((row, group[0]))
                proof = ", as the opponent's cell shows" if harm and result.number else ""
                found.findings.append(damage.repaired(where, text, cause, _said(result), proof))
                found.repaired.add(row)
            opponent = cells.row_of.get(result.number) if result.number else None
            found.claims.append(Claim(row, round_, opponent, result, text, (row, group[0])))
    _name_colours(found.claims)
    return found


def _said(result: Result) -> str:
    meaning = next(name for name, known in notations.MEANINGS.items() if known[:2] == result[:2])
    against = f" against {result.number}" if result.number else ""
    return f"{'an' if result.kind is Kind.UNFINISHED else 'a'} {meaning.replace('-', ' ')}{against}"


def _name_colours(claims: list[Claim]) -> None:
    letters = Counter(claim.result.colour for claim in claims)
    del letters[""], letters[notations.UNKNOWN_COLOUR]
    colours = notations.colours(letter for letter, _ in letters.most_common(2))
    named: dict[Result, Result] = {}
    for at, claim in enumerate(claims):
        if (result := claim.result).colour:
            if result not in named:
                named[result] = result._replace(colour=colours.get(result.colour, ""))
            claims[at] = Claim(claim.player, claim.slot, claim.opponent, named[result], *claim[4:])
