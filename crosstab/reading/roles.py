"""What each column of a table holds: by the user's word, by its header, else by its cells."""

import re
from collections.abc import Callable, Iterable

from crosstab import limits, names, values
from crosstab.model import RATING_ROLES, Column, Role
from crosstab.options import Hints
from crosstab.reading import headers, notations
from crosstab.reading.tables import Table
from crosstab.sources.grid import column_letters

Roles = dict[int, Role]

_NUMBER_AND_NAME = re.compile(r"(\d{1,5})[.)]? +(?=[^\W\d])")
_IN_BRACKETS = re.compile(r"(.+?) ?[(\[](\d[^()]*|[A-Z]{2,3}|(?i:unr\w*|new|nr)\.?|-*)[)\]]")
_SAMPLE = 300
_BIRTH_YEARS = range(1925, 2030)


def is_named(table: Table, column: int, wanted: str) -> bool:
    """Whether the user means this column: by its header, else by its letter or number."""
    if any(names.fold(header) == names.fold(wanted) for header in table.header):
        return names.fold(table.header[column]) == names.fold(wanted)
    place = table.places[column][1]
    return wanted.upper() in (column_letters(place), str(place + 1))


def is_name(cell: str) -> bool:
    return sum(map(str.isalpha, cell)) >= 2 and not notations.names_an_opponent(cell)


def is_rating(cell: str) -> bool:
    try:
        return (values.rating(cell) or 0) <= limits.RATING
    except ValueError:
        return False


def share(cells: Iterable[str], test: Callable[[str], object]) -> float:
    """The part of the filled cells that pass; all of none."""
    filled = [cell for cell in cells if cell]
    return sum(bool(test(cell)) for cell in filled) / len(filled) if filled else 1


def _fits(role: Role, cells: list[str], players: int) -> bool:
    if role in RATING_ROLES:
        return share(cells, is_rating) >= 0.6
    match role:
        case Role.NAME | Role.FIRST_NAME:
            return any(cells) and share(cells, lambda cell: any(map(str.isalpha, cell))) >= 0.6
        case Role.RANK | Role.NUMBER:
            most = max(2 * players, 99)
            places = [place for cell in cells if (place := values.place(cell))]
            if role is Role.NUMBER and len(set(places)) < len(places) / 4:  # "#" may count games
                return False
            return bool(places) and sum(place <= most for place in places) >= 0.8 * len(places)
        case Role.FIDE_ID:
            numbers = [cell for cell in cells if not values.is_blank(cell)]
            return bool(numbers) and share(numbers, lambda cell: not is_rating(cell)) >= 0.6
        case Role.POINTS:
            return any(cells) and share(cells, lambda cell: values.points(cell) is not None) >= 0.6
        case Role.K:
            return share(cells, lambda cell: cell == "0" or (values.points(cell) or 0) >= 5) >= 0.9
        case Role.SEX:
            return share(cells, values.sex) >= 0.8
        case Role.FEDERATION:
            return share(cells, lambda cell: not cell.isdigit()) >= 0.8
        case Role.BORN:
            return share(cells, lambda cell: values.is_blank(cell) or values.year(cell)) >= 0.6
        case Role.WHITE | Role.BLACK | Role.OPPONENT | Role.RESULT | Role.ROUND | Role.BOARD:
            return False  # these belong to lists of games
    return True


def from_headers(table: Table, hints: Hints) -> Roles:
    roles: Roles = {}
    for column, header in enumerate(table.header):
        cells = [row[column] for row in table.rows[:_SAMPLE]]
        given = [role for name, role in hints.columns.items() if is_named(table, column, name)]
        # A number after a known word is a round ("R1"), unless it is a tie-break ("TB1").
        named = () if headers.is_round(header) else headers.roles(header)
        fitting = (role for role in named if _fits(role, cells, len(table.rows)))
        if role := Role(given[0]) if given else next(fitting, None):
            roles[column] = role
    for name, role_name in hints.columns.items():  # the user's column takes the role alone
        for column in [c for c, role in roles.items() if role == role_name != Role.ROUND]:
            if not is_named(table, column, name) and role_name != Role.OTHER:
                roles[column] = Role.OTHER
    return roles


def free_columns(table: Table, roles: Roles, name: int) -> list[int]:
    """Those that may hold results."""
    return [c for c in range(len(table.header)) if c != name and roles.get(c) in (None, Role.ROUND)]


def name_column(table: Table, roles: Roles) -> int | None:
    if named := [column for column, role in roles.items() if role is Role.NAME]:
        return named[0]
    variety = {
        column: len(
            {cell for cell in cells if is_name(cell) and not re.fullmatch("[A-Z]{2,3}", cell)}
        )
        for column in range(len(table.header))
        if column not in roles
        for cells in [[row[column] for row in table.rows[:_SAMPLE]]]
    }
    most = max(variety.values(), default=0)
    if most < max(2, min(len(table.rows), _SAMPLE) / 2):
        return None
    return next(column for column, different in variety.items() if different >= 0.8 * most)


def keep_players(table: Table, name: int) -> None:
    """Drop the rows that are notes, units or captions."""
    named = [at for at, row in enumerate(table.rows) if any(map(str.isalpha, row[name]))]

    def has_figure(row: list[str]) -> bool:
        rest = row[:name] + row[name + 1 :]
        return any(
            cell and (not cell[0].isalpha() or len(cell) == 1 or notations.names_an_opponent(cell))
            for cell in rest
        )

    def is_player(at: int) -> bool:
        row = table.rows[at]
        if any(map(str.isalpha, row[name])) and not row[name].startswith(("(", "[")):
            return has_figure(row) or bool(_NUMBER_AND_NAME.match(row[name]))
        filled = len(row) - row.count("")
        inside = bool(named) and named[0] < at < named[-1]
        return has_figure(row) and (inside or filled > len(row) / 2) and filled > 2

    table.keep([at for at in range(len(table.rows)) if is_player(at)])


def leading_numbers(cells: list[str]) -> list[str] | None:
    """The numbers in front of the names, if the names have them."""
    found = [_NUMBER_AND_NAME.match(cell) for cell in cells]
    if sum(map(bool, found)) < 0.8 * len(cells):
        return None
    return [match[1] if match else "" for match in found]


def _by_content(cells: list[str], beside_name: bool) -> Role | None:
    if not any(cells):
        return None
    if share(cells, values.sex) == 1 and ("w" in cells or all(cells)):
        return Role.SEX
    # In a full column, MI is as likely to be Michigan as a master.
    titled = share(cells, names.title_of) >= (1 if all(cells) else 0.7) and {*cells} != {"MI"}
    if titled and (beside_name or max(map(len, cells)) > 1):
        return Role.TITLE
    if share(cells, re.compile("[A-Z]{3}").fullmatch) == 1 and cells.count("") < len(cells) / 2:
        return Role.FEDERATION
    if share(cells, is_rating) >= 0.9:
        ratings = [rating for cell in cells if is_rating(cell) and (rating := values.rating(cell))]
        if ratings and sorted(ratings)[len(ratings) // 2] > min(max(300, 2 * len(cells)), 1000):
            is_years = len(ratings) > 5 and all(rating in _BIRTH_YEARS for rating in ratings)
            return Role.BORN if is_years else Role.RATING
    return None


def _bracketed(printed: list[str]) -> tuple[list[str], list[str]] | None:
    """The names, and what most of them have in brackets: a rating, a federation or a number."""
    found = [_IN_BRACKETS.fullmatch(name) for name in printed]
    if sum(map(bool, found)) < len(printed) / 2:
        return None
    bare = [match[1] if match else name for match, name in zip(found, printed, strict=True)]
    return bare, [match[2] if match else "" for match in found]


def describe(
    table: Table, roles: Roles, name: int, results: set[int]
) -> tuple[list[str], list[Column]]:
    """The players' names, and every column that holds neither them nor the results."""
    printed = [cell.rstrip(". ") if cell.endswith("..") else cell for cell in table.column(name)]
    if leading_numbers(printed):
        printed = [_NUMBER_AND_NAME.sub("", cell, count=1) for cell in printed]
    parts = [c for c, role in roles.items() if role in (Role.NAME, Role.FIRST_NAME) and c != name]
    parts = [c for c in parts if roles[c] is Role.FIRST_NAME or abs(c - name) == 1][:1]
    for part in parts:
        pairs = zip(printed, table.column(part), strict=True)
        printed = [" ".join(pair if name < part else pair[::-1]).strip() for pair in pairs]
    columns = []
    taken = set(roles.values()) | (
        {Role.RATING} if set(RATING_ROLES) & {*roles.values()} else set()
    )
    if bracketed := _bracketed(printed):
        printed, cells = bracketed
        if (role := _by_content(cells, beside_name=False)) in taken:
            role = None
        header = "Rating" if role is Role.RATING else ""
        columns.append(
            Column(header, role, cells, _locator(table, name), table.places[name][1] + 1)
        )
        taken |= {role} if role else set()
    for at in sorted(set(range(len(table.header))) - results - {name, *parts}):
        cells, role = table.column(at), roles.get(at)
        if set(cells) == {"", "(W)"}:  # the mark of a withdrawal, set apart from the name
            continue
        if role is None and not headers.roles(table.header[at]) and not table.places[at][0]:
            role = _by_content(cells, beside_name=at == name - 1)
            # Behind the results stand performances and tie-breaks, which look like ratings.
            if role in taken or (role is Role.RATING and at > max(results, default=at)):
                role = None
        role = Role.OTHER if role in (Role.NAME, Role.FIRST_NAME) else role
        columns.append(
            Column(table.header[at], role, cells, _locator(table, at), table.places[at][1] + 1)
        )
        columns[-1].guessed = role is not None and at not in roles
    return printed, columns


def _locator(table: Table, column: int) -> Callable[[int], str]:
    return lambda row: table.where((row, column))
