"""Rules that players keep by hand: entries, intents, dice, and actions that the bot does not know."""
