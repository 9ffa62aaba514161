"""A letter as an answer to what its sender was asked."""
