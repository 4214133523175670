"""The steps from events to analyses, and what front ends ask about a file."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import asdict, replace

from crosstab.api import loading, questions
from crosstab.api.job import Job
from crosstab.api.questions import Consequences
from crosstab.base.findings import (
    Answer,
    Code,
    Finding,
    Refusal,
    gravest_first,
    guarded,
    within,
)
from crosstab.base.measures import STANDING
from crosstab.base.words import Phrase
from crosstab.event import sections
from crosstab.event.model import Event, File
from crosstab.figures.section import Figures, Section
from crosstab.prizes import awards, checks, forecast
from crosstab.reading import files, starting_list
from crosstab.reading.draft import Draft
from crosstab.reports.analysis import Analysis
from crosstab.sources.files import Source


def check_sound(events: Sequence[Event]) -> None:
    """Refuses a file whose every table mostly disagrees with itself."""
    for file in by_file(events):
        _check_file([events[at] for at in file])


def _check_file(events: Sequence[Event]) -> None:
    if all(event.is_garbled for event in events):
        first = next(
            found for found in events[0].findings if found.severity == "error" and found.where
        )
        with within(events[0].source):
            raise Refusal(
                Code.CONTRADICTION,
                Phrase(
                    "most of the table disagrees with itself, so nobody is ranked. The first "
                    "fault is at {place}: {first} If rows were sorted or deleted, bring the table "
                    "as it was; {@check} lists every fault.",
                    first=first.text,
                    place=first.where,
                ),
            )


def figures(events: Sequence[Event], job: Job) -> Callable[[int], Section]:
    """Each event's section, by its place. The events may be of any number of files."""
    if job.hints.boards == "played" and any(
        e.has_teams and e.boards_by != "played" for e in events
    ):
        raise Refusal(
            Code.BAD_VALUE,
            Phrase(
                'The prize file has {#boards:"played"}, but the event was read otherwise. Pass '
                "{@boards:played} to crosstab.read."
            ),
        )
    if title := job.hints.title:
        events = [replace(event, name=sections.titled(event.facts, title)) for event in events]
    found = Figures(events, job.rules)
    return lambda at: found.section(at, ranking_of(events[at], job))


def ranking_of(event: Event, job: Job) -> str | None:
    """An event without ratings goes by its standings, unless something asks for performances."""
    if job.rules.by or event.has_ratings or job.rules.unrated not in (None, "skip"):
        return None
    found = checks.about_ratings(event, job.rules, job.prizes.prizes)
    return None if any(finding.severity == "error" for finding in found) else STANDING.name


def by_file(events: Sequence[Event]) -> list[list[int]]:
    """The places of each file's sections. A file that is given twice is two files."""
    files: dict[tuple[File, int], list[int]] = defaultdict(list)
    seen: Counter[tuple[File, int]] = Counter()
    for at, event in enumerate(events):
        section = event.file, event.facts.order
        files[event.file, seen[section]].append(at)
        seen[section] += 1
    return list(files.values())


def awarded(
    of_one_file: Sequence[Section], job: Job, among: Sequence[Section] = ()
) -> list[Analysis]:
    """One file's sections with their prizes.

    The names and columns of the prize file need only be found somewhere `among` those.
    """
    analyses = _with_prizes(of_one_file, job, among)
    if not (otherwise := of_one_file[0].event.otherwise):
        return analyses
    elsewhere = [one for one in among if one.event.otherwise is not otherwise]
    ours, under = questions.of_events(analyses), _outcomes(otherwise, job, elsewhere)
    return [replace(one, findings=questions.weighed(one.findings, ours, under)) for one in analyses]


def _outcomes(
    otherwise: Mapping[Answer, Sequence[Event]], job: Job, among: Sequence[Section]
) -> dict[Answer, Consequences | None]:
    """What each other answer would come to; None for one that is refused."""
    found: dict[Answer, Consequences | None] = dict.fromkeys(otherwise)
    for answer, events in otherwise.items():
        if events:
            with suppress(Refusal):
                found[answer] = _outcome(events, job, among)
    return found


def _outcome(events: Sequence[Event], job: Job, among: Sequence[Section] = ()) -> Consequences:
    own = list(map(figures(events, job), range(len(events))))
    return questions.of_events(_with_prizes(own, job, [*own, *among]))


def _with_prizes(
    of_one_file: Sequence[Section], job: Job, among: Sequence[Section]
) -> list[Analysis]:
    analyses = []
    prize_lists = awards.decide(of_one_file, job.prizes, among=among)
    for section, prizes in zip(of_one_file, prize_lists, strict=True):
        own = asdict(section)
        needed = forecast.before_last_round(section, prizes)
        findings = checks.about_ratings(section.event, section.rules, job.prizes.prizes)
        findings += forecast.about_the_unrated(section, needed)
        own["findings"] = gravest_first(section.findings + findings + prizes.findings)
        analyses.append(Analysis(**own, prizes=prizes, needs=needed))
    return analyses


def before_a_round(analysis: Analysis) -> Analysis:
    """The analysis for somebody who asks what is needed, though the file shows no next round."""
    if analysis.needs or not (found := forecast.if_one_more_round(analysis)):
        return analysis
    findings = [one for one in analysis.findings if one.code is not Code.NORMS_NOT_SOUGHT]
    return replace(analysis, needs=found, findings=findings)


def checked(events: Sequence[Event], job: Job) -> list[list[Finding]]:
    """Each event's findings without those on figures and prizes.

    A question is as grave as it would be for the default prize.
    """
    found = [[*e.findings, *checks.about_ratings(e, job.rules, None)] for e in events]
    for file in by_file(events):
        own = [events[at] for at in file]
        if own[0].otherwise:
            ours, under = _outcome(own, job), _outcomes(own[0].otherwise, job, ())
            for at in file:
                found[at] = questions.weighed(found[at], ours, under)
    return [gravest_first(findings) for findings in found]


def is_crosstable(source: Source) -> bool:
    """Whether a file can be read as one."""
    with suppress(Refusal), guarded(source.label):
        return bool(loading.load([source], Job()))
    return False


def _lists(source: Source) -> list[Draft]:
    with suppress(Refusal), guarded(source.label):
        return files.player_lists(source)
    return []


def is_only_a_list(source: Source) -> bool:
    """Whether a file that gives no event is a starting list, and shows no sign of results."""
    lists = _lists(source)
    return bool(lists) and not any(map(starting_list.may_hold_results, lists))


def players_in(source: Source) -> list[str]:
    """The names in a starting list."""
    return [name for draft in _lists(source) for name in draft.names]
