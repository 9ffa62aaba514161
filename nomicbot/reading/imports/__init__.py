"""What a running game brings with it: its ruleset, its ballots, and the tables of its standings."""
