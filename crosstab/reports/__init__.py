"""Figures as words, tables, pages and workbooks. Nothing here decides a figure or writes a file."""
