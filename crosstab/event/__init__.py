"""A draft, checked and made into two tables: players and games."""
