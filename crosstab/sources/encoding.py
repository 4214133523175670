"""Bytes to text."""

import re
from typing import NamedTuple

from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase

# A guess is made among these alone. Each keeps digits and signs as they are, whereas a table of
# names taken for Big5 or Latin-9 loses its fractions and the byte after each accent.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_GUESSED_AMONG = [*_UNICODE, *(f"cp125{page}" for page in range(8))]
_NAMES_ANOTHER = re.compile(rb"""(?i)(charset|encoding) ?= ?["']?(?!u|windows-125)[a-z]""")
_HEAD = 4096  # bytes, in which chardet looks for a declaration
_AS_BROWSERS_READ = {"ISO-8859-1": "Windows-1252"}
_DECLARED = 0.95  # chardet's confidence in a charset that the file names
NOT_TEXT = Phrase(
    "it is a program's own file, not a crosstable. Export the crosstable as Excel, CSV, HTML, "
    "text or TRF, and bring that."
)


class Decoded(NamedTuple):
    text: str
    guess: str | None = None  # the encoding, if the bytes did not settle it


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    if encoding:
        try:
            return Decoded(data.decode(encoding).lstrip("\ufeff"))
        except (UnicodeError, LookupError):
            raise Refusal(
                Code.NOT_READABLE,
                Phrase(
                    "it is not {encoding} text throughout. Save it again as UTF-8, or name its "
                    "encoding with {@encoding}.",
                    encoding=encoding,
                ),
            ) from None
    import chardet

    among = None if _NAMES_ANOTHER.search(data[:_HEAD]) else _GUESSED_AMONG
    found = chardet.detect(_harmless(data), include_encodings=among, max_bytes=len(data) or 1)
    if not (name := found["encoding"]):
        raise Refusal(Code.NOT_READABLE, NOT_TEXT)
    name = _AS_BROWSERS_READ.get(name, name)
    text = data.decode(name, "replace").lstrip("\ufeff")
    is_sure = name.lower().startswith("utf") or found["confidence"] >= _DECLARED or text.isascii()
    return Decoded(text, None if is_sure else name)


def _harmless(data: bytes) -> bytes:
    """chardet takes a terminal's colours for binary data, and a title "BM 2025" for a picture."""
    return re.sub(rb"\A[A-Z]{2}", b"  ", data).replace(b"\x1b", b" ")
