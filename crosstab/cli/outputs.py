"""Writing files: never over an input, and never half."""

import errno
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase
from crosstab.cli import console, interrupts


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
    return formats(named, known, [*given["files"], *read]), list(folders)


def formats(
    targets: Iterable[str], known: Collection[str], inputs: Sequence[str]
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
        if os.path.isfile(target) and _holds_input(target):  # noqa: PTH113
            raise Refusal(
                Code.CANNOT_WRITE,
                Phrase(
                    "{target} holds a crosstable or a list of players, which is never written "
                    "over. Give -o another name.",
                    target=target,
                ),
            )
        found[Path(target)] = kind
    return found


def _holds_input(target: str) -> bool:
    """Whether a file is a crosstable or a list of players, and none that crosstab wrote."""
    from crosstab.reports import signature

    with suppress(OSError), Path(target).open("rb") as file:
        if signature.is_report(file) or signature.is_untouched_table(file):
            return False
    from crosstab.api import pipeline
    from crosstab.sources.files import Source

    return pipeline.holds_input(Source(target))


def _same(one: str, other: str) -> bool:
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False


def write(path: Path, content: bytes) -> None:
    """Writes a file under another name first, so that the old one stays until it is whole."""
    interrupts.stop_tidily()
    draft = path.with_name(f".crosstab-{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise _unwritten(path, error) from None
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
