"""Mean: `meaning` gives the marks of every layout their meaning, with `learning` to help it."""
