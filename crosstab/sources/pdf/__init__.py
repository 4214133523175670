"""The text layer of a PDF file, as lines of words that know their places.

Letters make words (`letters`), words make rows (`rows`, `wrapped`), and rows make a text (`pages`).
"""

import threading

from crosstab.base import limits
from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase
from crosstab.sources.grid import Lines
from crosstab.sources.pdf import letters, pages, rows

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe in threads, and the local page has several
_READABLE = 0.5  # of the letters; a font that does not say what its shapes mean gives far fewer


def lines(data: bytes) -> Lines:
    import pypdfium2

    try:
        with _ONE_AT_A_TIME, pypdfium2.PdfDocument(data) as document:
            limits.check(len(document), limits.PAGES, Phrase("pages"))
            words = [letters.words_on(page.get_textpage()) for page in document]
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
        raise Refusal(
            Code.NOT_READABLE,
            Phrase(
                "it is a PDF file that is locked with a password. Open it, print it to a new PDF "
                "file, and bring that."
            )
            if is_locked
            else Phrase(
                "it is a damaged PDF file. Download it again, or bring another export of the "
                "crosstable."
            ),
        ) from None
    text = "".join(word.text for page in words for word in page)
    if sum(map(str.isprintable, text)) <= _READABLE * len(text):
        raise Refusal(
            Code.NOT_READABLE,
            Phrase(
                "it is a PDF file with no text in it, such as a scan or a photograph. Export the "
                "crosstable as Excel, CSV, HTML, text or TRF, and bring that."
            ),
        )
    return pages.in_order([rows.made_of(page) for page in words])
