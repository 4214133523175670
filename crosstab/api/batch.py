"""The one loop over files: in order, past any that fail, many at a time, and on all cores."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, chain
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crosstab.api import loading, pipeline, season_pipeline
from crosstab.api.job import Job
from crosstab.base.findings import Code, Failure, Refusal, guarded
from crosstab.base.words import Phrase
from crosstab.event.model import Event
from crosstab.figures.section import Section
from crosstab.reports.analysis import Analysis
from crosstab.seasons.standings import Season
from crosstab.sources.files import Source

Given = TypeVar("Given")
Done = TypeVar("Done")
Files = Sequence[Source]  # one, or the rounds of one event
_AT_A_TIME = 50  # files; with more, pandas saves little time and they take more memory
_WORTH_WORKERS = 24  # files; fewer are done before the workers have started
_MOST_ROWS = 100_000  # of games in one stack, so that large files do not add up in memory
_MOST_WORKERS = 60  # Windows can wait on no more


class _FileDone(NamedTuple):
    """What came of one file."""

    done: Any  # or a Refusal
    is_one_round: bool = False


class _Steps(Struct, frozen=True):
    """What is done with a share of the files, perhaps in another process.

    Each file is loaded, `together` works out their events at once, and `finish` takes each file's.
    """

    job: Job
    load: Callable[[Files, Job], list[Event]]
    together: Callable[[Sequence[Event], Job], Callable[[int], Any]] | None
    finish: Callable[[Source, list[Any]], Any]

    def __call__(self, several: Sequence[Files]) -> list[_FileDone]:
        outcomes: dict[int, _FileDone] = {}
        stack: dict[int, list[Event]] = {}
        for at, files in enumerate(several):
            try:
                stack[at] = self._load(files)
            except Refusal as refusal:
                outcomes[at] = _FileDone(refusal)
            rows = sum(event.size * event.rounds for event in chain(*stack.values()))
            if stack and (rows > _MOST_ROWS or at == len(several) - 1):
                outcomes |= self._worked(stack, several)
                stack = {}
        return [outcomes[at] for at in range(len(several))]

    def _load(self, files: Files) -> list[Event]:
        with guarded(loading.label(files)):
            events = self.load(files, self.job)
            if self.together:
                pipeline.check_sound(events)
            return events

    def _worked(
        self, stack: dict[int, list[Event]], several: Sequence[Files]
    ) -> dict[int, _FileDone]:
        """The outcome of each stacked file. If the stack fails, each is tried by itself."""
        events = [*chain(*stack.values())]
        try:
            with guarded(events[0].source):
                made = self.together(events, self.job) if self.together else events.__getitem__
        except Refusal as refusal:
            if len(stack) == 1:
                return dict.fromkeys(stack, _FileDone(refusal))
            return {at: self._worked({at: own}, several)[at] for at, own in stack.items()}
        ends = accumulate(map(len, stack.values()))
        return {
            at: self._finished(several[at][0], own, map(made, range(end - len(own), end)))
            for (at, own), end in zip(stack.items(), ends, strict=True)
        }

    def _finished(self, source: Source, events: list[Event], made: Iterable[Any]) -> _FileDone:
        try:
            with guarded(events[0].source):
                done = self.finish(source, list(made))
        except Refusal as refusal:
            return _FileDone(refusal)
        return _FileDone(done, all(event.is_one_round for event in events))


def _as_they_are(source: Source, made: list[Done]) -> list[Done]:
    return made


def _with_prizes(
    job: Job, finish: Callable[[Source, list[Analysis]], Done], source: Source, own: list[Section]
) -> Done:
    return finish(source, pipeline.awarded(own, job))


class Batch(Struct):
    """Files and what is asked of them. It is refused if its only file fails, or if all do."""

    sources: Sequence[Source]
    job: Job
    on_failure: Callable[[Failure], None] | None = None
    progress: Callable[[Iterator[Any], int], Iterable[Any]] | None = None
    workers: bool = False
    # The two slow steps, for a caller that remembers what they gave.
    load: Callable[[Files, Job], list[Event]] = loading.load
    figures: Callable[[Sequence[Event], Job], Callable[[int], Section]] = pipeline.figures
    failures: list[Failure] = []
    is_round_by_round: bool = False  # after a run: several files, each with a single round

    def events(self) -> list[Event]:
        """The events as they were read, without figures."""
        return self._all(_Steps(self.job, self.load, None, _as_they_are))

    def analyses(self) -> list[Analysis]:
        """Every event with its figures and prizes."""
        return [analysis for _, own in self.each(_as_they_are) for analysis in own]

    def each(
        self, finish: Callable[[Source, list[Analysis]], Done]
    ) -> Iterator[tuple[Source, Done]]:
        """Each file with what `finish` makes of its analyses.

        `finish` may run in another process, so that only what it returns has to be kept.
        """
        return self._run(
            _Steps(self.job, self.load, self.figures, partial(_with_prizes, self.job, finish))
        )

    def season(self) -> Season:
        """The files' events as one season."""
        stages = self._all(_Steps(self.job, self.load, season_pipeline.stages, _as_they_are))
        hints = self.job.hints
        for source in self.sources:  # the local page keeps the season's answers with its files
            hints = hints.with_own({"answers": source.reading.get("answers", {})})
        return season_pipeline.season(stages, replace(self.job, hints=hints), self.failures)

    def fail(self, source: Source, refusal: Refusal) -> None:
        """Records that a file gave nothing, or raises the refusal if it is the only one."""
        if len(self._groups()) == 1:
            raise refusal
        self.failures.append(Failure(source.label, refusal))
        if self.on_failure:
            self.on_failure(self.failures[-1])

    def _groups(self) -> list[Files]:
        return [self.sources] if self.job.hints.one_event else [[one] for one in self.sources]

    def _all(self, work: _Steps) -> list[Any]:
        return [one for _, own in self._run(work) for one in own]

    def _run(self, work: _Steps) -> Iterator[tuple[Source, Any]]:
        groups = self._groups()
        cores = _cores() if self.workers and len(groups) >= _WORTH_WORKERS else 1
        size = min(_AT_A_TIME, max(_WORTH_WORKERS // 2, -(-len(groups) // cores)))
        shares = [groups[at : at + size] for at in range(0, len(groups), size)]
        outcomes: Iterable[_FileDone] = chain.from_iterable(
            on_all_cores(work, shares) if cores > 1 else map(work, shares)
        )
        if self.progress:
            outcomes = self.progress(iter(outcomes), len(groups))
        self.failures.clear()
        single_rounds = 0
        for files, (done, is_one_round) in zip(groups, outcomes, strict=True):
            single_rounds += is_one_round
            if isinstance(done, Refusal):
                self.fail(files[0], done)
            else:
                yield files[0], done
        self.is_round_by_round = 1 < single_rounds == len(groups) - len(self.failures)
        if len(self.failures) == len(groups):
            if not self.on_failure:  # nobody has heard the reasons yet
                raise self.failures[0].refusal
            raise Refusal(
                Code.NO_CROSSTABLE, Phrase("None of the {n} files gave a result.", n=len(groups))
            )


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def _start_worker() -> None:
    """Ctrl-C is for the parent, which alone writes. However the parent ends, its workers end."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def on_all_cores(work: Callable[[Given], Done], given: Sequence[Given]) -> Iterator[Done]:
    """The results of some work, done in other processes, in the order given."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(min(_cores(), len(given)), initializer=_start_worker)
    results = pool.map(work, given)  # the workers start now, before any thread of a progress bar

    def until_done() -> Iterator[Done]:
        try:
            yield from results
        except BrokenExecutor:
            raise Refusal(
                Code.OUR_FAULT,
                Phrase(
                    "A worker was stopped, perhaps for lack of memory. Try fewer files at a time."
                ),
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)

    return until_done()
