"""Numbers and lists as an arbiter writes them."""

import difflib
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def score(points: float) -> str:
    """4.5 as 4½."""
    if points % 1 == 0.5:
        return f"{int(points) or ''}½"
    return f"{points:g}"


def points(total: float) -> str:
    return f"{score(total)} point{'' if 0 < total <= 1 else 's'}"


def signed(number: float, decimals: int = 0) -> str:
    size = f"{abs(number):.{decimals}f}"
    return size if float(size) == 0 else ("+" if number > 0 else "−") + size


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else ending}"


def listed(items: Sequence[str], most: int = 8, last: str = "and") -> str:
    """A, B and C. Names may hold commas, and then semicolons part them."""
    shown = list(items) if len(items) <= most else [*items[:most], f"{len(items) - most} more"]
    if len(shown) < 2:
        return "".join(shown)
    comma = "; " if any("," in item for item in shown) else ", "
    return f"{comma.join(shown[:-1])} {last} {shown[-1]}"


def quoted(text: str) -> str:
    return f'"{text if len(text) <= 60 else text[:59] + "…"}"'


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence with the nearest right spelling; else `otherwise`, or one with the choices."""
    spellings = {choice.casefold(): choice for choice in known if choice}
    if near := difflib.get_close_matches(word.casefold()[:100], spellings, n=1):
        return f"Did you mean {quoted(spellings[near[0]])}?"
    if otherwise:
        return otherwise
    return f"The choices are {listed(list(spellings.values()), most=25)}." if spellings else ""


def plus(first: object, second: float) -> str:
    """1950 + 193, or 1950 − 193."""
    return f"{first} {'−' if second < 0 else '+'} {abs(second):g}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def money(amount: Decimal, currency: str) -> str:
    """€1,250, €466.66 or SEK 400."""
    number = f"{amount:,.2f}".removesuffix(".00")
    return f"{currency} {number}" if currency[-1:].isalpha() else currency + number
