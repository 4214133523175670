"""The steps from events to a season, with each question weighed by what hangs on it there."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from crosstab.api import questions
from crosstab.api.job import Job
from crosstab.api.pipeline import by_file
from crosstab.api.questions import Consequences
from crosstab.base.findings import Answer, Failure, Refusal, guarded, other_answers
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
        _weigh_the_files_questions(built, given, job)
        return _with_own_questions_weighed(built, given, job)


def _tries(given: Sequence[Stage]) -> int:
    """Under how many other answers a season of this size is worked out."""
    return _ENTRIES_AGAIN // sum(len(stage.entries) for stage in given)


def _weigh_the_files_questions(built: Season, given: Sequence[Stage], job: Job) -> None:
    """Sets how grave each guess in reading a file is for the season."""
    if not (asking := [stage for stage in built.stages if stage.otherwise]):
        return
    ours, tries = questions.of_season(built), _tries(given)
    for stage in asking:
        tried = [one for one in other_answers(stage.findings) if one in stage.otherwise][:tries]
        tries -= len(tried)
        under = {
            answer: _outcome(_read_otherwise(given, stage, answer), job, built.failures)
            for answer in tried
        }
        stage.findings = questions.weighed(stage.findings, ours, under)


def _with_own_questions_weighed(built: Season, given: Sequence[Stage], job: Job) -> Season:
    """The same for a guess about the season itself, such as which of two copies counts."""
    if not (answers := other_answers(built.findings)):
        return built
    under = {
        answer: _outcome(given, replace(job, hints=job.hints.answered(answer)), built.failures)
        for answer in answers[: _tries(given)]
    }
    findings = questions.weighed(built.findings, questions.of_season(built), under)
    return replace(built, findings=findings)


def _season(given: Sequence[Stage], job: Job, failures: Sequence[Failure]) -> Season:
    built = standings.build(
        given, job.rules, job.season_rules, job.matches, job.hints, job.prizes, failures
    )
    return with_prizes(replace(built, title=job.hints.title), job.prizes)


def _read_otherwise(given: Sequence[Stage], asked: Stage, answer: Answer) -> list[Stage]:
    """The stages with one file's as another answer has them; none if it is then refused."""
    first = next(at for at, stage in enumerate(given) if stage.otherwise is asked.otherwise)
    others = [stage for stage in given if stage.otherwise is not asked.otherwise]
    theirs = asked.otherwise[answer]
    return [*others[:first], *theirs, *others[first:]] if theirs else []


def _outcome(given: Sequence[Stage], job: Job, failures: Sequence[Failure]) -> Consequences | None:
    """What a season of these stages would come to; None if there can be none."""
    if given:
        with suppress(Refusal):
            return questions.of_season(_season(given, job, failures))
    return None
