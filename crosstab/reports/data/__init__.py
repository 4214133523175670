"""Reports for programs: JSON, CSV and DataFrames."""
