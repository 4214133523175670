"""The language in which a report is being written. English needs no catalogue."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from math import ceil
from pathlib import Path

CATALOGUES = Path(__file__).with_name("languages")  # CODE.po for each other language
_MONTHS = "January February March April May June July August September October November December"


class Language:
    code = "en"
    decimal_mark, group_mark = ".", ","

    def text(self, english: str, plural: str = "", number: float = 1) -> str:
        return plural if plural and ceil(number) != 1 else english

    def ordinal_form(self, number: int) -> str:
        """CLDR's name for the ending that an ordinal takes."""
        if number % 100 in (11, 12, 13):
            return "other"
        return {1: "one", 2: "two", 3: "few"}.get(number % 10, "other")

    def month(self, when: date) -> str:
        return _MONTHS.split()[when.month - 1]


ENGLISH = Language()
_spoken = ContextVar("language", default=ENGLISH)
spoken = _spoken.get


def codes() -> list[str]:
    return [ENGLISH.code, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)
