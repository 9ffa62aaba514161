"""Text to typed moves, rule changes and rulesets. No I/O."""
