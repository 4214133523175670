"""A place in a file: where a cell or a line stands, as the user would look it up."""

from msgspec import Struct, structs

from crosstab.base.words import say


class Place(Struct, frozen=True, order=True, gc=False):
    """The address of a cell or a line. All counts begin with 1, and 0 stands for "has none".

    As text it is "Open!C7", "table 2, row 7, column 3", "page 2, line 7" or "line 7, column 3".
    """

    file: str = ""  # only where an event has several
    sheet: str = ""  # of a workbook
    table: int = 0  # of a web page
    page: int = 0  # of a PDF file
    row: int = 0  # or line
    column: int = 0
    character: int = 0  # where the cell begins, in text whose columns are lined up

    def in_file(self, name: str) -> "Place":
        """The same place, told with the name of its file."""
        return structs.replace(self, file=name)

    @property
    def line(self) -> tuple[str, int, int, int]:
        """What the cells of one row have in common."""
        return self.sheet, self.table, self.page, self.row

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.file, self._within_the_file())))

    def _within_the_file(self) -> str:
        row, column = self.row, self.character or self.column
        if not row:
            return ""
        if self.sheet:
            return f"{self.sheet}!{column_letters(self.column - 1)}{row}"
        if self.table:
            return say(
                "table {table}, row {row}, column {column}",
                table=self.table,
                row=row,
                column=column,
            )
        if self.page:
            return say("page {page}, line {line}", page=self.page, line=row)
        if column:
            return say("line {line}, column {column}", line=row, column=column)
        return say("line {line}", line=row)


def column_letters(column: int) -> str:
    """A spreadsheet's name for a column: 0 is A, and 26 is AA."""
    ahead, last = divmod(column, 26)
    return (column_letters(ahead - 1) if ahead else "") + chr(ord("A") + last)
