"""The formats that are records rather than tables."""
