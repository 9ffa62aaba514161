"""Reading with what only a game knows: its names, its phrases, and what the sender was asked."""
