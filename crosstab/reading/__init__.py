"""Tables, TRF and PGN to drafts: the players, and the results that they claim."""
