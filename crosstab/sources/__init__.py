"""Bytes to grids of text. The container is told by its content; nothing here knows chess."""

import io
import re
import zipfile
from collections.abc import Iterator

from crosstab import limits
from crosstab.model import CrosstabError
from crosstab.sources import delimited, fixed_width, ods, pasted, workbook
from crosstab.sources.encoding import wide_encoding
from crosstab.sources.grid import Grid, Text

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NOT_READ = {
    b"%PDF": "a PDF file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "a word processor's file",
    b"\x1f\x8b": "a compressed archive",
    b"SQLite format": "a database",
}
_EXPORT = "Export the crosstable as Excel, CSV, HTML, text or TRF, and bring that."


def sheets(data: bytes) -> list[Grid | Text] | None:
    """The sheets of a workbook, or None if this is text."""
    for start, what in _NOT_READ.items():
        if data.startswith(start):
            raise CrosstabError(f"it is {what}, which cannot be read as a crosstable. {_EXPORT}")
    if not data.startswith((_ZIP, _OLD_OFFICE)):
        if not wide_encoding(data) and len(re.findall(rb"[\0-\x08]", data[:4000])) > 20:
            raise CrosstabError(f"it is a program's own file, not a crosstable. {_EXPORT}")
        return None
    try:
        grids = _unzipped(data) if data.startswith(_ZIP) else workbook.xls(data)
    except CrosstabError:
        raise
    except Exception as error:  # a damaged workbook can make its library raise anything
        raise CrosstabError(
            "it is a damaged or password-protected workbook, or no workbook at all. "
            "Download it again, or open it in a spreadsheet and save it as xlsx or CSV."
        ) from error
    return [_lines_if_one_column(grid) for grid in grids]


def _unzipped(data: bytes) -> list[Grid]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        limits.check_size(unpacked, limits.UNPACKED_BYTES, "unpacked, it")
        if "content.xml" in archive.namelist():
            return ods.sheets(archive)
        if any(name.endswith("workbook.xml") for name in archive.namelist()):
            return workbook.xlsx(data, archive)
    raise CrosstabError(f"it is a zip archive or a document, not a crosstable. {_EXPORT}")


def _lines_if_one_column(grid: Grid) -> Grid | Text:
    """Text pasted into a spreadsheet lands in its first column."""
    if len(grid.rows) < 3 or any(len(row) > 1 for row in grid.rows) or grid.lines[-1] > 10_000:
        return grid
    by_line = dict(zip(grid.lines, grid.rows, strict=True))
    return Text([by_line.get(line, [""])[0] for line in range(1, grid.lines[-1] + 1)], [grid.sheet])


def lines_of(text: str) -> list[str]:
    limits.check(max(text.count("\n"), text.count("\r")), limits.LINES, "lines")
    text = re.sub(r"\x1b\[[0-9;]*m", "", text)  # a terminal's colours
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def text_parts(text: str) -> list[Grid | Text]:
    """The tables of a page, or else the lines."""
    is_table = re.search(r"<table\b", text, re.I) and re.search(r"<t[dh]\b", text, re.I)
    if is_table or re.search(r"</pre>", text, re.I):
        from crosstab.sources import page

        return page.parts(text) if is_table else [Text(lines_of(page.without_tags(text)))]
    return [Text(lines_of(text))]


def splits(text: Text) -> Iterator[list[Grid]]:
    """Each way to cut lines into cells, the surest first. Lines may be blanked in between."""
    yield from delimited.splits(text)
    yield fixed_width.split(text)
    yield pasted.split(text)
