"""Numbers, lists and sentences as an arbiter writes them, in the language being spoken.

A template names its values, each perhaps with one of the FORMS: "{place:ordinal} place".
It may also name a setting, which the `Voice` of each front end calls by its own name:

    {@cap}  {@cap:400}  {@cap:{gap}}    an option, perhaps with a value
    {#stack}  {#stack:true}             the same for a key of the prize file
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from datetime import date
from decimal import Decimal
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

from crosstab.base.language import ENGLISH, speaking, spoken

_LONGEST_QUOTE = 60
_LISTED = 8  # items, before the rest are only counted
_CHOICES_SHOWN = 40


class Phrase:
    """Words that are put into a language only when they are shown. A plural goes by `n`."""

    __slots__ = ("english", "plural", "values")

    def __init__(self, english: str, plural: str = "", /, **values: Any) -> None:
        self.english, self.plural, self.values = english, plural, values

    def __str__(self) -> str:
        template = spoken().text(self.english, self.plural, self.values.get("n", 1))
        return fill(template, self.values)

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


class Listed(Phrase):
    """A, B and C, for a list that needs a length of its own; with `any_of`, A, B or C."""

    def __init__(self, items: Sequence[object], most: int, any_of: bool = False) -> None:
        super().__init__("", items=items, most=most, any_of=any_of)

    def __str__(self) -> str:
        join = either if self.values["any_of"] else listed
        return join(self.values["items"], self.values["most"])


class FileOrForm(Phrase):
    """Advice in two wordings: for those who write a file, and for those who fill in a form."""

    def __init__(self, for_a_file: Phrase, for_a_form: Phrase) -> None:
        super().__init__("", for_a_file=for_a_file, for_a_form=for_a_form)

    def __str__(self) -> str:
        return str(self.values["for_a_file" if _voice.get().writes_files else "for_a_form"])


class Settings(Phrase):
    """Options with their values, as the front end names them."""

    def __init__(self, settings: Sequence[tuple[str, str]]) -> None:
        super().__init__("", settings=settings)

    def __str__(self) -> str:
        return " ".join(_voice.get().option(*setting) for setting in self.values["settings"])


Text = str | Phrase


class Key(str):
    """The name of a setting that was given in a file, and not as an option."""


class Voice:
    """How a front end names what the user can set. This one is the library's."""

    writes_files = True

    def option(self, name: str, value: str = "") -> str:
        """An option by its name in the library, perhaps with a value."""
        if name == "check":
            return "`crosstab check`"
        if "=" in value:
            column, _, role = value.rpartition("=")
            return f'{name}={{"{column}": "{role}"}}'
        if not value:
            return say("the argument {name}", name=name)
        return f"{name}={value}" if value.isdigit() else f'{name}="{value}"'

    def key(self, name: str, value: str = "") -> str:
        """A key of the prize file, perhaps with a value."""
        return f"{name} = {value}" if value else name


LIBRARY = Voice()
_voice = ContextVar("voice", default=LIBRARY)


def worded(text: object, voice: Voice) -> str:
    """A text in the language being spoken, with its settings named as the front end names them."""
    token = _voice.set(voice)
    try:
        return str(text).strip()  # a hint at the end may be empty
    finally:
        _voice.reset(token)


def in_english(text: object, voice: Voice) -> str:
    """As `worded`, for programs and the terminal, whatever the language of the report."""
    with speaking(ENGLISH):
        return worded(text, voice)


class Money(NamedTuple):
    """An amount with its currency's sign or code."""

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
    """A text in the language being spoken. Without values, it is the template as it stands."""
    template = spoken().text(english, plural, values.get("n", 1))
    return fill(template, values) if values else template


@cache
def parsed(template: str) -> list[tuple[str, str | None, str]]:
    """Each piece of plain text, with the name and form of the value that follows it."""
    return [(text, name, form or "") for text, name, form, _ in Formatter().parse(template)]


def fill(template: str, values: Mapping[str, Any]) -> str:
    """A template with its values and settings written in."""
    pieces = []
    for text, name, form in parsed(template):
        if not name:
            pieces.append(text)
        elif name[0] == "@":
            pieces.append(text + _voice.get().option(name[1:], form.format_map(values)))
        elif name[0] == "#":
            pieces.append(text + _voice.get().key(name[1:], form.format_map(values)))
        else:
            pieces.append(text + FORMS[form](values[name]))
    return "".join(pieces)


def _setting(name: str) -> str:
    return _voice.get().key(name) if isinstance(name, Key) else _voice.get().option(name)


def _marked(number: str) -> str:
    """With the language's marks for decimals and thousands."""
    language = spoken()
    if language.decimal_mark == ".":
        return number
    return number.translate({ord("."): language.decimal_mark, ord(","): language.group_mark})


def whole(number: int) -> str:
    """1,250."""
    return _marked(f"{number:,}")


def decimal(number: float, places: int | None = None) -> str:
    """4.5, or with so many places."""
    return _marked(f"{number:g}" if places is None else f"{number:.{places}f}")


def score(points: float) -> str:
    """4.5 as 4½."""
    return f"{int(points) or ''}½" if points % 1 == 0.5 else decimal(points)


def signed(number: float, places: int = 0) -> str:
    """+12 or −12, and 0 without a sign."""
    if not round(number, places):
        return decimal(0, places)
    return ("+" if number > 0 else "−") + decimal(abs(number), places)


def plus(first: object, second: float) -> str:
    """1950 + 193, or 1950 − 193."""
    return f"{first} {'−' if second < 0 else '+'} {decimal(abs(second))}"


def ordinal(number: int) -> str:
    """1st, 2nd, 3rd."""
    match spoken().ordinal_form(number):
        case "one":
            return say("{place}st", place=number)
        case "two":
            return say("{place}nd", place=number)
        case "few":
            return say("{place}rd", place=number)
    return say("{place}th", place=number)


def day(when: date) -> str:
    """21 August 2026."""
    month = spoken().month(when)
    if when.day == 1:  # French has 1er mai, but 2 mai
        return say("1 {month} {year}", month=month, year=when.year)
    return say("{day} {month} {year}", day=when.day, month=month, year=when.year)


def shortened(text: object) -> str:
    """No more of a user's text than it takes to know it again."""
    shown = str(text)
    return shown if len(shown) <= _LONGEST_QUOTE else shown[: _LONGEST_QUOTE - 1] + "…"


def in_quotes(text: str) -> Phrase:
    """A text between the language's quotation marks, as an item of a list."""
    return Phrase('"{text}"', text=text)


def quoted(text: object) -> str:
    """A user's text, shortened and between the language's quotation marks."""
    return str(in_quotes(shortened(text)))


def labelled(label: object, text: object) -> Phrase:
    """A: B. French has a space before the colon too."""
    return Phrase("{label}: {text}", label=label, text=text)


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


def _capital(text: Text) -> str:
    shown = str(text)
    return shown[:1].upper() + shown[1:]


def sentence(text: Text) -> str:
    """With a capital letter and a full stop."""
    return _capital(text).removesuffix(".") + "."


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that a misspelt one is most like, if any is near."""
    from difflib import get_close_matches

    spellings = {choice.casefold(): choice for choice in known if choice}
    near = get_close_matches(word.casefold()[:100], spellings, n=1)
    return spellings[near[0]] if near else None


def did_you_mean(word: str) -> Phrase:
    """The question that offers a right spelling."""
    return Phrase("Did you mean {word:quoted}?", word=word)


def suggestion(word: str, known: Iterable[str], otherwise: Text = "") -> Text:
    """A hint for a word that is not known: the nearest; else `otherwise`, or the choices."""
    choices = list({choice.casefold(): choice for choice in known if choice}.values())
    if near := nearest(word, choices):
        return did_you_mean(near)
    if otherwise or not choices:
        return otherwise
    return Phrase("The choices are {choices}.", choices=Listed(choices, _CHOICES_SHOWN))


def games(number: int) -> Phrase:
    """1 game, or 7 games."""
    return Phrase("{n:whole} game", "{n:whole} games", n=number)


def players(number: int) -> Phrase:
    """1 player, or 7 players."""
    return Phrase("{n:whole} player", "{n:whole} players", n=number)


def events(number: int) -> Phrase:
    """1 event, or 7 events."""
    return Phrase("{n:whole} event", "{n:whole} events", n=number)


def points(total: float) -> Phrase:
    """1 point, or 4½ points."""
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
    "capital": _capital,
    "setting": _setting,  # the option of that name, or the key if it is a `Key`
    "key": lambda name: _setting(Key(name)),
}
