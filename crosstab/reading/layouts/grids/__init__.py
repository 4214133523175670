"""Tables with a column for each opponent."""
