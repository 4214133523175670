"""A language other than English: its texts from a gettext catalogue, the rest from Babel."""

import gettext
import io
from datetime import date
from functools import cache
from math import ceil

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
    return ENGLISH if code == ENGLISH.code else _Translated(code)
