"""Tables with a column for each round."""
