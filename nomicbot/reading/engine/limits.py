"""How much one letter may ask of the reader. Each limit is far above real use."""

MOST_MOVES = 500
LONGEST_RANGE = 200
LONGEST_TEXT = 200_000  # Characters of new text.
LONGEST_UNCERTAIN = 20_000  # Characters of uncertain text that are searched for moves.
MOST_UNCLEAR = 50
MOST_STEPS = 250_000  # Tokens looked at in the whole letter, so that no text makes reading slow.
MOST_STEPS_A_MATCH = 1_000


class PastLimit(Exception):
    """The letter is refused whole. The message is for its sender."""
