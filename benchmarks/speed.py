"""Times whole processes against the floor (importing pandas) and FIDE's checker, side by side.

python -m benchmarks.speed [--runs N] [--slow]
"""

import argparse
import compileall
import io
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple
from urllib.request import Request, urlopen

import tomli_w
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

import crosstab
from tests.support import containers, invented, layouts, teams
from tests.support.desk import serving

ROUNDS = 9
EVENTS, SAMPLE = 1000, 20
_SHORT_TIMES = 5  # short commands are run more often, since a moment's noise weighs more
PYTHON = [sys.executable]
CROSSTAB = [*PYTHON, "-m", "crosstab"]
Command = Sequence[str | Path]


class Measure(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


class Target(NamedTuple):
    work: str
    ours: str
    peer: str
    bound: float
    called: str = "the floor"
    memory: int = 0


TARGETS = [
    *(Target(f"`{name}`", name, "floor", 0.4) for name in ("--help", "tpr", "elo")),
    Target("200 players, xlsx to HTML and workbook", "200", "floor", 2.5),
    Target("A team event of an Olympiad's size, PGN to HTML", "teams", "floor", 5),
    Target(
        "The same in the local page, after a change to a prize",
        "changed",
        "first",
        0.5,
        "the first list",
    ),
    Target("150 prizes and 2,000 players, to HTML", "150 prizes", "15 prizes", 5, "15 and 200"),
    Target("150 prizes and 200 schools, to HTML", "schools", "15 prizes", 5, "15 and 200"),
    Target("1,000 players, TRF to JSON", "1000", "gacrux 1000", 4.5),
    Target("9,999 players, TRF to JSON", "9999", "1000", 10, "1,000 players", 500),
    Target("9,999 players, TRF to JSON", "9999", "gacrux 9999", 5),
    Target("9,999 players, 80% unrated", "unrated", "rated", 1.5, "all rated", 500),
    Target("60 strong players without titles, before round 13", "needs", "finished", 2, "finished"),
    Target("1,000 events of 100 players, TRF to JSON", "batch", "gacrux batch", 15),
    Target("`season` on those events", "season", "season 100", 10, "100 events", 1000),
]
PAGE_MEGABYTES = 5


def prize_file(count: int) -> str:
    """Three places each, by several figures and in overlapping rating bands."""
    figures = cycle(["points", "tpr", "gain", "w-we", "standing"])
    prizes = [
        {"name": f"Prize {n}", "by": by, "amounts": [300 - n, 200 - n, 160 - n]}
        | ({"rating_under": 2400 - 900 * n // count} if n else {})
        for n, by in zip(range(count), figures, strict=False)
    ]
    return tomli_w.dumps({"version": 1, "currency": "€", "prize": prizes})


def school_event() -> list[list[str]]:
    """2,000 children from 200 schools, in ten age groups."""
    header, *rows = layouts.swiss_table(invented.swiss(2000, ROUNDS), details=True)
    random = Random(0)
    more = [[f"School {random.randrange(200)}", f"U{random.randrange(8, 18)}"] for _ in rows]
    return [[*header, "School", "Typ"], *(row + own for row, own in zip(rows, more, strict=True))]


def school_prizes() -> str:
    """Fifteen in each age group: money, trophies in a group of their own, and five for schools."""
    cups, girls = ["gold", "silver", "bronze"], {"where": {"sex": "w"}}
    school = {"team": "School", "min_members": 1, "labels": cups}
    kinds: list[dict[str, object]] = [
        {"by": "points", "amounts": [100, 60, 40]},
        {"by": "points", "amounts": [50, 30], **girls},
        {"by": "points", "amounts": [25, 15], "rating_groups": 4},
        {"by": "tpr", "amounts": [20]},
        {"by": "standing", "labels": cups, "group": "trophies"},
        {"by": "standing", "labels": cups, "group": "trophies", **girls},
        {"places": "all", "min_points": 6, "labels": ["ribbon"]},
        {"by": "points", "best": 4, "ties": ["BH"], **school},
        {"by": "points", "best": {"m": 2, "w": 2}, **school},
        {"by": "points", "best": 3, **school, **girls},
        {"by": "standing", "best": 3, **school},
        {"by": "tpr", "best": 3, **school},
    ]
    prizes = [{"name": f"Prize {n}", "per": "Typ", **keys} for n, keys in enumerate(kinds)]
    return tomli_w.dumps({"version": 1, "currency": "€", "prize": prizes})


def write_inputs(folder: Path) -> None:
    (folder / "schools.xlsx").write_bytes(containers.xlsx(school_event()))
    (folder / "schools.toml").write_text(school_prizes(), encoding="utf-8")
    for size, prizes in ((200, 15), (2000, 150)):
        table = layouts.swiss_table(invented.swiss(size, ROUNDS), details=True)
        (folder / f"{size}.xlsx").write_bytes(containers.xlsx(table))
        (folder / f"{prizes}.toml").write_text(prize_file(prizes), encoding="utf-8")
    (folder / "teams.pgn").write_bytes(teams.olympiad())
    for size in (1000, 9999):
        (folder / f"{size}.trf").write_bytes(layouts.trf(invented.swiss(size, ROUNDS)))
    for name, share in (("rated", 0), ("unrated", 0.8)):
        event = invented.swiss(9999, ROUNDS, unrated=share)
        (folder / f"{name}.trf").write_bytes(layouts.trf(event))
    strong = [
        replace(player, rating=2600 - 9 * at, strength=2600 - 9 * at, title="")
        for at, player in enumerate(invented.people(60))
    ]
    finished = layouts.trf(invented.swiss(strong, 13))
    (folder / "finished.trf").write_bytes(finished)
    (folder / "needs.trf").write_bytes(layouts.trf(invented.swiss(strong, 12)) + b"142 13\n")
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


def in_the_page(folder: Path) -> dict[str, Measure]:
    """A running server's first list for the Olympiad, and the next after a change to a prize."""

    def prize_list(address: str, file: str, amount: int) -> Measure:
        prizes = {"prize": [{"name": "Best", "amounts": [amount, 50, 25]}]}
        content = FileStorage(io.BytesIO((folder / file).read_bytes()), file)
        boundary, body = encode_multipart(
            {"files": content, "choices": json.dumps({"prizes": prizes})}
        )
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        start = time.perf_counter()
        with urlopen(Request(f"{address}page/report", body, headers)) as answer:
            answer.read()
        return Measure(time.perf_counter() - start, 0)

    with serving() as address:
        prize_list(address, "200.xlsx", 100)  # so that the first list pays for no import
        return {
            "first": prize_list(address, "teams.pgn", 100),
            "changed": prize_list(address, "teams.pgn", 200),
        }


def measure(folder: Path, runs: int, slow: bool) -> dict[str, Measure]:
    """In turns, so that a busy moment falls on all alike."""
    as_json = ["--format", "json"]
    short: dict[str, Command] = {
        "floor": [*PYTHON, "-c", "import pandas"],
        "--help": [*CROSSTAB, "--help"],
        "tpr": [*CROSSTAB, "tpr", "1800,1900,2000,2100", "--score", "3"],
        "elo": [*CROSSTAB, "elo", "1450", "1600"],
        "200": [*CROSSTAB, "200.xlsx", "-o", "report.html", "-o", "report.xlsx"],
        "15 prizes": [*CROSSTAB, "200.xlsx", "--prizes", "15.toml", "-o", "15.html"],
        "teams": [*CROSSTAB, "teams.pgn", "-o", "teams.html"],
        "1000": [*CROSSTAB, "1000.trf", *as_json],
        "finished": [*CROSSTAB, "finished.trf", *as_json],
        "needs": [*CROSSTAB, "needs.trf", *as_json],
    }
    long: dict[str, Command] = {
        "gacrux 1000": gacrux("1000.trf"),
        "150 prizes": [*CROSSTAB, "2000.xlsx", "--prizes", "150.toml", "-o", "150.html"],
        "schools": [*CROSSTAB, "schools.xlsx", "--prizes", "schools.toml", "-o", "schools.html"],
        "9999": [*CROSSTAB, "9999.trf", *as_json],
        "rated": [*CROSSTAB, "rated.trf", *as_json],
        "unrated": [*CROSSTAB, "unrated.trf", *as_json],
        "batch": [*CROSSTAB, "events", *as_json],
        "season 100": [*CROSSTAB, "season", "events/first", *as_json],
        "season": [*CROSSTAB, "season", "events", *as_json],
    }
    taken: dict[str, list[Measure]] = defaultdict(list)
    for _ in range(runs):
        for name, command in [*short.items()] * _SHORT_TIMES + [*long.items()]:
            taken[name].append(once(command, folder))
        for name, found in in_the_page(folder).items():
            taken[name].append(found)
        sample = [once(gacrux(f"events/first/{n}.trf"), folder).seconds for n in range(SAMPLE)]
        taken["gacrux batch"].append(Measure(sum(sample) * EVENTS / SAMPLE, 0))
    if slow:
        taken["gacrux 9999"] = [once(gacrux("9999.trf"), folder)]
    return {
        name: Measure(median(m.seconds for m in own), max(m.megabytes for m in own))
        for name, own in taken.items()
    }


def row(target: Target, found: dict[str, Measure]) -> tuple[str, ...]:
    ours, theirs = found[target.ours], found[target.peer].seconds
    if target.peer.startswith("gacrux"):
        ratio = theirs / ours.seconds
        met, compared, wanted = ratio >= target.bound, "as fast as gacrux", "at least"
    else:
        ratio = ours.seconds / theirs
        met, compared, wanted = ratio <= target.bound, target.called, "at most"
    taken, wanted = f"{ours.seconds:.2f} s", f"{wanted} {target.bound:g} ×"
    if target.memory:
        met &= ours.megabytes < target.memory
        taken += f", {ours.megabytes:.0f} MB"
        wanted += f", under {target.memory} MB"
    verdict = "met" if met else "missed"
    return target.work, taken, f"{ratio:.2f} × {compared} ({theirs:.2f} s)", wanted, verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="the median of so many is taken")
    parser.add_argument("--slow", action="store_true", help="also give gacrux 9,999 players")
    given = parser.parse_args()
    # An installed package has its bytecode; a checkout may not.
    compileall.compile_dir(Path(crosstab.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        write_inputs(Path(name))
        found = measure(Path(name), given.runs, given.slow)
        page = Path(name, "150.html").stat().st_size / 10**6
    rows = [("Work", "Time", "Compared", "Target", ""), ("---",) * 5]
    rows += [row(target, found) for target in TARGETS if target.peer in found]
    verdict = "met" if page < PAGE_MEGABYTES else "missed"
    rows.append(
        ("The page of 150 prizes", f"{page:.1f} MB", "", f"under {PAGE_MEGABYTES} MB", verdict)
    )
    print(
        f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores\n"
    )
    print("\n".join(f"| {' | '.join(cells)} |" for cells in rows))


if __name__ == "__main__":
    main()
