"""Which columns make up a grid, and whose column each one is."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from crosstab.base.results import Kind
from crosstab.base.text import has_letter
from crosstab.reading.layouts.numbering import numberings
from crosstab.reading.layouts.rounds.round_columns import Group
from crosstab.reading.tables.players import PlayerTable
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers, notations

_MOST_BEFORE = 12  # columns of unknown use between the names and the grid
_SCORES_ON_THE_DIAGONAL = 0.25  # of its cells; a slip of the hand may put one there


def proposals(players: PlayerTable) -> Iterator[list[Group]]:
    """The columns of each player's games, in the order of the rows."""
    table = players.table
    if not 2 <= len(table.rows) < len(table.header):  # only to save time
        return
    if len(table.rows) == 2 and not any(table.header):  # any two cells may agree by chance
        return
    numbered = [numbering.numbers for numbering in numberings(players)]
    seen = []
    for block in _blocks(players, numbered):
        for groups in _orders(table, block, numbered):
            if groups not in seen:
                seen.append(groups)
                yield groups


def _blocks(players: PlayerTable, numbered: list[list[int]]) -> Iterator[list[Group]]:
    """Each run of as many columns as there are players; twice as many for two cycles."""
    table, free = players.table, players.free
    size = len(table.rows)
    labels = {column: headers.label(table.header[column]) for column in free}
    is_labelled = False
    for numbers in dict.fromkeys(tuple(sorted(numbers)) for numbers in numbered):
        block = [tuple(c for c in free if labels[c] == ("", number)) for number in numbers]
        if all(block) and len(set(block)) == size:
            is_labelled = True
            yield block
    if len(free) > size:  # rows may be missing, and then only the diagonal tells whose
        yield [(column,) for column in free]
    if is_labelled and len(free) < 2 * size:
        return
    # A player's letter or initials as a header may look like "B", "Rg" or "Pl".
    if len(free) < size or any(len(table.header[column]) == 1 for column in players.roles):
        free = list(range(players.name + 1, len(table.header)))
    for start in range(min(len(free) - size + 1, _MOST_BEFORE)):
        yield [(column,) for column in free[start : start + size]]
        if len(both := free[start : start + 2 * size]) == 2 * size:
            yield list(zip(both[0::2], both[1::2], strict=True))
            yield list(zip(both[:size], both[size:], strict=True))


@lru_cache(maxsize=4096)
def is_score(text: str) -> bool:
    if not notations.normalised(text).strip("-"):  # a loss in one notation, but a usual diagonal
        return False
    read = (notation.read(text) for notation in notations.for_grids())
    is_played = any(games and games[0].kind is Kind.PLAYED for games in read)
    return is_played or (len(text) <= len("4.5") and cells.points(text) is not None)


def _orders(table: Table, block: list[Group], numbered: list[list[int]]) -> Iterator[list[Group]]:
    """Whose column is which: by row, by a column of numbers, or by each row's diagonal mark."""
    size = len(table.rows)
    texts = [[table.result_text(row, group) for group in block] for row in range(size)]
    orders = []
    if len(block) == size:
        for numbers in numbered:
            rising = sorted(numbers)
            orders.append([rising.index(number) for number in numbers])
    once_a_row = Counter(text for row in texts for text, n in Counter(row).items() if n == 1)
    for mark, rows in once_a_row.items():
        if rows == size and not is_score(mark):
            orders.append([row.index(mark) for row in texts])
    for order in dict.fromkeys(map(tuple, orders)):
        diagonal = [texts[row][column] for row, column in enumerate(order)]
        if len(set(order)) == size and _is_diagonal(diagonal, table.header[block[0][0]]):
            yield [block[column] for column in order]


def _is_diagonal(texts: list[str], header: str) -> bool:
    is_round = headers.is_round(header) and has_letter(header)
    is_zeros = set(texts) == {"0"} and not is_round
    return is_zeros or sum(map(is_score, texts)) <= _SCORES_ON_THE_DIAGONAL * len(texts)


def of_byes(players: PlayerTable, used: set[int]) -> list[int]:
    """Columns headed "Bye", in which a grid of an odd field keeps those points."""
    header = players.table.header
    return [at for at in players.free if at not in used and cells.is_placeholder(header[at])]
