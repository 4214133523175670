"""The marks by which crosstab knows its own reports, and whether a user has changed them."""

import re
import zipfile
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from crosstab.base.version import MARK

WRITTEN = datetime(2000, 1, 1)  # every workbook's date, so that one input gives one file
_PAGE = rb'<meta name="generator" content="%b">' % MARK.encode()
_JSON = rb'\A\{"schema": ?\d'
_CSV_HEADERS = (
    b"event.source.rank.name.",
    b"event.source.name.number.opponent.win_",
    b"rank.name.fide_id.events.",
)
_TEXT = re.compile(rb"%b|%b|\A(\xef\xbb\xbf)?(%b)" % (_PAGE, _JSON, b"|".join(_CSV_HEADERS)))


def _properties(file: BinaryIO) -> bytes:
    try:
        with zipfile.ZipFile(file) as archive, archive.open("docProps/core.xml") as part:
            return part.read(10_000)
    except Exception:  # no workbook of ours; the reader will say what is wrong with it
        return b""
    finally:
        file.seek(0)


def is_report(file: BinaryIO) -> bool:
    """Whether a file is a report that crosstab wrote. It is left at its start."""
    head = file.read(1000)
    file.seek(0)
    if head.startswith(b"PK"):
        return f">{MARK}<".encode() in _properties(file)
    return bool(_TEXT.search(head))


def is_ours(path: Path) -> bool:
    """Whether the file at a path is a report that crosstab wrote, even if it was changed since."""
    return _passes(path, is_report)


def is_untouched(path: Path) -> bool:
    """Whether it is a report or a table of crosstab's that no spreadsheet has saved since."""
    return _passes(path, _is_untouched)


def _is_untouched(file: BinaryIO) -> bool:
    if properties := _properties(file):
        return f">{WRITTEN.isoformat()}Z</dcterms:modified>".encode() in properties
    return is_report(file)


def _passes(path: Path, test: Callable[[BinaryIO], bool]) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return test(file)
    except OSError:
        return False  # reading it will say what is wrong
