"""Bytes to text. Detection libraries misjudge short Windows files with ½, so the rule is ours."""

import codecs
import re
from collections import Counter
from contextlib import suppress

from crosstab import limits
from crosstab.model import CrosstabError

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_ALPHABETS = {
    "cp1252": ["àâçéèêëîïôùûüœ", "äöüßé", "åäöéæøü", "áéíóúñüçàè", "áâãàçéêíóôõú", "àèéìòù"],
    "cp1250": ["áčďéěíňóřšťúůýž", "ąćęłńóśźż", "áäčďéíľĺňóôšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ"],
}
_SAMPLE = 1_000_000
_HALF = 0xBD


def wide_encoding(head: bytes) -> str | None:
    """The encoding, if the first bytes give it away."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd, pairs = head[0:2000:2].count(0), head[1:2000:2].count(0), len(head[:2000]) // 2
    if max(even, odd) > 0.4 * pairs and min(even, odd) < 0.05 * pairs:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def unarchived(data: bytes) -> bytes:
    """The page itself, if a browser saved it as a single file with its pictures."""
    if not re.search(rb"(?im)^Content-Type: multipart/related", data[:2000]):
        return data
    import email

    parts = email.message_from_bytes(data).walk()
    pages = (p.get_payload(decode=True) for p in parts if p.get_content_type() == "text/html")
    return next((page for page in pages if isinstance(page, bytes)), data)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text, and the code page if one had to be guessed."""
    if encoding := encoding or wide_encoding(data):
        try:
            return data.decode(encoding).lstrip("\ufeff"), None
        except UnicodeError:
            raise CrosstabError(
                f"it is not {encoding} text throughout. Save it again as UTF-8, "
                "or name its encoding with --encoding."
            ) from None
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8"), None
    limits.check(max(data.count(b"\n"), data.count(b"\r")), limits.TEXTS, "lines")
    page = _declared(data) or _code_page(data[:_SAMPLE])
    return "".join(_line(line, page) for line in data.splitlines(keepends=True)), page


def _line(line: bytes, page: str) -> str:
    # Lines pasted in from another program may be UTF-8 all the same.
    if b"\xc2" in line or b"\xc3" in line:
        with suppress(UnicodeDecodeError):
            return line.decode("utf-8")
    return line.decode(page, "replace")


def _declared(data: bytes) -> str | None:
    found = re.search(
        rb"<meta[^>]{0,200}charset=[\"']?(?:windows-|cp)(125[0-8])", data[:4096], re.I
    )
    return f"cp{found[1].decode()}" if found else None


def _code_page(data: bytes) -> str:
    high = Counter(re.sub(rb"[\x00-\x7f]+", b"", data))
    in_words = sum(map(len, re.findall(rb"[\xc0-\xff]{3,}", data)))
    if in_words > 0.5 * (high.total() - high[_HALF]):
        return "cp1251"
    if high[_HALF]:
        return "cp1252"

    def explained(page: str) -> int:
        letters = {bytes([byte]).decode(page, "replace").lower(): 0 for byte in high}
        for byte, times in high.items():
            letters[bytes([byte]).decode(page, "replace").lower()] += times
        return max(sum(letters.get(c, 0) for c in alphabet) for alphabet in _ALPHABETS[page])

    return max(_ALPHABETS, key=explained)
