"""Ctrl-C. While libraries load, a KeyboardInterrupt would come out as their own traceback."""

import os
import signal

EXIT_CODE = 130
STOPPED = "Stopped. No file is left half-written."


def _stop(number: int, frame: object) -> None:
    try:
        os.write(2, f"{STOPPED}\n".encode())
    finally:
        os._exit(EXIT_CODE)


def stop_at_once() -> None:
    """Makes Ctrl-C end the process there and then, while there is nothing to tidy."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _stop)


def stop_tidily() -> None:
    """Makes Ctrl-C raise again, since there may now be workers to end or a file to remove."""
    if signal.getsignal(signal.SIGINT) is _stop:
        signal.signal(signal.SIGINT, signal.default_int_handler)
