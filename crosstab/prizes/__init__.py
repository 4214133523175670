"""From the regulations' prizes to awards, with a reason for everyone passed over.

`awards.decide` leads through it: a prize makes `contests`; a contest's `line` puts its eligible
players in order; `allocation` hands out the places; a `verdict` explains them; and `doubts` and
`readings` say what an award hangs on.
"""
