"""Games that name their players, as lists and PGN files do, made into a draft."""

from crosstab.reading.pairings.placeholders import without_placeholders

__all__ = ["without_placeholders"]
