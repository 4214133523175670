"""The files that the arguments name: folders are searched, and wildcards expanded."""

import glob
import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from crosstab import limits, words
from crosstab.cli import console
from crosstab.loading import Source
from crosstab.model import CrosstabError
from crosstab.sources import own_output

_IS_WINDOWS = sys.platform == "win32"
_SUFFIXES = {
    ".csv", ".tsv", ".tab", ".txt", ".md", ".xlsx", ".xlsm", ".xls", ".ods",
    ".html", ".htm", ".mhtml", ".mht", ".trf", ".trfx", ".trf16", ".trf26", ".pgn",
}  # fmt: skip


def source(name: str) -> Source:
    if name != "-":
        return Source(name)
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    try:
        limits.check_size(len(data), limits.FILE_BYTES, "standard input")
    except CrosstabError as error:
        raise CrosstabError(f"{error} A larger PGN file can be given by its name.") from None
    return Source("standard input", data)


def expand(arguments: Sequence[str], side_files: Sequence[str]) -> list[Source]:
    """A file found in a folder must look like input. Among several, our reports are dropped."""
    aside = {os.path.realpath(path) for path in side_files}
    sources = []
    # Windows takes the end of "C:\My events\" for an escaped quote. No name there has a quote.
    for argument in (text.removesuffix('"') if _IS_WINDOWS else text for text in arguments):
        is_pattern = not os.path.lexists(argument) and re.search(r"[*?[]", argument)
        if not is_pattern and not os.path.isdir(argument):  # noqa: PTH112 - Path raises on odd names
            sources.append(source(argument))
            continue
        matches = _matches(argument) if is_pattern else [argument]
        paths = {path for match in matches for path in _files(Path(match))}
        found = [p for p in paths if os.path.realpath(p) not in aside and not is_ours(p)]
        if not found and not is_pattern:
            kinds = ", ".join(sorted(suffix[1:] for suffix in _SUFFIXES))
            raise CrosstabError(
                f"{argument}: the folder holds no crosstable. Its files are read if they end in "
                f"{kinds}."
            )
        if not found and _IS_WINDOWS and re.search(r"[*?]", argument):  # not even a possible name
            raise CrosstabError(
                f"{argument}: there is no such file. Check the name and the folder."
            )
        sources += [Source(str(path)) for path in sorted(found, key=_natural)] or [Source(argument)]
    # A shell that expands * hands over the last run's reports too.
    return [
        s for s in sources if len(sources) == 1 or s.data is not None or not is_ours(Path(s.name))
    ] or sources[:1]


def _matches(pattern: str) -> list[str]:
    """To a Windows user, only * and ? are wild, and brackets are part of the name."""
    pattern = pattern.replace("[", "[[]") if _IS_WINDOWS else pattern
    return glob.glob(pattern, recursive=True)  # noqa: PTH207


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield from [] if path.name.startswith("~$") else [path]
        return
    others = []
    for folder, folders, files in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        for file in (Path(folder, name) for name in files):
            if file.name.lower().startswith((".", "~$", "readme.")):
                continue
            if file.suffix.lower() in _SUFFIXES:
                yield file
            elif file.suffix.lower() not in (".toml", ".json"):
                others.append(Source(file.name).label)
    if others:
        named = words.listed(sorted(others), most=5)
        console.tell(
            f"Note: {path}: passed over for their extensions: {named}. Name a file to have it read."
        )


def _natural(path: Path) -> list[str]:
    """Round 2 before round 10."""
    return [
        part.zfill(20) if part.isdigit() else part
        for part in re.split(r"(\d+)", str(path).casefold())
    ]


def is_ours(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return own_output.is_report(file)
    except OSError:
        return False  # reading it will say what is wrong
