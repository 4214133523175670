"""The players of a table: their rows, their names and numbers, and the columns beside them."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from statistics import mean
from typing import NamedTuple

from msgspec import Struct

from crosstab.base import limits, names
from crosstab.base.numbers import place, share
from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import has_letter
from crosstab.base.words import Phrase
from crosstab.reading.draft import Column, Draft, Shape
from crosstab.reading.score import mostly
from crosstab.reading.tables import name_cells, roles
from crosstab.reading.tables.name_cells import NameCell
from crosstab.reading.tables.roles import Roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers, notations
from crosstab.sources.grid import filled_cells

_FEWEST_SUMMED = 2  # figures above a sum or an average
_FEWEST_NAMED = 3  # columns of a grid that are headed by players
_MOST_BLANK = 0.7  # of a column of places, where ties are left blank
_DIFFERENT = 0.9  # of the numbers; a slip may give two players the same


class PlayerTable(Struct, dict=True):
    """A table cut down to its players' rows."""

    table: Table
    roles: Roles
    name: int  # the column

    @cached_property
    def free(self) -> list[int]:
        """The columns that may hold results."""
        return roles.free_columns(self.table, self.roles, self.name)

    @cached_property
    def has_totals(self) -> bool:
        """Whether a column is headed as points."""
        return Role.POINTS in self.roles.values()

    @cached_property
    def may_have_lost_halves(self) -> bool:
        """Whether "?" may stand for ½. A wrong encoding spares none, so no ½ must be left."""
        return self.has_totals and not any("½" in cell for row in self.table.rows for cell in row)

    @cached_property
    def has_kept_its_draws(self) -> bool:
        """Whether some "=12" is intact, so that no spreadsheet made a number of a draw."""
        kept = (cell[:1] == "=" and cell[1:].isdecimal() for row in self.table.rows for cell in row)
        return not self.table.grid.formulas and any(kept)

    def rows_named(self, text: str) -> list[int]:
        """The rows that a name may mean: written in full, or else in part, as a surname is."""
        key, printed = names.key(text), self._bare_names
        rows = sorted({row for word in key for row in self._rows_by_word.get(word, ())})
        whole = [row for row in rows if names.key(printed[row]) == key]
        return whole or [row for row in rows if names.is_part(text, printed[row])]

    @cached_property
    def _bare_names(self) -> list[str]:
        return [one.name for one in name_cells.apart(_names(self)[0])]

    @cached_property
    def _rows_by_word(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for row, name in enumerate(self._bare_names):
            for word in names.key(name):
                if len(word) > 1 or word == name:  # an initial would be taken for a colour
                    found[word].append(row)
        return found

    @cached_property
    def named_columns(self) -> dict[int, int]:
        """Each player's column, in a grid that is headed by names. Empty in any other table."""
        found: dict[int, int] = {}
        for column, header in enumerate(self.table.header):
            is_word = column != self.name and has_letter(header) and not headers.is_round(header)
            rows = self.rows_named(header) if is_word and column not in self.roles else []
            if len({self._bare_names[row] for row in rows}) == 1:
                found.setdefault(rows[0], column)
        return found if len(found) >= _FEWEST_NAMED else {}


def player_table(table: Table, hints: Hints) -> PlayerTable | None:
    """A table's players; None if it has no column of names."""
    held = roles.from_headers(table, hints)
    if (name := roles.name_column(table, held)) is None:
        return None
    named = [at for at, row in enumerate(table.rows) if has_letter(row[name])]
    inside = range(named[0], named[-1]) if named else range(0)
    kept = [at for at, row in enumerate(table.rows) if _is_player(row, name, at in inside)]
    limits.check(len(kept), limits.PLAYERS, Phrase("players"))
    table = table.with_rows(kept)
    while _ends_in_sums(table, name):
        table = table.with_rows(list(range(len(table.rows) - 1)))
    return _without_workings(PlayerTable(table, held, name))


def _without_workings(players: PlayerTable) -> PlayerTable:
    """Without the rows below a grid headed by names that have no column and no games."""
    table = players.table
    if len(players.free) < _FEWEST_NAMED or not (named := players.named_columns):
        return players
    end = len(named)
    if end == len(table.rows) or max(named) >= end:
        return players
    lines = [table.grid.lines[own[0]] for own in table.origins]
    while end < len(table.rows) and lines[end] == lines[end - 1] + 1:
        if all(cells.points(table.rows[end][column]) is None for column in named.values()):
            break
        end += 1
    return PlayerTable(table.with_rows(list(range(end))), players.roles, players.name)


def _ends_in_sums(table: Table, name: int) -> bool:
    """Whether the last row, under any label, has no number and no game, but sums or averages."""
    if len(table.rows) <= _FEWEST_SUMMED or any(table.rows[-1][:name]):
        return False
    *above, last = table.rows
    rounds = headers.rounds_among(table.header)
    if not rounds or not all(_sums_up(table.column(at)) for at in rounds if last[at]):
        return False
    are_numbered = any(all(place(row[at]) for row in above) for at in range(name))
    return are_numbered or any(_sums_up(table.column(at)) for at in range(len(last)))


def _sums_up(column: list[str]) -> bool:
    """Whether a column's last cell is the sum of those above it, or their average rating."""
    *above, last = map(cells.points, column)
    figures = [figure for figure in above if figure]
    if last is None or len(above) - above.count(None) < _FEWEST_SUMMED:
        return False
    is_mean = last >= roles.LOWEST_ELO and abs(last - mean(figures or [0])) < 1
    return is_mean or last == sum(figures)


def _is_player(row: list[str], name: int, among_players: bool) -> bool:
    """Whether a row is a player's, and not a note, a line of units or a caption."""
    has_figure = any(
        cell and (not cell[0].isalpha() or len(cell) == 1 or notations.names_an_opponent(cell))
        for cell in row[:name] + row[name + 1 :]
    )
    has_figure = has_figure or sum(cell.endswith((" 1", " ½", " 0")) for cell in row) > 1
    if has_letter(row[name]) and not row[name].startswith(("(", "[")):
        return has_figure or bool(name_cells.NUMBER_FIRST.match(row[name]))
    filled = filled_cells(row)
    is_full = among_players or 2 * filled > len(row) or cells.is_filler_name(row[name])
    return has_figure and is_full and filled > 2


def described(players: PlayerTable, results: Collection[int]) -> tuple[list[str], list[Column]]:
    """The players' names, and every column that holds neither them nor the results."""
    printed, name_columns = _names(players)
    taken = set(players.roles.values())
    if taken & set(RATING_ROLES):
        taken.add(Role.RATING)
    inside = name_cells.apart(printed)
    printed, columns = [one.name for one in inside], _in_name_cells(players, inside, taken)
    for at in sorted(set(range(len(players.table.header))) - {*results, *name_columns}):
        if set(players.table.column(at)) != {"", "(W)"}:  # a withdrawal, set apart from the name
            columns.append(_beside(players, at, taken, at > max(results, default=at)))
    return printed, columns


def _in_name_cells(players: PlayerTable, inside: list[NameCell], taken: set[Role]) -> list[Column]:
    """A column for each detail that the names' cells hold. Their roles are added to `taken`."""
    found = []
    for detail in ("rating", "federation", "titles", "id"):
        if not any(texts := [getattr(one, detail) for one in inside]):
            continue
        role = Role.TITLE if detail == "titles" else roles.from_cells(texts, beside_name=False)
        column = _column(players.table, players.name, None if role in taken else role)
        column.header, column.cells = "Rating" if column.role is Role.RATING else "", texts
        taken.add(role or Role.OTHER)
        found.append(column)
    return found


def _names(players: PlayerTable) -> tuple[list[str], list[int]]:
    """The names, and the columns that they are made of."""
    table, name = players.table, players.name
    printed = [cell.rstrip(". ") if cell.endswith("..") else cell for cell in table.column(name)]
    printed = name_cells.without_numbers(printed)
    for at, role in players.roles.items():
        is_rest = abs(at - name) == 1 and headers.is_only_a_name(table.header[at])
        if role is Role.FIRST_NAME or (role is Role.NAME and is_rest):
            pairs = list(zip(printed, table.column(at), strict=True))
            if mostly(names.share_a_word(*map(names.key, pair)) for pair in pairs):
                return [max(pair, key=len) for pair in pairs], [name, at]  # one name, spelt twice
            whole = [" ".join(pair if name < at else pair[::-1]).strip() for pair in pairs]
            return whole, [name, at]
    return printed, [name]


def _beside(players: PlayerTable, at: int, taken: set[Role], after_results: bool) -> Column:
    """A column beside the results, with the role that its header gives, or else its cells."""
    table, role = players.table, players.roles.get(at)
    if role is None and not headers.roles(table.header[at]) and not table.column_origins[at][0]:
        role = roles.from_cells(table.column(at), beside_name=at == players.name - 1)
        # Behind the results stand performances and tie-breaks, which look like ratings.
        if role in taken or (role is Role.RATING and after_results):
            role = None
    elif role is None and after_results and Role.RESULT in headers.roles(table.header[at]):
        are_figures = share(table.column(at), lambda cell: cells.points(cell) is not None) == 1
        role = Role.TIE_BREAK if are_figures else None  # the result among those who are level
    column = _column(table, at, Role.OTHER if role in (Role.NAME, Role.FIRST_NAME) else role)
    column.guessed = role is not None and at not in players.roles
    column.after_results = after_results
    return column


def _column(table: Table, at: int, role: Role | None) -> Column:
    places = table.places(at)
    return Column(table.header[at], role, table.column(at), places, table.column_origins[at][1] + 1)


def as_list(table: Table, hints: Hints) -> Draft | None:
    """The table as a list of players, whatever else it holds."""
    held = roles.from_headers(table, hints)
    if (name := roles.name_column(table, held)) is None:
        return None
    table = table.with_rows([at for at, row in enumerate(table.rows) if row[name]])
    printed, columns = described(PlayerTable(table, held, name), ())
    numbers = list(range(1, len(printed) + 1))
    return Draft(Shape.SWISS, "", printed, numbers, columns, [], has_rounds=False)


# What an opponent's number may refer to.


class Numbering(NamedTuple):
    """The number that each row goes by, and the header of the column that gives it."""

    numbers: list[int]
    header: str | None = None  # None for the row's position

    def rows(self) -> dict[int, int]:
        """The first row with each number."""
        return {number: row for row, number in reversed(list(enumerate(self.numbers)))}

    @classmethod
    def by_row(cls, table: Table) -> "Numbering":
        """The players numbered from the top down."""
        return cls(list(range(1, len(table.rows) + 1)))


def find_places(columns: list[Column], numbering: Numbering) -> None:
    """Take a first column of rising numbers without a header for the numbers or the places."""
    first = columns[0] if columns else None
    if first and first.role is None and all(column.role is not Role.RANK for column in columns):
        places = [place(cell) or 0 for cell in first.cells if cell]
        if places and all(places) and places == sorted(places):
            first.role = Role.NUMBER if places == numbering.numbers else Role.RANK


def numberings(players: PlayerTable) -> list[Numbering]:
    """The ways in which the players may be numbered: by row first, then by any column."""
    table = players.table
    columns = [(name_cells.numbers(table.column(players.name)), "")]
    for at, header in enumerate(table.header):
        role = players.roles.get(at)
        is_short_id = role is Role.OTHER and at < players.name
        is_unknown = role is None and not headers.is_round(header)
        if role in (Role.NUMBER, Role.RANK) or is_unknown or is_short_id:
            columns.append((table.column(at), header))
    found = [Numbering.by_row(table)]
    for texts, header in columns:
        numbers = _numbers(texts)
        if numbers and all(numbers != other.numbers for other in found):
            found.append(Numbering(numbers, header))
    return found


def _numbers(texts: list[str]) -> list[int] | None:
    """A column's cells as the players' numbers, if they can be. A blank counts on from above."""
    numbers: list[int] = []
    for cell in texts:
        if cell and (number := place(cell)):
            numbers.append(number)
        elif not cell and numbers:
            numbers.append(numbers[-1] + 1)
        else:
            return None
    is_filled = texts.count("") < _MOST_BLANK * len(texts)
    return numbers if is_filled and len(set(numbers)) >= _DIFFERENT * len(numbers) else None
