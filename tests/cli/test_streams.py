"""Full disks, closed streams, Ctrl-C, and a real terminal."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.four import SAMPLES

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs a POSIX shell")


def shell(line):
    command = f"'{sys.executable}' -m crosstab {line}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    return done


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no full device")
@pytest.mark.parametrize("line", ["four.csv --format json", "elo 1500 1600", "--help"])
def test_a_full_disk(run, line):
    done = shell(f"{line} > /dev/full")
    assert done.returncode == 1 and "Make room on the disk" in done.stderr


def test_with_closed_output_the_files_are_still_written(run):
    done = shell("four.csv -o four.json >&-")
    assert done.returncode == 1 and "Standard output is closed" in done.stderr
    assert "Wrote four.json" in done.stderr


@pytest.mark.parametrize("line", ["-", "tpr - --score 1"])
def test_closed_input(run, line):
    done = shell(f"{line} <&-")
    assert done.returncode == 1 and "Standard input is closed" in done.stderr


def test_without_standard_error_no_warning_gets_into_the_data(run):
    done = shell("tpr 1850,195 --score 1 --format json 2>&-")
    assert done.returncode == 0 and done.stdout.startswith("{")


@pytest.mark.parametrize("module", ["click", "pandas"])
def test_ctrl_c_during_start_up(run, module):
    script = f"""if True:
        import signal, sys
        from crosstab.cli import main
        def interrupt(event, details):
            if event == "import" and details[0] == {module!r}:
                signal.raise_signal(signal.SIGINT)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.addaudithook(interrupt)
        main()"""
    command = [sys.executable, "-c", script, "four.csv"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (130, "Stopped. No file is left half-written.\n")


def test_a_terminal_gets_the_top_ten_within_100_columns():
    import pty

    ours, theirs = pty.openpty()
    arguments = [SAMPLES / "open.xlsx", "--prizes", SAMPLES / "prizes.toml"]
    with subprocess.Popen([sys.executable, "-m", "crosstab", *arguments], stdout=theirs):
        os.close(theirs)
        shown = b""
        try:
            while piece := os.read(ours, 4096):
                shown += piece
        except OSError:  # Linux's word for the end
            pass
    os.close(ours)
    lines = shown.decode().splitlines()
    header = next(at for at, line in enumerate(lines) if line.split()[:2] == ["#", "Name"])
    assert "--top all" in lines[header + 11] and max(map(len, lines)) <= 100
    assert lines.count("Main prizes") == 1
