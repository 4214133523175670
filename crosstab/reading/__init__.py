"""A grid, TRF or PGN to a draft: the players, and the results that they claim."""
