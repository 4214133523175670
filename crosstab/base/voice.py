"""A finding in words: the catalogue's sentence, with its cure in the terms of the front end.

Besides the forms of `words`, a sentence may hold:

    {@cap} {@cap:400}        an option, or an option with a value
    {#stack} {#stack:true}   the same for a key of the prize file
    {name:key} {name:option} the key or option that a value names
    {name:setting}           either: a key if the value is a `Key`, and else an option
    {n:count game}           a number with its noun
    {>bring} {?unquoted}     a shared part; with ?, only for those who write files
"""

from collections.abc import Iterable
from typing import Any

from crosstab.base import words
from crosstab.base.findings import Code, Finding, catalogue
from crosstab.base.language import ENGLISH, speaking

_CHOICES_SHOWN = 40


class Key(str):
    """The name of a setting that was given in a file, and not as an option."""


class Voice:
    """How a front end names what the user can set. This one is the library's."""

    writes_files = True

    def option(self, name: str, value: str = "") -> str:
        if name == "check":
            return "`crosstab check`"
        if "=" in value:
            column, _, role = value.rpartition("=")
            return f'{name}={{"{column}": "{role}"}}'
        if not value:
            return f"the argument {name}"
        return f"{name}={value if value.isdigit() else words.quoted(value)}"

    def key(self, name: str, value: str = "") -> str:
        return f"{name} = {value}" if value else name


LIBRARY = Voice()


def worded(finding: Finding, voice: Voice) -> str:
    with speaking(ENGLISH):
        return _filled(finding.sentence, finding.values, voice).strip()


def _filled(sentence: str, values: dict[str, Any], voice: Voice) -> str:
    pieces = []
    for text, name, form in words.parsed(sentence):
        pieces.append(text + _shown(name, form, values, voice) if name else text)
    return "".join(pieces)


def _shown(name: str, form: str, values: dict[str, Any], voice: Voice) -> str:
    sign, rest = name[0], name[1:]
    if sign in "@#":
        return (voice.option if sign == "@" else voice.key)(rest, form.format_map(values))
    if sign in ">?":
        is_heard = sign == ">" or voice.writes_files
        return _filled(catalogue()[Code.PART][rest].sentence, values, voice) if is_heard else ""
    value = values[name]
    if isinstance(value, Finding):
        return worded(value, voice)
    if form in ("key", "option", "setting"):
        is_key = form == "key" or isinstance(value, Key)
        return voice.key(value) if is_key else voice.option(value)
    if form.startswith("count "):
        return f"{value:,} {form.removeprefix('count ')}{'' if value == 1 else 's'}"
    return words.FORMS[form](value)


def suggestion(word: str, known: Iterable[str], otherwise: Finding | None = None) -> Finding:
    """The nearest right spelling; else `otherwise`, or the choices."""
    from difflib import get_close_matches

    spellings = {choice.casefold(): choice for choice in known if choice}
    if near := get_close_matches(word.casefold()[:100], spellings, n=1):
        return Finding(Code.PART, "did-you-mean", word=spellings[near[0]])
    choices = words.listed(spellings.values(), _CHOICES_SHOWN)
    return otherwise or Finding(Code.PART, "choices" if choices else "nothing", choices=choices)
