"""Bytes to grids of cell text with their addresses. Nothing here knows chess."""
