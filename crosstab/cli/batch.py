"""One piece of work on many files: on all cores, in order, and past any that fail."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from crosstab.cli import console
from crosstab.faults import guarded
from crosstab.loading import Source
from crosstab.model import CrosstabError

Done = TypeVar("Done")
_WORTH_WORKERS = 24  # files; fewer are done before the workers have started
_MOST_WORKERS = 60  # Windows can wait on no more


def _attempt(work: Callable[[Source], Done], source: Source) -> Done | CrosstabError:
    try:
        with guarded(source.label):
            return work(source)
    except CrosstabError as error:
        return error


def run(
    work: Callable[[Source], Done],
    sources: Sequence[Source],
    failures: list[tuple[str, str]],
    then: Callable[[Source, Done], None] | None = None,
) -> Iterator[Done]:
    """`then` follows each file's work, in this process. Files that fail are added to `failures`."""
    results = _with_progress(_map(partial(_attempt, work), sources), len(sources))
    for source, done in zip(sources, results, strict=True):
        try:
            if isinstance(done, CrosstabError):
                raise done
            if then:
                then(source, done)
        except CrosstabError as error:
            if len(sources) == 1:
                raise
            failures.append((source.label, str(error)))
            console.tell(f"Error: {error}")
        else:
            yield done
    if len(failures) == len(sources):
        raise CrosstabError(f"None of the {len(sources)} files gave a result.")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _map(work: Callable[[Source], Done], sources: Sequence[Source]) -> Iterator[Done]:
    workers = min(_cores(), _MOST_WORKERS, 2 * len(sources) // _WORTH_WORKERS)
    if workers < 2:
        return map(work, sources)
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    # Ctrl-C is for the parent alone, which is the only one that writes.
    pool = ProcessPoolExecutor(
        workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    results = pool.map(work, sources, chunksize=4)  # the workers start before any progress thread

    def until_done() -> Iterator[Done]:
        try:
            yield from results
        except BrokenExecutor:
            raise CrosstabError(
                "A worker was stopped, perhaps for lack of memory. Try fewer files at a time."
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)

    return until_done()


def _with_progress(results: Iterator[Done], total: int) -> Iterable[Done]:
    if total < _WORTH_WORKERS // 3 or not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, "Reading", total=total, console=Console(stderr=True), transient=True)
