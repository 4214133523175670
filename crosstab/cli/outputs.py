"""Writing files: never over an input, and never half."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from crosstab import names, words
from crosstab.cli import console
from crosstab.faults import guarded
from crosstab.model import CrosstabError


def is_folder(name: str) -> bool:
    if name == "-":
        raise CrosstabError("-o names a file. For standard output, use --format.")
    return name.endswith(("/", os.sep)) or os.path.isdir(name) or not Path(name).suffix  # noqa: PTH112


def formats(
    targets: Iterable[str], known: Collection[str], inputs: Sequence[str]
) -> dict[Path, str]:
    """The format of each output, by its extension. Refusals come before any work."""
    found = {}
    for target in targets:
        ending = Path(target).suffix.lower()[1:]
        kind = "html" if ending == "htm" else ending
        if kind not in known:
            endings = words.listed([f".{ending}" for ending in known], last="or")
            raise CrosstabError(
                f"{target}: the name must end in {endings}, which picks the format."
            )
        if any(_same(target, name) for name in inputs):
            raise CrosstabError(
                f"{target} is an input, and inputs are never changed. Give -o another name."
            )
        if os.path.isfile(target) and _holds_input(target):  # noqa: PTH113
            raise CrosstabError(
                f"{target} holds a crosstable or a list of players, which is never written over. "
                "Give -o another name."
            )
        found[Path(target)] = kind
    return found


def _holds_input(target: str) -> bool:
    """As after `crosstab open.csv -o open.xlsx`, where open.xlsx is the original."""
    from crosstab.sources import own_output

    with suppress(OSError), Path(target).open("rb") as file:
        if own_output.is_report(file) or own_output.is_untouched_table(file):
            return False
    from crosstab import loading
    from crosstab.options import Hints

    source = loading.Source(target)
    with suppress(CrosstabError), guarded(target):
        return bool(loading.load(source, loading.Request()))
    with suppress(CrosstabError), guarded(target):
        lists = loading.player_lists(source, Hints())
        return any(column.role for draft in lists for column in draft.columns)
    return False


def _same(one: str, other: str) -> bool:
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False


def write(path: Path, content: bytes) -> None:
    """Beside its place first, so that the old report stays until the new one is whole."""
    draft = path.with_name(f".crosstab-{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        cure = "Use a folder that you can write to"
        if isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113
            cure = "If it is open in Excel, close it there and run this again"
        raise CrosstabError(f"{path}: it cannot be written ({error.strerror}). {cure}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def written(contents: Mapping[Path, bytes]) -> Iterator[None]:
    """Writes before the body, whose pipe may close, and says so after it, where it is seen."""
    done = []
    try:
        for path, content in contents.items():
            write(path, content)
            done.append(path)
        yield
    finally:
        for path in done:
            console.tell(f"Wrote {path}")


class Folder:
    """Hands out names that no other report of this run has, nor any file that is not a report."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._taken: set[str] = set()

    def name(self, stem: str, ending: str) -> Path:
        from crosstab.cli.inputs import is_ours

        path, number = self.path / f"{stem}.{ending}", 1
        while path.name.casefold() in self._taken or (os.path.lexists(path) and not is_ours(path)):
            number += 1
            path = self.path / f"{stem}-{number}.{ending}"
        self._taken.add(path.name.casefold())
        return path


def slug(text: str) -> str:
    """A name that every file system and web server takes."""
    plain = "-".join(re.findall(r"[^\W_]+", names.fold(text)))[:60].strip("-") or "event"
    return f"{plain}-report" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", plain) else plain
