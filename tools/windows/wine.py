"""A Windows laptop, as near as Wine comes to one."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PATIENCE = 180  # seconds
# Wine would escape the quotes of a line that is given to it as an argument.
_CMD = ("wine", r"C:\windows\system32\cmd.exe", "/c", "%TYPED%")


def path(unix: Path) -> str:
    return "Z:" + str(unix).replace("/", "\\")


class Window:
    """A console, with a program running in it."""

    def __init__(self, terminal: int, process: "subprocess.Popen[bytes]") -> None:
        self.process, self._terminal, self._shown = process, terminal, b""

    @property
    def text(self) -> str:
        """Wine moves the cursor where a space is meant."""
        spaced = re.sub(r"\x1b\[\d*C", " ", self._shown.decode(errors="replace"))
        return re.sub(r"\x1b\[[\d;?]*[A-Za-z]|\x1b\].*?\x07|\r", "", spaced)

    def _read(self) -> bool:
        before = len(self._shown)
        if select.select([self._terminal], [], [], 0.5)[0]:
            with suppress(OSError):  # the other end has closed
                self._shown += os.read(self._terminal, 65536)
        return len(self._shown) > before

    def wait_for(self, pattern: str) -> str:
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, self.text)):
            is_alive = self._read() or self.process.poll() is None
            assert is_alive and time.monotonic() < deadline, f"No {pattern!r} in:\n{self.text}"
        return found[0]

    def press(self, keys: bytes) -> None:
        os.write(self._terminal, keys)

    def exit_code(self) -> int:
        deadline = time.monotonic() + PATIENCE
        while self._read() or self.process.poll() is None:
            assert time.monotonic() < deadline, f"Still open:\n{self.text}"
        return self.process.returncode


class Laptop:
    def __init__(self, prefix: Path) -> None:
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix.parent),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # The folder's C runtime; no offer to download .NET or Gecko, and no menu entries.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
        }
        prefix.mkdir()
        self._tool("wineserver", "--persistent=60")
        self._tool("wine", "winecfg", "-v", "win10")

    def _tool(self, *command: str) -> None:
        # Wine's services outlive the call, and would hold a pipe open.
        quiet = subprocess.DEVNULL
        subprocess.run(
            command, env=self._environment, stdin=quiet, stdout=quiet, stderr=quiet, check=True
        )

    def register(self, key: str, name: str, value: str) -> None:
        self._tool("wine", "reg", "add", key, "/v", name, "/d", value, "/f")

    def shut_down(self) -> None:
        self._tool("wineserver", "--kill")

    def piped(
        self, line: str, folder: Path, given: bytes = b"", **variables: str
    ) -> "subprocess.CompletedProcess[bytes]":
        environment = self._environment | variables | {"TYPED": line}
        return subprocess.run(
            _CMD, cwd=folder, env=environment, input=given, capture_output=True, timeout=PATIENCE
        )

    @contextmanager
    def window(self, line: str, folder: Path, **variables: str) -> Iterator[Window]:
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 200, 250, 0, 0))
        environment = self._environment | variables | {"TYPED": line}
        process = subprocess.Popen(
            ["setsid", "--ctty", *_CMD],
            cwd=folder,
            env=environment,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
        )
        os.close(theirs)
        try:
            yield Window(ours, process)
        finally:
            os.close(ours)
            process.kill()
            process.wait()
