"""From a command's arguments to the library's batch of work.

Folders are searched and wildcards expanded here, the same way on every system.
"""

import glob
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from crosstab.api.batch import Batch
from crosstab.api.job import Job, job_for
from crosstab.base import limits, words
from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.text import clean, natural
from crosstab.base.words import Listed, Phrase
from crosstab.cli import console, interrupts
from crosstab.cli.console import VOICE
from crosstab.cli.outputs import is_ours
from crosstab.sources.files import Source

_IS_WINDOWS = sys.platform == "win32"
_SUFFIXES = {
    ".csv", ".tsv", ".tab", ".txt", ".md", ".xlsx", ".xlsm", ".xls", ".ods", ".pdf",
    ".html", ".htm", ".mhtml", ".mht", ".trf", ".trfx", ".trf16", ".trf26", ".pgn",
}  # fmt: skip
_OUR_SIDE_FILES = (".toml", ".json")
_SKIPPED_SHOWN = 5
Given = dict[str, Any]
_SIDE_FILES = ("players", "prizes", "matches")
_TOP = 10  # rows of a ranking, so that the prizes above it stay on the screen


class Inputs(NamedTuple):
    """The crosstables that the arguments name."""

    sources: list[Source]
    skipped: list[str]  # the names of files in a folder, whose extensions are no crosstable's
    read: list[str]  # the name of every file that is read, and so must not be written


def source(name: str) -> Source:
    """The file of that name, or standard input for "-"."""
    if name != "-":
        return Source(name)
    data = console.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise Refusal(
            Code.LIMIT,
            Phrase(
                "standard input is larger than {limit:whole} MB, which is the limit. A larger PGN "
                "file can be given by its name.",
                limit=limits.FILE_BYTES // limits.MB,
            ),
        )
    return Source("standard input", data)


def expand(arguments: Sequence[str], side_files: Sequence[str]) -> Inputs:
    """The files that names, folders and wildcards stand for.

    A file found in a folder must look like input, and be none of the `side_files`. Among several
    files, crosstab's own reports are dropped.
    """
    aside = {os.path.realpath(path) for path in side_files}
    sources: list[Source] = []
    skipped: list[str] = []
    for argument in arguments:
        if _IS_WINDOWS:  # which takes the end of "C:\My events\" for an escaped quote
            argument = argument.removesuffix('"')
        if _is_pattern(argument) or os.path.isdir(argument):  # noqa: PTH112 - Path may raise
            sources += _search(argument, aside, skipped)
        else:
            sources.append(source(argument))
    # A shell that expands * hands over the last run's reports too.
    others = [one for one in sources if one.data is not None or not is_ours(Path(one.name))]
    sources = others or sources[:1]
    return Inputs(sources, skipped, [*(one.name for one in sources), *side_files])


def _is_pattern(argument: str) -> bool:
    return not os.path.lexists(argument) and bool(re.search(r"[*?[]", argument))


def _search(argument: str, aside: set[str], skipped: list[str]) -> list[Source]:
    is_pattern = _is_pattern(argument)
    paths = _paths(_matches(argument) if is_pattern else [argument], skipped)
    found = [str(p) for p in paths if os.path.realpath(p) not in aside and not is_ours(p)]
    if found:
        return [Source(name) for name in sorted(sorted(found), key=natural)]
    if not is_pattern:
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
    if _IS_WINDOWS and re.search(r"[*?]", argument):  # not even a possible name
        raise Refusal(
            Code.CANNOT_OPEN,
            Phrase(
                "{pattern}: there is no such file. Check the name and the folder.", pattern=argument
            ),
        )
    return [Source(argument)]


def _paths(names: Sequence[str], skipped: list[str]) -> set[Path]:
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
    pattern = pattern.replace("[", "[[]") if _IS_WINDOWS else pattern
    return glob.glob(pattern, recursive=True)  # noqa: PTH207


def _files_in(top: Path, skipped: list[str]) -> list[Path]:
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
        skipped += sorted(others)
        named = Listed(sorted(others), _SKIPPED_SHOWN)
        console.findings(
            str(top),
            [
                Finding.note(
                    Code.PASSED_OVER,
                    Phrase(
                        "passed over for their extensions: {files}. Name a file to have it read.",
                        files=named,
                    ),
                )
            ],
        )
    return found


def side_files(given: Given) -> list[str]:
    """The files given besides the crosstables: the starting list, prizes and matches."""
    return [path for name in _SIDE_FILES if (path := given.get(name))]


def job(given: Given) -> Job:
    """What the library is to do, from a command's options."""
    files = {name: source(given[name]) if given.get(name) else None for name in _SIDE_FILES}
    is_terminal = console.is_terminal(sys.stdout)
    top = given.get("top") or (str(_TOP) if is_terminal else "all")
    narrow = is_terminal or top.lower() != "all"
    return job_for(given | files | {"voice": VOICE, "top": top, "narrow": narrow})


def batch(sources: Sequence[Source], work: Job) -> Batch:
    """The job on these files, with progress and each failure shown as they come."""
    interrupts.stop_tidily()
    return Batch(
        sources,
        work,
        on_failure=lambda failure: console.error(failure.refusal),
        progress=console.progress,
        workers=True,
    )


def conclude(done: Batch) -> None:
    """Says what concerns the files as a whole: which failed, and if they seem to be rounds."""
    if done.is_round_by_round:
        console.findings(
            "",
            [
                Finding.note(
                    Code.ROUNDS_APART,
                    Phrase(
                        "Each of these files holds one round. If they are the rounds of one "
                        "event, add {@one_event}."
                    ),
                )
            ],
        )
    if failed := [failure.source for failure in done.failures]:
        files = words.say("{n:whole} file", "{n:whole} files", n=len(failed))
        console.tell(f"{files} failed: {words.listed(failed)}.")
