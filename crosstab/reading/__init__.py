"""A grid, TRF or PGN to a draft: the players, and the results that they claim.

`files` is the door. A table is read in four steps: `layouts` locate its cells, `marks` give them
their meaning, `choosing` picks the candidate with the best `score`, and `reconciling` matches the
tables and files of one event. The user's `corrections` are made in a table before all that, and
`understood` shows what became of it.
"""
