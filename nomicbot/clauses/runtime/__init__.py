"""Runs the blocks of a clause, against a host and within a meter."""
