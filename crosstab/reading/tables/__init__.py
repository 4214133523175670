"""Finding the tables in a file, and what their columns and captions say."""
