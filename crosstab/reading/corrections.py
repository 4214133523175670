"""The user's corrections of cells, made in a table before it is read. The file stays as it is.

A correction names its row by what stands in it, and never by its position. So in a newer file it
finds the same player's cell or none, and then that is an error.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import Correction, Hints
from crosstab.base.place import Place
from crosstab.base.text import fold
from crosstab.base.words import Phrase
from crosstab.reading.draft import Draft
from crosstab.reading.tables import roles
from crosstab.reading.tables.table import Table
from crosstab.sources.grid import as_line, filled

_LETTERS_OF_A_NAME = 4  # titles, federations and results have fewer


class RowNames(NamedTuple):
    """What a row can be called, besides any one of its names."""

    names: str  # "Una Vale", or in a list of games "Una Vale Tor Wren"
    numbered: str  # the same behind the first cell, which is mostly a number or a round
    whole: str


def _names_in(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if sum(map(str.isalpha, cell)) >= _LETTERS_OF_A_NAME]


def row_names(row: Sequence[str]) -> RowNames:
    """The names of a row with these cells."""
    cells, whole = filled(row), as_line(row)
    if not (names := _names_in(cells)):
        return RowNames(whole, whole, whole)
    return RowNames(" ".join(names), " ".join([cells[0], *_names_in(cells[1:])]), whole)


def _address(table: Table, row: int, column: int) -> tuple[int, int]:
    """A cell's line and column, by which its grid remembers a correction."""
    at, own = table.spot(row, column)
    return table.grid.lines[at], own


def uncorrected(table: Table) -> list[list[str]]:
    """A table's rows as the file has them."""
    if not (was := table.grid.corrected):
        return [list(row) for row in table.rows]
    return [
        [was.get(_address(table, at, column), cell) for column, cell in enumerate(row)]
        for at, row in enumerate(table.rows)
    ]


class _Target(NamedTuple):
    """A cell that a correction names."""

    correction: Correction
    row: int
    column: int
    old: str


def _targets(table: Table, hints: Hints) -> list[_Target]:
    """The cells of a table that the corrections name, with the text that they had or are to get."""
    if not (wanted := [one for one in hints.corrections.values() if not one.is_detail]):
        return []
    rows, found = uncorrected(table), []
    called = _rows_by_name(rows)
    for one in wanted:
        for row, column in product(called.get(fold(one.row), ()), _columns_of(one, table)):
            if one.was is None or rows[row][column] in (one.was, one.text):
                found.append(_Target(one, row, column, rows[row][column]))
    return found


def _rows_by_name(rows: list[list[str]]) -> dict[str, list[int]]:
    """The rows that a name means: those that are called so, else those with it in a cell."""
    called, having = defaultdict(list), defaultdict(list)
    for at, row in enumerate(rows):
        for name in set(map(fold, row_names(row))):
            called[name].append(at)
        for name in set(map(fold, _names_in(row))):
            having[name].append(at)
    return having | called


def _columns_of(correction: Correction, table: Table) -> list[int]:
    wanted = correction.column
    if correction.was is None and wanted.isdecimal() and wanted not in table.header:
        return []  # a round's header, which a wrong cut has lost, and not a column's number
    return [at for at in range(len(table.header)) if roles.is_named(table, at, wanted)]


def make(table: Table, hints: Hints) -> None:
    """Puts the corrections into a table and its grid. To do so again changes nothing."""
    grid = table.grid
    for correction, row, column, old in _targets(table, hints):
        at, own = spot = table.spot(row, column)
        table.rows[row][column] = grid.rows[at][own] = correction.text
        grid.corrected[_address(table, row, column)] = old
        for about_the_old_text in (grid.formulas, grid.styles, grid.scrambled):
            about_the_old_text.pop(spot, None)


def made_in(table: Table) -> int:
    """How many of a table's cells are corrected."""
    first, last = table.span
    return sum(first <= line <= last for line, _ in table.grid.corrected)


def tell(tables: Sequence[Table], drafts: Sequence[Draft], hints: Hints) -> None:
    """Gives the drafts a finding on each correction of the tables that they were read from."""
    targets = [(table, target) for table in tables for target in _targets(table, hints)]
    for one in hints.corrections.values():
        own = [(table, target) for table, target in targets if target.correction == one]
        places = [table.place(target.row, target.column) for table, target in own]
        if len(own) > 1:
            raise _fits_several(one, places)
        if own:
            for draft in _with_the_row(places[0], drafts) or drafts:
                draft.findings.append(_made(one, places[0], own[0][1].old))
        elif not one.is_detail:
            for draft in drafts:
                draft.findings.append(_not_made(one))


def _with_the_row(place: Place, drafts: Sequence[Draft]) -> list[Draft]:
    return [one for one in drafts if any(claim.place.line == place.line for claim in one.claims)]


def _made(correction: Correction, place: Place, old: str) -> Finding:
    if old == correction.text:
        text = Phrase(
            "The file has {new:quoted} here, so the correction is not needed.", new=correction.text
        )
    else:
        text = Phrase(
            "Corrected by hand, in the row {row:quoted}: {new:quoted} in place of {old:quoted}.",
            row=correction.row,
            new=correction.text,
            old=old,
        )
    return Finding.note(Code.CORRECTED, text, place)


def _not_made(correction: Correction) -> Finding:
    text = Phrase(
        "The correction to {new:quoted} is not made: the file has no such cell under "
        "{column:quoted} in a row {row:quoted}, or no longer. Change it or take it out of "
        "{@corrections}.",
        new=correction.text,
        column=correction.column,
        row=correction.row,
    )
    return Finding.error(Code.CORRECTED, text)


def _fits_several(correction: Correction, places: list[Place]) -> Refusal:
    text = Phrase(
        "the correction in the row {row:quoted} fits several cells: {places:and}. Give more of the "
        "row or the column's letter, or take it out of {@corrections}.",
        row=correction.row,
        places=places,
    )
    return Refusal(Code.AMBIGUOUS, text)
