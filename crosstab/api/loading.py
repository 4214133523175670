"""From files to checked events."""

import hashlib
from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from crosstab.api.job import Job
from crosstab.base import words
from crosstab.base.findings import Answer, Code, Refusal, other_answers, within
from crosstab.base.text import clean, file_name, natural
from crosstab.base.words import Phrase
from crosstab.event import building, details, sections
from crosstab.event.model import Event, File
from crosstab.reading import byes, files, starting_list
from crosstab.reading.draft import Draft
from crosstab.reports import signature
from crosstab.sources.files import Source

# Other answers are tried until so many games have been read again, within these bounds.
_GAMES_AGAIN, _FEWEST_TRIED, _MOST_TRIED = 200_000, 6, 60


def label(sources: Sequence[Source]) -> str:
    """What messages call a file, or the files of one event."""
    if len(sources) == 1:
        return sources[0].label
    return words.listed(sorted((file_name(source.label) for source in sources), key=natural), 3)


def load(sources: Sequence[Source], job: Job) -> list[Event]:
    """The sections of one file; or, if the job says so, of the one event that several make.

    Where reading had to guess, the file is read again under each other answer.
    """
    sources = sorted(map(Source.rereadable, sources), key=lambda source: natural(source.name))
    events = _read(sources, job)
    answers = other_answers(finding for event in events for finding in event.findings)
    if not answers:
        return events
    games = sum(event.size * event.rounds for event in events)
    most = min(max(_GAMES_AGAIN // (games or 1), _FEWEST_TRIED), _MOST_TRIED)
    otherwise = {answer: _read_under(answer, sources, job) for answer in answers[:most]}
    return [replace(event, otherwise=otherwise) for event in events]


def _read_under(answer: Answer, sources: Sequence[Source], job: Job) -> list[Event]:
    try:
        return _read(sources, replace(job, hints=job.hints.answered(answer)))
    except Refusal:
        return []


def _read(sources: Sequence[Source], job: Job) -> list[Event]:
    by_file = [(file_name(source.label), _drafts(source, job)) for source in sources]
    name, checksum = label(sources), _checksum(sources)
    hints = job.hints
    for source in sources:
        hints = hints.with_own(source.reading)
    with within(name):
        drafts = by_file[0][1]
        if job.hints.one_event:
            from crosstab.reading.reconciling import parts  # one file has no use for it

            drafts = parts.as_one_event(by_file, hints)
        if hints.one_event or not hints.section:
            sections.name(drafts, name if sources[1:] else _stem(sources[0]))
        for draft in drafts:
            byes.add_left_out(draft, hints)
            if job.lists:
                starting_list.join(draft, list(job.lists), job.list_name, hints)
        details.add(drafts, hints)
        return [building.build(draft, File(name, checksum), hints) for draft in drafts]


def _checksum(sources: Sequence[Source]) -> str:
    """Of several files, that of their checksums."""
    digests = []
    for source in sources:
        with source.opened() as file:
            digests.append(hashlib.file_digest(file, "sha256").hexdigest())  # type: ignore[call-overload]
    return hashlib.sha256("".join(digests).encode()).hexdigest() if digests[1:] else digests[0]


def _stem(source: Source) -> str:
    return clean(PurePath(source.name).stem)


def _drafts(source: Source, job: Job) -> list[Draft]:
    with source.opened() as file:
        hints = job.hints.with_own(source.reading)
        is_report = signature.is_report(file)
        if source.name.lower().endswith(".toml"):
            raise Refusal(
                Code.NO_CROSSTABLE, Phrase("it is no crosstable. For a prize file, use {@prizes}.")
            )
    drafts = files.events(source, hints, is_report)
    if not hints.section:
        return drafts
    sections.name(drafts, _stem(source))
    with within(source.label):
        wanted = drafts[sections.pick(drafts[0].facts, hints.section, "section", abridged=True)]
    wanted.findings = [found for found in wanted.findings if found.code is not Code.TABLE_LEFT_OUT]
    return [wanted]
