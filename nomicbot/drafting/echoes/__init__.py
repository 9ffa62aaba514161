"""Sentences that spell out what a rule does anyway. `hearing.py` is the way in."""
