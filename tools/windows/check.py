"""Try dist/crosstab-windows.zip under Wine: pytest tools/windows/check.py"""

import csv
import io
import json
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
import zipfile
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

import openpyxl
import pytest
import wine
from build import HERE, PROJECT, ZIP
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.support import containers

SAMPLES = PROJECT / "sample_data"
PAUSE = "Press any key"
ADDRESS = r"http://127\.0\.0\.1:\d+/"
AWKWARD = ["Åpen (A) & Łódź.csv", "R&B(1).csv", "100% sjakk^.csv", "open [A].csv"]


@pytest.fixture(scope="module")
def laptop(tmp_path_factory: pytest.TempPathFactory) -> Iterator[wine.Laptop]:
    if not shutil.which("wine"):
        pytest.exit("Wine is needed, and it is not on the PATH.", 1)
    laptop = wine.Laptop(tmp_path_factory.mktemp("home") / "wine")
    yield laptop
    laptop.shut_down()


@pytest.fixture(scope="module")
def home(tmp_path_factory: pytest.TempPathFactory) -> Path:
    if not ZIP.exists():
        pytest.exit("Build the zip first: python3 tools/windows/build.py", 1)
    place = tmp_path_factory.mktemp("unzipped") / "Échecs du club (2)"
    shutil.unpack_archive(ZIP, place)
    return place / "crosstab"


@pytest.fixture
def crosstab(home: Path) -> str:
    return f'"{wine.path(home / "crosstab.cmd")}"'


@pytest.fixture
def desk(tmp_path: Path) -> Path:
    """The arbiter's own folder."""
    desk = Path(shutil.copytree(SAMPLES, tmp_path / "Tournoi d'été"))
    shutil.copy(desk / "round-robin.csv", desk / "club.csv")
    return desk


def on_linux(folder: Path, *arguments: str) -> bytes:
    command = [sys.executable, "-P", "-m", "crosstab", *arguments]
    environment = {"PYTHONPATH": str(PROJECT), "PYTHONUTF8": "1"}
    return subprocess.check_output(command, cwd=folder, env=environment)


def output(done: "subprocess.CompletedProcess[bytes]") -> bytes:
    assert done.returncode == 0, done.stderr.decode(errors="replace")[-2000:]
    return done.stdout


def cells(workbook: bytes) -> dict[str, list[object]]:
    book = openpyxl.load_workbook(io.BytesIO(workbook), data_only=True)
    return {sheet.title: list(sheet.values) for sheet in book}


def from_explorer(
    laptop: wine.Laptop, launcher: str, *files: Path, caller: str = ""
) -> AbstractContextManager[wine.Window]:
    """Wine's cmd has no CMDCMDLINE, so it is given the line that Explorer would make."""
    names = [f'"{name}"' if " " in name else name for name in map(wine.path, files)]
    line = rf'C:\WINDOWS\system32\cmd.exe /c "{launcher} {" ".join(names)}"'
    return laptop.window(caller + launcher, Path("/"), CMDCMDLINE=line)


def fetch(url: str, upload: Path | None = None) -> tuple[str, bytes]:
    request = urllib.request.Request(url)
    if upload:
        file = FileStorage(io.BytesIO(upload.read_bytes()), upload.name)
        boundary, request.data = encode_multipart({"files": file})
        request.add_header("Content-Type", f'multipart/form-data; boundary="{boundary}"')
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(request, timeout=wine.PATIENCE) as response:
        return response.headers.get_content_type(), response.read()


def test_a_double_click_serves_the_page(laptop: wine.Laptop, home: Path, tmp_path: Path) -> None:
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\nprintf %s "$1" > "{opened}"\n')
    browser.chmod(0o755)
    laptop.register(r"HKCU\Software\Wine\WineBrowser", "Browsers", str(browser))
    for ending in (".js", ".css"):  # as some editors leave it
        laptop.register(rf"HKCR\{ending}", "Content Type", "text/plain")
    sample = home / "samples" / "open.xlsx"
    with from_explorer(laptop, f'"{wine.path(home / "Start crosstab.cmd")}"') as window:
        address = window.wait_for(ADDRESS)
        assert b"/static/page.js" in fetch(address)[1]
        assert fetch(address + "static/page.js")[0] == "text/javascript"
        assert fetch(address + "static/page.css")[0] == "text/css"
        assert "Korvquist" in json.loads(fetch(address + "page/report", sample)[1])["html"]
        on_linux(SAMPLES, "open.xlsx", "-o", str(tmp_path / "linux.xlsx"))
        workbook = fetch(address + "page/download/xlsx", sample)[1]
        assert cells(workbook) == cells((tmp_path / "linux.xlsx").read_bytes())
        deadline = time.monotonic() + 30
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.5)
        assert opened.read_text() == address


def test_a_taken_port_gives_way_to_another(laptop: wine.Laptop, crosstab: str, desk: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with laptop.window(f"{crosstab} serve --no-browser --port {port}", desk) as window:
            address = window.wait_for(ADDRESS)
            assert f":{port}/" not in address
            assert fetch(address)[0] == "text/html"


def test_dropped_files_get_reports(laptop: wine.Laptop, crosstab: str, tmp_path: Path) -> None:
    files = [Path(shutil.copy(SAMPLES / "open.csv", tmp_path / name)) for name in AWKWARD]
    with from_explorer(laptop, crosstab, *files) as window:
        window.wait_for(PAUSE)
        assert window.text.count("Wrote ") == 2 * len(files), window.text
        window.press(b"\r")
        window.exit_code()
    for file in files:
        assert "Korvquist" in (tmp_path / f"{file.stem}-report.html").read_text("utf-8")
        assert "Korvquist" in str(cells((tmp_path / f"{file.stem}-report.xlsx").read_bytes()))


@pytest.mark.parametrize(
    ("names", "message"), [([], "Drop a crosstable"), (["prizes.toml"], "Error: ")]
)
def test_the_window_stays_for_a_message(
    laptop: wine.Laptop, crosstab: str, desk: Path, names: list[str], message: str
) -> None:
    with from_explorer(laptop, crosstab, *(desk / name for name in names)) as window:
        window.wait_for(f"(?s){message}.*{PAUSE}")


def test_another_shell_is_no_drop(laptop: wine.Laptop, crosstab: str, desk: Path) -> None:
    """PowerShell starts cmd with the same line as Explorer does."""
    with from_explorer(laptop, crosstab, desk / "club.csv", caller="cmd /c call ") as window:
        window.wait_for("Usage: crosstab")
        window.exit_code()
        assert PAUSE not in window.text


@pytest.mark.parametrize("launcher", ["crosstab.cmd", "Start crosstab.cmd"])
def test_inside_the_zip(laptop: wine.Laptop, tmp_path: Path, launcher: str) -> None:
    with zipfile.ZipFile(ZIP) as archive:  # Explorer takes out that one file
        alone = Path(archive.extract(f"crosstab/{launcher}", tmp_path))
    with from_explorer(laptop, f'"{wine.path(alone)}"') as window:
        window.wait_for(f"(?s)Extract All.*{PAUSE}")


@pytest.mark.parametrize(
    ("arguments", "code"), [("club.csv", 0), ("no.csv", 1), ("--no", 2), ("club.csv no.csv", 3)]
)
def test_a_prompt_gets_the_exit_code(
    laptop: wine.Laptop, crosstab: str, desk: Path, arguments: str, code: int
) -> None:
    with laptop.window(f"{crosstab} {arguments}", desk) as window:
        assert window.exit_code() == code, window.text
        assert PAUSE not in window.text


@pytest.mark.parametrize(
    "arguments",
    [
        "open.xlsx --prizes prizes.toml --format json",
        "club.csv --format csv",
        "season season --format json",
        "tpr 1800,1900 --score 1½ --format json",
    ],
)
def test_piped_data_is_as_on_linux(
    laptop: wine.Laptop, crosstab: str, desk: Path, arguments: str
) -> None:
    found = output(laptop.piped(f"{crosstab} {arguments}", desk))
    assert found.replace(b"season\\\\", b"season/") == on_linux(desk, *arguments.split())


def test_reports_are_as_on_linux(laptop: wine.Laptop, crosstab: str, desk: Path) -> None:
    output(laptop.piped(f"{crosstab} open.xlsx -o windows.html -o windows.xlsx", desk))
    on_linux(desk, "open.xlsx", "-o", "linux.html", "-o", "linux.xlsx")
    assert (desk / "windows.html").read_bytes() == (desk / "linux.html").read_bytes()
    assert cells((desk / "windows.xlsx").read_bytes()) == cells((desk / "linux.xlsx").read_bytes())


def test_standard_input(laptop: wine.Laptop, crosstab: str, desk: Path) -> None:
    found = laptop.piped(f"{crosstab} - --format csv", desk, (desk / "open.xlsx").read_bytes())
    assert b"Korvquist" in output(found)


def test_a_legacy_console_shows_all(laptop: wine.Laptop, crosstab: str, desk: Path) -> None:
    (desk / "legacy.cmd").write_bytes(b"@chcp 437\r\n@%CROSSTAB% club.csv\r\n")
    with laptop.window("legacy.cmd", desk, CROSSTAB=crosstab) as window:
        assert window.exit_code() == 0
        assert all(text in window.text for text in ("Björn", "4½", "W−We")), window.text


def through_a_pipe(laptop: wine.Laptop, home: Path, desk: Path, page: int, reader: str) -> str:
    """`reader` is Python code that has `pipe`. A pipe of Wine's cmd would be a file."""
    (desk / "table.cmd").write_bytes(b'@"%CROSSTAB%" club.csv\r\n')
    (desk / "reader.py").write_text(
        f"import ctypes, subprocess\nctypes.windll.kernel32.SetConsoleOutputCP({page})\n"
        "with subprocess.Popen('table.cmd', stdout=subprocess.PIPE) as process:\n"
        f"    pipe = process.stdout; {reader}\n"
    )
    line = f'"{wine.path(home / "python" / "python.exe")}" reader.py'
    with laptop.window(line, desk, CROSSTAB=wine.path(home / "crosstab.cmd")) as window:
        assert window.exit_code() == 0, window.text
        return window.text


@pytest.mark.parametrize(("page", "half"), [(850, "4½"), (852, "4.5"), (65001, "4½")])
def test_a_pipe_gets_the_code_page_of_the_console(
    laptop: wine.Laptop, home: Path, desk: Path, page: int, half: str
) -> None:
    """That is how `more` and PowerShell read it."""
    shown = through_a_pipe(laptop, home, desk, page, f"print(pipe.read().decode('cp{page}'))")
    assert "Björn" in shown and half in shown, shown


def test_a_closed_pipe_is_no_error(laptop: wine.Laptop, home: Path, desk: Path) -> None:
    assert not through_a_pipe(laptop, home, desk, 850, "pipe.close()").strip()


def test_a_table_in_a_file_is_utf8(laptop: wine.Laptop, crosstab: str, desk: Path) -> None:
    output(laptop.piped(f"{crosstab} club.csv > table.txt", desk))
    assert (desk / "table.txt").read_text("utf-8") == on_linux(desk, "club.csv").decode()


def test_awkward_names_at_a_prompt(laptop: wine.Laptop, crosstab: str, desk: Path) -> None:
    names = [name for name in AWKWARD if "%" not in name]  # which cmd itself would expand
    for name in names:
        shutil.copy(desk / "club.csv", desk / name)
    quoted = " ".join(f'"{name}"' for name in names)
    found = output(laptop.piped(f"{crosstab} {quoted} --format json", desk))
    assert found == on_linux(desk, *names, "--format", "json")


@pytest.mark.parametrize(
    ("argument", "count"), [(r'"Club [A]\*.CSV"', 2), (r"**\0?-*.xlsx", 1), ('"Club [A]\\"', 6)]
)
def test_wildcards_and_folders(
    laptop: wine.Laptop, crosstab: str, desk: Path, argument: str, count: int
) -> None:
    (desk / "season").rename(desk / "Club [A]")
    found = output(laptop.piped(f"{crosstab} --format json {argument}", desk))
    assert len(json.loads(found)["events"]) == count


def test_a_wildcard_that_finds_nothing(laptop: wine.Laptop, crosstab: str, desk: Path) -> None:
    assert b"*.pgn: there is no such file" in laptop.piped(f"{crosstab} *.pgn", desk).stderr


@pytest.mark.parametrize("is_dropped", [False, True])
def test_a_batch_starts_workers(
    laptop: wine.Laptop, crosstab: str, tmp_path: Path, is_dropped: bool
) -> None:
    for number in range(32):
        shutil.copy(SAMPLES / "round-robin.csv", tmp_path / f"é {number}.csv")
    if is_dropped:
        with from_explorer(laptop, crosstab, tmp_path) as window:
            window.wait_for(PAUSE)
        assert len(list(tmp_path.glob("*-report.*"))) == 64, window.text
        return
    done = laptop.piped(f"{crosstab} *.csv --format json", tmp_path, WINEDEBUG="-all,+process")
    assert output(done) == on_linux(tmp_path, "*.csv", "--format", "json")
    assert b"--multiprocessing-fork" in done.stderr, "No worker started. Are there two cores?"


def test_a_locked_report_is_kept(
    laptop: wine.Laptop, crosstab: str, home: Path, desk: Path
) -> None:
    on_linux(desk, "club.csv", "--beside")
    old, names = (desk / "club-report.xlsx").read_bytes(), set(desk.iterdir())
    shutil.copy(desk / "open.csv", desk / "club.csv")
    excel = (  # for reading and writing, shared for reading only
        "import _winapi; _winapi.CreateFile('club-report.xlsx', 0xC0000000, 1, 0, 3, 0, 0); "
        "print('Locked'); input()"
    )
    python = wine.path(home / "python" / "python.exe")
    with laptop.window(f'"{python}" -c "{excel}"', desk) as window:
        window.wait_for("Locked")
        done = laptop.piped(f"{crosstab} club.csv --beside", desk)
    assert done.returncode == 1
    assert b"If it is open in Excel, close it" in done.stderr and b"Traceback" not in done.stderr
    assert (desk / "club-report.xlsx").read_bytes() == old
    assert set(desk.iterdir()) == names


def test_other_kinds_of_file(laptop: wine.Laptop, crosstab: str, desk: Path) -> None:
    rows = list(csv.reader((desk / "club.csv").read_text("utf-8").splitlines()))
    (desk / "club.ods").write_bytes(containers.ods(rows))
    (desk / "club.html").write_bytes(containers.html(rows))
    (desk / "ansi.csv").write_bytes(containers.csv(rows, ";", "cp1252"))
    shutil.copy(HERE / "round-robin.xls", desk / "club.xls")
    (desk / "club.pdf").write_bytes(containers.pdf(rows))
    arguments = "club.xls club.ods club.html club.pdf ansi.csv --format json"
    assert output(laptop.piped(f"{crosstab} {arguments}", desk)) == on_linux(
        desk, *arguments.split()
    )


def test_another_python_is_ignored(laptop: wine.Laptop, crosstab: str, desk: Path) -> None:
    for name in ("click", "crosstab", "dropped", "sitecustomize"):
        (desk / f"{name}.py").write_text("raise SystemExit('the wrong one')")
    names = ("PYTHONHOME", "PYTHONPATH", "PYTHONEXECUTABLE", "PYTHONIOENCODING", "PYTHONMALLOC")
    variables = dict.fromkeys(names, wine.path(desk))
    done = laptop.piped(f"{crosstab} club.csv --format json", desk, b"", **variables)
    assert output(done) == on_linux(desk, "club.csv", "--format", "json")


@pytest.mark.parametrize("code", ["de", "fr", "es"])
def test_other_languages(laptop: wine.Laptop, crosstab: str, desk: Path, code: str) -> None:
    arguments = f"open.csv --prizes prizes.toml --lang {code} --certificates -o"
    output(laptop.piped(f"{crosstab} {arguments} windows.html", desk))
    on_linux(desk, *arguments.split(), "linux.html")
    assert (desk / "windows.html").read_bytes() == (desk / "linux.html").read_bytes()
