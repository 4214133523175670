"""The command line. Its modules import what is slow only inside the command that needs it."""

import gc
import os

from crosstab.cli import interrupts

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    """Runs the command that the arguments name."""
    interrupts.stop_at_once()
    # Nothing here multiplies matrices, so numpy's threads would only cost time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports, games and cells are many small objects that last, so most collections find nothing.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from crosstab.cli import commands

    commands.run()
