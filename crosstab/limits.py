"""How much is read. All of it is far above real use, and keeps a stray file from hanging us."""

from crosstab.model import CrosstabError

MB = 1024 * 1024
FILE_BYTES = 50 * MB
PGN_BYTES = 1024 * MB
UNPACKED_BYTES = 200 * MB
PLAYERS = 25_000
ROUNDS = 200
GAMES = 120_000  # in a PGN file
LINES = 75_000
SHEET_ROWS = 25_000  # of a sheet or a page
EMPTY_ROWS = 10_000  # what stands below so many is a stray cell
TEXTS = 260_000  # different ones in a workbook
COLUMNS = 500
CELLS = 3_000_000
TABLES = 2_000
RATING = 4_000


class LimitError(CrosstabError):
    """The file is larger than what is read."""


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise LimitError(
            f"it has more than {limit:,} {what}, which is the limit. "
            "Save each event's crosstable in a file of its own."
        )


def check_size(size: int, limit: int, what: str = "it") -> None:
    if size > limit:
        raise LimitError(
            f"{what} is larger than {limit // MB:,} MB, which is the limit. "
            "Save each event's crosstable in a file of its own."
        )
