"""The small TOML files that users write: how they are opened, and their version and keys."""

import tomllib
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from crosstab.base import limits
from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.text import clean, file_name
from crosstab.base.words import Phrase, suggestion
from crosstab.sources.encoding import decode
from crosstab.sources.files import Source


def read(source: Source) -> dict[str, Any]:
    """The keys and values of a TOML file."""
    return read_with_notes(source)[0]


def read_with_notes(source: Source) -> tuple[dict[str, Any], list[Finding]]:
    """The same, however Notepad saved the file, with a note if its encoding was guessed."""
    with source.opened() as file:
        data = file.read(limits.SETTINGS_BYTES + 1)
        if len(data) > limits.SETTINGS_BYTES:
            message = Phrase(
                "it is larger than {limit:whole} MB, and so no file of settings.",
                limit=limits.SETTINGS_BYTES // limits.MB,
            )
            raise Refusal(Code.LIMIT, message)
        text, guess = decode(data)
        try:
            found = tomllib.loads(text, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            message = Phrase(
                "it is not valid TOML: {cause}. Text goes in straight quotes, as in name = "
                '"Best junior", and lists in brackets, as in amounts = [1000, 500], with no comma '
                "for thousands.",
                cause=clean(str(error)),
            )
            raise Refusal(Code.BAD_SETTINGS, message) from None
    if not guess:
        return found, []
    example = clean(next((word for word in text.split() if not word.isascii()), "")).strip("\"',")
    name = file_name(source.label)
    message = Phrase(
        "{file} is not UTF-8 and was read as {encoding}, which gives {example:quoted}. If "
        "that looks wrong, save the file as UTF-8.",
        file=name,
        encoding=guess,
        example=example,
    )
    return found, [Finding.note(Code.ENCODING, message)]


def check_version(settings: Mapping[str, Any], ours: int) -> None:
    """Refuse a version that is no number, or newer than the one that we read."""
    version = settings.get("version", ours)
    if type(version) is not int or version < 1:
        text = Phrase(
            "version cannot be {version:quoted}. Write version = {ours}.",
            version=clean(str(version)),
            ours=ours,
        )
        raise Refusal(Code.BAD_SETTINGS, text)
    if version > ours:
        text = Phrase(
            "it is of version {version}, and this crosstab reads up to version {ours}. "
            "Install a newer crosstab.",
            version=version,
            ours=ours,
        )
        raise Refusal(Code.BAD_SETTINGS, text)


def check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    """Refuse the first unknown key, and offer the nearest known one."""
    for key in map(str, table):
        if key not in known:
            text = Phrase(
                "there is no key {key:quoted}. {hint}",
                key=clean(key),
                hint=suggestion(key, known),
            )
            raise Refusal(Code.BAD_SETTINGS, text)
