"""The HTML pages. Each is one file that needs nothing else."""
