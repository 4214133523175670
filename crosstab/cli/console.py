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
from typing import TextIO, TypeVar

from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.words import Phrase, Voice, in_english
from crosstab.reports import text_layout

_SPELT_OTHERWISE = {"columns": "column", "marks": "mark", "season_by": "by"}
_NEEDS_NO_QUOTES = re.compile(r"(?!=)[\w%+,./:=½-]+")
Item = TypeVar("Item")
_NOT_TO_BE_SIGNED = 3
_WORTH_A_BAR = 8  # files
_STAND_INS = {"−": "-", "–": "-", "×": "x", "÷": "/", "…": "...", "±": "+/-", "½": ".5", "€": "EUR"}


class CommandLine(Voice):
    def option(self, name: str, value: str = "") -> str:
        if name == "check":
            return "`crosstab check`"
        flag = "--" + _SPELT_OTHERWISE.get(name, name).replace("_", "-")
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
    """A legacy code page gets the nearest characters that it has, and no error."""
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding(stream), errors="stand-in")


def _encoding(stream: io.TextIOWrapper) -> str:
    """Windows would write ANSI, but pipes are read in the console's code page, files as UTF-8."""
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
    """A stream that was closed at the start is None."""
    return stream is not None and stream.isatty()


def read(most: int) -> bytes:
    if sys.stdin is None:
        raise Refusal(Code.CANNOT_OPEN, Phrase("Standard input is closed. Name a file."))
    try:
        return sys.stdin.buffer.read(most)
    except OSError:
        raise Refusal(Code.CANNOT_OPEN, Phrase("Standard input is closed. Name a file.")) from None


def _give_up(stream: TextIO) -> None:
    """Or Python would try again as it ends, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def output_failed(error: OSError) -> Refusal:
    _give_up(sys.stdout)
    if error.errno == errno.EBADF:
        return Refusal(
            Code.CANNOT_WRITE,
            Phrase(
                "Standard output is closed. To see nothing of it, send it to {nowhere}.",
                nowhere=os.devnull,
            ),
        )
    return Refusal(
        Code.CANNOT_WRITE,
        Phrase(
            "{target}: it cannot be written ({cause}). Make room on the disk, or write to another.",
            target=Phrase("standard output"),
            cause=error.strerror,
        ),
    )


def show(rendered: bytes, kind: str = "table") -> None:
    """JSON and CSV are for programs, and are UTF-8 whatever the console is."""
    if sys.stdout is None:
        raise Refusal(
            Code.CANNOT_WRITE,
            Phrase(
                "Standard output is closed. To see nothing of it, send it to {nowhere}.",
                nowhere=os.devnull,
            ),
        )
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
    """If nobody can be told, the work goes on."""
    if sys.stderr is None:
        return
    try:
        sys.stderr.write(text_layout.text(message.split("\n"), narrow=is_terminal(sys.stderr)))
        sys.stderr.flush()
    except OSError:
        _give_up(sys.stderr)


def error(refusal: Refusal) -> None:
    tell(f"Error: {in_english(refusal.placed(), VOICE)}")


def findings(label: str, found: Sequence[Finding], most: int | None = None) -> None:
    for finding in found[:most]:
        tell(f"{finding.severity.title()}: {in_english(finding.placed(label), VOICE)}")
    if most is not None and len(found) > most:
        tell(f"{label}: and {len(found) - most:,} more; `crosstab check` and the report list all.")


def progress(files: Iterator[Item], total: int) -> Iterable[Item]:
    if total < _WORTH_A_BAR or not is_terminal(sys.stderr):
        return files
    from rich.console import Console
    from rich.progress import track

    # Refreshed by each file, and not by a thread, which must not be running when workers start.
    console = Console(stderr=True)
    return track(files, "Reading", total, auto_refresh=False, console=console, transient=True)


def exit_code(found: Iterable[Finding], failures: Sequence[object]) -> int:
    has_errors = any(finding.severity == "error" for finding in found)
    return _NOT_TO_BE_SIGNED if failures or has_errors else 0


def label(source: str, name: str, sections: int) -> str:
    return f"{source} ({name})" if sections > 1 else source
