"""Runs first in crosstab.cmd, and reports on the files if Explorer dropped them there.

The exit code is 0 only if the launcher was called from a prompt or a script. With any other,
even that of a Python that cannot start, the launcher keeps the window open.
"""

import os
import re
import sys

_NOTHING_DROPPED = """\
Drop a crosstable on this file to get its reports beside it.
For the page in your browser, double-click "Start crosstab"."""


def dropped_files(started_as: str, launcher: str) -> list[str] | None:
    """From cmd's own command line, since cmd cuts the arguments at an unquoted ampersand."""
    call = re.search(rf'/c +""[^"]*\\{re.escape(launcher)}"(.*)', started_as, re.IGNORECASE)
    return call and [name.strip('"') for name in re.findall(r'"[^"]+"|[^ "]+', call[1])]


def window_is_ours() -> bool:
    """PowerShell calls the launcher just as Explorer does, but stays in the window itself."""
    if sys.platform == "win32" and sys.stdin.isatty() and sys.stdout.isatty():
        import ctypes

        cmd_and_python = 2
        attached: int = ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 1)(), 1)
        return attached == cmd_and_python
    return False


def main() -> int:
    files = dropped_files(
        os.environ.get("CROSSTAB_STARTED_AS", ""), os.environ["CROSSTAB_LAUNCHER"]
    )
    if files is None or not window_is_ours():
        return 0
    if not files:
        print(_NOTHING_DROPPED)
        return 1
    from contextlib import suppress

    from crosstab import cli

    print("Reading...", flush=True)
    sys.argv[1:] = ["report", "--beside", *files]
    with suppress(SystemExit):
        cli.main()
    return 1


if __name__ == "__main__":
    sys.exit(main())
