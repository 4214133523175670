"""How much is read. All of it is far above real use, and keeps a stray file from hanging us."""

from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase

MB = 1024 * 1024
FILE_BYTES = 50 * MB
PGN_BYTES = 1024 * MB
UNPACKED_BYTES = 200 * MB
SETTINGS_BYTES = MB
PLAYERS = 25_000
ROUNDS = 200
GAMES = 120_000  # in a PGN file
LINES = 75_000
PAGES = 200  # of a PDF file
SHEET_ROWS = 25_000  # of a sheet or a page
EMPTY_ROWS = 10_000  # what stands below so many is a stray cell
TEXTS = 260_000  # different ones in a workbook
COLUMNS = 500
CELLS = 3_000_000
TABLES = 2_000
RATING = 4_000


def check(amount: int, limit: int, what: Phrase) -> None:
    """Refuse a file that has too many of something. `what` is a noun in the plural."""
    if amount > limit:
        raise Refusal(
            Code.LIMIT,
            Phrase(
                "it has more than {limit:whole} {what}, which is the limit. Save each event's "
                "crosstable in a file of its own.",
                limit=limit,
                what=what,
            ),
        )


def check_size(size: int, limit: int) -> None:
    """Refuse a file of too many bytes."""
    if size > limit:
        raise Refusal(
            Code.LIMIT,
            Phrase(
                "it is larger than {limit:whole} MB, which is the limit. Save each event's "
                "crosstable in a file of its own.",
                limit=limit // MB,
            ),
        )
