"""The small TOML files that users write: how they are opened, and their version and keys."""

import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from crosstab import limits, words
from crosstab.loading import Source
from crosstab.model import CrosstabError
from crosstab.sources.encoding import decode
from crosstab.sources.grid import clean


@contextmanager
def within(place: str) -> Iterator[None]:
    """Whatever goes wrong inside is told with this place."""
    try:
        yield
    except CrosstabError as error:
        raise CrosstabError(f"{place}: {error}") from None


def read(source: Source) -> dict[str, Any]:
    """A small TOML file, however Notepad saved it."""
    with source.opened() as file:
        data = file.read(limits.MB + 1)
        if len(data) > limits.MB:
            raise CrosstabError("it is larger than 1 MB, and so no file of settings.")
        try:
            return tomllib.loads(decode(data)[0], parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            raise CrosstabError(
                f"it is not valid TOML: {clean(str(error))}. Text goes in straight quotes, as in "
                'name = "Best junior", and lists in brackets, as in amounts = [100, 50].'
            ) from None


def check_version(settings: Mapping[str, Any], ours: int) -> None:
    version = settings.get("version", ours)
    if type(version) is int and version > ours:
        raise CrosstabError(
            f"it is of version {version}, and this crosstab reads up to version {ours}. "
            "Install a newer crosstab."
        )
    if type(version) is not int or version < 1:
        raise CrosstabError(
            f"version cannot be {words.quoted(clean(str(version)))}. Write version = {ours}."
        )


def check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            hint = words.did_you_mean(key, known)
            raise CrosstabError(f"there is no key {words.quoted(clean(key))}. {hint}")
