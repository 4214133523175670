"""From a path or bytes to checked events, with errors that name the file."""

import hashlib
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePath
from typing import BinaryIO

from crosstab import event, limits, names, sections, words
from crosstab.model import CrosstabError, Draft
from crosstab.options import Hints
from crosstab.reading import files, roster
from crosstab.sources import own_output
from crosstab.sources.grid import clean


@dataclass(frozen=True)
class Source:
    """A file by its name. Without `data`, the name is a path."""

    name: str
    data: bytes | None = None

    @property
    def label(self) -> str:
        return clean(self.name) if not self.name.isprintable() else self.name

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        """Whatever goes wrong inside is told with this file's name."""
        try:
            with self._file() as file:
                yield file
        except CrosstabError as error:
            raise CrosstabError(f"{self.label}: {error}") from None
        except FileNotFoundError:
            raise CrosstabError(f"{self.label}: there is no such file. {self._near()}") from None
        except OSError as error:
            cure = (
                "Name a file in it"
                if Path(self.name).is_dir()
                else "If a program has it open, close it there"
            )
            raise CrosstabError(
                f"{self.label}: it cannot be opened ({error.strerror}). {cure}."
            ) from None

    def _file(self) -> BinaryIO:
        if self.data is not None:
            return io.BytesIO(self.data)
        if Path(self.name).is_fifo():  # a pipe cannot be read twice
            return io.BytesIO(Path(self.name).read_bytes())
        return Path(self.name).open("rb")

    def _near(self) -> str:
        if "://" in self.name:
            return (
                "crosstab reads no web address: save the page, or its Excel export, and name that."
            )
        path = Path(self.name)
        siblings = (other.name for other in path.parent.glob("*"))
        return clean(words.did_you_mean(path.name, siblings, "Check the name and the folder."))


@dataclass(frozen=True)
class Request:
    """How to read a file, and which part of it is wanted."""

    hints: Hints = field(default_factory=Hints)
    players: Source | None = None
    section: str | None = None


@lru_cache(maxsize=1)  # a batch joins one list to every file
def _lists_in(data: bytes, encoding: str | None) -> list[Draft]:
    return files.player_lists(io.BytesIO(data), Hints(encoding=encoding))


def player_lists(source: Source, hints: Hints) -> list[Draft]:
    with source.opened() as file:
        return _lists_in(file.read(limits.FILE_BYTES + 1), hints.encoding)


def load(source: Source, request: Request) -> list[event.Event]:
    lists = player_lists(request.players, request.hints) if request.players else None
    with source.opened() as file:
        if own_output.is_report(file):
            raise CrosstabError(
                "it is a report that crosstab wrote. Bring the crosstable it was made from."
            )
        if source.name.lower().endswith(".toml"):
            raise CrosstabError("it is no crosstable. A prize file goes after --prizes.")
        drafts = files.events(file, request.hints)
        checksum = _checksum(file)
        _name(drafts, clean(PurePath(source.name).stem))
        if request.section:
            wanted = sections.pick(drafts[0].facts, request.section, "--section", abridged=True)
            drafts = [drafts[wanted]]
        if lists and request.players:
            for draft in drafts:
                roster.join(draft, lists, PurePath(request.players.label).name)
        return [
            event.build(d, source.label, checksum, request.hints.rating_columns) for d in drafts
        ]


def _checksum(file: BinaryIO) -> str:
    file.seek(0)
    digest = hashlib.sha256()
    while block := file.read(limits.MB):
        digest.update(block)
    return digest.hexdigest()


def _name(drafts: list[Draft], stem: str) -> None:
    """Give each event a name that no other in the file has."""
    for facts in (draft.facts for draft in drafts):
        if names.fold(facts.section) not in names.fold(facts.name):
            facts.name = f"{facts.name}: {facts.section}" if facts.name else facts.section
        facts.name = facts.name or stem
    times = Counter(draft.facts.name for draft in drafts)
    for number, draft in enumerate(drafts, 1):
        if times[draft.facts.name] > 1:
            draft.facts.name += f", section {number}"
    labels = [(draft.facts.name, draft.facts.section) for draft in drafts]
    for order, draft in enumerate(drafts):
        draft.facts.order, draft.facts.sections = order, labels
