"""The pages of a batch folder, linked to its index and to the other sections of their file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from crosstab.base.findings import Failure, guarded
from crosstab.base.language import language, speaking
from crosstab.base.options import Style
from crosstab.cli import outputs, report_names
from crosstab.reports.analysis import Analysis
from crosstab.reports.page import index
from crosstab.sources.files import Source


class Pages(NamedTuple):
    """Of one file. Pages that link to each other cannot be made until they have addresses."""

    sections: list[str]
    lines: list[index.IndexLine]
    ready: list[bytes]
    waiting: list[Analysis]


def _page(analysis: Analysis, home: str, sections: list[tuple[str, str]], style: Style) -> bytes:
    from crosstab.reports.page import event

    with speaking(language(style.lang)), guarded(analysis.event.source):
        return event.join([analysis], (), style, event.Links(home, sections))


def prepare(analyses: list[Analysis], home: str, style: Style) -> Pages:
    sections = report_names.section_labels([analysis.event for analysis in analyses])
    with speaking(language(style.lang)):
        lines = [index.line(analysis) for analysis in analyses]
    if len(analyses) > 1:
        return Pages(sections, lines, [], analyses)
    return Pages(sections, lines, [_page(analyses[0], home, [], style)], [])


@dataclass
class Publisher:
    site: report_names.Site
    style: Style
    lines: list[tuple[str, index.IndexLine]] = field(default_factory=list)

    def write(self, source: Source, own: Pages) -> None:
        addresses = self.site.addresses(source, own.sections)
        links = [(line.name, address) for line, address in zip(own.lines, addresses, strict=True)]
        made = own.ready or [_page(one, self.site.index, links, self.style) for one in own.waiting]
        for address, line, page in zip(addresses, own.lines, made, strict=True):
            outputs.write(self.site.path / address, page)
            self.lines.append((address, line))

    def front(self, failures: Sequence[Failure], skipped: Sequence[str]) -> tuple[Path, bytes]:
        with speaking(language(self.style.lang)):
            page = index.page(self.lines, failures, skipped, self.style)
        return self.site.path / self.site.index, page
