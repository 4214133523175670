"""Times whole processes against the floor (importing pandas) and FIDE's checker, side by side.

python -m benchmarks.speed [--runs N] [--slow]
"""

import argparse
import compileall
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import crosstab
from tests.support import containers, invented, layouts

ROUNDS = 9
EVENTS, SAMPLE = 1000, 20
_SHORT_TIMES = 5  # short commands are run more often, since a moment's noise weighs more
PYTHON = [sys.executable]
CROSSTAB = [*PYTHON, "-m", "crosstab"]
Command = Sequence[str | Path]


class Measure(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def write_inputs(folder: Path) -> None:
    table = layouts.swiss_table(invented.swiss(200, ROUNDS), details=True)
    (folder / "200.xlsx").write_bytes(containers.xlsx(table))
    for size in (1000, 9999):
        (folder / f"{size}.trf").write_bytes(layouts.trf(invented.swiss(size, ROUNDS)))
    members = invented.people(5000)
    for number in range(EVENTS):
        field, start = Random(number).sample(members, 100), date(2023, 1, 1) + timedelta(number)
        event = invented.swiss(field, ROUNDS, number, name=f"Open {number}", start=start)
        path = folder / "events" / ("first" if number < 100 else "rest") / f"{number}.trf"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(layouts.trf(event))


def gacrux(file: str) -> Command:
    figures = ["-t", "TPR", "ARO", "PTP", "APRO", "APPO"]
    return [
        *PYTHON,
        "-m",
        "gacrux.tiebreakchecker",
        "-i",
        file,
        "-s",
        "-d",
        "C",
        "-u",
        "1400",
        *figures,
    ]


def once(command: Command, folder: Path) -> Measure:
    with (folder / "output").open("w+b") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.STDOUT)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command} failed:\n{(folder / 'output').read_text()[-2000:]}")
    return Measure(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def measure(folder: Path, runs: int, slow: bool) -> dict[str, Measure]:
    """In turns, so that a busy moment falls on all alike."""
    as_json = ["--format", "json"]
    short: dict[str, Command] = {
        "floor": [*PYTHON, "-c", "import pandas"],
        "--help": [*CROSSTAB, "--help"],
        "tpr": [*CROSSTAB, "tpr", "1800,1900,2000,2100", "--score", "3"],
        "elo": [*CROSSTAB, "elo", "1450", "1600"],
        "200": [*CROSSTAB, "200.xlsx", "-o", "report.html", "-o", "report.xlsx"],
        "1000": [*CROSSTAB, "1000.trf", *as_json],
    }
    long: dict[str, Command] = {
        "gacrux 1000": gacrux("1000.trf"),
        "9999": [*CROSSTAB, "9999.trf", *as_json],
        "batch": [*CROSSTAB, "events", *as_json],
        "season 100": [*CROSSTAB, "season", "events/first", *as_json],
        "season": [*CROSSTAB, "season", "events", *as_json],
    }
    taken: dict[str, list[Measure]] = {name: [] for name in [*short, *long, "gacrux batch"]}
    for _ in range(runs):
        for name, command in [*short.items()] * _SHORT_TIMES + [*long.items()]:
            taken[name].append(once(command, folder))
        sample = [once(gacrux(f"events/first/{n}.trf"), folder).seconds for n in range(SAMPLE)]
        taken["gacrux batch"].append(Measure(sum(sample) * EVENTS / SAMPLE, 0))
    if slow:
        taken["gacrux 9999"] = [once(gacrux("9999.trf"), folder)]
    return {
        name: Measure(median(m.seconds for m in own), max(m.megabytes for m in own))
        for name, own in taken.items()
    }


def table(found: dict[str, Measure]) -> list[tuple[str, ...]]:
    def row(
        work: str, name: str, peer: str, called: str, bound: float, memory: int = 0
    ) -> tuple[str, ...]:
        ours, theirs = found[name], found[peer].seconds
        is_race = peer.startswith("gacrux")
        ratio = theirs / ours.seconds if is_race else ours.seconds / theirs
        met = (ratio >= bound if is_race else ratio <= bound) and (
            not memory or ours.megabytes < memory
        )
        return (
            work,
            f"{ours.seconds:.2f} s" + (f", {ours.megabytes:.0f} MB" if memory else ""),
            f"{ratio:.2f} × {'as fast as ' * is_race}{called} ({theirs:.2f} s)",
            f"at {'least' if is_race else 'most'} {bound:g} ×"
            + (f", under {memory} MB" if memory else ""),
            "met" if met else "MISSED",
        )

    rows = [
        *(row(f"`{name}`", name, "floor", "the floor", 0.4) for name in ("--help", "tpr", "elo")),
        row("200 players, xlsx to HTML and workbook", "200", "floor", "the floor", 2.5),
        row("1,000 players, TRF to JSON", "1000", "gacrux 1000", "gacrux", 4),
        row("9,999 players, TRF to JSON", "9999", "1000", "1,000 players", 10, 500),
        row("1,000 events of 100 players, TRF to JSON", "batch", "gacrux batch", "gacrux", 6),
        row("`season` on those events", "season", "season 100", "100 events", 10, 1000),
    ]
    if "gacrux 9999" in found:
        rows.append(row("9,999 players, TRF to JSON", "9999", "gacrux 9999", "gacrux", 4))
    return [("Work", "Time", "Compared", "Target", ""), ("---",) * 5, *rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="the median of so many is taken")
    parser.add_argument("--slow", action="store_true", help="also give gacrux 9,999 players")
    given = parser.parse_args()
    # An installed package has its bytecode; a checkout may not.
    compileall.compile_dir(Path(crosstab.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        write_inputs(Path(name))
        rows = table(measure(Path(name), given.runs, given.slow))
    print(
        f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores\n"
    )
    print("\n".join(f"| {' | '.join(cells)} |" for cells in rows))


if __name__ == "__main__":
    main()
