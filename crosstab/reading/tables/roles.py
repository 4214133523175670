"""What each column of a table holds: by the user's word, by its header, else by its cells."""

import re
from statistics import median_high

from crosstab.base.numbers import place, share
from crosstab.base.options import Hints
from crosstab.base.place import column_letters
from crosstab.base.roles import OF_GAMES, RATING_ROLES, Role
from crosstab.base.text import fold, has_letter
from crosstab.reading.score import ENOUGH_CELLS
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, dates, headers, notations

Roles = dict[int, Role]

# The share of a column's cells that must fit a role.
_UNDER_ITS_HEADER = 0.6  # low, so that a column with slips keeps its role and they are named
_UNDER_A_SHORT_HEADER = 0.8  # for roles that a single letter may head
NEARLY_ALL = 0.9  # without a header
_TITLES = 0.7  # with national titles that we do not know among them
_BIRTH_YEARS = range(1925, 2030)
LOWEST_ELO = 100  # the floor of US Chess; under it, numbers are points or places
_USUAL_RATING = range(300, 1001)  # a column's middle must be above the row numbers, within this
_ROWS_A_NUMBER = 4  # players' numbers may start again in each section, but not more often
_FIGURE = re.compile(r"(?<![\d.,/-])\d{3,5}(?![\d.,/-])")  # a rating, perhaps with a footnote
_LEAST_K = 5
MOST_BOARDS = 40  # of a match


def is_named(table: Table, column: int, wanted: str) -> bool:
    """Whether the user means this column: by its header, else by its letter or number."""
    if any(fold(header) == fold(wanted) for header in table.header):
        return fold(table.header[column]) == fold(wanted)
    at = table.column_origins[column][1]
    return wanted.upper() in (column_letters(at), str(at + 1))


def given(table: Table, column: int, hints: Hints) -> Role | None:
    """The role that the user gave a column, if any."""
    named = (role for name, role in hints.columns.items() if is_named(table, column, name))
    return next(map(Role, named), None)


def _middle_rating(column: list[str]) -> int:
    return median_high([value for cell in column if (value := cells.rating_value(cell))] or [0])


def _holds_places(role: Role, column: list[str], players: int) -> bool:
    """Whether a column has ranks or starting numbers, which are not far above the field's size."""
    places = [number for cell in column if (number := place(cell))]
    if not places or (role is Role.NUMBER and _ROWS_A_NUMBER * len(set(places)) < len(places)):
        return False  # "#" may count games
    highest = max(2 * players, LOWEST_ELO - 1)
    return sum(number <= highest for number in places) >= _UNDER_A_SHORT_HEADER * len(places)


def _holds_sexes(header: str, column: list[str]) -> bool:
    """Whether a column gives sexes. Under "Sex" one such cell will do; "S" may head anything."""
    filled = [cell for cell in column if not cells.is_blank(cell)]
    if headers.only_hints(header, Role.SEX):
        return share(filled, cells.sex) >= _UNDER_A_SHORT_HEADER
    return share(filled, cells.sex) > 0


def _holds_ratings(header: str, column: list[str]) -> bool:
    is_sure = not headers.only_hints(header, Role.RATING) or not any(column)
    on_scale = is_sure or _middle_rating(column) >= LOWEST_ELO
    # Cells in a spelling that we do not know are to be named, not to lose the column its role.
    fitting = share(column, lambda cell: cells.rating(cell) or (is_sure and _FIGURE.search(cell)))
    return on_scale and fitting >= _UNDER_ITS_HEADER


def _holds_names(column: list[str]) -> bool:
    return any(column) and share(column, has_letter) >= _UNDER_ITS_HEADER


def _holds_ids(column: list[str]) -> bool:
    ids = [cell for cell in column if not cells.is_blank(cell)]
    return bool(ids) and share(ids, lambda cell: not cells.rating(cell)) >= _UNDER_ITS_HEADER


def _holds_points(column: list[str]) -> bool:
    scored = share(column, lambda cell: cells.points(cell) is not None)
    return any(column) and scored >= _UNDER_ITS_HEADER


def _holds_k(column: list[str]) -> bool:
    are_k = share(column, lambda cell: cell == "0" or (cells.points(cell) or 0) >= _LEAST_K)
    return are_k >= NEARLY_ALL


def _holds_federations(column: list[str]) -> bool:
    return share(column, lambda cell: not cell.isdigit()) >= _UNDER_A_SHORT_HEADER


def _holds_births(column: list[str]) -> bool:
    births = share(column, lambda cell: cells.is_blank(cell) or dates.may_be_a_birth(cell))
    return births >= _UNDER_ITS_HEADER


def _holds_boards(column: list[str]) -> bool:
    boards = [place(cell.removesuffix("?")) or 0 for cell in column if cell]
    return bool(boards) and all(0 < board <= MOST_BOARDS for board in boards)


_BY_CELLS_ALONE = {
    Role.NAME: _holds_names,
    Role.FIRST_NAME: _holds_names,
    Role.FIDE_ID: _holds_ids,
    Role.POINTS: _holds_points,
    Role.K: _holds_k,
    Role.FEDERATION: _holds_federations,
    Role.BORN: _holds_births,
    Role.BOARD: _holds_boards,
}


def _fits(role: Role, header: str, column: list[str], players: int) -> bool:
    """Whether a column's cells bear out a role that its header may name."""
    if role in _BY_CELLS_ALONE:
        return _BY_CELLS_ALONE[role](column)
    if role in RATING_ROLES:
        return _holds_ratings(header, column)
    if role in (Role.RANK, Role.NUMBER):
        return _holds_places(role, column, players)
    if role is Role.SEX:
        return _holds_sexes(header, column)
    return role not in OF_GAMES


def from_headers(table: Table, hints: Hints) -> Roles:
    """Each column's role by the user's word, or else by a header that its cells fit."""
    roles: Roles = {}
    for at, (header, column) in enumerate(zip(table.header, table.top_columns(), strict=True)):
        if all(map(cells.is_blank, column)):  # in a sorted table, the filled cells may come last
            column = table.column(at)
        # A number after a known word is a round ("R1"), unless it is a tie-break ("TB1").
        named = () if headers.is_round(header) else headers.roles(header)
        fitting = (role for role in named if _fits(role, header, column, len(table.rows)))
        if role := given(table, at, hints) or next(fitting, None):
            roles[at] = role
    taken = set(hints.columns.values()) - {Role.ROUND, Role.OTHER, Role.TIE_BREAK}
    for at, role in roles.items():  # the user's column takes the role alone
        if role in taken and not given(table, at, hints):
            roles[at] = Role.OTHER
    return roles


def from_cells(column: list[str], beside_name: bool) -> Role | None:
    """The role of a column without a header, if its cells show one."""
    if not any(column):
        return None
    if set(column) <= {"", "w", "m", "f", "W", "M", "F"} and ("w" in column or all(column)):
        return Role.SEX
    if _are_titles(column, beside_name):
        return Role.TITLE
    if share(column, re.compile("[A-Z]{3}").fullmatch) == 1 and 2 * column.count("") < len(column):
        return Role.FEDERATION
    return _of_figures(column)


def _are_titles(column: list[str], beside_name: bool) -> bool:
    # In a full column, MI is as likely to be Michigan as a master.
    titled = share(column, cells.title) >= (1 if all(column) else _TITLES) and {*column} != {"MI"}
    return titled and (beside_name or max(map(len, column)) > 1)


def _of_figures(column: list[str]) -> Role | None:
    """Whether a column without a header has ratings, years of birth, or neither."""
    above_rows = min(max(_USUAL_RATING[0], 2 * len(column)), _USUAL_RATING[-1])
    if share(column, cells.rating) < NEARLY_ALL or _middle_rating(column) <= above_rows:
        return None
    values = [value for cell in column if (value := cells.rating_value(cell))]
    are_years = len(values) >= ENOUGH_CELLS and all(value in _BIRTH_YEARS for value in values)
    return Role.BORN if are_years else Role.RATING


def free_columns(table: Table, roles: Roles, name: int) -> list[int]:
    """The columns that may hold results."""
    return [c for c in range(len(table.header)) if c != name and roles.get(c) in (None, Role.ROUND)]


def _is_name(cell: str) -> bool:
    letters = sum(map(str.isalpha, cell))
    is_a_code = re.fullmatch("[A-Z]{2,3}", cell)
    return letters >= 2 and not is_a_code and not notations.names_an_opponent(cell)


def name_column(table: Table, roles: Roles) -> int | None:
    """The column of names: by its header, else the first with about as many names as any has."""
    if named := [column for column, role in roles.items() if role is Role.NAME]:
        return next((at for at in named if headers.is_only_a_name(table.header[at])), named[0])
    sample = table.top
    variety = {
        column: len({row[column] for row in sample if _is_name(row[column])})
        for column in range(len(table.header))
        if column not in roles
    }
    most = max(variety.values(), default=0)
    if most < max(2, len(sample) / 2):
        return None
    return next(at for at, names in variety.items() if names >= _UNDER_A_SHORT_HEADER * most)
