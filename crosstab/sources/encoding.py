"""Bytes to text."""

from typing import NamedTuple

from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase

# Bytes are taken for one of these alone, even where a page declares another. Among all that
# chardet knows, a table may pass for Big5 or Latin-9 and lose its ½ and the byte after each accent.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS = [*_UNICODE, *(f"cp125{page}" for page in range(8)), "shift_jis", "iso-8859-2"]
_DECLARED = 0.95  # chardet's confidence in a charset that the file names


class Decoded(NamedTuple):
    """A file's text, and whether its encoding had to be guessed."""

    text: str
    guess: str | None = None  # the encoding, if the bytes did not settle it


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text of some bytes, in the encoding that the user names or else that chardet finds."""
    if encoding:
        try:
            return Decoded(data.decode(encoding).lstrip("\ufeff"))
        except (UnicodeError, LookupError):
            message = Phrase(
                "it is not {encoding} text throughout. Save it again as UTF-8, or name its "
                "encoding with {@encoding}.",
                encoding=encoding,
            )
            raise Refusal(Code.NOT_READABLE, message) from None
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)
    if not (name := found["encoding"]):
        message = Phrase(
            "it looks like a program's own file, not a crosstable. Export the crosstable as "
            "Excel, CSV, HTML, text or TRF, and bring that. If it is text, name its encoding, "
            "as in {@encoding:utf-8}."
        )
        raise Refusal(Code.NOT_READABLE, message)
    text = data.decode(name, "replace").lstrip("\ufeff")
    is_sure = name.lower().startswith("utf") or found["confidence"] >= _DECLARED or text.isascii()
    return Decoded(text, None if is_sure else name)
