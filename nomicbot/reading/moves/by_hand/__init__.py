"""Rules that players keep by hand: entries, objections to them, and dice."""
