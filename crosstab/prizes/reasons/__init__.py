"""Why it came out so, and what else it might have been."""
