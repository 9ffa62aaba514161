"""The two ways in which a clause stops a move."""

from nomicbot.english.text import shorten
from nomicbot.errors import Mistake


class ClauseError(Mistake):
    """A clause cannot be read, or failed as it ran."""

    place: str | None = None

    def __str__(self) -> str:
        return f"{self.place}: {super().__str__()}" if self.place else super().__str__()

    def at(self, source: str, offset: int) -> "ClauseError":
        """Name the place, unless a more exact one is known already."""
        self.place = self.place or place_in(source, offset)
        return self


class LimitReached(ClauseError):
    """A clause ran too long, went too deep or built something too large."""


class Refusal(Mistake):
    """A clause worked, and says no. The message is the clause's own."""


def place_in(source: str, offset: int) -> str:
    """A place in a clause, as an error names it."""
    # Mail clients re-wrap, so the words matter more than the line number.
    if not (words := shorten(source[offset : offset + 400], 40)):
        return "At the end of the clause"
    line = source.count("\n", 0, offset) + 1
    return f"Line {line}, at '{words}'"
