"""The one place where mail, the game and the store are wired together."""
