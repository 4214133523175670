"""What the organizer has laid down: the prize file and its keys."""
