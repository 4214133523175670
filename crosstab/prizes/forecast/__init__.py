"""Before the last round: who needs what for a prize."""
