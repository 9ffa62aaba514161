"""From the meanings of sentences to a rule's occasions and their steps. `charter.py` is the way in."""
