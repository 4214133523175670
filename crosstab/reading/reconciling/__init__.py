"""Reconcile: which tables of a file, and which files, are one event.

They are matched by their players and games. `game_lists` joins the pages and rounds of a list,
`comparison` lays two tables side by side, `tables` makes events of one file's tables,
`player_lists` adds what its lists of players say, and `parts` makes one event of several files,
whose games `rounds` puts in order.
"""
