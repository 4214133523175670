"""What every layer speaks of: errors, findings, limits, options, text, names and numbers."""
