"""Why nothing could be produced."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from crosstab.base.findings import Code, Finding
from crosstab.base.voice import LIBRARY, Voice, worded


class CrosstabError(Exception):
    """Nothing can be produced. The message says what was found, where, and what to do."""


class Refusal(CrosstabError):
    """A finding that stops the work, and the file or prize that it was met in."""

    def __init__(self, code: Code, case: str = "text", /, **values: Any) -> None:
        super().__init__(code, case)
        self.finding = Finding(code, case, **values)
        self.places: list[str | Finding] = []

    def message(self, voice: Voice) -> str:
        parts = [*self.places, self.finding]
        return ": ".join(part if isinstance(part, str) else worded(part, voice) for part in parts)

    def __str__(self) -> str:
        return self.message(LIBRARY)


class Failure(NamedTuple):
    """A file of several that gave nothing."""

    source: str
    refusal: Refusal


@contextmanager
def within(place: str | Finding) -> Iterator[None]:
    """Whatever is refused inside is told with this place."""
    try:
        yield
    except Refusal as refusal:
        refusal.places.insert(0, place)
        raise


@contextmanager
def guarded(label: str) -> Iterator[None]:
    """A fault of ours in one file costs that file, and shows no traceback."""
    try:
        yield
    except Refusal:
        raise
    except MemoryError:
        raise Refusal(Code.OUR_FAULT, "memory", what=label) from None
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error)[:200]!a}"
        raise Refusal(Code.OUR_FAULT, what=label, cause=cause) from error
