"""One table of a grid."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.place import Place, column_letters
from crosstab.base.words import Phrase
from crosstab.reading.vocabulary import damage, notations
from crosstab.reading.vocabulary.cells import is_filler_name
from crosstab.sources.grid import Grid, Spot, filled_cells, padded

Group = tuple[int, ...]  # the columns that make up one cell, as "12", "w" and "1" do

CAPTION_CELLS = 3  # a row with more belongs to a table, as the header of a match does
SAMPLE = 200  # rows, which show what a table holds as well as all do


class Table(Struct, dict=True):
    """A header and rows of equal length, which remember their places in the grid.

    A player who takes two lines has both in one row.
    """

    grid: Grid
    header: list[str]
    rows: list[list[str]]
    origins: list[list[int]]  # each row's lines, as indexes in the grid
    column_origins: list[tuple[int, int]]  # each column's line of the row, and column in the grid
    above: list[list[str]] = []  # titles and captions
    span: tuple[int, int] = (0, 0)  # the first and last line that it takes

    @classmethod
    def of_records(cls, grid: Grid, header: list[str]) -> "Table":
        """The whole of a grid whose rows are the records of a TRF or a PGN file."""
        origins = [[at] for at in range(len(grid.rows))]
        return cls(grid, header, grid.rows, origins, [(0, at) for at in range(len(header))])

    @classmethod
    def of_rows(cls, grid: Grid, header: list[str], kept: list[int]) -> "Table":
        """Some rows of a grid, cut or padded to the width of this header."""
        width, span = len(header), (grid.lines[kept[0]], grid.lines[kept[-1]])
        rows = [padded(grid.rows[at], width) for at in kept]
        places = [(0, at) for at in range(width)]
        return cls(grid, header, rows, [[at] for at in kept], places, [], span)

    def spot(self, row: int, column: int) -> Spot:
        """The indexes that a cell has in the grid."""
        line, place = self.column_origins[column]
        return self.origins[row][min(line, len(self.origins[row]) - 1)], place

    def place(self, row: int = 0, column: int = 0) -> Place:
        """The address of a cell; by default, of the first."""
        return self.places(column)[row]

    def places(self, column: int) -> list[Place]:
        """The address of each cell of a column."""
        if column not in self._places:
            line, at = self.column_origins[column]
            rows = [lines[line] if line < len(lines) else lines[-1] for lines in self.origins]
            self._places[column] = self.grid.places(rows, at)
        return self._places[column]

    @cached_property
    def _places(self) -> dict[int, list[Place]]:
        return {}

    def column(self, at: int) -> list[str]:
        """The cells of one column."""
        return [row[at] for row in self.rows]

    @property
    def top(self) -> list[list[str]]:
        """Its first rows, as a sample."""
        return self.rows[:SAMPLE]

    def top_columns(self) -> list[list[str]]:
        """The cells of each column in those rows."""
        top = self.top
        return [[row[at] for row in top] for at in range(len(self.header))]

    def with_rows(self, kept: list[int]) -> "Table":
        """The table with only these rows."""
        rows, origins = [self.rows[at] for at in kept], [self.origins[at] for at in kept]
        return replace(self, rows=rows, origins=origins)

    def with_cells(self, columns: dict[int, list[str]]) -> "Table":
        """The table with other cells in these columns."""
        rows = [list(row) for row in self.rows]
        for column, texts in columns.items():
            for row, text in zip(rows, texts, strict=True):
                row[column] = text
        return replace(self, rows=rows)

    def with_labels(self, labels: dict[int, str]) -> "Table":
        """The table with other headers over these columns."""
        return replace(self, header=[labels.get(at, own) for at, own in enumerate(self.header)])

    def with_column(self, label: str, cells: list[str], made_from: int) -> "Table":
        """The table with a new last column, which has the addresses of the one it is made from."""
        return replace(
            self,
            header=[*self.header, label],
            rows=[[*row, cell] for row, cell in zip(self.rows, cells, strict=True)],
            column_origins=[*self.column_origins, self.column_origins[made_from]],
        )

    def letter(self, column: int) -> str:
        """A column's letter, by which the user can name it."""
        return column_letters(self.column_origins[column][1])

    def row_twice(self) -> Refusal | None:
        """Why it cannot be read, if a row with results stands in it twice, cell for cell."""
        first: dict[tuple[str, ...], int] = {}
        for at, row in enumerate(self.rows):
            is_copy = first.setdefault(tuple(row), at) != at
            if is_copy and 2 * filled_cells(row) > len(row) and not any(map(is_filler_name, row)):
                text = Phrase(
                    "the row at {place} is a copy of the row at {first}, so the results no longer "
                    "fit the players. Delete one of the two.",
                    place=self.place(at),
                    first=self.place(first[tuple(row)]),
                )
                return Refusal(Code.NO_CROSSTABLE, text)
        return None

    def overlaps(self, other: "Table") -> bool:
        """Whether they share lines, as two cuts of one text do."""
        return self.span[0] <= other.span[1] and other.span[0] <= self.span[1]

    @property
    def is_cut_at_spaces(self) -> bool:
        """Whether it is lined-up or pasted text, whose cells may have been parted wrongly."""
        return bool(self.grid.starts or self.grid.is_pasted)

    def is_cut_anew(self, other: "Table") -> bool:
        """Whether they are the same lines of a text, and not of two sheets or a page's tables."""
        are_text = not any(one.grid.sheet or one.grid.table for one in (self, other))
        return are_text and self.grid.headings == other.grid.headings and self.overlaps(other)

    def mended(self) -> list[Finding]:
        """A note on each of its cells that was saved in the wrong encoding."""
        own = {row for lines in self.origins for row in lines} if self.grid.scrambled else set()
        found = []
        for (row, column), cell in self.grid.scrambled.items():
            if row in own:
                text = Phrase(
                    "{cell:quoted} was saved in the wrong encoding; read as {mended:quoted}.",
                    cell=cell,
                    mended=self.grid.rows[row][column],
                )
                found.append(Finding.note(Code.REPAIRED, text, self.grid.place(row, column)))
        return found

    def typed(self, row: int, column: int) -> str:
        """The result that was typed into a cell, if a spreadsheet took it for a formula."""
        if not self.grid.formulas:
            return ""
        return damage.typed_result(self.grid.formulas.get(self.spot(row, column), "")) or ""

    def result_text(self, row: int, columns: Group, as_typed: bool = False) -> str:
        """The cells of one round as one text, with what their style or formula adds."""
        marks = self._marks_by_style
        if len(columns) == 1 and not marks and not (as_typed and self.grid.formulas):
            return self.rows[row][columns[0]]  # only to save time
        parts = []
        for column in columns:
            if text := (self.typed(row, column) if as_typed else "") or self.rows[row][column]:
                parts += [text, *marks.get(self.spot(row, column), ())]
        return " ".join(parts)

    @cached_property
    def _marks_by_style(self) -> dict[Spot, list[str]]:
        known, styled = notations.data()["styles"], self.grid.styles.items()
        return {at: own for at, all_ in styled if (own := [known[s] for s in all_ if s in known])}
