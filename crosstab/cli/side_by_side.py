"""The page and the workbook at the same time, since each takes as long as all the rest."""

import os
import sys
from collections.abc import Callable, Mapping


def rendered(renderers: Mapping[str, Callable[[], bytes]]) -> dict[str, bytes]:
    """Only where a process can be forked: to start a new one takes longer than it saves."""
    if sys.platform != "linux" or not {"html", "xlsx"} <= renderers.keys():
        return {kind: render() for kind, render in renderers.items()}
    reading, writing = os.pipe()
    if not (child := os.fork()):
        status = 1
        try:
            os.close(reading)
            with os.fdopen(writing, "wb") as to_parent:
                to_parent.write(renderers["html"]())
            status = 0
        finally:
            os._exit(status)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        whole = {kind: render() for kind, render in renderers.items() if kind != "html"}
        page = pipe.read()
    failed = os.waitpid(child, 0)[1]
    return whole | {"html": renderers["html"]() if failed else page}  # and so we see its error
