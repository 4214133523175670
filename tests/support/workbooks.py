"""Workbooks to look into, and to edit as a user would."""

import io

import openpyxl
import pytest

import crosstab
from crosstab.base.language import Language
from crosstab.reports import formats


def workbook_of(*sources, **options):
    events = [event for source in sources for event in crosstab.read(source)]
    return crosstab.analyse(events, **options).render("xlsx")


class Awkward(Language):
    """Its words hold whatever a sheet's name or a formula could trip over."""

    def text(self, english, plural="", number=1):
        return f'l\'{english} / "é": [{"x" * 20}]'


def in_another_language(*sources, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(formats, "language", lambda code: Awkward())
        return workbook_of(*sources, **options)


def load(content, values=True):
    return openpyxl.load_workbook(io.BytesIO(content), data_only=values)


def cells(sheet):
    """The cells of each row of a sheet's table, by their headers."""
    top = int(sheet.auto_filter.ref.partition(":")[0][1:])
    header, *rows = sheet.iter_rows(min_row=top)
    return [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]


def records(sheet):
    """The same with the cells' values. A formula's empty text is None."""
    return [
        {name: None if cell.value == "" else cell.value for name, cell in row.items()}
        for row in cells(sheet)
    ]
