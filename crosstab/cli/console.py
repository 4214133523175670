"""Standard output and standard error, on any terminal or pipe."""

import codecs
import errno
import io
import os
import stat
import sys
import unicodedata
from collections.abc import Iterable, Sequence

from crosstab import words
from crosstab.model import Finding

_NOT_TO_BE_SIGNED = 3
_STAND_INS = {"−": "-", "–": "-", "×": "x", "÷": "/", "…": "...", "±": "+/-", "½": ".5", "€": "EUR"}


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


def show(rendered: bytes, output_format: str = "table") -> None:
    """JSON and CSV are for programs, and are UTF-8 whatever the console is."""
    try:
        if output_format == "table":
            sys.stdout.write(rendered.decode())
        else:
            sys.stdout.buffer.write(rendered.removeprefix(codecs.BOM_UTF8))
        sys.stdout.flush()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the last flush
            raise BrokenPipeError(errno.EPIPE, error.strerror) from None
        raise


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def findings(label: str, found: Sequence[Finding], most: int | None = None) -> None:
    for finding in found[:most]:
        place = ", ".join(filter(None, (label, finding.where)))
        tell(f"{finding.severity.capitalize()}: {place}: {finding.message}")
    if most is not None and len(found) > most:
        tell(
            f"{label}: {words.count(len(found) - most, 'more finding')}; `crosstab check` and the "
            "report list all."
        )


def exit_code(found: Iterable[Finding], failures: Sequence[object]) -> int:
    has_errors = any(finding.severity == "error" for finding in found)
    return _NOT_TO_BE_SIGNED if failures or has_errors else 0


def label(source: str, name: str, sections: int) -> str:
    return f"{source} ({name})" if sections > 1 else source
