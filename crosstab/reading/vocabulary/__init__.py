"""The words that the readers know: headers.toml, notations.toml, and words.toml for the rest."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load(name: str) -> dict[str, Any]:
    """One of the three files, by its name without the ending."""
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def known(kind: str) -> frozenset[str]:
    """A list of words.toml."""
    return frozenset(load("words")[kind])


@cache
def pattern(kind: str) -> re.Pattern[str]:
    """Any of the patterns that words.toml has of a kind."""
    return re.compile(any_of(kind))


@cache
def any_of(kind: str) -> str:
    """The same, to be built into a longer pattern."""
    return "(?:" + "|".join(load("words")["patterns"][kind]) + ")"
