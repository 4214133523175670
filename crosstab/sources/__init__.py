"""Bytes to grids of cell text with their addresses.

Cells are told apart by their shape (words, numbers, pairs such as "3 : 1"), never by their meaning.
"""
