"""The command line. Its modules import what is slow only inside the command that needs it."""

import os

from crosstab.cli import interrupts


def main() -> None:
    """Runs the command that the arguments name."""
    interrupts.stop_at_once()
    # Nothing here multiplies matrices, so numpy's threads would only cost time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from crosstab.cli import commands

    commands.run()
