"""The crosstable to correct, which is input and no report."""
