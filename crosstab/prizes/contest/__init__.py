"""Who may win each prize, and in which order."""
