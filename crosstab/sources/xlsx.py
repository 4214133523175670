"""Excel's workbooks, with what was typed into each formula."""

import io
import re
import warnings
import zipfile
from collections.abc import Sequence

from crosstab.base import limits
from crosstab.base.findings import Code, Refusal
from crosstab.base.version import MARK
from crosstab.base.words import Phrase
from crosstab.sources.grid import Grid, Merge, Spot, cell_at, from_values

_TAGS_A_CELL, _TAGS_A_TEXT = 8, 5  # more than any spreadsheet writes
_OTHER_PART_BYTES = 10 * limits.MB
# openpyxl finds no sheet in a Strict Open XML workbook, which differs in these names alone.
_STRICT_NAMES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}
_WORKBOOK_EXTRAS = re.compile(
    rb"<((?:\w+:)?(?:definedNames|bookViews|customWorkbookViews|externalReferences|pivotCaches"
    rb"|calcPr|workbookProtection|fileSharing))\b(?:[^>]*/>|.*?</\1>)",
    re.S,
)
_PROPERTIES = re.compile(rb'(<(?:\w+:)?workbookPr)\b(?:[^>]*?( date1904="\w+"))?[^>]*/>')
_STYLES = b'<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">%s'
_HIDDEN = rb"""hidden=["'](?:1|true)"""


def sheets(archive: zipfile.ZipFile) -> list[Grid]:
    """A grid for each sheet."""
    archive = _without_long_lists(archive)
    _check_size(archive)
    data = _cells_alone(archive)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
        grids = _grids(data, values=False)
        if any(map(_formulas, grids.values())):  # reading it again doubles the time
            for part, stored in _grids(data, values=True).items():
                _take_values(grids[part], stored)
    for part, grid in grids.items():
        _as_shown(grid, archive.read(part))
    return list(grids.values())


def _without_long_lists(archive: zipfile.ZipFile) -> zipfile.ZipFile:
    """A report of crosstab's, with its lists emptied where they have more rows than are read.

    Only its crosstable is wanted, which has no filter. Any other workbook stays as it is.
    """
    about = "docProps/core.xml"
    if about not in archive.namelist() or f">{MARK}<".encode() not in archive.read(about):
        return archive
    copy = zipfile.ZipFile(io.BytesIO(), "w")
    for name in archive.namelist():
        part = archive.read(name)
        if part.count(b"<row ") > limits.SHEET_ROWS and b"<autoFilter" in part:
            part = part[: part.index(b"<row ")] + part[part.index(b"</sheetData>") :]
        copy.writestr(name, part)
    return copy


def _cells_alone(archive: zipfile.ZipFile) -> bytes:
    """The workbook without its print areas, fonts, properties and the like.

    openpyxl gives up on any flaw in those, where a spreadsheet opens the file.
    """
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in archive.namelist():
            if re.search(r"docProps/|chartsheets/|media/|worksheets/_rels/", name):
                continue
            part = archive.read(name)
            for strict, usual in _STRICT_NAMES.items():
                part = part.replace(strict, usual)
            if name.endswith("workbook.xml"):
                part = _PROPERTIES.sub(rb"\1\2/>", _WORKBOOK_EXTRAS.sub(b"", part))
            elif name.endswith("styles.xml"):
                part = _number_formats(part)
            elif "worksheets/" in name:
                part = _sheet_data(part)
            copy.writestr(name, part)
    return file.getvalue()


def _number_formats(styles: bytes) -> bytes:
    """Of all styles, what tells a date from a number."""
    listed = styles.partition(b"cellXfs")[0]
    formats = re.findall(rb'<(?:\w+:)?numFmt( (?:[^">/]|"[^"]*")*)', listed)
    own = b"".join(b"<numFmt%s/>" % attributes for attributes in formats)
    of_cells = styles.partition(b"cellXfs")[2].partition(b"cellXfs")[0]
    used = re.findall(rb'<(?:\w+:)?xf\b(?:[^>]*?( numFmtId="\d+"))?', of_cells)
    cells = b"".join(b"<xf%s/>" % number for number in used)
    return _STYLES % (b"<numFmts>%s</numFmts><cellXfs>%s</cellXfs></styleSheet>" % (own, cells))


def _sheet_data(xml: bytes) -> bytes:
    """A sheet's XML with nothing but its cells."""
    root = re.search(rb"<(\w+:|)worksheet\b[^>]*>", xml)
    if not root or (end := xml.rfind(b"</%ssheetData>" % root[1])) < 0:
        return xml
    rows = xml[xml.index(b"<%ssheetData" % root[1]) : end]
    # Without a dimension, openpyxl parses the sheet once more in search of it.
    template = b'%s<%sdimension ref="A1"/>%s</%ssheetData></%sworksheet>'
    return template % (xml[: root.end()], root[1], rows, root[1], root[1])


def _as_shown(grid: Grid, xml: bytes) -> None:
    """Add the merged cells and what is hidden, which openpyxl leaves out in its fast mode."""
    from openpyxl.utils import column_index_from_string

    ranges = re.findall(rb"""mergeCell ref=["']([A-Z]{1,3})(\d{1,9}):[A-Z]+(\d{1,9})""", xml)
    grid.cover(
        Merge(int(first), int(last), column_index_from_string(letters.decode()) - 1)
        for letters, first, last in ranges
    )
    if not re.search(_HIDDEN, xml):  # only to save time
        return
    for kind, attributes in re.findall(rb"[<:](row|col)( [^<>]*%s[^<>]*)" % _HIDDEN, xml):
        said = {key: int(n) for key, n in re.findall(rb""" (\w+)=["'](\d{1,9})""", attributes)}
        if kind == b"row":
            grid.hidden_lines.add(said.get(b"r", 0))
        else:
            last = min(said.get(b"max", 0), limits.COLUMNS)
            grid.hidden_columns.update(range(said.get(b"min", 1) - 1, last))


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuse a workbook that is too large, by counting its tags: parsing is far slower."""
    cells = 0
    for name in archive.namelist():
        if "worksheets/" in name and name.endswith(".xml"):
            xml = archive.read(name)
            cells += xml.count(b"<c ") + xml.count(b"<c>") + xml.count(b":c ") + xml.count(b"<row")
            limits.check(cells, limits.CELLS, Phrase("cells"))
            limits.check(xml.count(b"<"), _TAGS_A_CELL * cells + limits.TEXTS, Phrase("tags"))
            rows = sum(b"v>" in row or b"is>" in row for row in xml.split(b"row>"))
            limits.check(rows, limits.SHEET_ROWS, Phrase("rows on a sheet"))
        elif "sharedStrings" in name:
            xml = archive.read(name)
            limits.check(xml.count(b"si>") // 2, limits.TEXTS, Phrase("different texts"))
            limits.check(xml.count(b"<"), _TAGS_A_TEXT * limits.TEXTS, Phrase("tags"))
        elif (
            re.search(r"\.(xml|rels)$", name)
            and archive.getinfo(name).file_size > _OTHER_PART_BYTES
        ):
            text = Phrase(
                "a part of it is larger than {limit:whole} MB, which is the limit. Save "
                "each event's crosstable in a file of its own.",
                limit=_OTHER_PART_BYTES // limits.MB,
            )
            raise Refusal(Code.LIMIT, text)


def _grids(data: bytes, values: bool) -> dict[str, Grid]:
    """Each sheet's grid, by the name of its part in the archive."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    def unescaped(row: Sequence[object]) -> list[object]:
        """A line break in a cell is stored as _x000D_."""
        return [unescape(cell) if isinstance(cell, str) else cell for cell in row]

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)
    limits.check(len(book.worksheets), limits.TABLES, Phrase("sheets"))
    grids = {}
    for sheet in book.worksheets:
        grid = Grid(sheet=sheet.title, is_hidden=True)
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()
            grid = from_values(sheet.title, map(unescaped, sheet.iter_rows(values_only=True)))
        grids[sheet._worksheet_path] = grid  # type: ignore[attr-defined]
    return grids


def _formulas(grid: Grid) -> list[Spot]:
    return [
        (row, column)
        for row, cells in enumerate(grid.rows)
        for column, text in enumerate(cells)
        if text.startswith(("=", "<openpyxl"))
    ]


def _take_values(grid: Grid, stored: Grid) -> None:
    """Show what each formula gave, and keep what was typed beside it."""
    by_line = dict(zip(stored.lines, stored.rows, strict=True))
    changed = {}
    for row, column in _formulas(grid):
        value = cell_at(by_line.get(grid.lines[row], []), column)
        if value != grid.rows[row][column]:
            changed[row, column] = value
    was_calculated = any(changed.values())
    for (row, column), value in changed.items():
        grid.formulas[row, column] = grid.rows[row][column]
        if was_calculated:
            grid.rows[row][column] = value
