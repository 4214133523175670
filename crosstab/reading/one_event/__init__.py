"""Several files made into one event: each holds a round, or a part."""

from crosstab.reading.one_event.joining import is_one_round, joined

__all__ = ["is_one_round", "joined"]
