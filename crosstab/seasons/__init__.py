"""The same players across many events."""
