"""What a program may pass for a file, as a source."""

import os
from collections.abc import Mapping
from typing import IO, Any

import pandas as pd

from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase
from crosstab.sources import grid
from crosstab.sources.files import Source

File = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]
Table = File | pd.DataFrame
Settings = File | Mapping[str, Any]


def source(given: object, name: str) -> Source:
    """`name` stands for what has no path."""
    if isinstance(given, pd.DataFrame):
        return Source(name, grid=_cells(given))
    if isinstance(given, str) and "\n" in given:
        raise Refusal(
            Code.BAD_VALUE,
            Phrase("A string is taken for a path. For a table's text, pass io.StringIO(text)."),
        )
    if isinstance(given, str | os.PathLike):
        return Source(os.fsdecode(given))
    content = given.read() if callable(getattr(given, "read", None)) else given  # type: ignore[attr-defined]
    if isinstance(content, str):  # the mark outweighs a charset that a page declares
        return Source(name, content.removeprefix("\ufeff").encode("utf-8-sig", "replace"))
    if not isinstance(content, bytes | bytearray):
        raise Refusal(
            Code.BAD_VALUE,
            Phrase(
                "The {name} cannot be of the type {kind}. Pass a path, bytes or an open file; or "
                "a DataFrame for a table, and a dict for settings.",
                name=name,
                kind=type(given).__name__,
            ),
        )
    return Source(name, bytes(content))


def settings(given: object, name: str) -> Source | Mapping[str, Any] | None:
    if isinstance(given, pd.DataFrame):
        raise Refusal(
            Code.BAD_VALUE,
            Phrase(
                "The {name} cannot be of the type {kind}. Pass a path, bytes or an open file; or "
                "a DataFrame for a table, and a dict for settings.",
                name=name,
                kind="DataFrame",
            ),
        )
    return given if given is None or isinstance(given, Mapping) else source(given, name)


def _cells(frame: pd.DataFrame) -> grid.Grid:
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    headers = [frame.columns.get_level_values(level) for level in range(frame.columns.nlevels)]
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return grid.from_values("", [*map(list, headers), *rows])
