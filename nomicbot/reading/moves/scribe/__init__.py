"""Suggestions for a scribe, what they ask for, and the scribe's decisions on them."""
