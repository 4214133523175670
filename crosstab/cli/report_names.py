"""What reports are called in a folder: the pages of a site, and those beside their files."""

import hashlib
import html
import json
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from crosstab.base.text import slug
from crosstab.cli import console, outputs
from crosstab.cli.inputs import is_ours
from crosstab.event.model import Event
from crosstab.sources.files import Source

_MEMORY = ".crosstab-addresses.json"  # by file, and then by section
_LONGEST_STEM = 40
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file on Windows can be called so
_ADDRESS = re.compile(r"[\w-]+\.html")


class Folder:
    """Hands out names that no other report of this run has, nor any file that is not a report."""

    def __init__(self, path: Path, reserved: Iterable[str] = ()) -> None:
        self.path = path
        self._taken = {name.casefold() for name in reserved}

    def may_write(self, name: str) -> bool:
        return not os.path.lexists(self.path / name) or is_ours(self.path / name)

    def new_name(self, stem: str, ending: str) -> str:
        name, number = f"{stem}.{ending}", 1
        while name.casefold() in self._taken or not self.may_write(name):
            number += 1
            name = f"{stem}-{number}.{ending}"
        self._taken.add(name.casefold())
        return name


class Site:
    """A page for each event, at the address that it had the last time."""

    def __init__(self, path: Path, sources: Sequence[Source], other_outputs: Iterable[Path]):
        self.path = path
        here = os.path.realpath(path)
        self._others = {p.name for p in other_outputs if os.path.realpath(p.parent) == here}
        self._before = _remembered(path / _MEMORY)
        keys = [self._key(source) for source in sources]
        self._now = {key: dict(self._before.get(key, {})) for key in keys}
        kept = [address for own in self._now.values() for address in own.values()]
        self._folder = Folder(path, [*kept, *self._others])
        self.index = self._folder.new_name("index", "html")
        self._listed = _listed_in(path / self.index)
        self._used = {self.index, *self._others}

    def _key(self, source: Source) -> str:
        """The folder is posted, so it must not show where the arbiter keeps the files."""
        place = os.path.realpath(source.name)
        with suppress(ValueError):  # on another drive
            place = os.path.relpath(place, os.path.realpath(self.path))
        return hashlib.sha256(os.fsencode(place)).hexdigest()[:16]

    def addresses(self, source: Source, sections: Sequence[str]) -> list[str]:
        known, found = self._now[self._key(source)], []
        stem = Path(source.name).stem[:_LONGEST_STEM]
        for section in sections:
            address = known.get(section)
            if not address or address in self._used or not self._folder.may_write(address):
                name = _safe(f"{stem} {section}" if len(sections) > 1 else stem)
                address = self._folder.new_name(name, "html")
            if known.get(section) not in self._used:  # else the same file was given twice
                known[section] = address
            self._used.add(address)
            found.append(address)
        return found

    def tidy(self) -> None:
        """Remember the addresses, and remove the pages of the last run that this one lacks."""
        outputs.write(self.path / _MEMORY, json.dumps(self._now).encode())
        earlier = {address for own in self._before.values() for address in own.values()}
        for address in sorted((earlier | self._listed) - self._used):
            if is_ours(path := self.path / address):
                outputs.remove(path)
                console.tell(f"Removed {path}, a page of the last run that this one did not make.")


def section_labels(events: Sequence[Event]) -> list[str]:
    """What tells a file's events apart, also when their order changes."""
    labels: list[str] = []
    for event in events:
        label, number = event.facts.section, str(event.facts.order + 1)
        labels.append(f"{label} {number}" if label in labels else label or number)
    return labels


def _safe(text: str) -> str:
    """A name that every file system and web server takes."""
    plain = slug(text) or "event"
    return f"{plain}-report" if _DEVICE.fullmatch(plain) else plain


def _remembered(path: Path) -> dict[str, dict[str, str]]:
    """If the memory is lost or spoilt, the addresses are handed out afresh."""
    try:
        return {
            key: {section: name for section, name in own.items() if _ADDRESS.fullmatch(name)}
            for key, own in json.loads(path.read_bytes()).items()
        }
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _listed_in(index: Path) -> set[str]:
    """The pages that an index links to. An older crosstab kept no other record of them."""
    try:
        text = index.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return set()
    links = {unquote(html.unescape(link)) for link in re.findall(r'<a href="([^"]+)"', text)}
    return {link for link in links if _ADDRESS.fullmatch(link)}
