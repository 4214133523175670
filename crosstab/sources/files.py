"""An input, by its path or its content."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.findings import Code, Refusal, within
from crosstab.base.text import clean
from crosstab.base.words import Phrase, suggestion
from crosstab.sources.grid import Grid


class Source(Struct, frozen=True):
    """An input: a file by its path, bytes with a name, or cells that were never a file."""

    name: str
    data: bytes | None = None
    grid: Grid | None = None  # cells that were never a file
    reading: Mapping[str, Any] = {}  # hints for it alone

    @property
    def label(self) -> str:
        """Its name, safe to show."""
        return self.name if self.name.isprintable() else clean(self.name)

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        """Its bytes as a file. Whatever goes wrong meanwhile is told with its name."""
        with within(self.label):
            try:
                with self._file() as file:
                    yield file
            except FileNotFoundError:
                raise self._missing() from None
            except OSError as error:
                raise self._not_opened(error) from None

    def rereadable(self) -> "Source":
        """The same, to be read more than once. A pipe gives its bytes only once."""
        if self.data is not None or self.grid is not None or not Path(self.name).is_fifo():
            return self
        with self.opened() as file:
            return replace(self, data=file.read())

    def _file(self) -> BinaryIO:
        if self.grid is not None:  # for its checksum
            return io.BytesIO(repr(self.grid.rows).encode())
        if self.data is not None:
            return io.BytesIO(self.data)
        return Path(self.name).open("rb")

    def _not_opened(self, error: OSError) -> Refusal:
        if Path(self.name).is_dir():
            text = Phrase("it cannot be opened ({cause}). Name a file in it.", cause=error.strerror)
            return Refusal(Code.CANNOT_OPEN, text)
        text = Phrase(
            "it cannot be opened ({cause}). If a program has it open, close it there.",
            cause=error.strerror,
        )
        return Refusal(Code.CANNOT_OPEN, text)

    def _missing(self) -> Refusal:
        if "://" in self.name:
            text = Phrase(
                "there is no such file. crosstab reads no web address: save the page, or its "
                "Excel export, and name that."
            )
            return Refusal(Code.CANNOT_OPEN, text)
        path = Path(self.name)
        siblings = (clean(other.name) for other in path.parent.glob("*"))
        hint = suggestion(path.name, siblings, Phrase("Check the name and the folder."))
        return Refusal(Code.CANNOT_OPEN, Phrase("there is no such file. {hint}", hint=hint))
