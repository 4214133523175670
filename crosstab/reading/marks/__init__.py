"""Mean: `meaning` gives the marks of every layout their meaning.

`proposals` picks the notations to try, and `learning` finds what a table teaches of the rest.
"""
