"""Feed the readers damaged files: python -m tools.fuzz [--minutes N] [FILE ...]

Each input must give events or a refusal, and soon. Any other is saved and named.
"""

import argparse
import io
import sys
import tempfile
import time
import traceback
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from crosstab.api import loading, pipeline
from crosstab.api.job import job_for
from crosstab.base.findings import Refusal
from crosstab.figures.section import work_out
from crosstab.reports import formats
from crosstab.reports.workbook import to_correct
from crosstab.sources.files import Source
from tests.support import containers, invented, layouts
from tests.support.layouts import Rows

_SLOW = 5  # seconds
_MEMORY = 1 << 30
_WORDS = (
    '|0|1|2|-1|½|=|+|-|*|?|bye|1-0|0-1|1w1|2b0|W2|+W1|=W12|1/2|1:0|0000|99999|1e9|nan|²|٣|Â½|\0|"|'
    "Name|Rtg|Pts.|Round|White|Black|Result|Opponent|1.Rd|R999|R0|Total|(|)|(W)|GM|<td>|</table>|"
    '<td colspan=99 rowspan=99>|<pre>|[White "A"]|{|}|001 |\n|\r|\t|;|,|  |2025-02-30|' + "9" * 5000
).split("|")
_LAYOUTS: list[Callable[[invented.Tournament], Rows]] = [
    layouts.swiss_table,
    layouts.grid,
    layouts.game_list,
    layouts.starting_list,
]
_SAVERS: list[Callable[[Rows], bytes]] = [
    containers.csv,
    containers.csv,
    containers.xlsx,
    containers.ods,
    containers.html,
    containers.markdown,
    containers.fixed_width,
    containers.pasted,
    containers.pdf,
    partial(containers.csv, separator="\t"),
]


def _with_cells_changed(rows: Rows, random: Random) -> Rows:
    rows = [list(row) for row in rows]
    for _ in range(random.choice((1, 1, 3, 20))):
        row, column = random.choice(rows), random.randrange(len(rows[0]))
        match random.randrange(8):
            case 0 if len(rows) > 2:
                rows.remove(row)
            case 1:
                rows.insert(random.randrange(len(rows)), list(row))
            case 2 if len(row) > 2:
                rows = [cells[:column] + cells[column + 1 :] for cells in rows]
            case 3:
                rows = [[*cells[: column + 1], *cells[column:]] for cells in rows]
            case 4:
                row[column] = random.choice(random.choice(rows))
            case _:
                row[column] = random.choice(_WORDS).replace("\0", "")
    return rows


def _with_bytes_changed(data: bytes, random: Random) -> bytes:
    for _ in range(random.choice((1, 2, 8, 40))):
        start, other = (random.randrange(len(data) + 1) for _ in range(2))
        size = random.choice((0, 1, 1, 4, 60, 1000))
        pieces = [b"", random.randbytes(1), data[other : other + size]]
        piece = random.choice([*pieces, random.choice(_WORDS).encode()])
        data = data[:start] + piece + data[start + size :]
    return data


def _with_a_part_changed(data: bytes, random: Random) -> bytes:
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w") as new:
        chosen = random.choice([name for name in old.namelist() if "theme" not in name])
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, _with_bytes_changed(part, random) if name == chosen else part)
    return changed.getvalue()


def _several_tables(event: invented.Tournament, random: Random) -> bytes:
    """One event in several tables, some of them from an earlier round."""
    tables = []
    for _ in range(random.randint(2, 3)):
        rounds = random.choice((event.rounds, random.randint(1, event.rounds)))
        layout = random.choice(_LAYOUTS)
        rows = layout(replace(event, rows=[row[:rounds] for row in event.rows]))
        tables.append(_with_cells_changed(rows, random) if random.random() < 0.6 else rows)
    if random.random() < 0.5:
        return b"\n".join(map(random.choice((containers.csv, containers.html)), tables))
    return containers.xlsx(tables[0], **dict(zip("AB", tables[1:], strict=False)))


def _invented(random: Random) -> bytes:
    seed, count = random.randrange(10**6), random.randint(2, 12)
    swiss = invented.swiss(count, random.randint(1, 5), seed, unfinished=random.choice((0, 0.5)))
    everyone = invented.round_robin(count, random.randint(1, 2), seed, forfeits=0.1)
    notation = random.choice(list(layouts.NOTATIONS))
    choices = [
        layouts.swiss_table(swiss, notation, random.random() < 0.5, random.random() < 0.5),
        layouts.grid(everyone, random.choice(("0½1", "013"))),
        layouts.game_list(random.choice((swiss, everyone))),
    ]
    if random.random() < 0.15:
        return _with_bytes_changed(random.choice((layouts.trf, layouts.pgn))(swiss), random)
    if random.random() < 0.35:
        return _several_tables(random.choice((swiss, everyone)), random)
    return random.choice(_SAVERS)(_with_cells_changed(random.choice(choices), random))


def inputs(seed: int, files: list[bytes]) -> Iterator[bytes]:
    random = Random(seed)
    while True:
        is_given = bool(files) and random.random() < 0.3
        data = random.choice(files) if is_given else _invented(random)
        if is_given or random.random() < 0.3:
            is_zip = data.startswith(b"PK") and random.random() < 0.8
            data = (_with_a_part_changed if is_zip else _with_bytes_changed)(data, random)
        yield data


def try_reading(data: bytes, as_list: bytes | None = None, as_round: bytes | None = None) -> bool:
    """Whether it was read. Only a refusal is caught, and it must have its sentence."""
    try:
        listed = Source("list", as_list) if as_list else None
        job = job_for({"players": listed, "one_event": bool(as_round), "bands": [1800]})
        sources = [Source("input", data), *([Source("round", as_round)] if as_round else [])]
        events = loading.load(sources, job)
        to_correct.workbook(events)
        pipeline.check_sound(events)
        analyses = pipeline.awarded(work_out(events, job.rules), job)
    except Refusal as refusal:
        str(refusal)
        return False
    for kind in ("table", *formats.FILES):
        formats.render(kind, analyses, job.style)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="more files to damage")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    folder, end = Path(tempfile.mkdtemp(prefix="fuzz-")), time.monotonic() + 60 * args.minutes
    if sys.platform == "linux":  # so that a runaway input is a fault, and spares the machine
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    faults: set[str] = set()
    read, previous = 0, b""
    for tried, data in enumerate(inputs(args.seed, [path.read_bytes() for path in args.files]), 1):
        started, fault = time.process_time(), ""
        listed, joined = (previous if tried % 10 == turn else None for turn in (0, 5))
        try:
            read += try_reading(data, listed, joined)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
        if time.process_time() - started > _SLOW:
            fault = f"slow input {tried}"
        if fault and fault not in faults:
            faults.add(fault)
            (folder / str(tried)).write_bytes(data)
            if listed or joined:
                (folder / f"{tried}-{'players' if listed else 'round'}").write_bytes(previous)
            print(f"{folder / str(tried)}: {fault}", flush=True)
        if time.monotonic() > end:
            print(f"{tried} inputs: {read} read, {len(faults)} kinds of fault")
            break
        previous = data
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
