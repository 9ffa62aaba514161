"""Calls for judgement, and verdicts."""
