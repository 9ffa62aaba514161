"""Votes: in a sentence, on a line of their own, under a ballot, or in passing."""
