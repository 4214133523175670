"""What defines a key of the prize file, and the readers of the usual kinds of value.

A key is a field of a record that is annotated with its `PrizeKey`:

    places: Annotated[int, PrizeKey(keys.whole(1, 1000), "Places")] = 0
"""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache, reduce
from operator import or_
from typing import Any, Literal, TypeVar

from msgspec import Struct, structs

from crosstab.base import limits, options
from crosstab.base.entrant import Need
from crosstab.base.findings import Code, Refusal
from crosstab.base.options import Reader, wrong
from crosstab.base.text import clean
from crosstab.base.words import FileOrForm, Phrase, Text
from crosstab.prizes import amounts

_MOST_MONEY = 10**12

Keyed = TypeVar("Keyed")


class PrizeKey(Struct, frozen=True, eq=False):
    """How a key's value is read, what it needs of the event, and its control on the local page."""

    read: Reader  # for a condition, it gives a value that can be hashed
    label: Text
    needs: Need | Callable[[Any], Need] = Need.NOTHING  # perhaps by the value
    # `web/templates/fields.html` makes the control from these.
    widget: Literal["typed", "choice", "picks", "tick", "ticks", "conditions"] = "typed"
    kind: str = "number"  # how what is typed becomes a value: see `web/static/widgets.js`
    hint: Text = ""
    choices: Mapping[str, Text] = {}  # each value with its label
    found: str | None = None  # more choices, from the event: see `web/static/server.js`
    when: str | None = None  # shown only then: the name of a measure, or see `web/static/form.js`
    joiner: Text = "; "  # between picked values
    stored_as: Literal["number", "date"] | None = None  # where the page's JSON cannot tell

    def needs_for(self, value: object) -> Need:
        """What the key needs of the event, if it has this value."""
        return self.needs if isinstance(self.needs, Need) else self.needs(value)


@cache
def of(holder: type) -> dict[str, PrizeKey]:
    """The keys that a record defines, by name."""
    annotated = {
        name: getattr(kind, "__metadata__", ()) for name, kind in holder.__annotations__.items()
    }
    return {name: notes[0] for name, notes in annotated.items() if notes}


def made(holder: type[Keyed], values: Mapping[str, Any], **more: Any) -> Keyed:
    """An instance of a record, from those of the values that are its own keys."""
    kind: type = holder
    return holder(**{name: values[name] for name in of(kind) if name in values}, **more)


def given(instance: object) -> dict[str, Any]:
    """The keys of a record that do not have their default, with their values."""
    kind: type = type(instance)
    values = {name: getattr(instance, name) for name in of(kind)}
    usual = _defaults(kind)
    return {name: value for name, value in values.items() if value != usual.get(name)}


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    return {one.name: one.default for one in structs.fields(kind) if not one.required}


def all_needs(needs: Iterable[Need]) -> Need:
    """Several needs as one."""
    return reduce(or_, needs, Need.NOTHING)


def text(key: str, value: object) -> str:
    """Reads a text, for which a number may stand."""
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise wrong(key, value, FileOrForm(Phrase("Give text in quotes."), Phrase("Give text.")))
    return clean(str(value))


def flag(key: str, value: object) -> bool:
    """Reads true or false."""
    if not isinstance(value, bool):
        cure = Phrase("Write true or false, without quotes."), Phrase("Write true or false.")
        raise wrong(key, value, FileOrForm(*cure))
    return value


def whole(low: int, high: int) -> Reader:
    """The reader of a whole number between two, both included."""
    ends = {"low": low, "high": high}

    def read(key: str, value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            cure = FileOrForm(
                Phrase("Give a whole number from {low} to {high}, without quotes.", **ends),
                Phrase("Give a whole number from {low} to {high}.", **ends),
            )
            raise wrong(key, value, cure)
        return value

    return read


def _number(value: object) -> Decimal | None:
    is_number = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
    return Decimal(str(value)) if is_number else None


def _wrong_amount(key: str, value: object, cure: Phrase) -> Refusal:
    text = Phrase(
        "An amount in {name:setting} cannot be {value:quoted}. {cure}",
        name=key,
        value=options.as_typed(value),
        cure=cure,
    )
    return Refusal(Code.BAD_VALUE, text)


def amount(key: str, value: object) -> Decimal:
    """Reads an amount of money."""
    if (number := _number(value)) is None:
        if key == "amounts":
            raise _wrong_amount(key, value, amounts.CURE)
        cure = FileOrForm(
            Phrase("Give a number such as 50, without quotes."), Phrase("Give a number such as 50.")
        )
        raise wrong(key, value, cure)
    if not number.is_finite() or not 0 <= number < _MOST_MONEY:
        raise _wrong_amount(key, value, Phrase("It cannot be negative, or a trillion or more."))
    if int(number.as_tuple().exponent) < -2:  # in much of the world, 1.500 is fifteen hundred
        raise _wrong_amount(
            key,
            value,
            Phrase("Give two decimals at most, and write thousands without a point, as in 1500."),
        )
    return abs(number)


def several_amounts(key: str, value: object) -> object:
    """Reads a list of amounts, or a text of them as an entry form has it."""
    if isinstance(value, str):
        return each(amount)(key, amounts.read(key, value).amounts)
    listed = [amount(key, one) for one in _listed(value)]
    amounts.check_commas(key, listed)
    return tuple(listed)


def unit(key: str, value: object) -> Decimal:
    """Reads an amount of money that is more than nothing."""
    if not (number := amount(key, value)):
        raise wrong(key, value, Phrase("Give an amount such as 1 or 5."))
    return number


def points(key: str, value: object) -> float:
    """Reads a score."""
    score = _number(value)
    if score is None or not score.is_finite() or not 0 <= score <= limits.PLAYERS:
        cure = FileOrForm(
            Phrase("Give a score such as 3.5, without quotes."), Phrase("Give a score such as 3.5.")
        )
        raise wrong(key, value, cure)
    return float(score)


def percentage(key: str, value: object) -> Fraction:
    """Reads a share such as "50%"."""
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,4})?) ?%", str(value).strip())
    if not found or Fraction(found[1]) > 100:
        raise wrong(key, value, Phrase('Give a share of the amounts such as "50%".'))
    return Fraction(found[1]) / 100


def amount_or_share(key: str, value: object) -> Decimal | Fraction:
    """Reads an amount, as a `Decimal`; or a share such as "50%", as a `Fraction`."""
    is_share = isinstance(value, str) and value.strip().endswith("%")
    return percentage(key, value) if is_share else amount(key, value)


def each(read: Reader) -> Reader:
    """The reader of a list, for which one value may stand alone."""

    def read_all(key: str, value: object) -> tuple[object, ...]:
        return tuple(read(key, one) for one in _listed(value))

    return read_all


def _listed(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple) else [value]


texts = each(text)
