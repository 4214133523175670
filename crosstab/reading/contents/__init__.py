"""What a file's tables are: events, copies of them, tables left unused, or nothing readable."""
