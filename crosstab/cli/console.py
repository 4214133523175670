"""The standard streams, on any terminal or pipe, and how messages there name an option."""

import codecs
import errno
import io
import os
import re
import stat
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TextIO, TypeVar

from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import spelt_as_flag
from crosstab.base.words import Phrase, Voice, in_english
from crosstab.reports import text_layout

_NEEDS_NO_QUOTES = re.compile(r"(?!=)[\w%+,./:=½-]+")
Item = TypeVar("Item")
_NOT_TO_BE_SIGNED = 3
_WORTH_A_BAR = 8  # files
_OUTPUT_IS_CLOSED = Phrase(
    "Standard output is closed. To see nothing of it, send it to {nowhere}.", nowhere=os.devnull
)
_STAND_INS = {"−": "-", "–": "-", "×": "x", "÷": "/", "…": "...", "±": "+/-", "½": ".5", "€": "EUR"}


class CommandLine(Voice):
    """The voice that names a setting as a flag."""

    def option(self, name: str, value: str = "") -> str:
        """The flag with its value, as it would be typed: --cap 400."""
        if name == "check":
            return "`crosstab check`"
        flag = spelt_as_flag(name)
        if value in ("", "true"):
            return flag
        return f"{flag} {value}" if _NEEDS_NO_QUOTES.fullmatch(value) else f'{flag} "{value}"'


VOICE = CommandLine()


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    plain = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _STAND_INS.get(char) or plain or "?", error.start + 1


def prepare() -> None:
    """Sets up the streams, so that a legacy code page gets the nearest characters it has."""
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding(stream), errors="stand-in")


def _encoding(stream: io.TextIOWrapper) -> str:
    """The encoding to write in.

    Windows would write ANSI, but pipes are read in the console's code page and files as UTF-8.
    """
    if sys.platform == "win32":
        import ctypes
        import locale

        if stream.encoding == locale.getencoding():  # not a console, nor the user's own choice
            is_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
            page = 65001 if is_file else ctypes.windll.kernel32.GetConsoleOutputCP()
            try:
                return codecs.lookup(f"cp{page}").name
            except LookupError:  # 0, without a console
                return "utf-8"
    return stream.encoding


def is_terminal(stream: TextIO | None) -> bool:
    """Whether a stream is a terminal. One that was closed at the start is None."""
    return stream is not None and stream.isatty()


def read(most: int) -> bytes:
    """Up to so many bytes of standard input."""
    if sys.stdin is not None:
        with suppress(OSError):
            return sys.stdin.buffer.read(most)
    raise Refusal(Code.CANNOT_OPEN, Phrase("Standard input is closed. Name a file."))


def _give_up(stream: TextIO) -> None:
    """Sends a broken stream nowhere. Python would else try it again as it ends, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def output_failed(error: OSError) -> Refusal:
    """Gives up standard output, and returns the refusal that says why."""
    _give_up(sys.stdout)
    if error.errno == errno.EBADF:
        return Refusal(Code.CANNOT_WRITE, _OUTPUT_IS_CLOSED)
    return no_room(Phrase("standard output"), error)


def no_room(target: object, error: OSError) -> Refusal:
    """The refusal for a file or a stream that cannot be written because the disk is full."""
    return Refusal(
        Code.CANNOT_WRITE,
        Phrase(
            "{target}: it cannot be written ({cause}). Make room on the disk, or write to another.",
            target=target,
            cause=error.strerror,
        ),
    )


def show(rendered: bytes, kind: str = "table") -> None:
    """Writes to standard output. JSON and CSV are UTF-8 whatever the console is."""
    if sys.stdout is None:
        raise Refusal(Code.CANNOT_WRITE, _OUTPUT_IS_CLOSED)
    try:
        if kind == "table":
            sys.stdout.write(rendered.decode())
        else:
            sys.stdout.buffer.write(rendered.removeprefix(codecs.BOM_UTF8))
        sys.stdout.flush()
    except OSError as error:
        refusal = output_failed(error)
        if error.errno in (errno.EPIPE, errno.EINVAL):  # as after `| head`; EINVAL on Windows
            raise SystemExit(1) from None
        raise refusal from None


def tell(message: str) -> None:
    """Writes a message to standard error. If that is closed, the work goes on."""
    if sys.stderr is None:
        return
    try:
        sys.stderr.write(text_layout.text(message.split("\n"), narrow=is_terminal(sys.stderr)))
        sys.stderr.flush()
    except OSError:
        _give_up(sys.stderr)


def error(refusal: Refusal) -> None:
    """Writes a refusal to standard error."""
    tell(f"Error: {in_english(refusal.placed(), VOICE)}")


def findings(label: str, found: Sequence[Finding], most: int | None = None) -> None:
    """Writes findings to standard error under an event's label, and counts any beyond `most`."""
    for finding in found[:most]:
        tell(f"{finding.severity.title()}: {in_english(finding.placed(label), VOICE)}")
    if most is not None and len(found) > most:
        tell(f"{label}: and {len(found) - most:,} more; `crosstab check` and the report list all.")


def progress(files: Iterator[Item], total: int) -> Iterable[Item]:
    """The same files, with a progress bar if there are many and a terminal to show it."""
    if total < _WORTH_A_BAR or not is_terminal(sys.stderr):
        return files
    from rich.console import Console
    from rich.progress import track

    # Refreshed by each file, and not by a thread, which must not be running when workers start.
    console = Console(stderr=True)
    return track(files, "Reading", total, auto_refresh=False, console=console, transient=True)


def exit_code(found: Iterable[Finding], failures: Sequence[object]) -> int:
    """3 if a file failed or has an error, so that the report cannot be signed; else 0."""
    has_errors = any(finding.severity == "error" for finding in found)
    return _NOT_TO_BE_SIGNED if failures or has_errors else 0


def label(source: str, name: str, sections: int) -> str:
    """What messages call an event: its file, with its name if the file has several."""
    return f"{source} ({name})" if sections > 1 else source
