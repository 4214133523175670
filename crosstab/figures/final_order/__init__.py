"""The standings by FIDE's tie-breaks, with their working."""
