"""A folder of reports: a page for each event at a lasting address, and an index of them."""

import hashlib
import json
import os
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from crosstab.base.findings import Failure, guarded
from crosstab.base.language import language, speaking
from crosstab.base.options import Style
from crosstab.base.text import file_name, slug
from crosstab.cli import console, outputs
from crosstab.event.model import Event
from crosstab.reports.analysis import Analysis
from crosstab.reports.page import index
from crosstab.reports.signature import is_untouched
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
        """Whether the name is free, or that of an earlier report."""
        return not os.path.lexists(self.path / name) or is_untouched(self.path / name)

    def new_name(self, stem: str, ending: str) -> str:
        """Reserves a name: open.html, or else open-2.html, and so on."""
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
        self._sources = sources
        keys = [self._key(source) for source in sources]
        self._now = {key: dict(self._before.get(key, {})) for key in keys}
        kept = [address for own in self._now.values() for address in own.values()]
        self._folder = Folder(path, [*kept, *self._others])
        self.index = self._folder.new_name("index", "html")
        self._listed = _listed_in(path / self.index)
        self._used = {self.index, *self._others}

    def _key(self, source: Source) -> str:
        """A hash of the file's path. The folder is posted, and must not show the path."""
        place = os.path.realpath(source.name)
        with suppress(ValueError):  # on another drive
            place = os.path.relpath(place, os.path.realpath(self.path))
        return hashlib.sha256(os.fsencode(place)).hexdigest()[:16]

    def addresses(self, source: Source, sections: Sequence[str]) -> list[str]:
        """The name of the page for each section of a file."""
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

    def keep(self, labels: Collection[str], fresh: Collection[str]) -> list[index.KeptPage]:
        """Keeps the earlier pages of the files that failed, in whole or in part, and gives them.

        The `fresh` pages were written in this run.
        """
        kept = {}
        for source in (one for one in self._sources if one.label in labels):
            file, own = file_name(source.label), self._now[self._key(source)].values()
            # Where the addresses were lost, the index still says which file a page came from.
            listed = [page.address for page in self._listed.values() if page.file == file]
            for address in own or listed:
                if address not in fresh and is_untouched(self.path / address):
                    kept[address] = self._listed.get(address) or index.KeptPage(address, file, file)
        self._used.update(kept)
        return list(kept.values())

    def tidy(self) -> None:
        """Remember the addresses, and remove the pages of the last run that this one lacks."""
        outputs.write(self.path / _MEMORY, json.dumps(self._now).encode())
        earlier = {address for own in self._before.values() for address in own.values()}
        for address in sorted((earlier | self._listed.keys()) - self._used):
            if is_untouched(path := self.path / address) and not outputs.is_read_only(path):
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
    """The addresses of the last run. If they are lost or spoilt, there are none."""
    try:
        return {
            key: {section: name for section, name in own.items() if _ADDRESS.fullmatch(name)}
            for key, own in json.loads(path.read_bytes()).items()
        }
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _listed_in(path: Path) -> dict[str, index.KeptPage]:
    """The pages that an index links to. An older crosstab kept no other record of them."""
    try:
        text = path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return {}
    pages = index.listed_in(text)
    return {page.address: page for page in pages if _ADDRESS.fullmatch(page.address)}


class Pages(NamedTuple):
    """The pages of one file. Those that link to each other wait for their addresses."""

    sections: list[str]
    lines: list[index.IndexLine]
    ready: list[bytes]
    waiting: list[Analysis]
    is_partial: bool  # a table of the file could not be read


def _page(analysis: Analysis, home: str, sections: list[tuple[str, str]], style: Style) -> bytes:
    from crosstab.reports.page import pages

    with speaking(language(style.lang)), guarded(analysis.event.source):
        return pages.join([analysis], (), style, pages.Links(home, sections))


def prepare(analyses: list[Analysis], home: str, style: Style) -> Pages:
    """A file's lines for the index, and its page if that needs no other's address."""
    sections = section_labels([analysis.event for analysis in analyses])
    with speaking(language(style.lang)):
        lines = [index.line(analysis) for analysis in analyses]
    is_partial = analyses[0].event.facts.table_left_out
    if len(analyses) > 1:
        return Pages(sections, lines, [], analyses, is_partial)
    return Pages(sections, lines, [_page(analyses[0], home, [], style)], [], is_partial)


class Publisher(Struct):
    """Writes the pages of a site file by file, and gathers the lines of its index."""

    site: Site
    style: Style
    lines: list[tuple[str, index.IndexLine]] = []
    partial: set[str] = set()  # the labels of files that were read in part

    def write(self, source: Source, own: Pages) -> None:
        """Writes the pages of one file."""
        if own.is_partial:
            self.partial.add(source.label)
        addresses = self.site.addresses(source, own.sections)
        links = [(line.name, address) for line, address in zip(own.lines, addresses, strict=True)]
        made = own.ready or [_page(one, self.site.index, links, self.style) for one in own.waiting]
        for address, line, page in zip(addresses, own.lines, made, strict=True):
            outputs.write(self.site.path / address, page)
            self.lines.append((address, line))

    def keep(self, failures: Sequence[Failure]) -> list[index.KeptPage]:
        """Keeps and gives the earlier pages of what could not be read or written this time."""
        failed = self.partial | {failure.source for failure in failures}
        return self.site.keep(failed, fresh={address for address, _ in self.lines})

    def index_page(self, failures: Sequence[Failure], skipped: Sequence[str]) -> tuple[Path, bytes]:
        """The path and the content of the index of all that was written or is kept."""
        kept = self.keep(failures)
        with speaking(language(self.style.lang)):
            page = index.page(self.lines, kept, failures, skipped, self.style)
        return self.site.path / self.site.index, page
