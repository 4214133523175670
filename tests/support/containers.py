"""A table of text, saved in each kind of file. Rows of one cell or none are titles."""

import csv as csv_module
import io
import re
import zipfile
from collections.abc import Callable
from datetime import datetime
from html import escape

import xlsxwriter

from tests.support import printing

Rows = list[list[str]]

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,12})(\.[0-9]+)?")
_ODS = (
    '<?xml version="1.0" encoding="UTF-8"?><office:document-content'
    + "".join(
        f' xmlns:{part}="urn:oasis:names:tc:opendocument:xmlns:{part}:1.0"'
        for part in ("office", "table", "text")
    )
    + '><office:body><office:spreadsheet><table:table table:name="Sheet1">{}'
    "</table:table></office:spreadsheet></office:body></office:document-content>"
)


def csv(rows: Rows, separator: str = ",", encoding: str = "utf-8") -> bytes:
    text = io.StringIO()
    csv_module.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue().encode(encoding)


def xlsx(rows: Rows, **more_sheets: Rows) -> bytes:
    """As Excel keeps it: what looks like a number is one."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2025, 1, 1)})  # the same bytes every time
        bold = book.add_format({"bold": True})
        for name, own in ({"Sheet1": rows} | more_sheets).items():
            sheet = book.add_worksheet(name)
            header = next((line for line, row in enumerate(own) if len(row) > 1), 0)
            for column, cells in enumerate(zip(*_table(own)[:100], strict=False)):
                sheet.set_column(column, column, max(map(len, cells)) + 2)
            for line, row in enumerate(own):
                for column, cell in enumerate(row):
                    if _NUMBER.fullmatch(cell):
                        sheet.write_number(line, column, float(cell))
                    elif cell:
                        sheet.write_string(line, column, cell, bold if line == header else None)
    return file.getvalue()


def ods(rows: Rows, after: str = "") -> bytes:
    """`after` is XML to follow the rows."""

    def cell(text: str) -> str:
        kind = f'"float" office:value="{text}"' if _NUMBER.fullmatch(text) else '"string"'
        opening = f"<table:table-cell office:value-type={kind}>"
        filled = f"{opening}<text:p>{escape(text)}</text:p></table:table-cell>"
        return filled if text else "<table:table-cell/>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", _ODS.format(body + after), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _table(rows: Rows) -> Rows:
    return [row for row in rows if len(row) > 1]


def _titles(rows: Rows) -> list[str]:
    return [row[0] for row in rows if len(row) == 1]


def html(rows: Rows) -> bytes:
    titles = [escape(title) for title in _titles(rows)]
    above = "".join(f"<p>{t}</p>" if at else f"<h2>{t}</h2>" for at, t in enumerate(titles))
    cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in _table(rows))
    body = "".join(f"<tr>{row}</tr>\n" for row in cells)
    return f'<!doctype html><meta charset="utf-8">{above}\n<table>\n{body}</table>\n'.encode()


def markdown(rows: Rows) -> bytes:
    header, *body = _table(rows)
    lines = [f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *body]]
    return "\n".join([*(f"## {title}\n" for title in _titles(rows)[:1]), *lines, ""]).encode()


def fixed_width(rows: Rows) -> bytes:
    widths = [max(map(len, cells)) for cells in zip(*_table(rows), strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "".join(f"{line}\n" for line in lines).encode()


def pasted(rows: Rows) -> bytes:
    """With nothing but a space between the cells."""
    return "".join(" ".join(filter(None, row)) + "\n" for row in rows).encode()


def pdf(rows: Rows) -> bytes:
    return printing.pdf(printing.placed(rows))


def with_part(data: bytes, name: str, change: Callable[[bytes], bytes]) -> bytes:
    """A workbook with the parts changed whose names begin so."""
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w") as new:
        for part in old.namelist():
            own = change(old.read(part)) if part.startswith(name) else old.read(part)
            new.writestr(part, own, zipfile.ZIP_DEFLATED)
    return changed.getvalue()
