"""The ways in which a table sets out results, and the evidence that tells them apart."""
