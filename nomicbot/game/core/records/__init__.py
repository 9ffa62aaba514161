"""The state, and the records and events that every game has."""
