"""The small TOML files that users write: how they are opened, and their version and keys."""

import tomllib
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from crosstab.base import limits
from crosstab.base.errors import Refusal
from crosstab.base.findings import Code
from crosstab.base.text import clean
from crosstab.base.voice import suggestion
from crosstab.sources.encoding import decode
from crosstab.sources.files import Source


def read(source: Source) -> dict[str, Any]:
    """However Notepad saved it."""
    with source.opened() as file:
        data = file.read(limits.SETTINGS_BYTES + 1)
        limits.check_size(len(data), limits.SETTINGS_BYTES, "settings")
        try:
            return tomllib.loads(decode(data).text, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            raise Refusal(Code.BAD_SETTINGS, "toml", cause=clean(str(error))) from None


def check_version(settings: Mapping[str, Any], ours: int) -> None:
    version = settings.get("version", ours)
    if type(version) is not int or version < 1:
        raise Refusal(Code.BAD_SETTINGS, "version", version=clean(str(version)), ours=ours)
    if version > ours:
        raise Refusal(Code.BAD_SETTINGS, "newer", version=version, ours=ours)


def check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    for key in map(str, table):
        if key not in known:
            raise Refusal(Code.BAD_SETTINGS, "key", key=clean(key), hint=suggestion(key, known))
