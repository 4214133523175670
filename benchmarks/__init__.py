"""Invented events, and the programs that measure crosstab on them."""
