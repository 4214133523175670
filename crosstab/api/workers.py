"""Work on all cores, with the results in order."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase

Given = TypeVar("Given")
Done = TypeVar("Done")
_MOST = 60  # Windows can wait on no more


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST)


def _start() -> None:
    """Ctrl-C is for the parent, which alone writes. However the parent ends, its workers end."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def mapped(work: Callable[[Given], Done], given: Sequence[Given]) -> Iterator[Done]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(min(cores(), len(given)), initializer=_start)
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
