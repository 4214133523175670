"""The field: all who compete for a file's prizes, with the columns that a prize can name.

A prize may cross the sections, so their entrants stand in one list. Throughout this package, an
`entry` is a position in that list.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import names
from crosstab.base.entrant import Entrant
from crosstab.base.measures import Measure
from crosstab.base.options import Rules
from crosstab.base.results import PAIRINGS
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import fold
from crosstab.base.words import Phrase, Text
from crosstab.event.model import FileColumn
from crosstab.figures.section import Section
from crosstab.reading.draft import Facts
from crosstab.reading.vocabulary import cells as vocabulary

FILLER = Phrase("no player")
NEVER_PAIRED = Phrase("never paired")
HIGHEST = "highest"  # as the value of `rating`
# A prize may name these by their role, which is English whatever the file's header is. Each is also
# an attribute of an entrant. Of a date of birth that is the year, so none is shown.
ROLES: dict[str, Text] = {
    Role.SEX: Phrase("sex"),
    Role.FEDERATION: Phrase("federation"),
    Role.CLUB: Phrase("club"),
    Role.TEAM: Phrase("team"),
    Role.TITLE: Phrase("title"),
    Role.BORN: Phrase("year of birth"),
    Role.BOARD: Phrase("board"),
}
_AS_PRINTED = (Role.CLUB, Role.TEAM, Role.FEDERATION)  # a header means that column alone
_STAND_INS: dict[str, Role] = {Role.CLUB: Role.TEAM, Role.TEAM: Role.CLUB}
# What is typed or left out at will in "U-12" and "St. Anne's". Between digits it has a meaning.
_SEPARATOR = re.compile(r"(?<=[^\W\d])[-‐–\s.'’]+(?=\w)|(?<=\d)[-‐–\s.]+(?=[^\W\d])")


class Roster(Struct, frozen=True, dict=True):
    """The entrants of one section or of a season, with what a prize may ask about them."""

    name: str
    source: str
    facts: Facts  # of its file: which sections there are, and which this is
    rules: Rules
    measure: Measure  # what its ranking goes by
    entrants: Sequence[Entrant]
    columns: Sequence[FileColumn]
    ratings: Mapping[str, list[int | None]]  # each column of them, by header
    barred: Mapping[int, Text]  # by position: why an entrant wins nothing
    section: Section | None = None  # the event with its games; a season has none
    absent: Collection[int] = ()  # by position: those who have a row, but did not enter

    @classmethod
    def of(cls, section: Section) -> "Roster":
        """The players of a section. Fillers and those never paired are absent, and win nothing."""
        event = section.event
        barred: dict[int, Text] = {}
        for player in section.players:
            if player.is_filler or not player.was_paired:
                barred[player.at] = FILLER if player.is_filler else NEVER_PAIRED
        return cls(
            event.name,
            event.source,
            event.facts,
            section.rules,
            section.measure,
            section.players,
            event.columns,
            event.ratings,
            barred,
            section,
            absent=set(barred),
        )

    @property
    def rounds(self) -> int:
        """How many rounds were played. A season has none."""
        return self.section.event.rounds if self.section else 0

    @property
    def has_rounds(self) -> bool:
        """Whether it is known in which round each game was played."""
        return bool(self.section and self.section.event.has_rounds)

    @cached_property
    def match_size(self) -> int:
        """The boards in a match: how many players a team most often has in a round."""
        seated = Counter(
            (player.team, game.round)
            for player in self.entrants
            for game in player.rounds
            if player.team and game.kind in PAIRINGS
        )
        sizes = Counter(seated.values())
        return max(sizes, key=lambda size: (sizes[size], size), default=0)

    def column(self, wanted: str) -> FileColumn | None:
        """The column that a prize names, by its header or else by its role."""
        name = _bare(wanted)
        headed = [column for column in self.columns if _bare(column.header) == name]
        if found := headed or [column for column in self.columns if column.role == name]:
            return found[0]
        if name in ROLES and self._is_known_without_a_column(Role(name)):
            return FileColumn(wanted, Role(name), [""] * len(self.entrants))
        if name in _STAND_INS:
            return next((one for one in self.columns if one.role is _STAND_INS[name]), None)
        return None

    def _is_known_without_a_column(self, role: Role) -> bool:
        """Titles stand with the names, and boards follow from the games."""
        known = {getattr(entrant, role) for entrant in self.entrants} - {None}
        return "m" in known if role is Role.SEX else bool(known)  # a title shows only some women

    def column_names(self) -> list[str]:
        """Every name under which a column is found."""
        roles = [role for role in ROLES if (found := self.column(role)) and found.role is role]
        return [column.header for column in self.columns] + roles

    def band_ratings(self, wanted: str | None) -> list[int | None] | None:
        """The ratings that decide a band, as `rating` names them. None if there are no such."""
        own = [entrant.rating for entrant in self.entrants]
        if wanted is None:
            return own
        if wanted == HIGHEST:
            rows = zip(own, *self.ratings.values(), strict=True)
            return [max(filter(None, row), default=None) for row in rows]
        for header, column in self.ratings.items():
            if _bare(header) == _bare(wanted):
                return column
        if not (other := self.column(wanted)):
            return None
        read = [vocabulary.rating_value(cell) for cell in other.cells]
        return read if other.role in RATING_ROLES or any(read) else None


def _bare(header: str) -> str:
    return fold(header).strip(". ")


class Column(Struct):
    """A column that a prize names, over the whole field."""

    role: Role | None = None
    cells: list[str] = []
    keys: list[str] = []  # equal for cells that mean the same
    meanings: dict[str, str] = {}  # of the file's letters for the sexes

    def key(self, cell: str) -> str:
        """What a cell is compared by, so that "F" is "w" and "U-12" is "u12"."""
        if self.role is Role.SEX:
            return fold(vocabulary.sex(cell) or cell)
        if self.role is Role.TITLE:
            return fold(vocabulary.title(cell) or cell)
        return _SEPARATOR.sub("", fold(cell))

    def wanted(self, value: str) -> str:
        """The key of a value that a prize asks for."""
        return self.key(self.meanings.get(value.casefold(), value))

    def found(self, among: Iterable[int]) -> dict[str, str]:
        """Each value once, by its key and in order, with U8 before U10."""
        times = Counter((self.cells[entry], self.keys[entry]) for entry in among)
        # The commonest spelling stands for the others, and of those the shortest.
        pairs = sorted(times, key=lambda pair: (-times[pair], len(pair[0]), pair), reverse=True)
        spellings = {key: cell for cell, key in pairs if cell}
        keys = sorted(spellings, key=lambda key: (len(key) if key[-1:].isdigit() else 0, key))
        return {key: spellings[key] for key in keys}


class Field:
    """The entrants of all of a file's sections in one list. Each column is read only once."""

    def __init__(self, rosters: Sequence[Roster]) -> None:
        self.rosters = rosters
        self.entrants = [entrant for roster in rosters for entrant in roster.entrants]
        self.starts = [0, *accumulate(len(roster.entrants) for roster in rosters)]
        self.homes = [number for number, own in enumerate(rosters) for _ in own.entrants]
        self._columns: dict[str, Column] = {}
        self._ratings: dict[str | None, list[int | None]] = {}
        self._figures: dict[Measure, list[float]] = {}
        self._teams: dict[tuple[str, tuple[int, ...]], dict[str, str]] = {}
        self._named: dict[tuple[str, ...], set[int]] = {}

    def but(self, entrants: Sequence[Entrant]) -> "Field":
        """The same field with other figures, given as an entrant for each entry."""
        ranges = zip(self.rosters, self.starts, self.starts[1:], strict=False)
        other = Field([replace(one, entrants=entrants[start:end]) for one, start, end in ranges])
        other._columns, other._ratings, other._teams = self._columns, self._ratings, self._teams
        return other

    def entries(self, roster: int) -> range:
        """Those of one roster. An entry's distance from its start is the entrant's `at`."""
        return range(self.starts[roster], self.starts[roster + 1])

    def within(self, rosters: Sequence[int]) -> list[int]:
        """The entries of some rosters."""
        return list(chain.from_iterable(map(self.entries, rosters)))

    def roster(self, entry: int) -> Roster:
        """The roster that an entry belongs to."""
        return self.rosters[self.homes[entry]]

    def names(self, entries: Sequence[int]) -> list[str]:
        """The names of some entries."""
        return [self.entrants[entry].name for entry in entries]

    def named(self, wanted: tuple[str, ...]) -> set[int]:
        """The entries with some names. "Yao Lin" is Lin Yao only if nobody fits it better."""
        if wanted not in self._named:
            self._named[wanted] = found = set()
            for name in wanted:
                alike = self._by_name.get(names.key(name), [])
                same = [one for one in alike if self.entrants[one].name == name]
                in_order = [one for one in alike if _words(self.entrants[one].name) == _words(name)]
                found.update(same or in_order or alike)
        return self._named[wanted]

    @cached_property
    def _by_name(self) -> dict[tuple[str, ...], list[int]]:
        found = defaultdict(list)
        for entry, entrant in enumerate(self.entrants):
            found[names.key(entrant.name)].append(entry)
        return found

    def teams(self, column: str, rosters: tuple[int, ...]) -> dict[str, str]:
        """The names of all teams in a column, by key and in order."""
        if (column, rosters) not in self._teams:
            entered = self.present(self.within(rosters))
            keys, names = self.teams_of(column, entered), self.column(column).found(entered)
            self._teams[column, rosters] = {key: names[key] for key in names if key in keys}
        return self._teams[column, rosters]

    def teams_of(self, column: str, entries: Iterable[int]) -> set[str]:
        """The keys of the teams of some entries."""
        keys = self.column(column).keys
        return set(filter(_is_a_name, {keys[entry] for entry in entries}))

    @cached_property
    def sexes(self) -> list[str]:
        """Everyone's: "w", "m" or "". Where a file marks only the women, the others are men."""
        marked = self.column(Role.SEX).keys
        return marked if "m" in marked else [sex or "m" for sex in marked]

    def present(self, entries: Iterable[int]) -> list[int]:
        """Those of some entries who count as having entered."""
        return [entry for entry in entries if entry not in self._absent]

    @cached_property
    def _absent(self) -> set[int]:
        starts = zip(self.rosters, self.starts, strict=False)
        return {start + at for roster, start in starts for at in roster.absent}

    @property
    def year(self) -> int | None:
        """The year of the event, if its file tells."""
        return next(filter(None, (roster.facts.year for roster in self.rosters)), None)

    @property
    def is_whole(self) -> bool:
        """Whether every section of the file is here."""
        return len(self.rosters) >= len(self.rosters[0].facts.sections)

    @property
    def size(self) -> int:
        """How many entered, also in the sections that were not read."""
        rows = len(self.entrants) if self.is_whole else self.rosters[0].facts.entrants
        return rows - len(self._absent)

    def figures(self, measure: Measure) -> list[float]:
        """Everyone's figure, the higher the better. It is `NO_FIGURE` where there is none."""
        if measure not in self._figures:
            self._figures[measure] = [
                measure.ranked(measure.figure(entrant, roster.entrants))
                for roster in self.rosters
                for entrant in roster.entrants
            ]
        return self._figures[measure]

    def band_ratings(self, wanted: str | None) -> list[int | None]:
        """Everyone's rating in the column that `rating` names, or else their own."""
        if wanted not in self._ratings:
            self._ratings[wanted] = found = []
            for roster in self.rosters:
                found += roster.band_ratings(wanted) or [None] * len(roster.entrants)
        return self._ratings[wanted]

    def column(self, wanted: str) -> Column:
        """Everyone's cell in a column. It is empty in a section that lacks the column."""
        if wanted not in self._columns:
            self._columns[wanted] = self._read_column(wanted)
        return self._columns[wanted]

    def _read_column(self, wanted: str) -> Column:
        found = Column()
        for roster in self.rosters:
            column = roster.column(wanted) or FileColumn(wanted, None, [""] * len(roster.entrants))
            is_by_header = column.role is Role.SEX and fold(wanted) != Role.SEX
            if is_by_header and any(map(vocabulary.is_age_and_sex, column.cells)):
                column = FileColumn(wanted, None, column.cells)
            cells = _cells(roster, column, wanted)
            found.cells += cells
            found.role = found.role or column.role
            if is_by_header and column.role:
                found.meanings.update(zip(map(str.casefold, column.cells), cells, strict=True))
        keys = {cell: found.key(cell) for cell in set(found.cells)}
        found.keys = [keys[cell] for cell in found.cells]
        return found


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", fold(names.split_title(name)[0]))


def _cells(roster: Roster, column: FileColumn, wanted: str) -> list[str]:
    """What was made of a column's cells, where it has a role; else what is printed."""
    role, cells = column.role, column.cells
    if role and role in ROLES and (role not in _AS_PRINTED or fold(wanted) == role):
        printed = [""] * len(cells) if role is Role.BORN else cells
        pairs = zip(roster.entrants, printed, strict=True)
        cells = [str(getattr(entrant, role) or cell) for entrant, cell in pairs]
    return [cell if _is_a_name(cell) else "" for cell in cells] if role in _AS_PRINTED else cells


def _is_a_name(cell: str) -> bool:
    """A dash or a question mark is no club or federation."""
    return any(map(str.isalnum, cell))


class Basis(Struct, frozen=True):
    """All that a condition or a tie-break may look at, besides its own keys."""

    field: Field
    measure: Measure
    is_by_ranking: bool  # the prize names no measure, and so takes the ranking's
