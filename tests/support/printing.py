"""PDF files, written by hand: text at given places, in Courier."""

from typing import NamedTuple

SIZE = 8
LETTER = 0.6 * SIZE  # the width of any
STEP = 12  # from row to row
_PAPER = 595, 842
_TURNS = {0: (1, 0, 0, 1), 90: (0, 1, -1, 0), 180: (-1, 0, 0, -1), 270: (0, -1, 1, 0)}


class Text(NamedTuple):
    """From the top left corner, in points."""

    x: float
    y: float
    text: str


def lefts(rows, gap=2):
    """Where each column begins."""
    found = [30.0]
    for cells in zip(*(row for row in rows if len(row) > 1), strict=True):
        found.append(found[-1] + (max(map(len, cells)) + gap) * LETTER)
    return found


def placed(rows, columns=None, top=40):
    columns = columns or lefts(rows)
    return [
        Text(x, top + line * STEP, cell)
        for line, row in enumerate(rows)
        for x, cell in zip(columns, row, strict=False)
        if cell
    ]


def _drawn(page, turn):
    a, b, c, d = _TURNS[turn]
    # The corner of the paper that is the text's top left.
    across, up = {0: (0, 1), 90: (0, 0), 180: (1, 0), 270: (1, 1)}[turn]
    stream = b""
    for x, y, text in page:
        at = across * _PAPER[0] + a * x - c * y, up * _PAPER[1] + b * x - d * y
        letters = text.encode("cp1252", "replace").hex()
        stream += f"BT /F {SIZE} Tf {a} {b} {c} {d} {at[0]} {at[1]} Tm <{letters}> Tj ET\n".encode()
    return stream


def pdf(*pages, turn=0, rotate=0, trailer=""):
    """`turn` turns the text on the paper, and `rotate` the paper on the screen."""
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        stream = _drawn(page, turn)
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {_PAPER[0]} {_PAPER[1]}]/Rotate {rotate}"
            f"/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R>>".encode()
        )
        objects.append(b"<</Length %d>>stream\n%bendstream" % (len(stream), stream))
    data, index = b"%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    end = (
        f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF"
    )
    return data + (index + end).encode()
