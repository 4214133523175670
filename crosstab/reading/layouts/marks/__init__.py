"""Learning what a table's own marks mean, where no known notation fits."""
