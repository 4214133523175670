"""The keys of a prize file, each with what reads its value."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

from crosstab.base import limits, options
from crosstab.base.findings import Code, Refusal
from crosstab.base.options import Reader, Rules, wrong
from crosstab.base.text import clean
from crosstab.base.words import FileOrForm, Joined, Phrase
from crosstab.figures import standings, tie_breaks
from crosstab.prizes.contest.columns import HIGHEST
from crosstab.prizes.reasons.terms import LABELS, REQUIREMENTS, TIES
from crosstab.prizes.regulations.prize import SHARINGS, US_CHESS

_MOST_PLACES = 1000
_MOST_MONEY = 10**12
_MOST_RATING = 10_000  # as an upper end, where somebody means "any"
_YEARS = range(1900, 2201)


def _text(key: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise wrong(key, value, FileOrForm(Phrase("Give text in quotes."), Phrase("Give text.")))
    return clean(str(value))


def _flag(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong(
            key,
            value,
            FileOrForm(
                Phrase("Write true or false, without quotes."), Phrase("Write true or false.")
            ),
        )
    return value


def _whole(low: int, high: int) -> Reader:
    def read(key: str, value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            raise wrong(
                key,
                value,
                FileOrForm(
                    Phrase(
                        "Give a whole number from {low} to {high}, without quotes.",
                        low=low,
                        high=high,
                    ),
                    Phrase("Give a whole number from {low} to {high}.", low=low, high=high),
                ),
            )
        return value

    return read


def _number(value: object) -> Decimal | None:
    is_number = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
    return Decimal(str(value)) if is_number else None


def _wrong_amount(key: str, value: object, cure: Phrase) -> Refusal:
    return Refusal(
        Code.BAD_VALUE,
        Phrase(
            "An amount in {name:setting} cannot be {value:quoted}. {cure}",
            name=key,
            value=options.as_typed(value),
            cure=cure,
        ),
    )


def _amount(key: str, value: object) -> Decimal:
    if (amount := _number(value)) is None:
        if key != "amounts":
            raise wrong(
                key,
                value,
                FileOrForm(
                    Phrase("Give a number such as 50, without quotes."),
                    Phrase("Give a number such as 50."),
                ),
            )
        cure = Phrase(
            "Give numbers alone, with no mark for thousands, parted as in 1000, 300, 200."
        )
        in_a_file = Phrase(
            'A list goes in brackets, as in [100, 49.50]; a trophy goes in labels = ["trophy"].'
        )
        raise _wrong_amount(key, value, FileOrForm(Joined([cure, in_a_file], " "), cure))
    if not amount.is_finite() or not 0 <= amount < _MOST_MONEY:
        raise _wrong_amount(key, value, Phrase("It cannot be negative, or a trillion or more."))
    if int(amount.as_tuple().exponent) < -2:  # in much of the world, 1.500 is fifteen hundred
        raise _wrong_amount(
            key,
            value,
            Phrase("Give two decimals at most, and write thousands without a point, as in 1500."),
        )
    return abs(amount)


def _unit(key: str, value: object) -> Decimal:
    if not (unit := _amount(key, value)):
        raise wrong(key, value, Phrase("Give an amount such as 1 or 5."))
    return unit


def _points(key: str, value: object) -> float:
    points = _number(value)
    if points is None or not points.is_finite() or not 0 <= points <= limits.PLAYERS:
        raise wrong(
            key,
            value,
            FileOrForm(
                Phrase("Give a score such as 3.5, without quotes."),
                Phrase("Give a score such as 3.5."),
            ),
        )
    return float(points)


def _percentage(key: str, value: object) -> Fraction:
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,4})?) ?%", str(value).strip())
    if not found or Fraction(found[1]) > 100:
        raise wrong(key, value, Phrase('Give a share of the amounts such as "50%".'))
    return Fraction(found[1]) / 100


def _birth(key: str, value: object) -> int | date:
    found = value
    if isinstance(value, str) and "-" in value:  # a form and JSON have no dates of their own
        with suppress(ValueError):
            found = date.fromisoformat(value.strip())
    if isinstance(found, date) and not isinstance(found, datetime) and found.year in _YEARS:
        return found
    if isinstance(found, int) and found in _YEARS:
        return found
    raise wrong(
        key,
        value,
        FileOrForm(
            Phrase("Give a year from 1900 to 2200, without quotes, or a date such as 2008-09-01."),
            Phrase("Give a year from 1900 to 2200, or a date such as 2008-09-01."),
        ),
    )


def _each(read: Reader) -> Reader:
    def read_all(key: str, value: object) -> list[object]:
        return [read(key, one) for one in (value if isinstance(value, list | tuple) else [value])]

    return read_all


_texts = _each(_text)


def _only(key: str, value: object) -> object:
    if not any(names := _texts(key, value)):
        raise Refusal(
            Code.BAD_VALUE,
            FileOrForm(
                Phrase(
                    "{name:setting} names nobody, so nobody could win. Name the players, as in "
                    'only = ["Ada Voss", "Ida Moen"].',
                    name=key,
                ),
                Phrase(
                    "{name:setting} names nobody, so nobody could win. Name the players.", name=key
                ),
            ),
        )
    return names


def _where(key: str, value: object) -> dict[str, object]:
    if not isinstance(value, Mapping) or [] in value.values():
        raise wrong(
            key,
            value,
            FileOrForm(
                Phrase('Write a column and its value, as in where = {{ sex = "w" }}.'),
                Phrase("Write a column and its value."),
            ),
        )
    return {clean(str(column)): _texts(key, cells) for column, cells in value.items()}


def _per(key: str, value: object) -> list[str]:
    return list(dict.fromkeys(filter(None, _texts(key, value))))


def _rating(key: str, value: object) -> str | None:
    name = _text(key, value)
    if name.isdigit():
        raise wrong(
            key,
            value,
            Phrase(
                'Name a column of ratings, or "highest". For a band, use {#rating_from} and '
                "{#rating_under}."
            ),
        )
    return HIGHEST if name.lower() == HIGHEST else name or None


def _tie(key: str, value: object) -> str:
    word = _text(key, value)
    if found := word.lower() if word.lower() in TIES else tie_breaks.code(word):
        return found
    raise wrong(key, value, standings.did_you_mean(word, [*TIES]))


def _ties(key: str, value: object) -> object:
    """Also in one text, as the option has them."""
    return _each(_tie)(key, value.split(",") if isinstance(value, str) else value)


def _unrated_players(key: str, value: object) -> object:
    if value != "only" and not isinstance(value, bool):
        raise wrong(key, value, Phrase('Write true, false or "only".'))
    return value


def _tie_break_list(key: str, value: object) -> None:
    codes = options.READERS["tie_breaks"](key, value)
    try:
        standings.announced(Rules(tie_breaks=codes))
    except Refusal as refusal:
        refusal.text.values["name"] = key  # it was given in the file, not as the option
        raise


OF_A_PRIZE: dict[str, Reader] = {
    "name": _text,
    "by": options.choice(LABELS),
    "amounts": _each(_amount),
    "places": _whole(1, _MOST_PLACES),
    "labels": _texts,
    "sharing": options.choice(SHARINGS),
    "section": _text,
    "rating": _rating,
    "rating_from": _whole(0, limits.RATING),
    "rating_under": _whole(1, _MOST_RATING),
    "unrated_players": _unrated_players,
    "unrated_limit": _amount,
    "where": _where,
    "where_not": _where,
    "only": _only,
    "born_from": _birth,
    "born_until": _birth,
    "per": _per,
    "min_games": options.READERS["min_games"],
    "reserve_min_games": options.READERS["min_games"],
    "min_points": _points,
    "require": _each(options.choice(REQUIREMENTS)),
    "ties": _ties,
    "stack": _flag,
    "exclude": _texts,
    "exclude_top": _whole(0, limits.PLAYERS),
    "min_entrants": _whole(0, limits.PLAYERS),
    "min_gap": _whole(0, limits.RATING),
    "draws": _flag,
    "settled": _flag,
}
OF_THE_FILE: dict[str, Reader] = {
    "currency": _text,
    "allocation": options.choice([US_CHESS]),
    "exclude": _texts,
    "based_on": _whole(1, limits.PLAYERS),
    "guaranteed": _percentage,
    "round_to": _unit,
}
_AS_THE_OPTION = ("unrated", "cap", "min_games", "by", "k", "edition", "time_control", "boards")
# These only check: a value is handed on as it was written, to be read with the other options.
OPTIONS: dict[str, Reader] = {
    **{name: options.READERS[name] for name in (*_AS_THE_OPTION, "title", "lang")},
    "tie_breaks": _tie_break_list,
    "plain_elo": _flag,
}
