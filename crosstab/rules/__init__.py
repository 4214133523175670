"""FIDE's arithmetic, clause by clause. Scores are half points or fractions: nothing is inexact."""

from crosstab.base.words import Phrase

EDITIONS = Phrase(
    "FIDE Tie-Break Regulations (C.07) of March 2026, Rating Regulations (B.02) as amended in "
    "October 2025, and Title Regulations (B.01) of January 2024"
)
