"""A language other than English: its texts from a gettext catalogue, the rest from Babel."""

import gettext
import io
from datetime import date
from functools import cache

from crosstab.base.language import CATALOGUES, ENGLISH, Language


class _Translated(Language):
    def __init__(self, code: str) -> None:
        from babel import Locale, numbers
        from babel.messages import mofile, pofile

        self.code, self._locale = code, Locale.parse(code)
        self.decimal_mark = numbers.get_decimal_symbol(self._locale)
        self.group_mark = numbers.get_group_symbol(self._locale)
        compiled = io.BytesIO()
        with (CATALOGUES / f"{code}.po").open("rb") as file:
            mofile.write_mo(compiled, pofile.read_po(file, code))
        self._texts = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))

    def text(self, english: str, plural: str = "", number: int = 1) -> str:
        if plural:
            return self._texts.ngettext(english, plural, number)
        return self._texts.gettext(english)

    def ordinal_form(self, number: int) -> str:
        return self._locale.ordinal_form(number)

    def month(self, when: date) -> str:
        from babel.dates import format_date

        return format_date(when, "MMMM", self._locale)


@cache
def language(code: str) -> Language:
    return ENGLISH if code == ENGLISH.code else _Translated(code)
