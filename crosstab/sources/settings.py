"""The small TOML files that users write: how they are opened, and their version and keys."""

import re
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

# The byte of £ is a letter in other code pages, but no word is made of that letter alone.
_POUND = re.compile(rb"(?<![A-Za-z\x80-\xff])\xa3(?![A-Za-z.\x80-\xff])")
_WESTERN = "Windows-1252"


def read(source: Source) -> dict[str, Any]:
    return read_with_notes(source)[0]


def read_with_notes(source: Source) -> tuple[dict[str, Any], list[Finding]]:
    """However Notepad saved it; with a note if its encoding had to be guessed."""
    with source.opened() as file:
        data = file.read(limits.SETTINGS_BYTES + 1)
        if len(data) > limits.SETTINGS_BYTES:
            raise Refusal(
                Code.LIMIT,
                Phrase(
                    "it is larger than {limit:whole} MB, and so no file of settings.",
                    limit=limits.SETTINGS_BYTES // limits.MB,
                ),
            )
        text, guess = decode(data)
        if guess and _POUND.search(data):  # one sign is too little to guess by
            text, guess = data.decode(_WESTERN, "replace"), _WESTERN
        try:
            found = tomllib.loads(text, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            raise Refusal(
                Code.BAD_SETTINGS,
                Phrase(
                    "it is not valid TOML: {cause}. Text goes in straight quotes, as in name = "
                    '"Best junior", and lists in brackets, as in amounts = [100, 50].',
                    cause=clean(str(error)),
                ),
            ) from None
    if not guess:
        return found, []
    example = clean(next((word for word in text.split() if not word.isascii()), "")).strip("\"',")
    name = file_name(source.label)
    return found, [
        Finding.note(
            Code.ENCODING,
            Phrase(
                "{file} is not UTF-8 and was read as {encoding}, which gives {example:quoted}. If "
                "that looks wrong, save the file as UTF-8.",
                file=name,
                encoding=guess,
                example=example,
            ),
        )
    ]


def check_version(settings: Mapping[str, Any], ours: int) -> None:
    version = settings.get("version", ours)
    if type(version) is not int or version < 1:
        raise Refusal(
            Code.BAD_SETTINGS,
            Phrase(
                "version cannot be {version:quoted}. Write version = {ours}.",
                version=clean(str(version)),
                ours=ours,
            ),
        )
    if version > ours:
        raise Refusal(
            Code.BAD_SETTINGS,
            Phrase(
                "it is of version {version}, and this crosstab reads up to version {ours}. "
                "Install a newer crosstab.",
                version=version,
                ours=ours,
            ),
        )


def check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    for key in map(str, table):
        if key not in known:
            raise Refusal(
                Code.BAD_SETTINGS,
                Phrase(
                    "there is no key {key:quoted}. {hint}",
                    key=clean(key),
                    hint=suggestion(key, known),
                ),
            )
