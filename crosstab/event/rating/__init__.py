"""Which ratings the players had before the event."""
