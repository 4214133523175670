"""What kind of file some bytes are, told by their content, and its parts that may hold tables."""

import io
import re
import zipfile

from crosstab.base import limits
from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase
from crosstab.sources.encoding import Decoded, decode
from crosstab.sources.grid import Grid, Line, Lines, Part

_ZIP, _OLD_OFFICE, _PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"
_PICTURE = Phrase(
    "it is a picture, which cannot be read as a crosstable. Export the crosstable as Excel, CSV, "
    "HTML, text or TRF, and bring that."
)
_DOCUMENT = Phrase(
    "it is a word processor's file, which cannot be read as a crosstable. Save it as a web page "
    "or a PDF file, and bring that."
)
_ARCHIVE = Phrase(
    "it is a zip file or another archive, not a crosstable. Unpack it, and bring the file that "
    "holds the crosstable."
)
_NOT_READ = {
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"GIF8": _PICTURE,
    b"RIFF": _PICTURE,
    b"II*\0": _PICTURE,
    b"\0\0\0\x18ftyp": _PICTURE,
    b"7z\xbc\xaf": _ARCHIVE,
    b"Rar!\x1a": _ARCHIVE,
    b"{\\rtf": _DOCUMENT,
    b"\x1f\x8b": _ARCHIVE,
    b"SQLite format": Phrase(
        "it is a program's own file, not a crosstable. Export the crosstable as Excel, CSV, HTML, "
        "text or TRF, and bring that."
    ),
}
_PDF_HEAD = 1024  # a web server may have put empty lines before the mark
_PADDING = bytes(8)  # no letter of any encoding ends in so many
_FEWEST_LINES = 3  # of text pasted into a sheet: a header and two rows


def binary_parts(data: bytes) -> list[Part] | None:
    """The sheets of a workbook or the pages of a PDF file; None if this is text."""
    for start, what in _NOT_READ.items():
        if data.startswith(start):
            raise Refusal(Code.NOT_READABLE, what)
    if data[:_PDF_HEAD].lstrip(b"\xef\xbb\xbf \r\n").startswith(_PDF):
        from crosstab.sources import pdf

        return [pdf.lines(data)]
    if not data.startswith((_ZIP, _OLD_OFFICE)):
        return None
    from crosstab.sources import xls

    try:
        grids = _unzipped(data) if data.startswith(_ZIP) else xls.sheets(data)
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook can make its library raise anything
        text = Phrase(
            "it is a damaged or password-protected workbook, or no workbook at all. Download "
            "it again, or open it in a spreadsheet and save it as xlsx or CSV."
        )
        raise Refusal(Code.NOT_READABLE, text) from error
    return [_lines_if_one_column(grid) for grid in grids]


def _unzipped(data: bytes) -> list[Grid]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > limits.UNPACKED_BYTES:
            text = Phrase(
                "unpacked, it is larger than {limit:whole} MB, which is the limit. Save each "
                "event's crosstable in a file of its own.",
                limit=limits.UNPACKED_BYTES // limits.MB,
            )
            raise Refusal(Code.LIMIT, text)
        if "content.xml" in archive.namelist():
            from crosstab.sources import ods

            return ods.sheets(archive)
        if any(name.endswith("workbook.xml") for name in archive.namelist()):
            from crosstab.sources import xlsx

            return xlsx.sheets(archive)
        is_document = "word/document.xml" in archive.namelist()
    raise Refusal(Code.NOT_READABLE, _DOCUMENT if is_document else _ARCHIVE)


def _lines_if_one_column(grid: Grid) -> Part:
    """A sheet of one column as lines of text, since that is where pasted text lands."""
    if len(grid.rows) < _FEWEST_LINES or any(len(row) > 1 for row in grid.rows):
        return grid
    return Lines(list(map(Line, grid.lines, (row[0] for row in grid.rows))), [grid.sheet])


def text_of(data: bytes, encoding: str | None) -> Decoded:
    """A file's text. Of a page that a browser saved with its pictures, the page alone."""
    if re.search(rb"(?im)^Content-Type: multipart/related", data[:2000]):
        import email

        for part in email.message_from_bytes(data).walk():
            page = part.get_payload(decode=True)
            if part.get_content_type() == "text/html" and isinstance(page, bytes):
                return decode(page, encoding or part.get_content_charset())
    return decode(data.rstrip(b"\0") if data.endswith(_PADDING) else data, encoding)


def lines_of(text: str) -> list[str]:
    """A text's lines, whatever their endings, without a terminal's colours."""
    limits.check(max(text.count("\n"), text.count("\r")), limits.LINES, Phrase("lines"))
    text = re.sub(r"\x1b\[[0-9;]*m", "", text)  # a terminal's colours
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def text_parts(text: str) -> list[Part]:
    """The tables of a page, or else the lines."""
    has_table = re.search(r"<table\b", text, re.I) and re.search(r"<t[dh]\b", text, re.I)
    if not has_table and not re.search(r"</pre>", text, re.I):
        return [Lines.numbered(lines_of(text))]
    from crosstab.sources import html

    return html.parts(text) if has_table else [Lines.numbered(lines_of(html.without_tags(text)))]
