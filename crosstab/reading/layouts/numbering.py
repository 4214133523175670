"""What an opponent's number may refer to: the row's position, or a column."""

from typing import NamedTuple

from crosstab.base.numbers import place
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading.tables import name_cells
from crosstab.reading.tables.players import PlayerTable
from crosstab.reading.vocabulary import headers

_MOST_BLANK = 0.7  # of a column of places, where ties are left blank
_DIFFERENT = 0.9  # of the numbers; a slip may give two players the same


class Numbering(NamedTuple):
    numbers: list[int]
    header: str | None = None  # None for the row's position

    def rows(self) -> dict[int, int]:
        """The first row with each number."""
        return {number: row for row, number in reversed(list(enumerate(self.numbers)))}

    def layout(self, like: str) -> Phrase:
        if self.header is None:
            return Phrase("cells like {like}, opponents by row", like=like)
        if not self.header:
            return Phrase("cells like {like}, opponents by number", like=like)
        return Phrase("cells like {like}, opponents by {by:quoted}", like=like, by=self.header)


def numberings(players: PlayerTable) -> list[Numbering]:
    table = players.table
    columns = [(name_cells.numbers(table.column(players.name)), "")]
    for at, header in enumerate(table.header):
        role = players.roles.get(at)
        is_short_id = role is Role.OTHER and at < players.name
        is_unknown = role is None and not headers.is_round(header)
        if role in (Role.NUMBER, Role.RANK) or is_unknown or is_short_id:
            columns.append((table.column(at), header))
    found = [Numbering(list(range(1, len(table.rows) + 1)))]
    for cells, header in columns:
        numbers = _numbers(cells)
        if numbers and all(numbers != other.numbers for other in found):
            found.append(Numbering(numbers, header))
    return found


def _numbers(cells: list[str]) -> list[int] | None:
    """A blank cell counts on from the one above."""
    numbers: list[int] = []
    for cell in cells:
        if cell and (number := place(cell)):
            numbers.append(number)
        elif not cell and numbers:
            numbers.append(numbers[-1] + 1)
        else:
            return None
    is_filled = cells.count("") < _MOST_BLANK * len(cells)
    return numbers if is_filled and len(set(numbers)) >= _DIFFERENT * len(numbers) else None
