"""What can go wrong with the store."""

from nomicbot.errors import Mistake


class Busy(Mistake):
    """Another process is writing to the game."""


class StoreTrouble(Exception):
    """The database failed. Not a Mistake, so that it is never taken for a reason to refuse a move."""
