"""The loop over files: many in one pair of tables give what each gives alone."""

import os
import signal
import subprocess
import sys

import pytest

from crosstab.api.batch import Batch
from crosstab.api.job import job_for
from crosstab.base.options import Style
from crosstab.reports import formats
from crosstab.sources.files import Source
from tests.support import containers, invented, layouts
from tests.support.four import BOTH_WIN, FOUR
from tests.support.small import GRID


def as_json(sources, **given):
    batch = Batch(sources, job_for(given))
    return [formats.part("json", one, Style()) for one in batch.analyses()], batch.failures


@pytest.mark.parametrize("given", [{}, {"unrated": "skip", "cap": 400, "by": "w-we"}])
def test_events_in_one_stack_leave_each_other_alone(given):
    strong = invented.people(30, mean=2400)
    files = [
        layouts.trf(invented.swiss(strong, 9)),
        BOTH_WIN.encode(),
        FOUR.replace("1500", "900").replace("1700", "").encode(),
        containers.csv(layouts.grid(invented.round_robin(6, 2))),
        FOUR.replace("Rtg", "Code").encode(),
        layouts.trf(invented.swiss(15, 5, unfinished=1)),
    ]
    sources = [Source(f"{at}.txt", data) for at, data in enumerate(files)]
    alone = [as_json([source], **given)[0][0] for source in sources]
    assert as_json(sources, **given) == (alone, [])


def test_a_file_that_cannot_bear_a_rule_fails_alone():
    sources = [Source("grid", GRID.encode()), Source("four", FOUR.encode())]
    done, failures = as_json(sources, tie_breaks="PS")
    assert (len(done), [failure.source for failure in failures]) == (1, ["grid"])


WAITING = """
import os, time
from crosstab.api import batch

def wait(_):
    print(os.getpid(), flush=True)
    time.sleep(600)

if __name__ == "__main__":
    list(batch.on_all_cores(wait, [1, 2]))
"""


def test_workers_end_with_their_parent(tmp_path):
    (script := tmp_path / "waiting.py").write_text(WAITING, encoding="utf-8")
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as parent:
        worker = int(parent.stdout.readline())
        parent.terminate()
        try:  # the pipe ends only when no worker holds it
            parent.communicate(timeout=60)
        except subprocess.TimeoutExpired:
            os.kill(worker, signal.SIGTERM)
            pytest.fail("a worker lives on")
