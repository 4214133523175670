"""Numbers, lists and sentences as an arbiter writes them, in the language being spoken.

A template names its values, each perhaps with one of the FORMS: "{place:ordinal} place".
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

from crosstab.base.language import spoken

_LONGEST_QUOTE = 60
_LISTED = 8  # items, before the rest are only counted


class Phrase:
    """Words that are put into a language only when they are shown. A plural goes by `n`."""

    __slots__ = ("english", "plural", "values")

    def __init__(self, english: str, plural: str = "", /, **values: Any) -> None:
        self.english, self.plural, self.values = english, plural, values

    def __str__(self) -> str:
        return say(self.english, self.plural, **self.values)

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        """By content, since a copy from another process is the same phrase."""
        return isinstance(other, Phrase) and (self.english, self.values) == (
            other.english,
            other.values,
        )

    def __hash__(self) -> int:
        return hash(self.english)


class Joined(Phrase):
    """Several texts. Without a separator, they are parted by the language's semicolon."""

    def __init__(self, texts: Sequence[object], separator: str = "") -> None:
        super().__init__(separator, texts=texts)

    def __str__(self) -> str:
        texts = self.values["texts"]
        return self.english.join(map(str, texts)) if self.english else parts(texts)


Text = str | Phrase


class Money(NamedTuple):
    amount: Decimal
    currency: str

    def __str__(self) -> str:
        """€1,250, €466.66 or SEK 400."""
        amount = _marked(f"{self.amount:,.2f}".removesuffix(".00"))
        if not self.currency:
            return amount
        if self.currency[-1].isalpha():
            return say("{code} {amount}", code=self.currency, amount=amount)
        return say("{symbol}{amount}", symbol=self.currency, amount=amount)


def say(english: str, plural: str = "", /, **values: Any) -> str:
    template = spoken().text(english, plural, values.get("n", 1))
    return fill(template, values) if values else template


@cache
def parsed(template: str) -> list[tuple[str, str | None, str]]:
    """Each piece of plain text, with the name and form of the value that follows it."""
    return [(text, name, form or "") for text, name, form, _ in Formatter().parse(template)]


def fill(template: str, values: Mapping[str, Any]) -> str:
    pieces = []
    for text, name, form in parsed(template):
        pieces.append(text + FORMS[form](values[name]) if name else text)
    return "".join(pieces)


def _marked(number: str) -> str:
    """With the language's marks for decimals and thousands."""
    language = spoken()
    if language.decimal_mark == ".":
        return number
    return number.translate({ord("."): language.decimal_mark, ord(","): language.group_mark})


def whole(number: int) -> str:
    return _marked(f"{number:,}")


def decimal(number: float, places: int | None = None) -> str:
    return _marked(f"{number:g}" if places is None else f"{number:.{places}f}")


def score(points: float) -> str:
    """4.5 as 4½."""
    return f"{int(points) or ''}½" if points % 1 == 0.5 else decimal(points)


def signed(number: float, places: int = 0) -> str:
    if not round(number, places):
        return decimal(0, places)
    return ("+" if number > 0 else "−") + decimal(abs(number), places)


def plus(first: object, second: float) -> str:
    """1950 + 193, or 1950 − 193."""
    return f"{first} {'−' if second < 0 else '+'} {decimal(abs(second))}"


def ordinal(number: int) -> str:
    match spoken().ordinal_form(number):
        case "one":
            return say("{place}st", place=number)
        case "two":
            return say("{place}nd", place=number)
        case "few":
            return say("{place}rd", place=number)
    return say("{place}th", place=number)


def day(when: date) -> str:
    month = spoken().month(when)
    if when.day == 1:  # French has 1er mai, but 2 mai
        return say("1 {month} {year}", month=month, year=when.year)
    return say("{day} {month} {year}", day=when.day, month=month, year=when.year)


def quoted(text: object) -> str:
    shown = str(text)
    if len(shown) > _LONGEST_QUOTE:
        shown = shown[: _LONGEST_QUOTE - 1] + "…"
    return say('"{text}"', text=shown)


def parts(items: Iterable[object]) -> str:
    """A; B; C. French has a space before the semicolon too."""
    return say("; ").join(map(str, items))


def _joined(items: Iterable[object], most: int, join: Callable[[str, str], str]) -> str:
    shown = [str(item) for item in items]
    if len(shown) > most:
        shown[most:] = [say("{n} more", n=len(shown) - most)]
    if len(shown) < 2:
        return "".join(shown)
    comma = say("; ") if any("," in item for item in shown) else ", "  # names may hold commas
    return join(comma.join(shown[:-1]), shown[-1])


def listed(items: Iterable[object], most: int = _LISTED) -> str:
    """A, B and C."""
    return _joined(items, most, lambda some, last: say("{some} and {last}", some=some, last=last))


def either(items: Iterable[object], most: int = _LISTED) -> str:
    """A, B or C."""
    return _joined(items, most, lambda some, last: say("{some} or {last}", some=some, last=last))


def sentence(text: Text) -> str:
    shown = str(text)
    return f"{shown[:1].upper()}{shown[1:].removesuffix('.')}."


def games(number: int) -> Phrase:
    return Phrase("{n:whole} game", "{n:whole} games", n=number)


def players(number: int) -> Phrase:
    return Phrase("{n:whole} player", "{n:whole} players", n=number)


def events(number: int) -> Phrase:
    return Phrase("{n:whole} event", "{n:whole} events", n=number)


def points(total: float) -> Phrase:
    return Phrase("{total:score} point", "{total:score} points", total=total, n=total)


FORMS: dict[str, Callable[[Any], str]] = {
    "": str,
    "whole": whole,
    "decimal": decimal,
    "tenths": lambda number: decimal(number, 1),
    "hundredths": lambda number: decimal(number, 2),
    "score": score,
    "signed": signed,
    "ordinal": ordinal,
    "day": day,
    "quoted": quoted,
    "and": listed,
    "or": either,
    "all": lambda items: listed(items, most=300),
    "parts": parts,
}
