"""From what a rule lays down to the text of its clause. `writer.py` is the way in."""
