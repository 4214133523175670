"""From an event's games to each player's figures."""
