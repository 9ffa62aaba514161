"""Moves mail in and out as bytes. Knows nothing of the game or the store."""
