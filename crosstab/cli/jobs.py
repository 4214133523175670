"""From a command's arguments to the library's batch of work."""

import sys
from collections.abc import Sequence
from typing import Any

from crosstab.api.batch import Batch
from crosstab.api.job import Job, job_for
from crosstab.base import words
from crosstab.base.findings import Code, Finding
from crosstab.base.words import Phrase
from crosstab.cli import console, inputs, interrupts
from crosstab.cli.voice import VOICE
from crosstab.sources.files import Source

Given = dict[str, Any]
_SIDE_FILES = ("players", "prizes", "matches")
_TOP = 10  # rows of a ranking, so that the prizes above it stay on the screen


def side_files(given: Given) -> list[str]:
    return [path for name in _SIDE_FILES if (path := given.get(name))]


def job(given: Given) -> Job:
    files = {name: inputs.source(given[name]) if given.get(name) else None for name in _SIDE_FILES}
    is_terminal = console.is_terminal(sys.stdout)
    top = given.get("top") or (str(_TOP) if is_terminal else "all")
    narrow = is_terminal or top.lower() != "all"
    return job_for(given | files | {"voice": VOICE, "top": top, "narrow": narrow})


def batch(sources: Sequence[Source], work: Job) -> Batch:
    interrupts.stop_tidily()
    return Batch(
        sources,
        work,
        on_failure=lambda failure: console.error(failure.refusal),
        progress=console.progress,
        workers=True,
    )


def conclude(done: Batch) -> None:
    """What there is to say of the files as a whole."""
    if done.is_round_by_round:
        console.findings(
            "",
            [
                Finding.note(
                    Code.ROUNDS_APART,
                    Phrase(
                        "Each of these files holds one round. If they are the rounds of one "
                        "event, add {@one_event}."
                    ),
                )
            ],
        )
    if failed := [failure.source for failure in done.failures]:
        files = words.say("{n:whole} file", "{n:whole} files", n=len(failed))
        console.tell(f"{files} failed: {words.listed(failed)}.")
