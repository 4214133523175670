"""The language in which a report is being written. English needs no catalogue."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from math import ceil
from pathlib import Path

CATALOGUES = Path(__file__).with_name("languages")  # CODE.po for each other language
_MONTHS = "January February March April May June July August September October November December"


class Language:
    """English, in which every text is written."""

    code = "en"
    decimal_mark, group_mark = ".", ","

    def text(self, english: str, plural: str = "", number: float = 1) -> str:
        """The template for a text, in the form that goes with the number."""
        return plural if plural and ceil(number) != 1 else english

    def ordinal_form(self, number: int) -> str:
        """CLDR's name for the ending that an ordinal takes."""
        if number % 100 in (11, 12, 13):
            return "other"
        return {1: "one", 2: "two", 3: "few"}.get(number % 10, "other")

    def month(self, when: date) -> str:
        """The name of a day's month."""
        return _MONTHS.split()[when.month - 1]


ENGLISH = Language()
_spoken = ContextVar("language", default=ENGLISH)
spoken = _spoken.get


def codes() -> list[str]:
    """Of the languages that there are, English first."""
    return [ENGLISH.code, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Whatever is put into words inside is in this language."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


class _Translated(Language):
    """Another language: its texts from a gettext catalogue, the rest from Babel."""

    def __init__(self, code: str) -> None:
        from babel import Locale, numbers
        from babel.messages import mofile, pofile

        self.code, self._locale = code, Locale.parse(code)
        self.decimal_mark = numbers.get_decimal_symbol(self._locale)
        self.group_mark = numbers.get_group_symbol(self._locale)
        compiled = io.BytesIO()
        with (CATALOGUES / f"{code}.po").open("rb") as file:
            # Where each text stands is for translators, and would take half of the time.
            lines = [line for line in file if not line.startswith(b"#:")]
        mofile.write_mo(compiled, pofile.read_po(lines, code))
        self._texts = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))

    def text(self, english: str, plural: str = "", number: float = 1) -> str:
        if plural:
            # gettext knows whole numbers only: French has 1½ point, but German 1½ Punkte.
            is_one = number % 1 and self._locale.plural_form(number) == "one"
            return self._texts.ngettext(english, plural, 1 if is_one else ceil(number))
        return self._texts.gettext(english)

    def ordinal_form(self, number: int) -> str:
        return self._locale.ordinal_form(number)

    def month(self, when: date) -> str:
        from babel.dates import format_date

        return format_date(when, "MMMM", self._locale)


@cache
def language(code: str) -> Language:
    """The language of one of the `codes`."""
    return ENGLISH if code == ENGLISH.code else _Translated(code)
