"""What a user is told when crosstab itself is at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from crosstab.model import CrosstabError


@contextmanager
def guarded(label: str) -> Iterator[None]:
    """A fault of ours in one file costs that file, and shows no traceback."""
    try:
        yield
    except CrosstabError:
        raise
    except MemoryError:
        raise CrosstabError(
            f"{label}: there is not enough memory for it. Split the file."
        ) from None
    except Exception as error:
        raise CrosstabError(
            f"{label}: crosstab failed on it ({type(error).__name__}: {str(error)[:200]!a}). "
            "Please report this with the file. Meanwhile, try another export of the crosstable."
        ) from error
