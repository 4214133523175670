"""Writing files: never over an input or anything else of the user's, and never half."""

import errno
import os
import shutil
import stat
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase
from crosstab.cli import console, interrupts

_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def is_folder(name: str) -> bool:
    """Whether the value of -o names a folder."""
    if name == "-":
        raise Refusal(
            Code.CANNOT_WRITE, Phrase("-o names a file. For standard output, use --format.")
        )
    return name.endswith(("/", os.sep)) or os.path.isdir(name) or not Path(name).suffix  # noqa: PTH112


def targets(
    given: Mapping[str, Any], known: Collection[str], read: Sequence[str]
) -> tuple[dict[Path, str], list[Path]]:
    """What a command's -o names: the files with their formats, and the folders."""
    named = [name for name in given["targets"] if not is_folder(name)]
    folders = dict.fromkeys(Path(name) for name in given["targets"] if name not in named)
    return formats(named, known, [*given["files"], *read], given["force"]), list(folders)


def formats(
    targets: Iterable[str], known: Collection[str], inputs: Sequence[str], force: bool = False
) -> dict[Path, str]:
    """The format of each output, by its extension. Refusals come before any work."""
    found = {}
    for target in targets:
        ending = Path(target).suffix.lower()[1:]
        kind = "html" if ending == "htm" else ending
        if kind not in known:
            endings = [f".{ending}" for ending in known]
            raise Refusal(
                Code.CANNOT_WRITE,
                Phrase(
                    "{target}: the name must end in {endings:or}, which picks the format.",
                    target=target,
                    endings=endings,
                ),
            )
        if any(_same(target, name) for name in inputs):
            raise Refusal(
                Code.CANNOT_WRITE,
                Phrase(
                    "{target} is an input, and inputs are never changed. Give -o another name.",
                    target=target,
                ),
            )
        _check_writable(Path(target))
        _check_replaceable(target, force)
        found[Path(target)] = kind
    return found


def _check_replaceable(target: str, force: bool) -> None:
    """Refuses a file that holds something of the user's. Not even `force` replaces a crosstable."""
    from crosstab.reports import signature

    path = Path(target)
    if not os.path.isfile(path) or not path.stat().st_size or signature.is_untouched(path):  # noqa: PTH113
        return
    if signature.is_ours(path):
        cause = Phrase(
            "{target} has been saved since crosstab wrote it, and may hold your corrections. Give "
            "-o another name, or add --force to replace it.",
            target=target,
        )
    elif _is_crosstable(target):
        force = False
        cause = Phrase(
            "{target} holds a crosstable, which is never written over. Give -o another name.",
            target=target,
        )
    else:
        cause = Phrase(
            "{target} exists, and is no report of crosstab's. Give -o another name, or add --force "
            "to replace it.",
            target=target,
        )
    if not force:
        raise Refusal(Code.CANNOT_WRITE, cause)


def _is_crosstable(target: str) -> bool:
    from crosstab.api import pipeline
    from crosstab.sources.files import Source

    return pipeline.is_crosstable(Source(target))


def is_read_only(path: Path) -> bool:
    """Whether a file is marked so. An administrator could still write it, and anyone replace it."""
    if not os.path.isfile(path):  # noqa: PTH113
        return False
    return not (path.stat().st_mode & _MAY_WRITE and os.access(path, os.W_OK))


def _check_writable(path: Path) -> None:
    if is_read_only(path):
        raise Refusal(
            Code.CANNOT_WRITE,
            Phrase(
                "{target} is read-only, and is left as it is. Make it writable, or write to "
                "another name.",
                target=path,
            ),
        )


def _same(one: str, other: str) -> bool:
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False


def write(path: Path, content: bytes) -> None:
    """Writes a file, or the one that a link leads to."""
    interrupts.stop_tidily()
    _check_writable(path)
    try:
        if path.exists() and (not path.is_file() or path.stat().st_nlink > 1):
            path.write_bytes(content)  # a pipe or a second name would not follow a replacement
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise _unwritten(path, error) from None


def _replace(path: Path, content: bytes) -> None:
    """Writes under another name first, so that the old file stays until the new one is whole."""
    draft = path.with_name(f".crosstab-{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        with suppress(OSError):  # there is no old file, or the disk keeps no permissions
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _unwritten(path: Path, error: OSError) -> Refusal:
    if error.errno == errno.ENOSPC:
        return console.no_room(path, error)
    if isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113
        return Refusal(
            Code.CANNOT_WRITE,
            Phrase(
                "{target}: it cannot be written ({cause}). If it is open in Excel, close it there "
                "and run this again.",
                target=path,
                cause=error.strerror,
            ),
        )
    return Refusal(
        Code.CANNOT_WRITE,
        Phrase(
            "{target}: it cannot be written ({cause}). Use a folder that you can write to.",
            target=path,
            cause=error.strerror,
        ),
    )


@contextmanager
def written(contents: Mapping[Path, bytes]) -> Iterator[None]:
    """Writes the files, runs the body, and then names them.

    The body's pipe may close, so they are written first. They are named last, where it is seen.
    """
    done = []
    try:
        for path, content in contents.items():
            write(path, content)
            done.append(path)
        yield
    finally:
        for path in done:
            console.tell(f"Wrote {path}")


def remove(path: Path) -> None:
    """Deletes a file, or refuses with the cause."""
    try:
        path.unlink()
    except OSError as error:
        raise _unwritten(path, error) from None
