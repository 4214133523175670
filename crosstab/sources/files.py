"""An input, by its path or its content."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from crosstab.base.errors import Refusal, within
from crosstab.base.findings import Code, Finding
from crosstab.base.text import clean
from crosstab.base.voice import suggestion
from crosstab.sources.grid import Grid


@dataclass(frozen=True)
class Source:
    """Without `data` or `grid`, the name is a path."""

    name: str
    data: bytes | None = None
    grid: Grid | None = None  # cells that were never a file

    @property
    def label(self) -> str:
        return self.name if self.name.isprintable() else clean(self.name)

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        """Whatever goes wrong inside is told with this file's name."""
        with within(self.label):
            try:
                with self._file() as file:
                    yield file
            except FileNotFoundError:
                raise self._missing() from None
            except OSError as error:
                case = "folder" if Path(self.name).is_dir() else "text"
                raise Refusal(Code.CANNOT_OPEN, case, cause=error.strerror) from None

    def rereadable(self) -> "Source":
        """A pipe gives its bytes only once."""
        if self.data is not None or self.grid is not None or not Path(self.name).is_fifo():
            return self
        with self.opened() as file:
            return Source(self.name, file.read())

    def _file(self) -> BinaryIO:
        if self.grid is not None:  # for its checksum
            return io.BytesIO(repr(self.grid.rows).encode())
        if self.data is not None:
            return io.BytesIO(self.data)
        return Path(self.name).open("rb")

    def _missing(self) -> Refusal:
        if "://" in self.name:
            return Refusal(Code.CANNOT_OPEN, "address")
        path = Path(self.name)
        siblings = (clean(other.name) for other in path.parent.glob("*"))
        hint = suggestion(path.name, siblings, Finding(Code.PART, "check-the-name"))
        return Refusal(Code.CANNOT_OPEN, "missing", hint=hint)
