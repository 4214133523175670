"""Grids with a column for each opponent."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations

from crosstab import limits
from crosstab.model import UNREADABLE, Claim, Finding, Kind, Result, Role, Shape
from crosstab.reading import damage, evidence, headers, notations
from crosstab.reading.evidence import Reading, Results, Tally
from crosstab.reading.notations import MEANINGS, GridNotation
from crosstab.reading.roles import Roles, free_columns
from crosstab.reading.tables import Table

Group = tuple[int, ...]  # the columns that hold the games against one opponent
Games = tuple[Result, ...]
_SWISS = re.compile(r"(?i)(swiss|schweizer|zwitsers)[- ]syste|syst\w+ (suisse|suizo|svizzero)")
_TO_PLAY = MEANINGS["unfinished"]
_LOST_ZERO = "a number"  # to a spreadsheet, 01 is 1 and 00 is 0


def _paired(own: Games, theirs: Games) -> Games | None:
    """The opponent's games in the order that agrees with one's own."""
    for order in (theirs, theirs[::-1]):
        if len(own) == len(order) and all(map(Result.agrees_with, own, order)):
            return order
    return None


@dataclass
class _Cells:
    """A grid's cells under one notation, with `groups[n]` as the column of the player in row n."""

    table: Table
    notation: GridNotation
    groups: list[Group]
    has_totals: bool

    def text(self, row: int, other: int) -> str:
        return self.table.result_text(row, self.groups[other])

    def meanings(self, row: int, other: int) -> list[tuple[Games, str | None]]:
        """What a cell means, and then what it may have meant, with the cause of the damage."""
        text = self.text(row, other)
        originals: list[tuple[str, str | None]] = [(text, None)]
        typed = self.table.grid.formulas.get(self.table.spot(row, self.groups[other][0]), "")
        if original := damage.typed_result(typed):
            originals.insert(0, (original, "a formula"))  # =1 shows as 1, and was two games
        if "," in text:  # "1,0" is a win in one table, and a win and a loss in another
            originals.append((text.replace(",", " "), None))
        if text in ("0", "1"):
            originals.append(("0" + text, _LOST_ZERO))
        elif text in ("x", "X") and self.has_totals:
            originals.append(("½", "a cross"))
        elif (harm := damage.of(text)) and (self.has_totals or not harm.needs_total):
            originals += [(o, harm.cause) for o in harm.originals if harm.cause != _LOST_ZERO]
        read = ((self.notation.read(original), cause) for original, cause in originals)
        return [(games, cause) for games, cause in read if games is not None]

    def settled(self, one: int, other: int) -> list[tuple[Games, str | None]] | None:
        """Both players' cells, in the first of their meanings under which they agree."""
        for own, cause in self.meanings(one, other):
            for theirs, their_cause in self.meanings(other, one):
                if _LOST_ZERO in (cause, their_cause) and not self.is_double:
                    continue
                if (in_order := _paired(own, theirs)) is not None:
                    return [(own, cause), (in_order, their_cause)]
        return None

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.groups)), 2))

    @cached_property
    def is_double(self) -> bool:
        texts = [self.text(*pair[::way]) for pair in self.pairs[:200] for way in (1, -1)]
        return sum(len(self.notation.read(text) or ()) == 2 for text in texts) > len(texts) / 3

    @cached_property
    def is_half_filled(self) -> bool:
        """Each game is written once, on one side of the diagonal."""
        above = sum(bool(self.text(a, b)) for a, b in self.pairs)
        below = sum(bool(self.text(b, a)) for a, b in self.pairs)
        return (
            len(self.groups) > 2 and min(above, below) == 0 and above + below > len(self.pairs) / 2
        )

    def games(self, one: int, other: int) -> list[tuple[Games, str | None]] | None:
        if not self.is_half_filled:
            return self.settled(one, other)
        written = (one, other) if self.text(one, other) else (other, one)
        sides = [
            [(games, cause), (tuple(game.mirrored() for game in games), None)]
            for games, cause in self.meanings(*written)
        ]
        return sides[0][:: 1 if written[0] == one else -1] if sides else None

    def tally(self) -> Tally:
        tally = Tally()
        for one, other in self.pairs[:: len(self.pairs) // 400 + 1]:
            if (sides := self.games(one, other)) is None:
                tally.disagreed += 2
            for games, cause in sides or ():
                for game in games:
                    tally.agree(game, cause is not None)
        return tally


def _blocks(
    table: Table, roles: Roles, name: int, numberings: list[list[int]]
) -> Iterator[list[Group]]:
    """Each run of as many columns as there are players; twice as many for two cycles."""
    size = len(table.rows)
    free = free_columns(table, roles, name)
    labels = {column: headers.label(table.header[column]) for column in free}
    by_label = [
        [tuple(c for c in free if labels[c] == ("", n)) for n in numbers]
        for numbers in dict.fromkeys(tuple(sorted(numbers)) for numbers in numberings)
    ]
    yield from filter(all, by_label)
    if any(map(all, by_label)) and len(free) < 2 * size:
        return
    # A player's letter or initials as a header may look like "B", "Rg" or "Pl".
    if len(free) < size or any(len(table.header[column]) == 1 for column in roles):
        free = [column for column in range(len(table.header)) if column > name]
    for start in range(min(len(free) - size + 1, 12)):
        yield [(column,) for column in free[start : start + size]]
        if len(both := free[start : start + 2 * size]) == 2 * size:
            yield list(zip(both[0::2], both[1::2], strict=True))
            yield list(zip(both[:size], both[size:], strict=True))


def _is_score(text: str) -> bool:
    if not notations.normalised(text).strip("-"):  # a loss in one notation, but a usual diagonal
        return False
    read = (notation.read(text) for notation in notations.for_grids())
    return any(games and games[0].kind is Kind.PLAYED for games in read)


def _is_worded_round(header: str) -> bool:
    return headers.is_round(header) and any(map(str.isalpha, header))


def _orders(table: Table, block: list[Group], numberings: list[list[int]]) -> list[list[Group]]:
    """Whose column is which: by row, by a column of numbers, or by each row's diagonal mark."""
    size = len(block)
    texts = [[table.result_text(row, group) for group in block] for row in range(size)]
    marks = Counter(text for row in texts for text in set(row) if row.count(text) == 1)
    orders = [[number - 1 for number in numbers] for numbers in numberings]
    for mark in [mark for mark, rows in marks.items() if rows == size and not _is_score(mark)]:
        orders.append([row.index(mark) for row in texts])
    found = []
    for order in dict.fromkeys(map(tuple, orders)):
        if sorted(order) == list(range(size)):
            diagonal = [texts[row][column] for row, column in enumerate(order)]
            is_zeros = set(diagonal) == {"0"} and not _is_worded_round(table.header[block[0][0]])
            if is_zeros or sum(map(_is_score, diagonal)) <= size / 4:
                found.append([block[column] for column in order])
    return found


def readings(table: Table, roles: Roles, name: int, only: str | None) -> Iterator[Reading]:
    if not 2 <= len(table.rows) < len(table.header):
        return
    if len(table.rows) == 2 and not any(table.header):  # any two cells may agree by chance
        return
    numberings = [numbers for _, numbers in evidence.numberings(table, roles, name)]
    for block in _blocks(table, roles, name, numberings):
        for groups in _orders(table, block, numberings):
            for notation in notations.for_grids():
                cells = _Cells(table, notation, groups, Role.POINTS in roles.values())
                if only in (None, notation.name) and _can_be_trusted(cells, only):
                    yield Reading(
                        Shape.GRID,
                        notation.name,
                        f"cells like {notation.like}",
                        {column for group in groups for column in group},
                        list(range(1, len(groups) + 1)),
                        cells.tally(),
                        partial(_results, cells),
                    )


def _can_be_trusted(cells: _Cells, only: str | None) -> bool:
    """Half a grid cannot confirm itself, so it must be labelled and in the usual notation."""
    texts = (notations.normalised(cells.text(*pair)) for pair in cells.pairs)
    if only is None and not any(cells.notation.needs in text for text in texts):
        return False
    if not cells.is_half_filled:
        return True
    labels = [cells.table.header[group[0]] for group in cells.groups]
    is_named = all(label in row for label, row in zip(labels, cells.table.rows, strict=True))
    is_labelled = (is_named and all(labels)) or all(map(headers.is_round, labels))
    return is_labelled and (only is not None or cells.notation is notations.for_grids()[0])


def _results(cells: _Cells) -> Results:
    table, found = cells.table, Results([], [], set())
    sides = {pair: cells.games(*pair) for pair in cells.pairs}
    cycles = max(len(both[0][0]) for both in sides.values() if both)
    limits.check((len(cells.groups) - 1) * cycles, limits.ROUNDS, "rounds")
    # In a Swiss event an empty cell is no game still to be played.
    captions = table.grid.headings[-1:] + [cell for row in table.above[-3:] for cell in row]
    is_swiss = any(map(_SWISS.search, captions))
    for pair, both in sides.items():
        for side, (row, other) in enumerate((pair, pair[::-1])):
            text, spot = cells.text(row, other), (row, cells.groups[other][0])
            games, cause = both[side] if both else (cells.notation.read(text), None)
            if games and cause:
                found.findings.append(_repair(table.where(spot), text, cause, games))
                found.repaired.add(row)
            if games is None or len(games) > cycles:
                games = (UNREADABLE,) * cycles
            to_play = () if is_swiss and both else (_TO_PLAY,) * (cycles - len(games))
            for cycle, game in enumerate(games + to_play, 1):
                found.claims.append(Claim(row, cycle, other, game, text, spot))
    found.claims.sort(key=lambda claim: (claim.player, claim.slot, claim.opponent))
    found.findings += _rows_missing(cells)
    if cells.is_half_filled:
        message = "Only half of the grid is filled in, so no game could be checked against "
        found.findings.append(
            Finding("warning", "half-grid", None, message + "the opponent's row.")
        )
    if cells.notation.remark:
        found.findings.append(Finding("note", "notation", None, cells.notation.remark))
    return found


def _rows_missing(cells: _Cells) -> list[Finding]:
    """Numbered columns with results against somebody who has no row."""
    table, used = cells.table, {column for group in cells.groups for column in group}
    if not all(table.header[group[0]].isdigit() for group in cells.groups):
        return []
    return [
        Finding(
            "error",
            "missing-players",
            table.where((0, column)),
            f"There are results against No. {header}, who has no row. Bring the whole table.",
        )
        for column, header in enumerate(table.header)
        if header.isdigit() and column not in used and any(map(_is_score, table.column(column)))
    ]


def _repair(where: str, text: str, cause: str, games: Games) -> Finding:
    said = " and ".join(f"a {name}" for g in games for name, m in MEANINGS.items() if m == g)
    return damage.repaired(where, text, cause, said, ", as the opponent's cell shows")
