"""The steps from events to a season, with each question weighed by what hangs on it there."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from crosstab.api import questions
from crosstab.api.job import Job
from crosstab.api.pipeline import by_file
from crosstab.api.questions import Consequences
from crosstab.base.findings import (
    Answer,
    Failure,
    Refusal,
    guarded,
)
from crosstab.base.words import Phrase
from crosstab.event.model import Event
from crosstab.seasons import entries, standings
from crosstab.seasons.awards import with_prizes
from crosstab.seasons.entries import Stage
from crosstab.seasons.standings import Season

_ENTRIES_AGAIN = 3_000_000  # a season is worked out under other answers until so many were redone


def stages(events: Sequence[Event], job: Job) -> Callable[[int], Stage]:
    """Each event as a season keeps it, by its place."""
    found = _stages(events, job)
    for file in by_file(events):
        if otherwise := events[file[0]].otherwise:
            theirs = {answer: _stages(own, job) for answer, own in otherwise.items()}
            for at in file:
                found[at].otherwise = theirs
    return found.__getitem__


def _stages(events: Sequence[Event], job: Job) -> list[Stage]:
    return entries.stages(events, job.rules, job.season_rules, job.prizes) if events else []


def season(given: Sequence[Stage], job: Job, failures: Sequence[Failure] = ()) -> Season:
    """The standings and prizes of a season of these events."""
    with guarded(Phrase("The season")):
        built = _season(given, job, failures)
        if asking := [stage for stage in built.stages if stage.otherwise]:
            ours = questions.of_season(built)
            room = _ENTRIES_AGAIN // sum(len(stage.entries) for stage in given)
            for stage in asking:
                tried = list(dict.fromkeys(a for one in stage.findings for a in one.answers[1:]))
                tried = [answer for answer in tried if answer in stage.otherwise][: max(room, 0)]
                room -= len(tried)
                under = {
                    answer: _season_under(answer, stage, given, job, failures) for answer in tried
                }
                stage.findings = questions.weighed(stage.findings, ours, under)
        return _weighed(built, given, job)


def _weighed(built: Season, given: Sequence[Stage], job: Job) -> Season:
    """The season with its own questions weighed, such as which of two copies counts."""
    answers = list(dict.fromkeys(a for one in built.findings for a in one.answers[1:]))
    if not answers:
        return built
    under: dict[Answer, Consequences | None] = {}
    for answer in answers[: _ENTRIES_AGAIN // sum(len(stage.entries) for stage in given)]:
        under[answer] = None
        with suppress(Refusal):
            other = _season(given, replace(job, hints=job.hints.answered(answer)), built.failures)
            under[answer] = questions.of_season(other)
    findings = questions.weighed(built.findings, questions.of_season(built), under)
    return replace(built, findings=findings)


def _season(given: Sequence[Stage], job: Job, failures: Sequence[Failure] = ()) -> Season:
    built = standings.build(
        given, job.rules, job.season_rules, job.matches, job.hints, job.prizes, failures
    )
    return with_prizes(replace(built, title=job.hints.title), job.prizes)


def _season_under(
    answer: Answer, asked: Stage, given: Sequence[Stage], job: Job, failures: Sequence[Failure]
) -> Consequences | None:
    """What the season would come to if one of its files were read otherwise."""
    own = [at for at, stage in enumerate(given) if stage.otherwise is asked.otherwise]
    others = [stage for stage in given if stage.otherwise is not asked.otherwise]
    if theirs := asked.otherwise[answer]:
        with suppress(Refusal):
            return questions.of_season(
                _season([*others[: own[0]], *theirs, *others[own[0] :]], job, failures)
            )
    return None
