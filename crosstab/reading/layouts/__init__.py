"""Locate: each layout says where a table has its results, and leaves their meaning to `marks`."""
