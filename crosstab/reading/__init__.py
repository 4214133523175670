"""A grid, TRF or PGN to a draft: the players, and the results that they claim.

`files` is the door. It hands TRF and PGN to `records`, and all else to `contents`, which finds the
file's `tables` and has each read in four steps:

    Locate     `layouts` say where a table has its results.
    Mean       `marks` give those their meaning, with the words of `vocabulary`.
    Choose     `choosing` picks the layout and the notation, and `cuts` the way to cut a text into
               cells, both by the one `score`.
    Reconcile  `reconciling` matches the tables and the files of one event.

Games that name their players go through `lists` and `pairings`, and `entrants` says who is who.
The user's `corrections` are made in a table before all that. `refusals`, `leftovers` and
`stray_lines` say what could not be used, and `understood` shows what each column was taken for.
"""
