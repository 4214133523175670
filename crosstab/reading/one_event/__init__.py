"""Several files made into one event: each holds a round, or a part."""

from crosstab.reading.one_event.joining import joined

__all__ = ["joined"]
