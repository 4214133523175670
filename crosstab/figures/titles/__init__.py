"""Title norms: made, missed, or still to be played for."""
