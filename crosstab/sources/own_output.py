"""The marks by which crosstab knows its own reports, so that it never takes one for input."""

import re
import zipfile
from typing import BinaryIO

MARK = "crosstab report"
_TEXT = re.compile(
    rb'<meta name="generator" content="%b">' % MARK.encode()
    + rb'|\A\{"schema": ?\d|\A(\xef\xbb\xbf)?(event.source.rank.name|rank.name.fide_id.events).'
)


def is_report(file: BinaryIO) -> bool:
    """Leaves the file at its start."""
    head = file.read(1000)
    try:
        if not head.startswith(b"PK"):
            return bool(_TEXT.search(head))
        with zipfile.ZipFile(file) as archive, archive.open("docProps/core.xml") as part:
            return f">{MARK}<".encode() in part.read(10_000)
    except Exception:  # no workbook of ours; the reader will say what is wrong with it
        return False
    finally:
        file.seek(0)
