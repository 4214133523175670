"""Amounts as an entry form writes them: "2,000/1,500", "$500-300-200" or "500 kr"."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from msgspec import Struct

from crosstab.base.options import wrong
from crosstab.base.words import FileOrForm, Phrase

# Besides the signs and the codes. Any other word may be a trophy, or stand for thousands.
_CURRENCIES = (
    r"(?i)[a-z]{0,3}[$¢-¥₠-₿฿]|[dns]?kr|zł|kč|ft|lei|s?fr|r[smp]?|din|лв|руб|грн|euros?|eur|chf|usd"
    r"|dollars?|pounds?|rupees|kron[eo]r"
)
_WORD = r"([^\d\s.,;:/'’+\-–—]+)\.?"
_NO_CENTS = r"(?<=\d)[.,:/][-–](?!\d)"  # as in "500,-" and "5,000/-"
_BETWEEN = r"[/;\-–—]|,(?!\d)"
_MISLEADING = r"^\D*[-–—]|(?<![^\s/])\d+[€$]\d"  # a minus, and "12€50"
_NUMBER = (
    r"(?P<whole>\d+|[1-9]\d{0,2}(?P<mark>[,. '’])(?:\d{3}(?P=mark)|\d\d,)*\d{3})"
    r"(?:(?!(?P=mark))[.,](?P<cents>\d{0,2}))?"
)
_LEAP = 10  # no place pays so many times as much as the one before
CURE = FileOrForm(
    Phrase('Give numbers, as in [100, 49.50] or "$500/300"; a trophy goes in labels = ["trophy"].'),
    Phrase("Give numbers, as in 500/300/200. A trophy goes under {#labels}."),
)


class Written(Struct, frozen=True):
    """What a text of amounts says."""

    amounts: list[Decimal]
    currencies: list[str]


def read(key: str, text: str) -> Written:
    """The amounts in a text, and the currencies that it names."""
    currencies = re.findall(_WORD, text)
    bare = re.sub(_WORD, "/", re.sub(_NO_CENTS, "/", text))  # neither stands within an amount
    pieces = [" ".join(piece.split()) for piece in re.split(_BETWEEN, bare) if piece.strip()]
    if not pieces or re.search(_MISLEADING, text) or not all(map(_is_a_currency, currencies)):
        raise wrong(key, text, CURE)
    if len(pieces) == 1:
        pieces = _parted_by_commas_or_spaces(key, text, pieces[0])
    amounts = []
    for piece in pieces:
        if not (number := re.fullmatch(_NUMBER, piece)):
            raise wrong(key, text, CURE)
        whole = re.sub(r"\D", "", number["whole"])
        amounts.append(Decimal(f"{whole}.{number['cents'] or ''}"))
    return Written(amounts, currencies)


def check_commas(key: str, listed: Sequence[Decimal]) -> None:
    """Refuses [1,500, 750], which to TOML is a first prize of 1 and a second of 500."""
    for first, second in pairwise(listed):
        if 0 < _LEAP * first <= second and re.fullmatch(r"\d+,\d{3}", f"{first},{second}"):
            cure = Phrase(
                'In a list, a comma parts two amounts. Write {one}, or for two places "{two}".',
                one=f"{first}{second}",
                two=f"{first}/{second}",
            )
            raise wrong(key, f"{first},{second}", cure)


def _is_a_currency(word: str) -> bool:
    from babel.numbers import is_currency  # slow to import, and seldom needed

    return bool(re.fullmatch(_CURRENCIES, word)) or (is_currency(word) and word != "CUP")


def _parted_by_commas_or_spaces(key: str, text: str, piece: str) -> list[str]:
    """Prizes fall, so "500,300,200" is three of them, and "1,500" and "12,50" are one each."""
    parts = re.split("[, ]+", piece)
    if len(parts) == 1 or not all(re.fullmatch(r"[1-9]\d{0,11}", part) for part in parts):
        return [piece]
    if parts != sorted(parts, key=int, reverse=True):
        return [piece]
    if len(parts) == 2 and re.fullmatch(_NUMBER, piece):
        cure = Phrase(
            "That may be one amount or two. Write {two} or {one}.",
            two="/".join(parts),
            one=("." if len(parts[1]) < 3 else "").join(parts),
        )
        raise wrong(key, text, cure)
    return parts
