"""The file's columns, as the keys `where`, `per` and `rating` name them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import fold
from crosstab.event.model import FileColumn
from crosstab.figures.section import Section
from crosstab.prizes.contest.field import Field
from crosstab.reading.vocabulary import cells as vocabulary

HIGHEST = "highest"
# Each is also an attribute of a player. Of a date of birth that is the year, so none is shown.
ROLES = (Role.SEX, Role.FEDERATION, Role.CLUB, Role.TEAM, Role.TITLE, Role.BORN, Role.BOARD)
_AS_PRINTED = (Role.CLUB, Role.TEAM, Role.FEDERATION)  # a header means that column alone
_STAND_INS: dict[str, Role] = {Role.CLUB: Role.TEAM, Role.TEAM: Role.CLUB}


@dataclass
class Values:
    """One column, over all sections."""

    name: str
    role: Role | None = None
    cells: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)  # equal for cells that mean the same
    meanings: dict[str, str] = field(default_factory=dict)  # of the file's letters for the sexes

    def key(self, cell: str) -> str:
        if self.role is Role.SEX:
            return fold(vocabulary.sex(cell) or cell)
        return fold(vocabulary.title(cell) or cell if self.role is Role.TITLE else cell)

    def wanted(self, cell: str) -> str:
        return self.key(self.meanings.get(cell.casefold(), cell))

    def found(self, among: Iterable[int]) -> dict[str, str]:
        """Each value once, in order, with U8 before U10."""
        pairs = sorted({(self.cells[who], self.keys[who]) for who in among}, reverse=True)
        spellings = {key: cell for cell, key in pairs if cell}
        keys = sorted(spellings, key=lambda key: (len(key) if key[-1:].isdigit() else 0, key))
        return {key: spellings[key] for key in keys}


def _bare(header: str) -> str:
    return fold(header).strip(". ")


def find(section: Section, wanted: str) -> FileColumn | None:
    """By its header, or else by its role."""
    name, columns = _bare(wanted), section.event.columns
    headed = next((column for column in columns if _bare(column.header) == name), None)
    if own := headed or next((column for column in columns if column.role == name), None):
        return own
    if name in ROLES and _is_known_without_a_column(section, Role(name)):
        return FileColumn(wanted, Role(name), [""] * len(section.players))
    if name in _STAND_INS:
        return next((column for column in columns if column.role is _STAND_INS[name]), None)
    return None


def _is_known_without_a_column(section: Section, role: Role) -> bool:
    """Titles stand with the names, and boards follow from the games."""
    known = {getattr(player, role) for player in section.players} - {None}
    return "m" in known if role is Role.SEX else bool(known)  # a title shows only some women


def known_names(sections: Iterable[Section]) -> list[str]:
    found = []
    for section in sections:
        found += [column.header for column in section.event.columns]
        found += [role for role in ROLES if (one := find(section, role)) and one.role is role]
    return found


def values(everyone: Field, wanted: str) -> Values:
    found = Values(wanted)
    for section in everyone.sections:
        column = find(section, wanted) or FileColumn(wanted, None, [""] * len(section.players))
        cells = _cells(section, column, wanted)
        found.cells += cells
        found.role = found.role or column.role
        if column.role is Role.SEX and fold(wanted) != Role.SEX:
            found.meanings.update(zip(map(str.casefold, column.cells), cells, strict=True))
    keys = {cell: found.key(cell) for cell in set(found.cells)}
    found.keys = [keys[cell] for cell in found.cells]
    return found


def _cells(section: Section, column: FileColumn, wanted: str) -> list[str]:
    role = column.role
    if not role or role not in ROLES or (role in _AS_PRINTED and fold(wanted) != role):
        return column.cells
    printed = [""] * len(column.cells) if role is Role.BORN else column.cells
    pairs = zip(section.players, printed, strict=True)
    return [str(getattr(player, role) or cell) for player, cell in pairs]


def ratings(section: Section, wanted: str | None) -> list[int | None] | None:
    """Those that decide a band. None if there is no such column."""
    own = [player.rating for player in section.players]
    if wanted is None:
        return own
    every = section.event.ratings
    if wanted == HIGHEST:
        rows = zip(own, *every.values(), strict=True)
        return [max(filter(None, row), default=None) for row in rows]
    for header, column in every.items():
        if _bare(header) == _bare(wanted):
            return column
    if not (other := find(section, wanted)):
        return None
    read = [vocabulary.rating_value(cell) for cell in other.cells]
    return read if other.role in RATING_ROLES or any(read) else None
