"""From a command's arguments to the library's batch of work."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from crosstab.api import folders
from crosstab.api.batch import Batch
from crosstab.api.job import Job, job_for
from crosstab.base import limits, words
from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.words import Listed, Phrase
from crosstab.cli import console, interrupts
from crosstab.cli.console import VOICE
from crosstab.reports.signature import is_ours, is_untouched
from crosstab.sources.files import Source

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

    Among several files, crosstab's own reports are dropped, unless a user has saved them since.
    """
    sources: list[Source] = []
    skipped: list[str] = []
    leftovers: set[str] = set()  # a shell that expands * hands over the last run's reports too
    for argument in arguments:
        if folders.IS_WINDOWS:  # which takes the end of "C:\My events\" for an escaped quote
            argument = argument.removesuffix('"')
        if argument == "-":
            sources.append(source(argument))
            continue
        found = folders.search(argument, side_files)
        sources += found.sources
        if _is_leftover(Path(argument)):
            leftovers.add(argument)
        for folder, names in found.skipped.items():
            skipped += names
            _tell_skipped(folder, names)
        if found.changed:
            _tell_changed(argument, found.changed)
    sources = [one for one in sources if one.name not in leftovers] or sources[:1]
    return Inputs(sources, skipped, [*(one.name for one in sources), *side_files])


def _is_leftover(path: Path) -> bool:
    """Whether it is a report as crosstab wrote it. One that was saved since is meant as input."""
    return is_ours(path) and is_untouched(path)


def _tell_changed(folder: str, names: list[str]) -> None:
    text = Phrase(
        "passed over as reports, though they may hold corrections: {files}. Name a file to have "
        "it read.",
        files=Listed(names, _SKIPPED_SHOWN),
    )
    console.findings(folder, [Finding.note(Code.PASSED_OVER, text)])


def _tell_skipped(folder: str, names: list[str]) -> None:
    text = Phrase(
        "passed over for their extensions: {files}. Name a file to have it read.",
        files=Listed(names, _SKIPPED_SHOWN),
    )
    console.findings(folder, [Finding.note(Code.PASSED_OVER, text)])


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
