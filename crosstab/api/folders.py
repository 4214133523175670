"""The crosstables in a folder or behind a wildcard, found the same way on every system."""

import glob
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from crosstab.base.findings import Code, Refusal
from crosstab.base.text import clean, natural
from crosstab.base.words import Phrase
from crosstab.reports.signature import is_ours, is_untouched
from crosstab.sources.files import Source

IS_WINDOWS = sys.platform == "win32"
_SUFFIXES = {
    ".csv", ".tsv", ".tab", ".txt", ".md", ".xlsx", ".xlsm", ".xls", ".ods", ".pdf",
    ".html", ".htm", ".mhtml", ".mht", ".trf", ".trfx", ".trf16", ".trf26", ".pgn",
}  # fmt: skip
_OUR_SIDE_FILES = (".toml", ".json")


class Found(NamedTuple):
    """What a search gave."""

    sources: list[Source]
    skipped: dict[str, list[str]]  # by folder, the files whose extensions are no crosstable's
    changed: list[str]  # the reports that were passed over, though a user has saved them


def search(name: str, side_files: Iterable[str]) -> Found:
    """The crosstables that a name stands for: a file, a folder's files, or a wildcard's.

    A file that is found must look like input, and be neither a report nor one of the `side_files`.
    """
    if not _is_pattern(name) and not os.path.isdir(name):  # noqa: PTH112 - Path may raise
        return Found([Source(name)], {}, [])
    skipped: dict[str, list[str]] = {}
    paths = _paths(_matches(name) if _is_pattern(name) else [name], skipped)
    reports, aside = set(filter(is_ours, paths)), set(map(os.path.realpath, side_files))
    found = [str(path) for path in paths - reports if os.path.realpath(path) not in aside]
    changed = sorted(clean(path.name) for path in reports if not is_untouched(path))
    return Found(_as_sources(name, found), skipped, changed)


def _is_pattern(argument: str) -> bool:
    return not os.path.lexists(argument) and bool(re.search(r"[*?[]", argument))


def _as_sources(argument: str, found: list[str]) -> list[Source]:
    """What was found, in order. A search that found nothing is refused."""
    if found:
        return [Source(name) for name in sorted(sorted(found), key=natural)]
    if not _is_pattern(argument):
        endings = sorted(suffix[1:] for suffix in _SUFFIXES)
        raise Refusal(
            Code.CANNOT_OPEN,
            Phrase(
                "{folder}: the folder holds no crosstable. Its files are read if they end in "
                "{endings:all}.",
                folder=argument,
                endings=endings,
            ),
        )
    if IS_WINDOWS and re.search(r"[*?]", argument):  # not even a possible name
        raise Refusal(
            Code.CANNOT_OPEN,
            Phrase(
                "{pattern}: there is no such file. Check the name and the folder.", pattern=argument
            ),
        )
    return [Source(argument)]


def _paths(names: Sequence[str], skipped: dict[str, list[str]]) -> set[Path]:
    """The named files and those in the named folders, without Excel's lock files."""
    paths = set()
    for path in map(Path, names):
        if path.is_dir():
            paths.update(_files_in(path, skipped))
        elif not path.name.startswith("~$"):
            paths.add(path)
    return paths


def _matches(pattern: str) -> list[str]:
    """The names that fit a pattern. On Windows, brackets are part of the name and not wild."""
    pattern = pattern.replace("[", "[[]") if IS_WINDOWS else pattern
    return glob.glob(pattern, recursive=True)  # noqa: PTH207


def _files_in(top: Path, skipped: dict[str, list[str]]) -> list[Path]:
    found, others = [], []
    for folder, folders, files in os.walk(top):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        for file in (Path(folder, name) for name in files):
            if file.name.lower().startswith((".", "~$", "readme.")):
                continue
            if file.suffix.lower() in _SUFFIXES:
                found.append(file)
            elif file.suffix.lower() not in _OUR_SIDE_FILES:
                others.append(clean(file.name))
    if others:
        skipped[str(top)] = sorted(others)
    return found
