"""What builds and checks crosstab outside the tests."""
