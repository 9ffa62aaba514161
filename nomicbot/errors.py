"""The error that a person, not a programmer, should read."""


class Mistake(Exception):
    """Bad input. The message names the cause and is shown without a traceback."""
