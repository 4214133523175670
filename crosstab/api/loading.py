"""From files to checked events."""

import hashlib
from collections.abc import Sequence
from pathlib import Path, PurePath

from crosstab.api.job import Job
from crosstab.base import words
from crosstab.base.errors import Refusal, within
from crosstab.base.findings import Code
from crosstab.base.text import clean, file_name, natural
from crosstab.event import building, sections
from crosstab.event.event import Event
from crosstab.reading import files, one_event, starting_list
from crosstab.reading.draft import Draft
from crosstab.reports import signature
from crosstab.sources.files import Source


def label(sources: Sequence[Source]) -> str:
    if len(sources) == 1:
        return sources[0].label
    return words.listed(sorted((file_name(source.label) for source in sources), key=natural), 3)


def load(sources: Sequence[Source], job: Job) -> list[Event]:
    """The sections of one file; or, if the job says so, the one event that several files make."""
    sources = sorted(sources, key=lambda source: natural(source.name))
    digest = hashlib.sha256()
    parts = []
    for source in map(_rereadable, sources):
        parts += [(file_name(source.label), draft) for draft in _drafts(source, job)]
        with source.opened() as file:
            hashlib.file_digest(file, lambda: digest)  # type: ignore[call-overload]
    with within(label(sources)):
        drafts = [draft for _, draft in parts]
        if job.hints.one_event:
            drafts = [one_event.joined(parts, job.hints)]
        if job.hints.one_event or not job.hints.section:
            sections.name(drafts, _stem(sources[0]))
        for draft in drafts if job.lists else ():
            starting_list.join(draft, list(job.lists), job.list_name)
        return [building.build(d, label(sources), digest.hexdigest(), job.hints) for d in drafts]


def _rereadable(source: Source) -> Source:
    """A pipe gives its bytes only once."""
    if source.data is not None or source.grid is not None or not Path(source.name).is_fifo():
        return source
    with source.opened() as file:
        return Source(source.name, file.read())


def _stem(source: Source) -> str:
    return clean(PurePath(source.name).stem)


def _drafts(source: Source, job: Job) -> list[Draft]:
    with source.opened() as file:
        if signature.is_report(file):
            raise Refusal(Code.NO_CROSSTABLE, "our-report")
        if source.name.lower().endswith(".toml"):
            raise Refusal(Code.NO_CROSSTABLE, "settings")
    drafts = files.events(source, job.hints)
    if not job.hints.section:
        return drafts
    sections.name(drafts, _stem(source))
    with within(source.label):
        wanted = drafts[sections.pick(drafts[0].facts, job.hints.section, "section", abridged=True)]
    wanted.findings = [found for found in wanted.findings if found.code is not Code.TABLE_LEFT_OUT]
    return [wanted]
