"""Each player's team and board."""
